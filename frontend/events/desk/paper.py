"""Print-outs, for when the network fails."""

from typing import Any

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _

from frontend.common.forms import whole_number
from frontend.common.pages import EventVisit, event_page
from frontend.events.desk.presenters import by_name
from frontend.events.ladder import views as ladder
from frontend.events.pictures.views import on_paper
from tournaments.accounts.actor import require
from tournaments.errors import NotFound
from tournaments.events.access import Access
from tournaments.events.entrants.roster import people_by_name, roster
from tournaments.events.format import format_of
from tournaments.events.lookups import find_round, latest_round
from tournaments.events.rounds.data import room_data, round_data, rounds_on_show
from tournaments.events.rounds.missing_results import missing_results
from tournaments.events.stages.rules import scoring_of
from tournaments.events.standings.current import current_standings
from tournaments.models import Role, Round, RoundState
from tournaments.online.hosted_game import hosted_game
from tournaments.scoring import DRAWN_GAMES
from tournaments.workers.bulk_request import move_if_large
from tournaments.workers.sizes import rows_of

_OF_A_ROUND = ("by-name", "by-table", "slips", "tents")
# What drawing a QR code costs.
_ROWS_IN_A_CARD = 4


@event_page(Role.SCORER)
def print_out(visit: EventVisit, kind: str) -> HttpResponse:
    if kind != "poster":
        move_if_large(rows=rows_of(visit.event) * (_ROWS_IN_A_CARD if kind == "cards" else 1))
    context: dict[str, Any] = {}
    if kind in _OF_A_ROUND:
        context = _round_context(visit.access, visit.request.GET.get("round"))
    elif kind == "cards":
        require(visit.access.role, Role.ORGANISER)
        context = {"people": people_by_name(visit.event, roster(visit.event))}
    elif kind == "standings":
        standings = current_standings(visit.event)
        if format_of(standings.stage).has_rungs:
            return ladder.on_paper(visit, standings.stage)
        context = {"standings": standings, "rank_by": standings.rank_by}
        context["missing_results"] = missing_results(visit.event)
    elif kind == "picture":
        context = on_paper(visit)
    elif kind != "poster":
        raise Http404
    template = f"paper/{kind.replace('-', '_')}.html"
    if kind == "slips":
        return visit.render(context["hosted"].templates(template), **context)
    return visit.render(template, **context)


def _has_others_in_play(latest: Round) -> bool:
    is_open = format_of(latest.stage).has_bracket and latest.state != RoundState.DRAFT
    return is_open and len(rounds_on_show(latest.event)) > 1


def _round_context(access: Access, number: str | None) -> dict[str, Any]:
    event = access.event
    round_ = find_round(event, whole_number(number)) if number else latest_round(event, drafts=True)
    if round_ is None:
        raise NotFound(_("Seat a round first, and then it can be printed."), code="no_round")
    whole_room = not number and _has_others_in_play(round_)
    data = room_data(event, round_) if whole_room else round_data(event, round_)
    extras = scoring_of(round_.stage).extra_columns
    if all(table["games_to_win"] > 1 for table in data["tables"]):
        # A series' slip shows its drawn games in their own lines.
        extras = tuple(name for name in extras if name != DRAWN_GAMES)
    factions = [_("Faction")] if round_.stage.factions else []
    return {
        "round": data,
        "has_factions": bool(factions),
        "whole_room": whole_room,
        "by_name": by_name(data),
        "extras": extras,
        "series_rows": [_("Games won"), *extras, *factions, _("Initials")],
        "hosted": hosted_game(round_.stage.engine),
    }
