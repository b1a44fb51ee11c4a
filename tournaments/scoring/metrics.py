"""The metrics that are read from games, each a small function of one competitor's account."""

from collections.abc import Callable, Collection, Mapping
from fractions import Fraction
from functools import cached_property
from math import lcm

from tournaments.scoring.exact import ZERO, Ratio, fraction, mean, sum_ratios
from tournaments.scoring.ledger import Account, Ledger, Owner, ScoredSeat
from tournaments.scoring.names import column_of
from tournaments.scoring.points import PointsCounter
from tournaments.scoring.records import MetricValue


class Metrics:
    def __init__(self, ledger: Ledger, points: PointsCounter) -> None:
        self._ledger = ledger
        self._points = points

    def measure(self, name: str, account: Account) -> MetricValue:
        if column := column_of(name):
            return self.column(account, column)
        return _BY_NAME[name](self, account)

    def wins(self, account: Account) -> Fraction:
        return self._sum(account, [(1, seat.shared) for seat in account.seats if seat.place == 1])

    def countback(self, account: Account) -> tuple[Fraction, ...]:
        parts = lcm(*[seat.shared for seat in account.seats])
        counts = [0] * max(self._ledger.largest_size, 1)
        for seat in account.seats:
            for index in range(seat.place - 1, seat.place - 1 + seat.shared):
                counts[index] += parts // seat.shared
        top, bottom = self._bye_allowance(account)
        return tuple([fraction(count * top, parts * bottom) for count in counts])

    def mean_place(self, account: Account) -> Fraction:
        middles = [(2 * seat.place + seat.shared - 1, 2) for seat in account.seats]
        return sum_ratios(middles, len(middles))

    def score(self, account: Account) -> Fraction:
        scaled = sum([self._sign(seat) * (seat.score or 0) for seat in account.seats])
        return self._sum(account, [(scaled, self._ledger.scale)])

    def score_difference(self, account: Account) -> Fraction:
        leads = []
        for seat, table in account.games():
            theirs = [s.score for s in table if s.owner != seat.owner and s.score is not None]
            if theirs and seat.score is not None:
                count = len(theirs)
                lead = self._sign(seat) * (seat.score * count - sum(theirs))
                leads.append((lead, count * self._ledger.scale))
        return self._sum(account, leads)

    def score_share(self, account: Account) -> Fraction:
        shares = []
        for seat, table in account.games():
            scores = [other.score for other in table if other.score is not None]
            if seat.score is not None and (whole := sum(scores)) > 0:
                # Filling a short table keeps a share there from being easier to come by.
                present = sum([not other.earned.forfeit for other in table])
                filled = len(scores) + max(self._ledger.commonest_size - present, 0)
                own = seat.score * len(scores)
                # Turned round, a score counts as far above the table's mean as it was below.
                shares.append((own if self._sign(seat) > 0 else 2 * whole - own, whole * filled))
        return self._sum(account, shares)

    def share_of_winner(self, account: Account) -> Fraction:
        shares = []
        for seat, table in account.games():
            firsts = [s.score for s in table if s.place == 1 and s.score is not None]
            if seat.score is None or not firsts:
                continue
            best = min(firsts) if seat.lowest_wins else max(firsts)
            if self._sign(seat) > 0:
                shares += [(seat.score, best)] if best > 0 else []
            elif seat.score == best:
                shares.append((1, 1))
            elif min(best, seat.score) > 0:
                shares.append((best, seat.score))
        return self._sum(account, shares)

    def opponents_beaten(self, account: Account) -> Fraction:
        if self._ledger.of_teams:
            meetings = account.meetings()
            return sum_ratios([(_half_wins(meetings), 2)], len(meetings))
        # From the place alone, since a season's event may have thousands of opponents in it.
        half_wins: Fraction | int = 0
        faced: Fraction | int = 0
        for seat, table in account.games():
            half_wins += seat.earned.weight * (2 * (len(table) - seat.place) - seat.shared + 1)
            faced += seat.earned.weight * (len(table) - 1)
        return Fraction(half_wins, 2 * faced) if faced else ZERO

    def strength_of_schedule(self, account: Account) -> Fraction:
        return _mean_over_opponents(account, self._points_per_round)

    def extended_strength_of_schedule(self, account: Account) -> Fraction:
        return _mean_over_opponents(account, self._schedule_strengths)

    def head_to_head(self, account: Account, level: Collection[Owner]) -> Fraction:
        """`level` is everyone whom the earlier metrics could not separate from this competitor."""
        among_them = [pair for pair in account.meetings() if pair[1].owner in level]
        return Fraction(_half_wins(among_them), 2)

    def column(self, account: Account, name: str) -> Fraction:
        return sum_ratios(
            [seat.extras[name].as_integer_ratio() for seat in account.seats if name in seat.extras]
        )

    def _sign(self, seat: ScoredSeat) -> int:
        """−1 for a game that is won low, in a stage whose other games are won high."""
        return -1 if seat.lowest_wins and not self._ledger.lowest_wins else 1

    def _sum(self, account: Account, per_game: list[Ratio]) -> Fraction:
        top, bottom = self._bye_allowance(account)
        return sum_ratios(per_game) if top == bottom else sum_ratios(per_game, bottom) * top

    def _bye_allowance(self, account: Account) -> Ratio:
        """Adding the mean per game for each bye multiplies a sum by (games + byes) / games."""
        games = len(account.seats)
        if games and self._ledger.scoring.bye_as_average:
            return games + len(account.bye_rounds), games
        return 1, 1

    @cached_property
    def _points_per_round(self) -> dict[Owner, Fraction]:
        accounts = self._ledger.accounts.items()
        return {owner: self._points.per_round(account) for owner, account in accounts}

    @cached_property
    def _schedule_strengths(self) -> dict[Owner, Fraction]:
        accounts = self._ledger.accounts.items()
        return {owner: self.strength_of_schedule(account) for owner, account in accounts}


_BY_NAME: dict[str, Callable[[Metrics, Account], MetricValue]] = {
    "wins": Metrics.wins,
    "countback": Metrics.countback,
    "mean_place": Metrics.mean_place,
    "score": Metrics.score,
    "score_difference": Metrics.score_difference,
    "score_share": Metrics.score_share,
    "share_of_winner": Metrics.share_of_winner,
    "opponents_beaten": Metrics.opponents_beaten,
    "strength_of_schedule": Metrics.strength_of_schedule,
    "extended_strength_of_schedule": Metrics.extended_strength_of_schedule,
}


def _half_wins(meetings: list[tuple[ScoredSeat, ScoredSeat]]) -> int:
    """Two who both forfeit have not drawn."""
    return sum(
        [
            (own.place < other.place) + (own.place <= other.place)
            for own, other in meetings
            if not own.earned.forfeit
        ]
    )


def _mean_over_opponents(account: Account, values: Mapping[Owner, Fraction]) -> Fraction:
    return mean([values[other.owner] for _own, other in account.meetings()])
