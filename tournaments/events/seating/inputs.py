"""Gathering what a round's seating depends on."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from math import inf
from random import Random

from django.db.models import QuerySet

from tournaments.common import limits
from tournaments.events.formats.draws import Draw, load_plan
from tournaments.events.lookups import open_tables, seat_plan
from tournaments.events.names import names
from tournaments.events.results.tables import SeatData
from tournaments.events.rounds.data import round_data
from tournaments.events.stages.queries import players_to_seat, seeds_of
from tournaments.events.stages.rules import table_sizes
from tournaments.events.standings.current import stage_standings
from tournaments.events.standings.knockouts import is_final
from tournaments.events.timetable.queries import Timetable
from tournaments.models import (
    ApartGroup,
    Attendance,
    Event,
    Format,
    Presence,
    Round,
    RoundState,
    Seat,
    Stage,
    StagePlan,
)
from tournaments.seating import (
    Constraints,
    PastRound,
    Seating,
    TableSizes,
    fewest_byes,
    split_players,
)


def history(round_: Round, *, inclusive: bool = False) -> list[PastRound]:
    """Who sat with whom in the stage's earlier rounds, whether or not a result came in."""
    rounds = Round.objects.filter(stage_id=round_.stage_id, number__lt=round_.number + inclusive)
    return history_of(rounds)


def history_of(rounds: QuerySet[Round]) -> list[PastRound]:
    tables: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    byes = defaultdict(list)
    seats = Seat.objects.filter(round__in=rounds).order_by("table__number", "position")
    for number, table, entrant in seats.values_list("round__number", "table_id", "entrant_id"):
        tables[number][table].append(entrant)
    resting = Attendance.objects.filter(round__in=rounds, presence=Presence.BYE).order_by(
        "entrant_id"
    )
    for number, entrant in resting.values_list("round__number", "entrant_id"):
        byes[number].append(entrant)
    return [
        PastRound(list(tables[number].values()), byes[number])
        for number in sorted(tables.keys() | byes.keys())
    ]


def apart_groups(event: Event) -> dict[int, list[int]]:
    """Entrant ids by group id."""
    members = ApartGroup.entrants.through.objects.filter(apartgroup__event=event).order_by("pk")
    groups = defaultdict(list)
    for group, entrant in members.values_list("apartgroup_id", "entrant_id"):
        groups[group].append(entrant)
    return {pk: group for pk, group in groups.items() if len(group) > 1}


def constraints_of(event: Event, round_: Round | None = None) -> Constraints:
    """With a round, its locked seats and byes too."""
    teams, fixed = defaultdict(list), {}
    for pk, team, table in event.entrants.order_by("pk").values_list(
        "pk", "team_id", "fixed_table"
    ):
        if team and event.teams_apart:
            teams[team].append(pk)
        if table:
            fixed[pk] = table
    locked = Seat.objects.filter(round=round_, locked=True) if round_ else Seat.objects.none()
    return Constraints(
        apart=[*apart_groups(event).values(), *teams.values()],
        fixed_tables=fixed,
        locked_seats={
            pk: (table, seat)
            for pk, table, seat in locked.values_list("entrant_id", "table__number", "position")
        },
        names={pk: name.label for pk, name in names(event.pk).items()},
        locked_byes=locked_byes(round_) if round_ else (),
    )


def locked_byes(round_: Round) -> list[int]:
    locked = round_.attendances.filter(locked=True).order_by("entrant_id")
    return list(locked.values_list("entrant_id", flat=True))


def sizes_to_draw(stage: Stage, position: int, count: int) -> TableSizes:
    """The stage's sizes, as they apply to this round."""
    sizes = table_sizes(stage)
    if stage.is_knockout and 2 <= count < sizes.smallest:
        return replace(sizes, smallest=count)
    if stage.is_knockout and sizes.largest == 2 and count > 2:
        # A bracket's byes all fall in its first round, which leaves a power of two.
        games = count - 2 ** ((count - 1).bit_length() - 1)
        return replace(sizes, max_tables=min(games, sizes.max_tables or games))
    if sizes.max_tables and (busy := tables_in_use(stage, position)):
        return replace(sizes, max_tables=max(1, sizes.max_tables - len(busy)))
    return sizes


def tables_in_use(stage: Stage, position: int) -> set[int]:
    """The numbers of tables at which another heat in the same room is still playing."""
    if not stage.is_heats:
        return set()
    timetable = Timetable(stage.event)
    room = timetable.slot(stage, position).room
    in_play = stage.rounds.filter(state=RoundState.PUBLISHED).exclude(position=position)
    beside = [each for each in in_play if timetable.slot(stage, each.position).room == room]
    return {table for _round, table in open_tables(beside)}


