"""Who has partnered and opposed whom, and whose turn it is to sit out."""

from collections import Counter
from collections.abc import Iterable, Sequence

from tournaments.seating.records import PastRound, Seating

SEATS = 4
Pair = tuple[int, int]


def pair(a: int, b: int) -> Pair:
    return (a, b) if a < b else (b, a)


def partnerships(table: Sequence[int]) -> list[Pair]:
    """A table of any other size, from before the stage had partners, has none."""
    return [pair(table[0], table[2]), pair(table[1], table[3])] if len(table) == SEATS else []


def oppositions(table: Sequence[int]) -> list[Pair]:
    return [pair(a, b) for a in table[::2] for b in table[1::2]] if len(table) == SEATS else []


class Tally:
    """Of the `players` who are here now. Pairs have the lower id first."""

    def __init__(self, players: Iterable[int], rounds: Iterable[PastRound | Seating] = ()) -> None:
        self.players = sorted(players)
        self.rounds: list[PastRound | Seating] = []
        self.partners: Counter[Pair] = Counter()
        self.opponents: Counter[Pair] = Counter()
        self._turns: Counter[int] = Counter()
        self._missed: set[int] = set()
        self._here = set(self.players)
        for each in rounds:
            self.add(each)

    @property
    def pairs(self) -> int:
        return len(self.players) * (len(self.players) - 1) // 2

    def add(self, round_: PastRound | Seating) -> None:
        self.rounds.append(round_)
        for counts, pairs_at in ((self.partners, partnerships), (self.opponents, oppositions)):
            pairs = (each for table in round_.tables for each in pairs_at(table))
            counts.update(filter(self._here.issuperset, pairs))
        self._turns.update(self._here.intersection(round_.byes))
        absent = self._here.difference(round_.byes, *round_.tables)
        most = max(self._turns.values(), default=0)
        self._turns.update(player for player in absent if self._turns[player] < most)
        self._missed |= absent

    def turns(self) -> dict[int, tuple[int, bool]]:
        """Each player's turns at sitting out, and whether they have missed a round. Lowest is next.

        A missed round counts as a turn unless nobody has had more, so that a latecomer joins the
        back of the queue.
        """
        return {player: (self._turns[player], player in self._missed) for player in self.players}

    def out_of_turn(self, seating: Seating) -> list[int]:
        """Those who sit out while someone who has done so less plays."""
        if not (seating.byes and seating.tables):
            return []
        fewest = min(self._turns[player] for table in seating.tables for player in table)
        return [player for player in seating.byes if self._turns[player] > fewest]
