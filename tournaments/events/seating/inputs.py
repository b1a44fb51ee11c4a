"""Gathering what a round's seating depends on."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import combinations
from math import inf
from random import Random

from tournaments.events.format import format_of
from tournaments.events.lookups import history_of
from tournaments.events.names import names
from tournaments.events.stages.queries import players_to_seat, seeds_of
from tournaments.events.stages.rules import scoring_of, table_sizes
from tournaments.events.standings.current import stage_standings
from tournaments.models import ApartGroup, Event, Round, Seat, Stage, StagePlan
from tournaments.seating import (
    Constraints,
    PastRound,
    Seating,
    TableSizes,
    fewest_byes,
    split_players,
)
from tournaments.seating.draws import Draw, load_plan


def history(round_: Round) -> list[PastRound]:
    """Who sat with whom in the stage's earlier rounds, whether or not a result came in."""
    return history_of(Round.objects.filter(stage_id=round_.stage_id, number__lt=round_.number))


def times_met(rounds: Sequence[PastRound]) -> Counter[tuple[int, int]]:
    """By each pair of entrant ids, the lower first."""
    tables = (sorted(table) for past in rounds for table in past.tables)
    return Counter(pair for table in tables for pair in combinations(table, 2))


def apart_groups(event: Event) -> dict[int, list[int]]:
    """Entrant ids by group id."""
    links = ApartGroup.entrants.through.objects.filter(apartgroup__event=event)
    # A group's links are inserted in no particular order.
    members = links.order_by("apartgroup_id", "entrant_id")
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
    return format_of(stage).sizes_for(table_sizes(stage), position, count)


def expected_tables(stage: Stage, count: int) -> tuple[list[int], int]:
    """The sizes of the tables that so many players make, and the number of byes."""
    sizes = sizes_to_draw(stage, 1, count)
    byes = fewest_byes(count, sizes)
    return split_players(count - byes, sizes) or [], byes


def planned_from(round_: Round) -> tuple[list[Seating], StagePlan | None]:
    """What was planned for this round and those after it."""
    plan = StagePlan.objects.filter(stage_id=round_.stage_id, position__lte=round_.position).first()
    return (load_plan(plan.rounds[round_.position - plan.position :]) if plan else []), plan


def draw_for(round_: Round, sizes: TableSizes, *, afresh: bool) -> Draw:
    stage, seed = round_.stage, round_.seed or 0
    players, past = players_to_seat(stage, round_.position), history(round_)
    rules = constraints_of(round_.event, round_)
    return Draw(
        players=players,
        sizes=sizes,
        seed=seed,
        history=past,
        constraints=replace(rules, locked_byes=[p for p in rules.locked_byes if p in players]),
        rounds_left=max(0, (stage.planned_rounds or 0) - len(past)) or None,
        planned=[] if afresh or not past else planned_from(round_)[0],
        seeds=_seed_order(stage, players, seed),
    )


def ranking(stage: Stage, players: Sequence[int]) -> dict[int, Decimal]:
    """Players and their points, best first. Empty until there is a result.

    The points are whatever the stage ranks by first, and of a countback the first places.
    """
    rows, lead, wanted = stage_standings(stage).rows, scoring_of(stage).rank_by[0], set(players)
    if not any(row["games"] for row in rows):
        return {}
    return {
        row["player_id"]: Decimal(row[lead].split("-")[0] if lead == "countback" else row[lead])
        for row in rows
        if row["player_id"] in wanted
    }


def _seed_order(stage: Stage, players: list[int], seed: int) -> list[int]:
    """Unseeded players follow the seeds, in an order that is drawn."""
    if not (seeds := seeds_of(stage)):
        return []
    return sorted(Random(seed).sample(players, len(players)), key=lambda p: seeds.get(p, inf))