def expected_tables(stage: Stage, count: int) -> tuple[list[int], int]:
    """The sizes of the tables that so many players make, and the number of byes."""
    sizes = sizes_to_draw(stage, 1, count)
    byes = fewest_byes(count, sizes)
    return split_players(count - byes, sizes) or [], byes


def tables_again(round_: Round, players: Collection[int]) -> Seating | None:
    """A knock-out stage keeps its tables from round to round. Whoever is left alone has a bye."""
    others = round_.stage.rounds.exclude(pk=round_.pk).exclude(state=RoundState.DRAFT)
    if not round_.stage.is_knockout or (first := others.order_by("number").first()) is None:
        return None
    tables, byes = seat_plan(first)
    left = {number: [p for p in at if p in players] for number, at in tables.items()}
    kept = {number: at for number, at in left.items() if len(at) > 1}
    alone = [at[0] for at in left.values() if len(at) == 1]
    return Seating([*kept.values()], [p for p in byes if p in players] + alone, [*kept])


def rounds_left(stage: Stage, past: Sequence[PastRound]) -> int | None:
    """Of those that are planned. None if the stage is open-ended."""
    return max(0, stage.planned_rounds - len(past)) if stage.planned_rounds else None


def would_be_a_decider(stage: Stage) -> bool:
    """Whether one more round would be past the plan of a stage before the final."""
    return rounds_left(stage, history_of(stage.rounds.all())) == 0 and not is_final(stage)


def planned_from(round_: Round) -> tuple[list[Seating], StagePlan | None]:
    """What was planned for this round and those after it."""
    plan = StagePlan.objects.filter(stage_id=round_.stage_id, position__lte=round_.position).first()
    return (load_plan(plan.rounds[round_.position - plan.position :]) if plan else []), plan


def draw_for(round_: Round, sizes: TableSizes, *, afresh: bool) -> Draw:
    """Read in one snapshot, so a Swiss round has every accepted result and penalty."""
    stage, seed = round_.stage, round_.seed or 0
    players, past = players_to_seat(stage, round_.position), history(round_)
    rules = constraints_of(round_.event, round_)
    finish = _last_finish(round_) if stage.format == Format.UP_AND_DOWN else []
    outgrown = stage.format == Format.ROUND_ROBIN and not stage.is_round_robin
    return Draw(
        format=str(Format.ROTATION if outgrown else stage.format),
        players=players,
        sizes=sizes,
        seed=seed,
        history=past,
        constraints=replace(rules, locked_byes=[p for p in rules.locked_byes if p in players]),
        rounds_left=rounds_left(stage, past) or (limits.ROUNDS if stage.is_round_robin else 1),
        planned=[] if afresh or not past else planned_from(round_)[0],
        ranking=_ranking(stage, players) if stage.format == Format.SWISS else (),
        seeds=_seed_order(stage, players, seed),
        finish=[[seat["player_id"] for seat in table] for table in finish],
        forfeited=[seat["player_id"] for table in finish for seat in table if seat["forfeit"]],
        closeness_first=stage.closeness_first,
        legs=stage.legs,
        again=tables_again(round_, set(players)),
    )


def _ranking(stage: Stage, players: list[int]) -> list[int]:
    rows = stage_standings(stage).rows
    if not any(row["games"] for row in rows):
        return []
    order = {row["player_id"]: index for index, row in enumerate(rows)}
    return sorted(players, key=lambda player: order.get(player, len(order)))


def _seed_order(stage: Stage, players: list[int], seed: int) -> list[int]:
    """Unseeded players follow the seeds, in an order that is drawn."""
    seeds = seeds_of(stage)
    if not seeds and not stage.is_knockout:
        return []
    return sorted(Random(seed).sample(players, len(players)), key=lambda p: seeds.get(p, inf))


def _last_finish(round_: Round) -> list[list[SeatData]]:
    """Players who share a place, or whose table has no result, are ordered by the standings."""
    last = round_.stage.rounds.filter(number__lt=round_.number).order_by("number").last()
    if last is None:
        return []
    order = {row["player_id"]: i for i, row in enumerate(stage_standings(round_.stage).rows)}
    return [
        sorted(
            table["seats"], key=lambda s: (s["forfeit"], s["place"] or inf, order[s["player_id"]])
        )
        for table in round_data(round_.event, last)["tables"]
    ]
