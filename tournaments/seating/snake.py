"""Knock-out seeding in a snake: 1, 2, 3 across the tables, then 4, 5, 6 back again."""

from collections.abc import Sequence

from tournaments.seating.constraints import UNCONSTRAINED, Constraints
from tournaments.seating.layout import TableLayout
from tournaments.seating.order import with_locks
from tournaments.seating.records import Seating
from tournaments.seating.seeded import meet_constraints, numbered_to_suit
from tournaments.seating.sizes import TableSizes


def seat_snake(
    ranking: Sequence[int], sizes: TableSizes, *, constraints: Constraints = UNCONSTRAINED
) -> Seating:
    """Tables in seed order. The top seeds get any byes, and then any short tables."""
    layout = TableLayout(ranking, sizes, constraints)
    byes = layout.first_to_sit_out(ranking)
    benched = set(byes)
    seeds = (player for player in ranking if player not in benched)
    tables: list[list[int]] = [[] for _size in layout.split]
    for seat in range(layout.full):
        row = [table for table, size in zip(tables, layout.split[::-1], strict=True) if seat < size]
        for table in reversed(row) if seat % 2 else row:
            table.append(next(seeds))
    seed_of = {player: seed for seed, player in enumerate(ranking)}
    ideal = numbered_to_suit(Seating(tables, byes), seed_of, layout)
    seating = meet_constraints(ideal, seed_of, layout)
    locks = layout.constraints.locked_seats
    ordered = [with_locks(sorted(each, key=seed_of.__getitem__), locks) for each in seating.tables]
    return Seating(ordered, byes, seating.numbers)
