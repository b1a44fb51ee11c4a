"""Bend tables that a format has already decided, as little as the constraints require.

The players stand in a line, such as the seeding, and a change is measured in places along it.
"""

from collections.abc import Mapping
from random import Random

import numpy as np

from tournaments.seating.history import History
from tournaments.seating.layout import TableLayout
from tournaments.seating.records import Seating
from tournaments.seating.search.aims import Seeded
from tournaments.seating.search.effort import effort_for
from tournaments.seating.search.windows import improve_round


def meet_constraints(ideal: Seating, places: Mapping[int, int], layout: TableLayout) -> Seating:
    """`ideal` has its tables in the order of their numbers."""
    start = with_held_players(ideal, places, layout)
    if not layout.constraints.apart:
        return start
    by_number = dict(zip(layout.numbers, ideal.tables, strict=True))
    aims = Seeded(History(layout.players), layout.constraints, places, by_number)
    return improve_round(start, layout, aims, Random(0), effort_for(len(layout.players)))


def with_held_players(ideal: Seating, places: Mapping[int, int], layout: TableLayout) -> Seating:
    """Each held player takes the nearest place at their table, and the line closes up."""
    held_to, benched = layout.constraints.held_to, set(ideal.byes)
    tables, vacancies = [], []
    for index, (number, table) in enumerate(zip(layout.numbers, ideal.tables, strict=True)):
        held = [each for each in layout.constraints.held_at.get(number, ()) if each not in benched]
        free = [places[player] for player in table]
        for player in sorted(held, key=lambda player: player not in table):
            free.remove(min(free, key=lambda place: abs(place - places[player])))
        tables.append(held)
        vacancies += [(place, index) for place in free]
    others = (player for table in ideal.tables for player in table if player not in held_to)
    line = sorted(others, key=places.__getitem__)
    for player, (_place, index) in zip(line, sorted(vacancies), strict=True):
        tables[index].append(player)
    return Seating(tables, ideal.byes, layout.numbers)


def numbered_to_suit(ideal: Seating, places: Mapping[int, int], layout: TableLayout) -> Seating:
    """Give each fixed number to the table nearest its players, so that mostly nobody moves."""
    grid = np.array([np.resize([places[each] for each in t], layout.full) for t in ideal.tables])
    is_short = np.array([len(table) < layout.full for table in ideal.tables])
    taken = np.zeros(len(grid), bool)

    def prices(number: int) -> list[tuple[float, int]]:
        """The two cheapest tables that are left, as (price, index)."""
        held = (places[player] for player in layout.constraints.held_at[number])
        price = sum(((grid - place) ** 2).min(axis=1) for place in held)
        price = np.where(taken | (is_short & (number in layout.must_be_full)), np.inf, price)
        return [(price[index], index) for index in np.argsort(price, kind="stable")[:2]]

    def claim(number: int) -> tuple[bool, float]:
        """Whoever has most to lose by taking second best chooses first."""
        cheapest = prices(number)
        return number not in layout.must_be_full, cheapest[0][0] - cheapest[-1][0]

    chosen = {}
    for number in sorted(layout.constraints.held_at, key=claim):
        _price, chosen[number] = prices(number)[0]
        taken[chosen[number]] = True
    rest = iter(np.flatnonzero(~taken).tolist())
    order = [chosen[number] if number in chosen else next(rest) for number in layout.numbers]
    return Seating([ideal.tables[index] for index in order], ideal.byes, layout.numbers)
