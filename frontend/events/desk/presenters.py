"""An event's data, arranged for the desk's templates."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from django.utils.translation import gettext as _

from frontend.common.pages import EventVisit
from frontend.events.listings import list_players
from tournaments.common.text import name_order
from tournaments.errors import Refused
from tournaments.events.brackets.desk import BracketDesk
from tournaments.events.cuts.qualifiers import tie_rulings
from tournaments.events.entrants.members import looking_for_partner, members_by_pair
from tournaments.events.entrants.roster import entrant_counts, teams_of, with_labels
from tournaments.events.entrants.waiting_list import queue_places
from tournaments.events.format import format_of
from tournaments.events.lookups import (
    LazyHistory,
    open_tables,
)
from tournaments.events.results.sides import company, company_in_pair
from tournaments.events.results.tables import OPEN, PlayerData
from tournaments.events.rounds.data import RoundData
from tournaments.events.rounds.missing_results import scored_rounds
from tournaments.events.rounds.table_lists import Room, Tables
from tournaments.events.seating.in_groups import forecast_round
from tournaments.events.seating.inputs import sizes_to_draw
from tournaments.events.seating.report import (
    describe_sizes,
    describe_split,
    describe_ways_out,
)
from tournaments.events.stages.queries import players_to_seat
from tournaments.events.stages.sides import needs_full_tables
from tournaments.events.standings.current import StageStandings, stage_standings
from tournaments.events.standings.knockouts import is_final, tie_for_first
from tournaments.events.standings.rows import StandingsRow
from tournaments.events.timetable.queries import Line, heats_of
from tournaments.models import Entrant, Event, ResultStatus, Round, RoundState, Stage
from tournaments.scoring import PRESET_NAMES, Scoring, preset, preset_summary, preset_title
from tournaments.seating import WaysOut, ways_out

_LEADERS_SHOWN = 8


@dataclass(frozen=True)
class NextDraw:
    """The tables that the checked-in players make; or why they make none, and the ways out."""

    playing: int
    split: str = ""
    byes: int = 0
    problem: str = ""
    ways: WaysOut | None = None
    wider: str = ""
    css: str = ""
    games: int | None = None
    by_hand: bool = True


def next_draw(stage: Stage, position: int, css: str = "") -> NextDraw:
    players = players_to_seat(stage, position)
    playing = len(players)
    sizes = sizes_to_draw(stage, position, playing)
    try:
        next_ = forecast_round(stage, players, sizes)
    except Refused as refusal:
        return NextDraw(playing, problem=refusal.message, by_hand=False)
    if next_.tables is not None:
        split = describe_split(next_.tables)
        return NextDraw(
            playing, split, next_.byes, css=css, games=next_.games, by_hand=next_.by_hand
        )
    if playing < 2:
        return NextDraw(playing)
    ways = ways_out(playing, sizes)
    problem, _lines = describe_ways_out(playing, sizes, pairs=stage.event.pairs)
    wider = describe_sizes(ways.wider) if ways.wider and not needs_full_tables(stage) else ""
    return NextDraw(playing, problem=problem, ways=ways, wider=wider, css=css)


def heat_draws(stage: Stage) -> list[tuple[Line, NextDraw | None]]:
    """Each heat, with what seating it would give. The next in line gets the main button."""
    heats = heats_of(stage)
    first = next((heat for heat in heats if heat.is_to_come), None)
    return [
        (heat, next_draw(stage, heat.slot.position, "primary" if heat is first else ""))
        if heat.is_to_come
        else (heat, None)
        for heat in heats
    ]


def in_hand(latest: Round) -> Tables:
    """In a bracket, every table in play is on the one page, whichever round opened it."""
    whole_room = format_of(latest.stage).has_bracket and latest.state != RoundState.DRAFT
    return Room(latest) if whole_room else latest


def next_step(
    stage: Stage,
    latest: Round | None,
    statuses: Collection[str],
    entered: int,
    bracket: BracketDesk | None,
) -> str:
    """The one thing that the desk should do now, given its last round's tables' `statuses`."""
    if stage.event.finished_at:
        return "finished"
    if not entered:
        return "add_players"
    if latest is None or format_of(stage).runs_itself:
        return "heats" if format_of(stage).has_heats else "check_in" if stage.order == 1 else "seat"
    if latest.state == RoundState.DRAFT:
        return "publish"
    if bracket:
        return "finish" if bracket.is_complete else "bracket"
    if latest.state == RoundState.PUBLISHED and {*statuses} != {ResultStatus.ACCEPTED}:
        return "start_clock" if {*statuses} == {OPEN} and latest.clock_left_ms is None else "chase"
    if format_of(stage).is_complete(LazyHistory(stage)):
        return "finish"
    return "heats" if format_of(stage).has_heats else "seat"


def loose_ends(stage: Stage, step: str, latest: Round | None) -> dict[str, Any]:
    """What stands between the desk and standings that are right."""
    # The latest round's open tables are the next step itself, until it is closed.
    rounds, current = list(scored_rounds(stage.event)), [latest]
    if format_of(stage).side_by_side and step not in ("finish", "finished"):
        current = [each for each in rounds if each.stage_id == stage.pk]
    left_open = open_tables([r for r in rounds if r.state == RoundState.CLOSED or r not in current])
    context: dict[str, Any] = {"missing_results": left_open}
    if step in ("finish", "finished", "bracket"):
        context["awaited"] = format_of(stage).awaited()
    if step not in ("finish", "finished"):
        return context
    if is_final(stage):
        rows = stage_standings(stage).rows
        context["rulings"] = tie_rulings(stage)
        if tie := tie_for_first(stage, rows):
            context |= {"tie": tie, "tied": [r for r in rows if r["player_id"] in tie.players]}
    return context


def leaders(standings: StageStandings) -> list[StandingsRow]:
    """Of those who have taken part: the first few, or those who would go on from each group."""
    rows = standings.team_rows if standings.teams_lead and not standings.parts else standings.rows
    if rows.groups:
        each = standings.stage.advance_per_group or 1
        first = [row for group in rows.groups.values() for row in group[:each]]
        return [row for row in first[: 2 * _LEADERS_SHOWN] if row["rounds"]]
    return list(takewhile(lambda row: row["rounds"], rows[:_LEADERS_SHOWN]))


def counts_context(event: Event) -> dict[str, Any]:
    counts = entrant_counts(event)
    return {"counts": counts, "entered": counts.total()}


def roster_context(visit: EventVisit) -> dict[str, Any]:
    places = queue_places(visit.event)
    players = list_players(visit, last=places)
    queue = [(each, label, places[each.pk]) for each, label in players.rows if each.pk in places]
    return {
        "players": players,
        "queue": queue,
        "members": members_by_pair(visit.event, [each.pk for each, _label in players.rows]),
        "alone": with_labels(visit.event, ids) if (ids := _alone(visit.event)) else [],
    }


def _alone(event: Event) -> list[int]:
    return [each.pk for each in looking_for_partner(event)]


def by_name(round_: RoundData) -> list[tuple[str, PlayerData, int | None, str]]:
    """Each person's name, their seat or bye, their table if they have one, and their company."""
    tables = [(seat, table) for table in round_["tables"] for seat in table["seats"]]
    resting = [(player, None) for player in (*round_["byes"], *round_["sitting_out"])]
    places: list[tuple[str, PlayerData, int | None, str]] = []
    for player, table in (*tables, *resting):
        number, seats = (table["number"], table["seats"]) if table else (None, [])
        for index, name in enumerate(player.get("members", ())):
            places.append((name, player, number, company_in_pair(seats, player, index)))
        if "members" not in player:
            others = company(table, player["player_id"]) if table else ""
            places.append((player["label"], player, number, others))
    return sorted(places, key=lambda place: name_order(place[0]))


def penalty_choices(event: Event, players: Iterable[tuple[Entrant, str]]) -> list[tuple[str, str]]:
    return [(f"player:{entrant.pk}", label) for entrant, label in players] + [
        (f"team:{team.pk}", _("Team %(team)s") % {"team": team.name}) for team in teams_of(event)
    ]


def preset_choices(current: Scoring) -> list[tuple[str, str, str, bool]]:
    return [
        (name, preset_title(name), preset_summary(name), preset(name) == current)
        for name in PRESET_NAMES
    ]
