"""The desk's pages for heats and cuts."""

from collections.abc import Iterable
from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _

from frontend.common.pages import EventVisit, event_page, page_of
from frontend.events.listings import PLAYERS_PER_PAGE
from frontend.templatetags.figures import standings_table
from tournaments.errors import NotFound
from tournaments.events.cuts.qualifiers import cut_from, describe_tie, have_played, tie_rulings
from tournaments.events.entrants.roster import entrant_ids
from tournaments.events.lookups import open_tables, places_held
from tournaments.events.names import names
from tournaments.events.rounds.missing_results import scored_rounds
from tournaments.events.stages.queries import (
    describe_cut,
    find_stage,
    has_cut,
    next_stage,
    previous_stage,
    title_of,
)
from tournaments.events.standings.current import stage_standings
from tournaments.events.standings.rows import StandingsRow
from tournaments.models import EntrantStatus, Role, Stage

_ALTERNATES_SHOWN = 12


@event_page(Role.SCORER)
def cut(visit: EventVisit, order: int) -> HttpResponse:
    """The cut out of a stage. It stays at its address once made, for open pages."""
    source = find_stage(visit.event, order)
    following = next_stage(source)
    if following is None or not source.started:
        raise NotFound(_("There is no stage after this one."), code="no_stage")
    made, standings, known = cut_from(source), stage_standings(source), names(source.event_id)
    rows = {row["player_id"]: row for row in standings.rows}
    position = {player: index for index, player in enumerate(rows)}

    def as_listed(players: Iterable[int]) -> list[StandingsRow]:
        return [rows[player] for player in sorted(players, key=position.__getitem__)]

    tied = [player for tie in made.ties for player in tie.players if not tie.for_order]
    waiting = [player for player in made.alternates if player not in tied][:_ALTERNATES_SHOWN]
    page = page_of(visit.request, made.through, PLAYERS_PER_PAGE)
    lists = (
        ("through", _("Going on, in seed order"), list(page)),
        ("tied", _("On the line"), sorted(tied, key=position.__getitem__)),
        ("waiting", _("Alternates"), waiting),
    )
    # One table for all three, so that the figures on either side of the line are told apart.
    shown = as_listed({player for _key, _caption, players in lists for player in players})
    table = standings_table(shown, standings.rank_by)
    line_of = {line.row["player_id"]: line for line in table.lines}
    here = set(entrant_ids(visit.event, EntrantStatus.PLAYING))
    return visit.render(
        "desk/cut.html",
        source=source,
        following=following,
        source_title=title_of(source),
        title=title_of(following),
        rule=describe_cut(source),
        table=table,
        groups=[
            (key, caption, [line_of[player] for player in players])
            for key, caption, players in lists
            if players
        ],
        through=made.through,
        page=page,
        away=[known[pk].label for pk in sorted(made.through) if pk not in here],
        missing_results=open_tables(
            [r for r in scored_rounds(visit.event) if r.stage_id == source.pk]
        ),
        passed_over=[known[player].label for player in made.passed_over],
        ties=[(tie, describe_tie(tie, known), as_listed(tie.players)) for tie in made.ties],
        rulings=tie_rulings(source),
    )


def field_context(stage: Stage) -> dict[str, Any]:
    """Who qualified, and who is next in line, while places can still change hands."""
    source = previous_stage(stage)
    if source is None or not has_cut(source):
        return {}
    known, played, made = names(stage.event_id), have_played(stage), cut_from(source)
    field = places_held(stage)
    unavailable = {*field, *entrant_ids(stage.event, EntrantStatus.DROPPED)}
    waiting = [pk for pk in (*made.through, *made.alternates) if pk not in unavailable]
    to_play = [(entry, known[pk].label) for pk, entry in field.items() if pk not in played]
    return {
        "source": source,
        "qualifiers": [(entry, known[pk].label) for pk, entry in field.items()],
        "to_play": to_play,
        "missing": [pair for pair in to_play if pair[0].entrant.status != EntrantStatus.PLAYING],
        "alternates": [(pk, known[pk].label) for pk in waiting[:_ALTERNATES_SHOWN]],
        "returning": [(pk, known[pk].label) for pk in made.passed_over if pk not in unavailable],
    }
