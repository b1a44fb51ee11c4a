"""The least and the most that a player's figures can come to, given their own finishes.

A bound is a key that sorts the best last. It is exact as far as the metrics are known, and ends in
an infinity at the first that is not.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from math import inf
from typing import Any, NamedTuple

from tournaments.chances.boards import Board
from tournaments.chances.finishes import ABSENT, ANYTHING, Finish, finishes_at
from tournaments.chances.records import Race
from tournaments.common import limits
from tournaments.scoring import MetricValue
from tournaments.scoring.exact import ZERO
from tournaments.scoring.ledger import place_points
from tournaments.scoring.names import SCORE_METRICS
from tournaments.scoring.over_opponents import reach_of
from tournaments.scoring.ranking import sortable

Key = tuple[Any, ...]
Number = Fraction | float
Span = tuple[Number, Number]

# The bound of someone who may end without a rank.
NOWHERE: Key = ()
LEAST, MOST = 0, 1
_BY_OWN_PLACES = {"points", "wins", "countback", "mean_place", "opponents_beaten"}


class Tally(NamedTuple):
    """All that a player's bounds depend on. In a large field, many have the same.

    A bye is None if it is worth the player's own mean. `figures` has one for each metric: so far
    if it goes by the player's own places, and otherwise for good, or None if that is not known.
    """

    points: tuple[Fraction, ...]
    byes: tuple[Span | None, ...]
    penalty: Fraction
    figures: tuple[Any, ...]
    opponents: int
    undrawn: int
    must_play: bool
    divisors: tuple[int, ...] | None


class Bounds:
    def __init__(
        self,
        race: Race,
        boards: Sequence[Board],
        divisors: Mapping[int, tuple[int, ...]],
        *,
        needs_a_game: bool,
    ) -> None:
        self._race, self._scoring = race, race.scoring
        self._divisors, self._needs_a_game = divisors, needs_a_game
        self._has_sides = any(len(table.sides) < len(table.players) for table in race.open)
        kinds = {(x.lowest_wins, x.games_to_win > 1) for x in race.played}
        kinds |= {(x.lowest_wins, x.games_to_win > 1) for x in race.open}
        # With several kinds of table, one more result can change how all scores are counted.
        self._scores_are_steady = len(kinds) <= 1 and not race.undrawn
        self._for_score = self._score_span(is_turned=bool(race.undrawn or kinds - {(False, False)}))
        self._earns = cache(self._span_of)
        self._key = cache(self._work_out)
        largest = max((board.ledger.largest_size for board in boards), default=0)
        self._places = max(largest, 1)
        self._sizes = self._scored_sizes(max(largest, race.largest_table)) if race.undrawn else []
        self._any_round = self._any_round_span()
        distinct: dict[Tally, int] = {}
        self._tally_of = {
            player: distinct.setdefault(tally, len(distinct))
            for board in boards
            for player, tally in self._tallies_on(board).items()
        }
        self._tallies = list(distinct)

    def key(self, player: int, finishes: Sequence[Finish], end: int) -> Key:
        """`finishes` has one for each of the player's open tables. `end` is LEAST or MOST."""
        return self._key(self._tally_of[player], tuple(sorted(finishes)), end)

    # What is known

    def _tallies_on(self, board: Board) -> dict[int, Tally]:
        ledger, rank_by = board.ledger, self._scoring.rank_by
        byes = {number for each in ledger.accounts.values() for number in each.bye_rounds}
        worth = {number: self._bye_span(board, number) for number in byes}
        unsure = {number for number, span in worth.items() if span and span[LEAST] != span[MOST]}
        moving = {player for table in board.open for player in table.players}
        moving |= {x for x in board.contenders if unsure & {*ledger.accounts[x].bye_rounds}}
        reach = {name: reach_of(name) for name in rank_by}
        if "head_to_head" in reach:
            earlier = rank_by[: rank_by.index("head_to_head")]
            reach["head_to_head"] = 1 + max(map(reach_of, earlier), default=0)
        distances = ledger.within(moving, max(reach.values()))
        tallies = {}
        for player, each in board.contenders.items():
            past, bye_rounds = board.past(player), ledger.accounts[player].bye_rounds
            figures: list[MetricValue | None] = []
            for name in rank_by:
                is_settled = self._scores_are_steady and distances.get(player, inf) > reach[name]
                if name in _BY_OWN_PLACES:
                    figures.append(None if name == "points" else board.metrics.measure(name, past))
                elif name == "toss" or is_settled:
                    value: Any = each.metrics[name]
                    is_low = ledger.lowest_wins and name in SCORE_METRICS
                    figures.append(-value if is_low else value)
                else:
                    figures.append(None)
            has_played = any(not seat.earned.forfeit for seat in past.seats)
            only_byes = bye_rounds and not each.games and player not in self._race.undrawn
            tallies[player] = Tally(
                tuple(sorted(seat.earned.points for seat in past.seats)),
                tuple(worth[number] for number in bye_rounds),
                each.penalty,
                tuple(figures),
                len(past.meetings()) if "opponents_beaten" in reach else 0,
                self._race.undrawn.get(player, 0),
                self._needs_a_game and not (has_played or only_byes),
                self._divisors.get(player),
            )
        return tallies

    # What a round can earn

    def _score_span(self, *, is_turned: bool) -> Span:
        """A score outside `score_range` only needs confirming, so that is no bound."""
        if self._scoring.score_weight:
            return -inf, inf
        share = Fraction(self._scoring.share_points)
        if is_turned:
            return -abs(share), abs(share)
        return min(share, ZERO), max(share, ZERO)

    def _span_of(self, finish: Finish) -> Span:
        if finish.place == ABSENT:
            return ZERO, ZERO
        if finish.place == ANYTHING:
            return _widest([*map(self._earns, finishes_at(finish.sides))])
        points = place_points(self._scoring, *finish)
        return points + self._for_score[LEAST], points + self._for_score[MOST]

    def _scored_sizes(self, largest: int) -> list[int]:
        listed = self._scoring.place_points
        if isinstance(listed, Mapping):
            return [size for size in listed if size <= largest]
        # Places past the list earn nothing, so a larger table has nothing new.
        return [min(largest, len(listed or ()) + 2, limits.TABLE_SEATS)]

    def _any_round_span(self) -> Span:
        """Of a round that is not drawn, in which a player may have a game or a bye."""
        spans = [self._earns(Finish(size, ANYTHING)) for size in self._sizes]
        if not isinstance(bye := self._scoring.bye_points, str):
            spans.append((Fraction(bye), Fraction(bye)))
        return _widest([(ZERO, ZERO), *spans])

    def _bye_span(self, board: Board, number: int) -> Span | None:
        rule = self._scoring.bye_points
        if rule == "own":
            return None
        if rule == "average":
            return self._average_span(board, number)
        if rule != "win":
            return Fraction(rule), Fraction(rule)
        # Rounds to come may make another size of table the commonest.
        share = Fraction(self._scoring.share_points)
        wins = [place_points(self._scoring, size, 1, 1) + share for size in self._sizes]
        wins.append(board.points.for_a_win())
        return min(wins), max(wins)

    def _average_span(self, board: Board, number: int) -> Span:
        known, seats = board.earned_in(number)
        least: Number = known
        most: Number = known
        for table in (each for each in board.open if each.round == number):
            low, high = self._table_span(len(table.sides))
            widest_side = max(map(len, table.sides))
            least, most = least + low * widest_side, most + high * widest_side
        return (least / seats, most / seats) if seats else (ZERO, ZERO)

    def _table_span(self, sides: int) -> Span:
        """Of what all sides earn together, any of whom may be absent."""
        from_place: dict[int, Span] = {sides + 1: (ZERO, ZERO)}
        for place in range(sides, 0, -1):
            spans: list[Span] = [(ZERO, ZERO)]
            for shared in range(1, sides - place + 2):
                own, rest = self._earns(Finish(sides, place, shared)), from_place[place + shared]
                low, high = min(own[LEAST], ZERO), max(own[MOST], ZERO)
                spans.append((low * shared + rest[LEAST], high * shared + rest[MOST]))
            from_place[place] = _widest(spans)
        return from_place[1]

    # Keys

    def _work_out(self, index: int, finishes: tuple[Finish, ...], end: int) -> Key:
        tally = self._tallies[index]
        if end == LEAST:
            too_few = len(tally.points) + len(finishes) < self._scoring.min_games
            if too_few or (tally.must_play and all(x.place < 1 for x in finishes)):
                return NOWHERE
        key: list[Any] = []
        placed = [_extreme(each, end) for each in finishes]
        for at, name in enumerate(self._scoring.rank_by):
            parts: Sequence[Number] | None
            if name == "points":
                parts = [self._points(tally, finishes, end)]
            elif name in _BY_OWN_PLACES:
                parts = self._by_places(name, tally.figures[at], tally, placed, end)
            else:
                parts = None if tally.figures[at] is None else [tally.figures[at]]
            for part in parts or [inf if end == MOST else -inf]:
                if isinstance(part, float):
                    return *key, part
                top, bottom = part.as_integer_ratio()
                if tally.divisors:
                    top, bottom = (part / tally.divisors[at]).as_integer_ratio()
                key += sortable(top, bottom)
        return tuple(key)

    def _points(self, tally: Tally, finishes: Sequence[Finish], end: int) -> Number:
        keep, any_round = self._scoring.best_of, self._any_round[end]
        games: list[Number] = [*tally.points, *(self._earns(each)[end] for each in finishes)]
        own_mean = any_round if tally.undrawn else sum(games, ZERO) / max(len(games), 1)
        rounds = games + [span[end] if span else own_mean for span in tally.byes]

        def after(more: int) -> Number:
            counted = rounds + [any_round] * more
            if keep is not None:
                counted = sorted(counted, reverse=True)[:keep]
            divisor = max(len(counted), 1) if self._scoring.total == "mean" else 1
            return sum(counted, ZERO) / divisor

        # Anyone may sit out. A total moves one way until rounds are dropped, and only up after.
        filling = min(max((keep or 0) - len(rounds), 0), tally.undrawn)
        totals = [after(more) for more in {0, filling, tally.undrawn}]
        return (max if end == MOST else min)(totals) - tally.penalty

    def _by_places(
        self, name: str, so_far: Any, tally: Tally, placed: Sequence[Finish], end: int
    ) -> list[Fraction] | None:
        games = len(tally.points) + len(placed) + tally.undrawn
        has_allowance = games and self._scoring.bye_as_average
        allowance = Fraction(games + len(tally.byes), games) if has_allowance else 1
        if name == "wins":
            won = [Fraction(1, each.shared) for each in placed if each.place == 1]
            return [(so_far + sum(won) + tally.undrawn * end) * allowance]
        if tally.undrawn:
            return None
        if name == "countback":
            counts = [*so_far, *[ZERO] * (self._places - len(so_far))]
            for each in placed:
                for place in range(each.place, each.place + each.shared):
                    counts[place - 1] += Fraction(1, each.shared)
            return counts if allowance == 1 else [count * allowance for count in counts]
        if name == "mean_place":
            middles = Fraction(sum(2 * x.place + x.shared - 1 for x in placed), 2)
            places = so_far * len(tally.points) + middles
            return [Fraction(games > 0), -places / max(games, 1)]
        if self._has_sides and placed:
            return None
        beaten = Fraction(sum(2 * (x.sides - x.place) - x.shared + 1 for x in placed), 2)
        faced = tally.opponents + sum(each.sides - 1 for each in placed)
        return [(so_far * tally.opponents + beaten) / max(faced, 1)]


def _extreme(finish: Finish, end: int) -> Finish:
    """A real place that does as well as this finish can, or as badly."""
    if finish.place > 0:
        return finish
    if end == LEAST:
        return Finish(finish.sides, finish.sides)
    if finish.place == ANYTHING:
        return Finish(finish.sides, 1)
    # All but the winner may be left unplaced, and tie for last.
    return Finish(finish.sides, 2, finish.sides - 1)


def _widest(spans: Sequence[Span]) -> Span:
    return min(span[LEAST] for span in spans), max(span[MOST] for span in spans)
