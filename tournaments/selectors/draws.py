"""Gathering what a round's seating depends on."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from math import ceil, inf
from random import Random

from tournaments.draws import Draw, load_plan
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
from tournaments.seating import Constraints, PastRound, Seating, TableSizes
from tournaments.selectors.entrants import names
from tournaments.selectors.events import table_sizes
from tournaments.selectors.rounds import open_tables, round_data
from tournaments.selectors.stages import players_to_seat, seeds_of
from tournaments.selectors.standings import stage_standings
from tournaments.selectors.timetable import Timetable


def history(round_: Round, *, inclusive: bool = False) -> list[PastRound]:
    """Who sat with whom in the stage's earlier rounds, whether or not a result came in."""
    earlier = {"round__stage_id": round_.stage_id, "round__number__lt": round_.number + inclusive}
    tables: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    byes = defaultdict(list)
    seats = Seat.objects.filter(**earlier).order_by("table__number", "position")
    for number, table, entrant in seats.values_list("round__number", "table_id", "entrant_id"):
        tables[number][table].append(entrant)
    resting = Attendance.objects.filter(**earlier, presence=Presence.BYE).order_by("entrant_id")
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
    """With a round, its locked seats too."""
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
    )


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


def rounds_left(stage: Stage, players: Sequence[int], past: Sequence[PastRound]) -> int | None:
    """None if the stage is open-ended. A round robin runs until everyone has met."""
    if stage.planned_rounds:
        return max(0, stage.planned_rounds - len(past))
    if stage.format != Format.ROUND_ROBIN or len(players) < 2:
        return None
    met: dict[int, set[int]] = {player: {player} for player in players}
    # Those who may not meet need not.
    rules = constraints_of(stage.event)
    for group in (*rules.apart, *(table for round_ in past for table in round_.tables)):
        for player in met.keys() & group:
            met[player] |= met.keys() & group
    fixed = {player: table for player, table in rules.fixed_tables.items() if player in met}
    for player, table in fixed.items():
        met[player] |= {other for other, theirs in fixed.items() if theirs != table}
    to_meet = [len(players) - len(each) for each in met.values()]
    return max(*to_meet, ceil(sum(to_meet) / 2 / (len(players) // 2)))


def planned_from(round_: Round) -> tuple[list[Seating], StagePlan | None]:
    """What was planned for this round and those after it."""
    plan = StagePlan.objects.filter(stage_id=round_.stage_id, position__lte=round_.position).first()
    return (load_plan(plan.rounds[round_.position - plan.position :]) if plan else []), plan


def draw_for(round_: Round, sizes: TableSizes, *, afresh: bool) -> Draw:
    """Read in one snapshot, so a Swiss round has every accepted result and penalty."""
    stage, seed = round_.stage, round_.seed or 0
    players, past = players_to_seat(stage, round_.position), history(round_)
    return Draw(
        format=str(stage.format),
        players=players,
        sizes=sizes,
        seed=seed,
        history=past,
        constraints=constraints_of(round_.event, round_),
        rounds_left=rounds_left(stage, players, past) or 1,
        planned=[] if afresh or not past else planned_from(round_)[0],
        ranking=_ranking(stage, players) if stage.format == Format.SWISS else (),
        seeds=_seed_order(stage, players, seed),
        finish=_last_finish(round_) if stage.format == Format.UP_AND_DOWN else (),
        closeness_first=stage.closeness_first,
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


def _last_finish(round_: Round) -> list[list[int]]:
    """Players who share a place, or whose table has no result, are ordered by the standings."""
    last = round_.stage.rounds.filter(number__lt=round_.number).order_by("number").last()
    if last is None:
        return []
    order = {row["player_id"]: i for i, row in enumerate(stage_standings(round_.stage).rows)}
    return [
        [
            seat["player_id"]
            for seat in sorted(
                table["seats"], key=lambda seat: (seat["place"] or inf, order[seat["player_id"]])
            )
        ]
        for table in round_data(round_.event, last)["tables"]
    ]
