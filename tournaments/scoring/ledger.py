"""Results rearranged by competitor, with the points for each seat worked out."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from functools import cache, partial
from math import lcm

from tournaments.scoring.exact import ZERO, mean, total
from tournaments.scoring.places import as_counted, decide_places
from tournaments.scoring.records import Bye, PlacedField, PlayedTable, RoundPoints
from tournaments.scoring.rules import Scoring

# Whom a seat counts for: an entrant or a team by id, or, among teams, an entrant who has none.
Owner = int | tuple[int]


@dataclass(slots=True)
class ScoredSeat:
    """A seat covers `shared` places from `place` on. Unplaced seats cover the last ones.

    A seat that forfeits is below even those: it has the very last place, and shares nothing.
    `score` is capped, and in units of 1 / `Ledger.scale`, which makes it a whole number.
    """

    owner: Owner
    place: int
    shared: int
    score: int | None
    earned: RoundPoints
    extras: Mapping[str, Decimal]
    lowest_wins: bool = False


@dataclass(slots=True)
class Account:
    """One competitor's games and byes. `tables[i]` is everyone at the table of `seats[i]`."""

    seats: list[ScoredSeat] = field(default_factory=list)
    tables: list[list[ScoredSeat]] = field(default_factory=list)
    bye_rounds: list[int] = field(default_factory=list)

    def games(self) -> Iterator[tuple[ScoredSeat, list[ScoredSeat]]]:
        return zip(self.seats, self.tables, strict=True)

    def meetings(self) -> list[tuple[ScoredSeat, ScoredSeat]]:
        """Own seat and opponent's seat, for every meeting. Team-mates are not opponents."""
        return [
            (seat, other)
            for seat, table in self.games()
            for other in table
            if other.owner != seat.owner
        ]


class Ledger:
    def __init__(
        self,
        tables: Sequence[PlayedTable],
        byes: Sequence[Bye],
        scoring: Scoring,
        team_of: Mapping[int, int] | None = None,
        fields: Sequence[PlacedField] = (),
    ) -> None:
        self.scoring = scoring
        self.of_teams = team_of is not None
        self.accounts: defaultdict[Owner, Account] = defaultdict(Account)
        self.points_in_round: defaultdict[int, list[Fraction]] = defaultdict(list)
        sizes = Counter(len(table.lines) for table in tables)
        self.largest_size = max([*sizes, *(len(each.places) for each in fields)], default=0)
        self.commonest_size = max(sizes, key=lambda size: (sizes[size], size), default=0)
        self.scale, self._scaled = _whole_scores(tables, scoring.score_cap)
        scored = (t for t in tables if any(x.score is not None for x in as_counted(t.lines)))
        # Whether low is good in the score metrics. Games that go the other way are turned round.
        self.lowest_wins = scoring.lowest_wins or (
            any(table.lowest_wins for table in tables) and all(t.lowest_wins for t in scored)
        )
        self._team_of = team_of
        # The same few outcomes recur at every table, and sharing them saves time and memory.
        self._earned = cache(_Earnings(scoring, self.scale))
        for table in tables:
            self._enter(table)
        for placed in fields:
            self._enter_field(placed)
        for bye in byes:
            self.accounts[self._owner(bye.entrant)].bye_rounds.append(bye.round)

    def _owner(self, entrant: int) -> Owner:
        return entrant if self._team_of is None else self._team_of.get(entrant, (entrant,))

    def _enter(self, table: PlayedTable) -> None:
        forfeits = [line.forfeit for line in table.lines].count(True)
        lines = as_counted(table.lines) if forfeits else table.lines
        places = decide_places(lines, self.scoring, lowest_wins=table.lowest_wins)
        size = len(places)
        last = size - places.count(None) + 1
        unplaced = places.count(None) - forfeits
        lowest_wins = table.lowest_wins or self.scoring.lowest_wins
        round_points = self.points_in_round[table.round]
        seats: list[ScoredSeat] = []
        for line, place in zip(lines, places, strict=True):
            if line.forfeit:
                first, shared = size, 1
            else:
                first, shared = (place, places.count(place)) if place else (last, unplaced)
            score = None if line.score is None else self._scaled[line.score]
            weighed = score if self.scoring.score_weight else None
            earned = self._earned(table.round, size, place, shared, weighed, table.lowest_wins)
            if line.forfeit:
                earned = replace(earned, forfeit=True)
            if table.weight != 1:
                earned = _weighted(earned, table.weight)
            owner = self._owner(line.entrant)
            seat = ScoredSeat(owner, first, shared, score, earned, line.extras, lowest_wins)
            seats.append(seat)
            round_points.append(earned.points)
            account = self.accounts[owner]
            account.seats.append(seat)
            account.tables.append(seats)

    def _enter_field(self, placed: PlacedField) -> None:
        sharing = Counter(placed.places.values())
        points = [*placed.points, *[Decimal(0)] * len(placed.places)]
        worth = {
            place: _tied_points(self.scoring, points[place - 1 : place - 1 + shared])
            for place, shared in sharing.items()
        }
        seats: list[ScoredSeat] = []
        for entrant, place in placed.places.items():
            earned = RoundPoints(placed.round, worth[place], place, bye=False, counted=True)
            owner = self._owner(entrant)
            seat = ScoredSeat(
                owner, place, sharing[place], None, _weighted(earned, placed.weight), {}
            )
            seats.append(seat)
            self.accounts[owner].seats.append(seat)
            self.accounts[owner].tables.append(seats)


def _weighted(earned: RoundPoints, weight: Fraction | int) -> RoundPoints:
    return replace(earned, points=earned.points * weight, weight=weight)


def _whole_scores(
    tables: Sequence[PlayedTable], cap: Decimal | None
) -> tuple[int, dict[Decimal, int]]:
    """A scale that makes every capped score whole, and each score on that scale."""
    scores = {line.score for table in tables for line in table.lines}
    ratios = {
        score: (score if cap is None else min(score, cap)).as_integer_ratio()
        for score in scores
        if score is not None
    }
    scale = lcm(*{bottom for _top, bottom in ratios.values()})
    return scale, {score: top * scale // bottom for score, (top, bottom) in ratios.items()}


class _Earnings:
    """What a seat earns: place points + weight × (score − offset), or nothing if unplaced."""

    def __init__(self, scoring: Scoring, scale: int) -> None:
        self._for_place = cache(partial(place_points, scoring))
        weight, offset = Fraction(scoring.score_weight), Fraction(scoring.score_offset)
        # Scoring that is written for low scores has its own sign. Other scoring must not pay a
        # player for losing a game that is won low.
        weights = {False: weight, True: weight if scoring.lowest_wins else -abs(weight)}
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
