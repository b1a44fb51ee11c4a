"""Progressive movement: the last round's winners decide the next round's tables."""

from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from typing import Literal

from tournaments.seating.constraints import Constraints
from tournaments.seating.draws import Draw, Drawn
from tournaments.seating.group_draws import join_groups
from tournaments.seating.layout import TableLayout, cut
from tournaments.seating.partners.board import fitted
from tournaments.seating.partners.tally import SEATS, Pair, Tally, partnerships
from tournaments.seating.records import Seating

Movement = Literal["ring", "head table"]
Side = Sequence[int]
# Gives the next round from the winners so far, and those who are still playing.
Onward = Callable[[Container[int], Container[int]], Seating]
_TABLES_TRIED = 6


def seat_progressive(draw: Draw, movement: Movement, winners: Container[int]) -> Seating:
    """Seats 1 and 3 move as a table's winners, unless seat 2 is among the `winners`."""
    return Progression(draw, movement).seating(winners)


class Progression:
    """The round after the last of `draw.history`. Who plays in it does not depend on results."""

    def __init__(self, draw: Draw, movement: Movement) -> None:
        self._movement, self._locked_byes = movement, draw.constraints.locked_byes
        draw = draw.without_locked_byes()
        self._layout = TableLayout(draw.players, draw.sizes, draw.constraints)
        self._tables = [table for table in draw.history[-1].tables if len(table) == SEATS]
        seated = [player for table in self._tables for player in table]
        self._byes = self._layout.first_to_sit_out(_queue(draw, seated))
        playing = set(draw.players).difference(self._byes)
        leaving = [player for player in seated if player not in playing]
        joining = sorted(playing.difference(seated))
        # Whoever joins takes over the move of someone who leaves, so nobody else is disturbed.
        self._taker = {player: player for player in playing}
        self._taker.update(zip(leaving, joining, strict=False))
        self._extra = joining[len(leaving) :]
        # At a table by itself nobody moves, so three rounds are made to give everyone each partner.
        self._old = {
            each
            for past in draw.history[-2 if len(self._layout.split) == 1 else -1 :]
            for table in past.tables
            for each in partnerships(table)
        }

    def seating(self, winners: Container[int], playing_on: Container[int] = ()) -> Seating:
        """A chair that waits for a table of those `playing_on` holds a negative number.

        So do all of them, if that table's result could change how a rule or a gap is seen to.
        """
        finish = [_finish(table, winners, playing_on) for table in self._tables]
        moved = [player for table in _moved(finish, self._movement) for player in table]
        layout, rules, taker = self._layout, self._layout.constraints, self._taker
        byes = (*self._byes, *self._locked_byes)
        if min(moved, default=0) < 0:
            has_gaps = any(abs(each) not in taker for each in moved)
            if has_gaps or rules.apart or rules.held_to or len(layout.split) == 1:
                known = [-player for player in layout.players if player not in self._byes]
            else:
                known = [taker[each] if each > 0 else -taker[-each] for each in moved] + self._extra
            return Seating(tuple(map(tuple, cut(known, layout.split))), byes)
        tables = _closed_up([*map(taker.get, moved), *self._extra], layout)
        seating = fitted(Seating(_held(tables, layout), self._byes), layout)
        tables = [list(table) for table in seating.tables]
        _mend(tables, layout, self._old)
        return replace(seating, tables=tuple(map(tuple, tables)), byes=byes)


def seat_in_groups(
    groups: Sequence[Progression],
    rules: Constraints,
    winners: Container[int],
    playing_on: Container[int],
) -> Seating:
    """With the tables numbered as a draw will number them."""
    return join_groups([Drawn([each.seating(winners, playing_on)]) for each in groups], rules).plan[
        0
    ]


def _queue(draw: Draw, seated: Sequence[int]) -> list[int]:
    """For sitting out. Between equals, those who have just played go first, from the last table."""
    turns, order = Tally(draw.players, draw.history).turns(), {p: -n for n, p in enumerate(seated)}
    return sorted(draw.players, key=lambda player: (turns[player], order.get(player, 1)))


def _finish(
    table: Sequence[int], winners: Container[int], playing_on: Container[int]
) -> tuple[Side, Side]:
    """The winners and the losers."""
    if table[0] in playing_on:
        table = [-player for player in table]
    return (table[1::2], table[::2]) if table[1] in winners else (table[::2], table[1::2])


def _moved(finish: Sequence[tuple[Side, Side]], movement: Movement) -> list[list[int]]:
    """Those who stay take seats 1 and 2, and so each partners someone who arrives."""
    won, lost, count = [each[0] for each in finish], [each[1] for each in finish], len(finish)
    if count < 2:
        return [[*stay, *arrive] for stay, arrive in finish]
    if movement == "ring":
        return [[*won[n], lost[n - 1][0], lost[(n + 1) % count][1]] for n in range(count)]
    staying, arriving = [won[0], *lost[1:]], [*won[1:], lost[0]]
    return [[*stay, *arrive] for stay, arrive in zip(staying, arriving, strict=True)]


def _closed_up(line: list[int | None], layout: TableLayout) -> list[list[int]]:
    """Players from the last tables, which are no longer needed, fill the empty chairs."""
    seats = sum(layout.split)
    spare = (player for player in line[seats:] if player is not None)
    return cut([next(spare) if each is None else each for each in line[:seats]], layout.split)


def _held(tables: list[list[int]], layout: TableLayout) -> list[list[int]]:
    """A player who is held to a table changes places with the last to arrive there."""
    held_to = layout.constraints.held_to
    for player, number in held_to.items():
        own = next((table for table in tables if player in table), None)
        if own and own is not (there := tables[layout.numbers.index(number)]):
            seat = max(n for n, each in enumerate(there) if held_to.get(each) != number)
            own[own.index(player)], there[seat] = there[seat], player
    return tables


def _mend(tables: list[list[int]], layout: TableLayout, old: set[Pair]) -> None:
    """Swap, as near as can be, to part those who are kept apart or were partners last round."""
    rules = layout.constraints

    def faults(*these: list[int]) -> tuple[int, int]:
        together = sum(len(rules.together(table)) for table in these)
        return together, sum(each in old for table in these for each in partnerships(table))

    def improves(one: list[int], other: list[int]) -> bool:
        pinned, before = rules.locked_seats if one is other else rules.held_to, faults(one, other)
        for p, q in ((p, q) for p in reversed(range(SEATS)) for q in reversed(range(SEATS))):
            if one[p] not in pinned and other[q] not in pinned:
                one[p], other[q] = other[q], one[p]
                if faults(one, other) < before:
                    return True
                one[p], other[q] = other[q], one[p]
        return False

    for index, table in enumerate(tables):
        near = range(max(index - _TABLES_TRIED, 0), min(index + _TABLES_TRIED + 1, len(tables)))
        for other in sorted(near, key=lambda n: abs(n - index)):
            while any(faults(table)) and improves(table, tables[other]):
                pass
