"""From the points for each seat to a competitor's total: byes, `best_of` and `total`."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from itertools import groupby
from operator import attrgetter

from tournaments.scoring.exact import ZERO, mean, total
from tournaments.scoring.ledger import Account, Ledger, place_points
from tournaments.scoring.records import Competitor, RoundPoints


class PointsCounter:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._scoring = ledger.scoring
        self._for_first = cache(partial(place_points, ledger.scoring, place=1, shared=1))
        self._bye_in_round: dict[int, Fraction] = {}

    def forget(self) -> None:
        """Call this when the ledger has changed."""
        self._bye_in_round.clear()

    def rounds(self, account: Account) -> list[RoundPoints]:
        """Every seat and bye, in round order."""
        entries = sorted(self._earned(account), key=attrgetter("round"))
        if dropped := self._dropped_rounds(entries):
            return [replace(e, counted=False) if e.round in dropped else e for e in entries]
        return entries

    def total(self, rounds: list[RoundPoints], competitor: Competitor | None = None) -> Fraction:
        """The total before penalties. With a `competitor`, it includes their opening totals."""
        counted = [entry for entry in rounds if entry.counted]
        points = total([entry.points for entry in counted])
        if competitor and competitor.opening_points:
            points += Fraction(competitor.opening_points)
        if self._scoring.total == "sum":
            return points
        weight = sum({entry.round: entry.weight for entry in counted}.values())
        weight += competitor.opening_games if competitor else 0
        return points / weight if weight else ZERO

    def per_round(self, account: Account) -> Fraction:
        """Points per round taken part in, before penalties and `best_of`."""
        return _mean_per_round(self._earned(account))

    def for_a_win(self) -> Fraction:
        points = self._scoring.place_points
        # Before the first result there is no commonest size to go by.
        smallest = min(points) if isinstance(points, Mapping) else 2
        for_first = self._for_first(self._ledger.commonest_size or smallest)
        return for_first + Fraction(self._scoring.share_points)

    def _earned(self, account: Account) -> list[RoundPoints]:
        games = [seat.earned for seat in account.seats]
        if account.bye_rounds and self._scoring.bye_points == "own":
            worth = dict.fromkeys(account.bye_rounds, mean([game.points for game in games]))
        else:
            worth = self._bye_in_round
        for number in account.bye_rounds:
            if number not in worth:
                worth[number] = self._bye_for_anyone(number)
        return games + [
            RoundPoints(number, worth[number], None, bye=True, counted=True)
            for number in account.bye_rounds
        ]

    def _bye_for_anyone(self, number: int) -> Fraction:
        scoring = self._scoring
        if scoring.bye_points == "average":
            return self._ledger.mean_points_in(number)
        if scoring.bye_points == "win":
            return self.for_a_win()
        return Fraction(scoring.bye_points)

    def _dropped_rounds(self, entries: list[RoundPoints]) -> set[int]:
        """The rounds beyond `best_of`. Of two equal rounds, the earlier is kept."""
        keep = self._scoring.best_of
        if keep is None or len(entries) <= keep:
            return set()
        # A team has several seats in a round.
        by_round = {
            number: total([entry.points for entry in seats])
            for number, seats in groupby(entries, key=attrgetter("round"))
        }
        return set(sorted(by_round, key=by_round.__getitem__, reverse=True)[keep:])


def _mean_per_round(entries: list[RoundPoints]) -> Fraction:
    return total([entry.points for entry in entries], len({entry.round for entry in entries}))
