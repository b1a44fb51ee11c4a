"""Selectors' data, arranged for the desk's templates."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from frontend.events.results.forms import result_form
from tournaments.common.text import name_key
from tournaments.events.cuts.qualifiers import tie_rulings
from tournaments.events.entrants.roster import roster
from tournaments.events.lookups import open_tables, seat_plan
from tournaments.events.results.tables import PlayerData
from tournaments.events.rounds.data import RoundData, round_data
from tournaments.events.rounds.missing_results import scored_rounds
from tournaments.events.seating.faults import seating_faults
from tournaments.events.seating.inputs import (
    history_of,
    locked_byes,
    rounds_left,
    sizes_to_draw,
    tables_again,
    would_be_a_decider,
)
from tournaments.events.seating.report import (
    describe_sizes,
    describe_split,
    describe_ways_out,
    meetings,
    next_to_choose,
    seating_report,
    stragglers,
)
from tournaments.events.seating.round_robin import awaited, unplayed
from tournaments.events.stages.queries import players_to_seat
from tournaments.events.standings.current import stage_standings
from tournaments.events.standings.knockouts import is_final, tie_for_first
from tournaments.events.timetable.queries import Line, heats_of
from tournaments.models import (
    EntrantStatus,
    Event,
    ResultStatus,
    Round,
    RoundState,
    SeatingSearch,
    Stage,
)
from tournaments.online.tables import matches_by_table
from tournaments.scoring import PRESET_NAMES, Scoring, preset, preset_summary, preset_title
from tournaments.seating import WaysOut, fewest_byes, split_players, ways_out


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
    # In a round robin, how many are left among those who are checked in.
    games: int = 0
    by_hand: bool = True


def next_draw(stage: Stage, position: int, css: str = "") -> NextDraw:
    players = players_to_seat(stage, position)
    playing = len(players)
    if stage.is_round_robin:
        return NextDraw(playing, games=unplayed(stage, history_of(stage.rounds.all())).total)
    if again := tables_again(Round(stage=stage), set(players)):
        kept = describe_split([*map(len, again.tables)])
        return NextDraw(playing, kept, css=css, by_hand=not would_be_a_decider(stage))
    sizes = sizes_to_draw(stage, position, playing)
    # At larger tables, byes are one way out among others.
    byes = fewest_byes(playing, sizes) if stage.is_knockout and sizes.largest == 2 else 0
    if split := split_players(playing - byes, sizes):
        return NextDraw(playing, describe_split(split), byes, css=css)
    if playing < 2:
        return NextDraw(playing)
    ways = ways_out(playing, sizes)
    problem, _lines = describe_ways_out(playing, sizes)
    wider = describe_sizes(ways.wider) if ways.wider else ""
    return NextDraw(playing, problem=problem, ways=ways, wider=wider, css=css)


def heat_draws(stage: Stage, event: Event) -> list[tuple[Line, NextDraw | None]]:
    """Each heat, with what seating it would give. The next in line gets the main button."""
    heats = heats_of(stage, event)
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
        return "heats" if stage.is_heats else "check_in" if stage.order == 1 else "seat"
    if round_["state"] == RoundState.DRAFT:
        return "publish"
    statuses = {table["status"] for table in round_["tables"]}
    if round_["state"] == RoundState.PUBLISHED and statuses != {ResultStatus.ACCEPTED}:
        return "start_clock" if statuses == {"open"} and not round_["clock"]["started"] else "chase"
    if stage.is_heats:
        return "heats" if any(h.is_to_come for h in heats_of(stage, stage.event)) else "finish"
    past = history_of(stage.rounds.all())
    all_met = stage.is_round_robin and not unplayed(stage, past).total
    return "finish" if all_met or rounds_left(stage, past) == 0 else "seat"


def loose_ends(stage: Stage, step: str, latest: Round | None) -> dict[str, Any]:
    """What stands between the desk and standings that are right."""
    # The latest round's open tables are the next step itself, until it is closed.
    in_hand = [latest.pk] if latest and latest.state == RoundState.PUBLISHED else []
    if stage.is_heats and step not in ("finish", "finished"):
        # Heats are played side by side.
        in_hand = [each.pk for each in stage.rounds.filter(state=RoundState.PUBLISHED)]
    left_open = open_tables([*scored_rounds(stage.event).exclude(pk__in=in_hand)])
    context: dict[str, Any] = {"missing_results": left_open}
    if step not in ("finish", "finished"):
        return context
    if stage.is_round_robin:
        context["awaited"] = awaited(stage, history_of(stage.rounds.all()))
    if is_final(stage):
        rows = stage_standings(stage).rows
        context["rulings"] = tie_rulings(stage)
        if tie := tie_for_first(stage, rows):
            context |= {"tie": tie, "tied": [r for r in rows if r["player_id"] in tie.players]}
    return context


def roster_context(event: Event) -> dict[str, Any]:
    everyone = roster(event)
    return {"roster": everyone, "counts": Counter(entrant.status for entrant, _label in everyone)}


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
    plan, seats = seat_plan(round_), round_.seats.filter(locked=True)
    return context | {
        "plan": plan,
        "faults": [fault.reason for fault in seating_faults(round_, *plan)] if tables else [],
        "search": SeatingSearch.objects.filter(round=round_).first(),
        "locked": {*seats.values_list("entrant_id", flat=True), *locked_byes(round_)},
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
    teams = event.teams.order_by("name")
    return [(f"player:{entrant.pk}", label) for entrant, label in roster(event)] + [
        (f"team:{team.pk}", _("Team %(team)s") % {"team": team.name}) for team in teams
    ]


def preset_choices(current: Scoring) -> list[tuple[str, str, str, bool]]:
    return [
        (name, preset_title(name), preset_summary(name), preset(name) == current)
        for name in PRESET_NAMES
    ]
