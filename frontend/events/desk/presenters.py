"""An event's data, arranged for the desk's templates."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from frontend.events.results.forms import result_form
from tournaments.common.text import name_key
from tournaments.events.cuts.qualifiers import tie_rulings
from tournaments.events.entrants.roster import roster, teams_of
from tournaments.events.entrants.waiting_list import queue_places
from tournaments.events.format import format_of
from tournaments.events.lookups import (
    locked_seats,
    open_tables,
    search_for,
    seat_plan,
    stage_history,
)
from tournaments.events.results.tables import PlayerData
from tournaments.events.rounds.data import RoundData, round_data
from tournaments.events.rounds.missing_results import scored_rounds
from tournaments.events.seating.inputs import locked_byes, sizes_to_draw
from tournaments.events.seating.report import (
    describe_sizes,
    describe_split,
    describe_ways_out,
    meetings,
    next_to_choose,
    seating_report,
    stragglers,
)
from tournaments.events.seating.seats import seating_faults
from tournaments.events.stages.queries import players_to_seat
from tournaments.events.standings.current import stage_standings
from tournaments.events.standings.knockouts import is_final, tie_for_first
from tournaments.events.timetable.queries import Line, heats_of
from tournaments.models import EntrantStatus, Event, ResultStatus, Round, RoundState, Stage
from tournaments.online.tables import matches_by_table
from tournaments.scoring import PRESET_NAMES, Scoring, preset, preset_summary, preset_title
from tournaments.seating import WaysOut, ways_out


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
    next_ = format_of(stage).forecast(players, sizes)
    if next_.tables is not None:
        split = describe_split(next_.tables)
        return NextDraw(
            playing, split, next_.byes, css=css, games=next_.games, by_hand=next_.by_hand
        )
    if playing < 2:
        return NextDraw(playing)
    ways = ways_out(playing, sizes)
    problem, _lines = describe_ways_out(playing, sizes)
    wider = describe_sizes(ways.wider) if ways.wider else ""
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


def next_step(stage: Stage, latest: Round | None, round_: RoundData | None, entered: int) -> str:
    """The one thing that the desk should do now. `latest` is the stage's last round."""
    if stage.event.finished_at:
        return "finished"
    if not entered:
        return "add_players"
    if latest is None or round_ is None:
        return "heats" if format_of(stage).has_heats else "check_in" if stage.order == 1 else "seat"
    if round_["state"] == RoundState.DRAFT:
        return "publish"
    statuses = {table["status"] for table in round_["tables"]}
    if round_["state"] == RoundState.PUBLISHED and statuses != {ResultStatus.ACCEPTED}:
        return "start_clock" if statuses == {"open"} and not round_["clock"]["started"] else "chase"
    if format_of(stage).is_complete(stage_history(stage)):
        return "finish"
    return "heats" if format_of(stage).has_heats else "seat"


def loose_ends(stage: Stage, step: str, latest: Round | None) -> dict[str, Any]:
    """What stands between the desk and standings that are right."""
    # The latest round's open tables are the next step itself, until it is closed.
    rounds, in_hand = list(scored_rounds(stage.event)), [latest]
    if format_of(stage).has_heats and step not in ("finish", "finished"):
        # Heats are played side by side.
        in_hand = [each for each in rounds if each.stage_id == stage.pk]
    left_open = open_tables([r for r in rounds if r.state == RoundState.CLOSED or r not in in_hand])
    context: dict[str, Any] = {"missing_results": left_open}
    if step not in ("finish", "finished"):
        return context
    context["awaited"] = format_of(stage).awaited()
    if is_final(stage):
        rows = stage_standings(stage).rows
        context["rulings"] = tie_rulings(stage)
        if tie := tie_for_first(stage, rows):
            context |= {"tie": tie, "tied": [r for r in rows if r["player_id"] in tie.players]}
    return context


def roster_context(event: Event) -> dict[str, Any]:
    everyone = roster(event)
    by_id = {entrant.pk: (entrant, label) for entrant, label in everyone}
    return {
        "roster": everyone,
        "counts": Counter(entrant.status for entrant, _label in everyone),
        "queue": [by_id[pk] for pk in queue_places(event) if pk in by_id],
    }


def round_context(event: Event, round_: Round, *, editing_seats: bool) -> dict[str, Any]:
    data = round_data(event, round_, unconfirmed=True)
    tables = data["tables"]
    context: dict[str, Any] = {
        "round": data,
        "editing_seats": editing_seats,
        "open_tables": [table for table in tables if table["status"] != ResultStatus.ACCEPTED],
    }
    if not editing_seats:
        forms = [result_form(table, round_.stage) for table in tables]
        return context | {"result_forms": forms, "matches": matches_by_table(round_)}
    placed = {player["player_id"] for player, _table, _seat in by_name(data)}
    expected = set(players_to_seat(round_.stage, round_.position))
    plan = seat_plan(round_)
    return context | {
        "plan": plan,
        "faults": [fault.reason for fault in seating_faults(round_, *plan)] if tables else [],
        "search": search_for(round_),
        "locked": {*locked_seats(round_), *locked_byes(round_)},
        "seat_choices": next_to_choose(round_),
        "grid": meetings(round_),
        "report": seating_report(round_),
        "stragglers": stragglers(round_) if tables else [],
        "unseated": sorted(
            ((entrant, label) for entrant, label in roster(event) if entrant.pk not in placed),
            key=lambda pair: (pair[0].pk not in expected, pair[0].status != EntrantStatus.PLAYING),
        ),
    }


def by_name(round_: RoundData) -> list[tuple[PlayerData, int | None, int | None]]:
    """Each player with their table and seat, which those with no game lack."""
    places: list[tuple[PlayerData, int | None, int | None]] = [
        (seat, table["number"], seat["seat"])
        for table in round_["tables"]
        for seat in table["seats"]
    ]
    places += [(player, None, None) for player in (*round_["byes"], *round_["sitting_out"])]
    return sorted(places, key=lambda place: name_key(place[0]["label"]))


def penalty_choices(event: Event) -> list[tuple[str, str]]:
    return [(f"player:{entrant.pk}", label) for entrant, label in roster(event)] + [
        (f"team:{team.pk}", _("Team %(team)s") % {"team": team.name}) for team in teams_of(event)
    ]


def preset_choices(current: Scoring) -> list[tuple[str, str, str, bool]]:
    return [
        (name, preset_title(name), preset_summary(name), preset(name) == current)
        for name in PRESET_NAMES
    ]
