"""The metrics that are read from games, each a small function of one competitor's account."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from fractions import Fraction
from math import lcm
from operator import attrgetter
from typing import Any

from tournaments.common import limits
from tournaments.scoring.exact import ZERO, Ratio, fraction, mean, sum_ratios, total
from tournaments.scoring.ledger import Account, Ledger, Owner, ScoredSeat
from tournaments.scoring.names import column_of
from tournaments.scoring.over_opponents import OVER_OPPONENTS, Counted, reach_of
from tournaments.scoring.points import PointsCounter
from tournaments.scoring.records import MetricValue, Term, Working
from tournaments.scoring.series import DRAWN_GAMES

# The games that a bye, a walkover or a forfeit counts as.
_UNPLAYED = Fraction(2)


class Metrics:
    def __init__(self, ledger: Ledger, points: PointsCounter) -> None:
        self._ledger = ledger
        self._points = points
        # The figures that opponents have asked for, by name.
        self._figures: defaultdict[str, dict[Owner, Any]] = defaultdict(dict)

    def forget(self, distances: Mapping[Owner, int]) -> None:
        """Call this with everyone's distance, in meetings, from a change to the ledger."""
        for name, figures in self._figures.items():
            reach = reach_of(name)
            for owner, distance in distances.items():
                if distance <= reach:
                    figures.pop(owner, None)

    def measure(self, name: str, account: Account) -> MetricValue:
        if column := column_of(name):
            return self.column(account, column)
        if over := OVER_OPPONENTS.get(name):
            figures = self._of_opponents(over.figure, account)
            kept = _kept(over.weigh(self._ledger.scoring, account, figures))
            return mean(kept) if over.is_mean else total(kept)
        return _BY_NAME[name](self, account)

    def working(self, name: str, account: Account) -> Working:
        """A player's figure, term by term, for a metric that `has_working`."""
        byes = [Term(number, (), ZERO, ZERO) for number in account.bye_rounds]
        divisor: Fraction | None
        if over := OVER_OPPONENTS.get(name):
            figures = self._of_opponents(over.figure, account)
            met = [
                Term(own.earned.round, _entrants([other]), x, x, own.half_wins_over(other))
                for (own, other), x in zip(account.meetings(), figures, strict=True)
            ]
            counted = over.weigh(self._ledger.scoring, account, figures)
            terms = [t._replace(counts=x) for t, x in zip(met + byes, counted, strict=False)]
            divisor = Fraction(len(terms)) if over.is_mean else None
        else:
            terms = [term._replace(figure=_UNPLAYED, counts=_UNPLAYED) for term in byes]
            for seat, table in account.games():
                won, played = self._games(seat, table)
                others = _entrants(seat.opponents_at(table))
                terms.append(Term(seat.earned.round, others, played, won))
            divisor = total([term.figure for term in terms])
        return Working(name, sorted(terms, key=attrgetter("round")), divisor, bool(over))

    def points_earned(self, account: Account) -> Fraction:
        """Before penalties."""
        return self._points.total(self._points.rounds(account))

    def win_rate(self, account: Account) -> Fraction:
        most = self._points.for_a_win()
        return self._points.per_round(account) / most if most > 0 else ZERO

    def game_win_rate(self, account: Account) -> Fraction:
        games = [self._games(seat, table) for seat, table in account.games()]
        games += [(_UNPLAYED, _UNPLAYED)] * len(account.bye_rounds)
        played = total([each for _won, each in games])
        return total([won for won, _played in games]) / played if played else ZERO

    def _games(self, seat: ScoredSeat, table: list[ScoredSeat]) -> tuple[Fraction, Fraction]:
        """Those that the seat won, with a third for each draw, and those that its table played."""
        present = _sides_present(table)
        if seat.earned.forfeit or len(present) == 1:
            return ZERO if seat.earned.forfeit else _UNPLAYED, _UNPLAYED
        is_one_game = self._ledger.is_mixed and not seat.in_series
        if is_one_game or all(other.score is None for other in present):
            won = ZERO if seat.place > 1 else fraction(1, 1 if seat.shared == 1 else 3)
            return won, fraction(1)
        drawn = Fraction(max(0, *[other.extras.get(DRAWN_GAMES, 0) for other in present]))
        scale, decided = self._ledger.scale, sum([max(other.score or 0, 0) for other in present])
        won, played = fraction(max(seat.score or 0, 0), scale), fraction(decided, scale)
        return (won + drawn / 3, played + drawn) if drawn else (won, played)

    def points_per_round(self, account: Account) -> Fraction:
        return self._points.per_round(account)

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
        scaled = sum(
            [self._sign(seat) * (seat.score or 0) for seat, _table in self._scored(account)]
        )
        return self._sum(account, [(scaled, self._ledger.scale)])

    def score_difference(self, account: Account) -> Fraction:
        leads = []
        for seat, table in self._scored(account):
            theirs = [s.score for s in seat.opponents_at(table) if s.score is not None]
            if theirs and seat.score is not None:
                count = len(theirs)
                lead = self._sign(seat) * (seat.score * count - sum(theirs))
                leads.append((lead, count * self._ledger.scale))
        return self._sum(account, leads)

    def score_share(self, account: Account) -> Fraction:
        shares = []
        for seat, table in self._scored(account):
            present = _sides_present(table)
            scores = [other.score for other in present if other.score is not None]
            if seat.score is not None and (whole := sum(scores)) > 0:
                # Filling a short table keeps a share there from being easier to come by.
                filled = len(scores) + max(self._ledger.commonest_size - len(present), 0)
                own = seat.score * len(scores)
                # Turned round, a score counts as far above the table's mean as it was below.
                shares.append((own if self._sign(seat) > 0 else 2 * whole - own, whole * filled))
        return self._sum(account, shares)

    def share_of_winner(self, account: Account) -> Fraction:
        shares = []
        for seat, table in self._scored(account):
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
        half_wins: Fraction | int = 0
        faced: Fraction | int = 0
        for seat, table in account.games():
            beaten, count = _beaten_of(seat, table)
            half_wins += seat.earned.weight * beaten
            faced += seat.earned.weight * count
        return Fraction(half_wins, 2 * faced) if faced else ZERO

    def head_to_head(self, account: Account, level: Collection[Owner]) -> Fraction:
        """`level` is everyone whom the earlier metrics could not separate from this competitor."""
        among_them = [pair for pair in account.meetings() if pair[1].owner in level]
        return Fraction(_half_wins(among_them), 2)

    def column(self, account: Account, name: str) -> Fraction:
        return sum_ratios(
            [seat.extras[name].as_integer_ratio() for seat in account.seats if name in seat.extras]
        )

    def _scored(self, account: Account) -> Iterable[tuple[ScoredSeat, list[ScoredSeat]]]:
        """What the score metrics count. Games won cannot be added to the scores of single games."""
        if self._ledger.is_mixed:
            return [(seat, table) for seat, table in account.games() if not seat.in_series]
        return account.games()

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

    def _of_opponents(self, name: str, account: Account) -> list[Fraction]:
        figures, accounts = self._figures[name], self._ledger.accounts
        opponents = [other.owner for _own, other in account.meetings()]
        for owner in opponents:
            if owner not in figures:
                figures[owner] = self.measure(name, accounts[owner])
        return [figures[owner] for owner in opponents]


