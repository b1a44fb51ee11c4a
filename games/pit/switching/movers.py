"""Who moves in a switch, and where to."""

from collections.abc import Sequence
from typing import Final

from games.chance import Chance
from games.pit.switching.ledger import Layout, Ledger, Tally

_TOSS_RANGE: Final = 2**24


def earned_move(tally: Tally, seats: Sequence[int], wins_to_switch: int) -> int | None:
    """The first player at this table to have won enough hands at it."""
    wins = tally.wins
    earned = [player for player in seats if len(wins.get(player, ())) >= wins_to_switch]
    return min(earned, key=lambda player: wins[player][wins_to_switch - 1], default=None)


def mover(tally: Tally, seats: Sequence[int], wins_to_switch: int) -> int:
    earned = earned_move(tally, seats, wins_to_switch)
    if earned is not None:
        return earned
    # Among equals `max` keeps the first, which is the lowest seat.
    return max(seats, key=lambda player: (tally.totals[player], tally.last_corner.get(player, 0)))


def switched(ledger: Ledger, wins_to_switch: int, chance: Chance) -> Layout:
    """Every table sends one player and receives another, so that movers meet the most strangers."""
    # Imported late, so that a server which never makes a switch does not carry SciPy.
    from scipy.optimize import linear_sum_assignment

    layout = ledger.seatings[-1].layout
    movers = {table: mover(ledger.tally, seats, wins_to_switch) for table, seats in layout.items()}
    staying = {table: set(seats) - {movers[table]} for table, seats in layout.items()}
    # All the tosses together weigh less than one stranger, so they only break ties.
    stranger = _TOSS_RANGE * len(layout)
    gains = []
    for origin, player in movers.items():
        known = ledger.sat_with(player)
        gains.append(
            [
                float("-inf")
                if table == origin
                else stranger * len(others - known) + chance.below(_TOSS_RANGE)
                for table, others in staying.items()
            ]
        )
    tables = [*layout]
    rows, columns = linear_sum_assignment(gains, maximize=True)
    arriving = {tables[to]: movers[tables[row]] for row, to in zip(rows, columns, strict=True)}
    return {
        table: tuple(arriving[table] if player == movers[table] else player for player in seats)
        for table, seats in layout.items()
    }
