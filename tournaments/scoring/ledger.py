"""Results rearranged by competitor, with the points for each seat worked out."""

import sys
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from functools import cache, partial
from math import lcm
from operator import attrgetter
from typing import NamedTuple

from tournaments.scoring.exact import ZERO, mean, total
from tournaments.scoring.places import as_counted, decide_places
from tournaments.scoring.records import Bye, PlacedField, PlayedTable, RoundPoints
from tournaments.scoring.rules import Scoring
from tournaments.scoring.series import is_series
from tournaments.scoring.shares import shares_by_score
from tournaments.scoring.sides import as_partners, by_side, has_sides, one_line_a_side

# Whom a seat counts for: an entrant or a team by id, or, among teams, an entrant who has none.
Owner = int | tuple[int]

_TABLE = attrgetter("table")
# In place of a table's id, which puts a field after every table.
_FIELD = sys.maxsize


@dataclass(slots=True)
class ScoredSeat:
    """A seat covers `shared` places from `place` on. Unplaced seats cover the last ones.

    A seat that forfeits is below even those: it has the very last place, and shares nothing.
    `score` is capped, and in units of 1 / `Ledger.scale`, which makes it a whole number.
    Places run over the sides, and one seat of each `stands_for_side` where a side counts once.
    """

    table: int
    owner: Owner
    place: int
    shared: int
    score: int | None
    earned: RoundPoints
    extras: Mapping[str, Decimal]
    lowest_wins: bool = False
    in_series: bool = False
    side: int | None = None
    stands_for_side: bool = True

    def opponents_at(self, table: list["ScoredSeat"]) -> list["ScoredSeat"]:
        """Neither partners nor team-mates are opponents."""
        owner, side = self.owner, self.side
        return [x for x in table if x.owner != owner and (side is None or x.side != side)]

    def half_wins_over(self, other: "ScoredSeat") -> int:
        """2 for finishing above, and 1 for a tie. Two who both forfeit have not drawn."""
        if self.earned.forfeit:
            return 0
        if other.earned.forfeit:
            return 2
        return (self.place < other.place) + (self.place <= other.place)


@dataclass(slots=True)
class Account:
    """One competitor's games and byes. `tables[i]` is everyone at the table of `seats[i]`."""

    seats: list[ScoredSeat] = field(default_factory=list)
    tables: list[list[ScoredSeat]] = field(default_factory=list)
    bye_rounds: list[int] = field(default_factory=list)

    def games(self) -> Iterator[tuple[ScoredSeat, list[ScoredSeat]]]:
        return zip(self.seats, self.tables, strict=True)

    def opponents(self) -> set[Owner]:
        return {other.owner for _own, other in self.meetings()}

    def meetings(self) -> list[tuple[ScoredSeat, ScoredSeat]]:
        """Own seat and opponent's seat, for every meeting."""
        return [(seat, other) for seat, table in self.games() for other in seat.opponents_at(table)]


class _Entered(NamedTuple):
    round: int
    seats: list[ScoredSeat]
    lowest_wins: bool
    scored: bool
    is_low_series: bool
    games_to_win: int
    size: int