# These may read a competitor's own account and the ledger's shape, and nothing of anyone else's.
_BY_NAME: dict[str, Callable[[Metrics, Account], MetricValue]] = {
    "wins": Metrics.wins,
    "countback": Metrics.countback,
    "mean_place": Metrics.mean_place,
    "score": Metrics.score,
    "score_difference": Metrics.score_difference,
    "score_share": Metrics.score_share,
    "share_of_winner": Metrics.share_of_winner,
    "opponents_beaten": Metrics.opponents_beaten,
    "game_win_rate": Metrics.game_win_rate,
    # Not for ranking by, but what opponents are measured with.
    "points_earned": Metrics.points_earned,
    "points_per_round": Metrics.points_per_round,
    "win_rate": Metrics.win_rate,
}


def has_working(name: str) -> bool:
    """Whether `Metrics.working` can show how this metric comes about."""
    return name in OVER_OPPONENTS or name == "game_win_rate"


def _kept(counted: Counted) -> list[Fraction]:
    return [each for each in counted if each is not None]


def _sides_present(table: list[ScoredSeat]) -> list[ScoredSeat]:
    return [seat for seat in table if seat.stands_for_side and not seat.earned.forfeit]


def _beaten_of(seat: ScoredSeat, table: list[ScoredSeat]) -> tuple[int, int]:
    """The seat's half wins, and its number of opponents."""
    # From the place alone where that will do, since a season's event may have thousands in it.
    if len(table) > limits.TABLE_SEATS or all(other.stands_for_side for other in table):
        return 2 * (len(table) - seat.place) - seat.shared + 1, len(table) - 1
    opponents = seat.opponents_at(table)
    return sum(map(seat.half_wins_over, opponents)), len(opponents)


def _half_wins(meetings: list[tuple[ScoredSeat, ScoredSeat]]) -> int:
    return sum([own.half_wins_over(other) for own, other in meetings])


def _entrants(seats: Iterable[ScoredSeat]) -> tuple[int, ...]:
    return tuple(seat.owner for seat in seats if isinstance(seat.owner, int))
