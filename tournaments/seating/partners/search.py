"""Improve rounds by swaps: first until no partner repeats, and then for even opponents."""

from collections.abc import Sequence
from math import exp
from random import Random

from tournaments.seating.layout import TableLayout
from tournaments.seating.partners.board import Board
from tournaments.seating.partners.bounds import spread_evenly
from tournaments.seating.partners.tally import SEATS, Tally
from tournaments.seating.records import Seating
from tournaments.seating.search.effort import Effort

# A round, and two places in it.
Swap = tuple[int, int, int]

_PLACES_TRIED = 48
_WORK_PER_SWAP = 12
_CHANCE_OF_A_TRADE = 0.1
_CHANCE_UPHILL = 0.02
_HOT, _COLD = 1.0, 0.3


class Search:
    """Every move keeps the locks, the fixed tables and the turns at sitting out."""

    def __init__(
        self, plan: Sequence[Seating], layouts: Sequence[TableLayout], past: Tally, rng: Random
    ) -> None:
        self.rng, self.turns = rng, past.turns()
        pairs = sum(layouts[0].split) // 2 * len(plan)
        self.fewest_clashes, self.partner_level = spread_evenly(past.partners, past.pairs, pairs)
        self.fewest_rematches, self.opponent_level = spread_evenly(
            past.opponents, past.pairs, 2 * pairs
        )
        self.board = Board(plan, layouts, past, self.opponent_level)
        # What has been done since the board was at its best, to be undone at the end.
        self._since_best: list[Swap] = []
        self._best = self._cost()

    def _cost(self) -> tuple[int, int]:
        return self.board.clashes, self.board.rematches

    def _make(self, swaps: Sequence[Swap], effort: Effort) -> None:
        for swap in swaps:
            self.board.swap(*swap)
        effort.spend(_WORK_PER_SWAP * len(swaps))
        self._since_best += swaps
        if (cost := self._cost()) <= self._best:
            self._best, self._since_best = cost, []

    def _return_to_best(self) -> None:
        while self._since_best:
            self.board.swap(*self._since_best.pop())

    def _try(self, swaps: Sequence[Swap], heat: float | None, effort: Effort) -> None:
        """Keep the swaps if partners are no worse. With `heat`, opponents count too."""
        clashes, rematches = self._cost()
        self._make(swaps, effort)
        worse = self.board.rematches - rematches
        if self.board.clashes > clashes or (
            self.board.clashes == clashes and heat and not self._accepts(worse, heat)
        ):
            self._make(swaps[::-1], effort)

    def _accepts(self, worse: int, heat: float) -> bool:
        return worse <= 0 or self.rng.random() < exp(-worse / heat)

    def _places_for(self, round_: int, p: int, effort: Effort) -> list[int]:
        """Where the player at `p` might go, in a random order."""
        board = self.board
        places = self.rng.sample(range(board.seats), min(board.seats, _PLACES_TRIED))
        effort.spend(5 + 2 * len(places))
        if board.layouts[round_].constraints.held_to:
            places = [q for q in places if board.may_swap(round_, p, q)]
        return [q for q in places if q != p and q != p ^ 2]

    def _trade(self, round_: int, p: int, effort: Effort) -> list[Swap]:
        """The player at `p` sits out now, and someone who was to do so takes over their turn."""
        board, line = self.board, self.board.lines[round_]
        if len(line) == board.seats:
            return []
        q = self.rng.randrange(board.seats, len(line))
        own, other = (
            [n for n, places in enumerate(board.places) if places[line[at]] >= board.seats]
            for at in (p, q)
        )
        effort.spend(5 + len(board.places) // 4)
        (had, is_late), (other_had, other_is_late) = self.turns[line[p]], self.turns[line[q]]
        turn = other_had + other.index(round_) - had
        if is_late != other_is_late or not 0 <= turn <= len(own):
            return []
        swaps = [(round_, p, q)]
        if turn < len(own):
            if (then := own[turn]) in other:
                return []
            swaps.append((then, board.places[then][line[p]], board.places[then][line[q]]))
        return swaps if all(board.may_swap(*swap) for swap in swaps) else []

    # Partners

    def _clashes_at(self, round_: int, player: int) -> bool:
        board = self.board
        line, p = board.lines[round_], board.places[round_][player]
        return p < board.seats and (
            board.partners[player][line[p ^ 2]] > self.partner_level
            or board.barred(player, line[p ^ 1], line[p ^ 2], line[p ^ 3]) > 0
        )

    def part_partners(self, effort: Effort) -> bool:
        """Whether nothing is left to mend. A repeat passes from pair to pair until it is lost."""
        board, rng, rounds = self.board, self.rng, range(len(self.board.lines))
        suspects: list[tuple[int, int]] = []
        while effort.left and board.clashes > self.fewest_clashes:
            if not suspects:
                seated = [(n, each) for n in rounds for each in board.lines[n][: board.seats]]
                suspects = [each for each in seated if self._clashes_at(*each)]
                if not suspects:
                    # Some pair has played less than it might, and any move could bring it in.
                    self._mend(*rng.choice(seated), effort)
                    effort.spend(len(seated))
                    continue
            at = rng.randrange(len(suspects))
            suspects[at], suspects[-1] = suspects[-1], suspects[at]
            if self._clashes_at(*(suspect := suspects.pop())):
                moved = self._mend(*suspect, effort)
                suspects += [(n, p) for p in moved for n in rounds if self._clashes_at(n, p)]
                effort.spend(len(moved) * len(rounds) // 2)
        self._return_to_best()
        return board.clashes <= self.fewest_clashes

    def _mend(self, round_: int, player: int, effort: Effort) -> list[int]:
        """Returns those who may now have a clash."""
        board, line = self.board, self.board.lines[round_]
        p = board.places[round_][player]
        before = [player, line[p ^ 2]]
        if self.rng.random() < _CHANCE_OF_A_TRADE and (trade := self._trade(round_, p, effort)):
            before.append(line[trade[0][2]])
            self._try(trade, None, effort)
        elif places := self._places_for(round_, p, effort):
            q = min(places, key=lambda q: board.clashes_of_swap(line, p, q))
            if self.rng.random() < _CHANCE_UPHILL and board.clashes <= self._best[0]:
                q = places[0]
            elif board.clashes_of_swap(line, p, q) > 0:
                return before
            before += line[q], line[q ^ 2]
            self._make([(round_, p, q)], effort)
        return before

    # Opponents

    def even_opponents(self, effort: Effort) -> None:
        """Simulated annealing, by moves that leave partners no worse."""
        board, rng, allowance = self.board, self.rng, effort.left
        while effort.left and board.rematches > self.fewest_rematches:
            round_ = rng.randrange(len(board.lines))
            line, heat = board.lines[round_], _COLD + (_HOT - _COLD) * effort.left / allowance
            effort.spend(2 + board.seats // 2)
            idle = rng.randrange(4 * board.seats)
            for p in range(board.seats):
                met = board.opponents[line[p]]
                is_uneven = max(met[line[p ^ 1]], met[line[p ^ 3]]) > self.opponent_level
                if (is_uneven or p == idle) and effort.left:
                    self._move(round_, p, heat, effort)
        self._return_to_best()

    def _move(self, round_: int, p: int, heat: float, effort: Effort) -> None:
        """The best move of the player at `p`, alone or with their partner."""
        board, line = self.board, self.board.lines[round_]
        if self.rng.random() < _CHANCE_OF_A_TRADE and (trade := self._trade(round_, p, effort)):
            self._try(trade, heat, effort)
            return
        best: tuple[int, list[Swap]] | None = None
        for q in self._places_for(round_, p, effort):
            if board.clashes_of_swap(line, p, q) <= 0:
                worse = board.rematches_of_swap(line, p, q)
                if best is None or worse < best[0]:
                    best = worse, [(round_, p, q)]
            if q % SEATS < 2 and p // SEATS != q // SEATS:
                worse = board.rematches_of_swap(line, p, q)
                worse += board.rematches_of_swap(line, p ^ 2, q ^ 2)
                if (best is None or worse < best[0]) and board.may_swap(round_, p ^ 2, q ^ 2):
                    best = worse, [(round_, p, q), (round_, p ^ 2, q ^ 2)]
        if best and self._accepts(best[0], heat):
            self._try(best[1], None, effort)