class Ledger:
    """Tables come and go under ids of the caller's, in whose order each account holds them."""

    def __init__(
        self,
        scoring: Scoring,
        byes: Sequence[Bye],
        team_of: Mapping[int, int] | None = None,
        fields: Sequence[PlacedField] = (),
    ) -> None:
        self.scoring = scoring
        self.of_teams = team_of is not None
        self.accounts: defaultdict[Owner, Account] = defaultdict(Account)
        self.scale = 1
        self._team_of = team_of
        self._tables: dict[int, _Entered] = {}
        self._last_id = 0
        self._sizes: Counter[int] = Counter()
        self._won_low = self._scored_high = self._low_series = 0
        self._single_games = self._series = 0
        self._largest_field = max((len(each.places) for each in fields), default=0)
        # The same few outcomes recur at every table, and sharing them saves time and memory.
        self._earned = cache(_Earnings(scoring, self.scale))
        # For rounds whose byes are worth the average: who has one, and the points of all seats.
        self._resting: defaultdict[int, set[Owner]] = defaultdict(set)
        self._round_points: defaultdict[int, Fraction] = defaultdict(Fraction)
        self._round_seats: Counter[int] = Counter()
        for placed in fields:
            self._enter_field(placed)
        for bye in byes:
            self.accounts[self._owner(bye.entrant)].bye_rounds.append(bye.round)
            if scoring.bye_points == "average":
                self._resting[bye.round].add(self._owner(bye.entrant))
        self._take_shape()

    def _take_shape(self) -> None:
        sizes = +self._sizes
        self.largest_size = max([*sizes, self._largest_field])
        self.commonest_size = max(sizes, key=lambda size: (sizes[size], size), default=0)
        # Whether low is good in the score metrics. Games that go the other way are turned round.
        low = self.scoring.lowest_wins or (self._won_low > 0 == self._scored_high)
        self.lowest_wins = low and not self._low_series
        # Whether some scores are those of a game, and others are games won.
        self.is_mixed = self._single_games > 0 < self._series
        # All that is known of the tables as a whole. Anyone's figures may depend on it.
        self.shape = self.largest_size, self.commonest_size, self.lowest_wins, self.is_mixed

    def replace(self, tables: Mapping[int, PlayedTable | None]) -> set[Owner]:
        """None removes a table. Returns those whose own seats or byes have changed."""
        scaled = self._whole_scores(table for table in tables.values() if table)
        touched: set[Owner] = set()
        rounds: set[int] = set()
        for pk, table in sorted(tables.items()):
            old = self._remove(pk) if pk in self._tables else None
            new = self._enter(pk, table, scaled) if table else None
            for entered, sign in ((old, -1), (new, 1)):
                if entered:
                    self._add_up(entered, sign)
                    touched.update([seat.owner for seat in entered.seats])
                    rounds.add(entered.round)
        self._take_shape()
        return touched.union(*(self._resting.get(number, ()) for number in rounds))

    def within(self, owners: Iterable[Owner], reach: int) -> dict[Owner, int]:
        """Everyone at most `reach` meetings away from `owners`, with how far that is."""
        distances = dict.fromkeys(owners, 0)
        ring = set(distances)
        for distance in range(1, reach + 1):
            ring = {other for each in ring for other in self.accounts[each].opponents()}
            ring = {other for other in ring if other not in distances}
            distances |= dict.fromkeys(ring, distance)
        return distances

    def mean_points_in(self, number: int) -> Fraction:
        """Of a seat in that round, which has a bye that is worth the average."""
        return total([self._round_points[number]], self._round_seats[number])

    def _owner(self, entrant: int) -> Owner:
        return entrant if self._team_of is None else self._team_of.get(entrant, (entrant,))

    def _add_up(self, entered: _Entered, sign: int) -> None:
        number, seats, lowest_wins, scored, low_series, games_to_win, size = entered
        self._sizes[size] += sign
        self._low_series += sign * low_series
        # By its length, since those who type 2–1 as a plain score give drawn games only at times.
        self._series += sign * (scored and games_to_win > 1)
        self._single_games += sign * (scored and not seats[0].in_series)
        self._won_low += sign * lowest_wins
        self._scored_high += sign * (scored and not lowest_wins)
        if number in self._resting:
            self._round_points[number] += sign * total([seat.earned.points for seat in seats])
            self._round_seats[number] += sign * len(seats)

    def _whole_scores(self, tables: Iterable[PlayedTable]) -> dict[Decimal, int]:
        """Each capped score on the scale, which grows if it must to make them all whole."""
        cap = self.scoring.score_cap
        ratios = {
            score: (score if cap is None else min(score, cap)).as_integer_ratio()
            for score in {line.score for table in tables for line in table.lines}
            if score is not None
        }
        scale = lcm(self.scale, *{bottom for _top, bottom in ratios.values()})
        if scale != self.scale:
            for entered in self._tables.values():
                for seat in entered.seats:
                    seat.score = seat.score and seat.score * (scale // self.scale)
            self.scale, self._earned = scale, cache(_Earnings(self.scoring, scale))
        return {score: top * scale // bottom for score, (top, bottom) in ratios.items()}

    def _remove(self, pk: int) -> _Entered:
        entered = self._tables.pop(pk)
        for seat in entered.seats:
            account = self.accounts[seat.owner]
            index = bisect_left(account.seats, pk, key=_TABLE)
            del account.seats[index], account.tables[index]
        return entered

    def _open(self, pk: int, seats: Iterable[ScoredSeat], table: list[ScoredSeat]) -> None:
        """Put a table in its players' accounts."""
        is_last, self._last_id = pk >= self._last_id, max(pk, self._last_id)
        for seat in seats:
            account = self.accounts[seat.owner]
            index = len(account.seats) if is_last else bisect_right(account.seats, pk, key=_TABLE)
            account.seats.insert(index, seat)
            account.tables.insert(index, table)

    def _enter(self, pk: int, table: PlayedTable, scaled: Mapping[Decimal, int]) -> _Entered:
        forfeits = [line.forfeit for line in table.lines].count(True)
        lines = as_counted(table.lines) if forfeits else table.lines
        places = decide_places(lines, self.scoring, lowest_wins=table.lowest_wins)
        sides, of_sides, standing_for = lines, places, None
        if has_sides(lines):
            lines, sides = as_partners(lines), one_line_a_side(lines)
            standing_for = {side.entrant for side in sides}
            place_of = {line.entrant: x for line, x in zip(lines, places, strict=True)}
            of_sides = [place_of[side.entrant] for side in sides]
            forfeits = [side.forfeit for side in sides].count(True)
        size = len(sides)
        last = size - of_sides.count(None) + 1
        unplaced = of_sides.count(None) - forfeits
        lowest_wins = table.lowest_wins or self.scoring.lowest_wins
        series = is_series(table.lines)
        if low_series := lowest_wins and series:
            lowest_wins = False
        shares = None
        if self.scoring.share_points:
            scores = [side.score for side, place in zip(sides, of_sides, strict=True) if place]
            shares = shares_by_score(self.scoring, scores, lowest_wins=lowest_wins)
        seats: list[ScoredSeat] = []
        for line, place in zip(lines, places, strict=True):
            if line.forfeit:
                first, shared = size, 1
            else:
                first, shared = (place, of_sides.count(place)) if place else (last, unplaced)
            score = None if line.score is None else scaled[line.score]
            weighed = score if self.scoring.score_weight else None
            earned = self._earned(table.round, size, place, shared, weighed, lowest_wins)
            if shares and place:
                earned = replace(earned, points=earned.points + shares[line.score])
            if line.forfeit:
                earned = replace(earned, forfeit=True)
            if table.weight != 1:
                earned = _weighted(earned, table.weight)
            owner = self._owner(line.entrant)
            seat = ScoredSeat(
                pk, owner, first, shared, score, earned, line.extras, lowest_wins, series
            )
            if standing_for:
                seat.side, seat.stands_for_side = line.side, line.entrant in standing_for
            seats.append(seat)
        self._open(pk, seats, seats)
        scored = any(seat.score is not None for seat in seats)
        self._tables[pk] = _Entered(
            table.round, seats, lowest_wins, scored, low_series, table.games_to_win, size
        )
        return self._tables[pk]

    def _enter_field(self, placed: PlacedField) -> None:
        sides = by_side(placed.places, map(placed.sides.get, placed.places))
        sharing = Counter(placed.places[side[0]] for side in sides)
        points = [*placed.points, *[Decimal(0)] * len(placed.places)]
        worth = {
            place: _tied_points(self.scoring, points[place - 1 : place - 1 + shared])
            for place, shared in sharing.items()
        }
        seats: dict[int, ScoredSeat] = {}
        for entrant, place in placed.places.items():
            earned = RoundPoints(placed.round, worth[place], place, bye=False, counted=True)
            earned, owner = _weighted(earned, placed.weight), self._owner(entrant)
            seats[entrant] = ScoredSeat(_FIELD, owner, place, sharing[place], None, earned, {})
        # A field has one seat for each side, so that a place says how many were beaten.
        self._open(_FIELD, seats.values(), [seats[side[0]] for side in sides])


def _weighted(earned: RoundPoints, weight: Fraction | int) -> RoundPoints:
    return replace(earned, points=earned.points * weight, weight=weight)


class _Earnings:
    """What a seat earns: place points + weight × (score − offset), or nothing if unplaced."""

    def __init__(self, scoring: Scoring, scale: int) -> None:
        self._for_place = cache(partial(place_points, scoring))
        weight, offset = Fraction(scoring.score_weight), Fraction(scoring.score_offset)
        # Scoring that is written for low scores has its own sign. Other scoring must not pay a
        # player for losing a game that is won low, nor may that scoring for losing a series.
        low = scoring.lowest_wins
        weights = {False: abs(weight) if low else weight, True: weight if low else -abs(weight)}
        self._per_unit = {low: each / scale for low, each in weights.items()}
        self._at_zero = {low: -each * offset for low, each in weights.items()}

    def __call__(
        self, number: int, size: int, place: int | None, shared: int, score: int | None, low: bool
    ) -> RoundPoints:
        points = self._for_place(size, place, shared) if place else ZERO
        if score is not None:
            points = total([points, self._at_zero[low], self._per_unit[low] * score])
        return RoundPoints(number, points, place, bye=False, counted=True)


def place_points(scoring: Scoring, size: int, place: int, shared: int) -> Fraction:
    """What each of the `shared` seats at `place` gets, at a table of `size`."""
    covered = scoring.points_by_place(size)[place - 1 : place - 1 + shared]
    if place == 1 and shared > 1 and scoring.draw_points is not None:
        return Fraction(scoring.draw_points)
    return _tied_points(scoring, covered)


def _tied_points(scoring: Scoring, covered: Sequence[Decimal]) -> Fraction:
    if scoring.ties == "split":
        return mean([Fraction(points) for points in covered])
    return Fraction(covered[0] if scoring.ties == "high" else covered[-1])
