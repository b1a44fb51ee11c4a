"""A round robin: the games that are still to be played, in as few rounds as can be found."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, count
from random import Random

from tournaments.common.translation import gettext as _
from tournaments.errors import Refused
from tournaments.seating.constraints import (
    UNCONSTRAINED,
    Constraints,
    check_capacity,
    contradiction,
)
from tournaments.seating.designs.constructions import longest_design
from tournaments.seating.history import History
from tournaments.seating.order import order_seats
from tournaments.seating.records import PastRound, Seating
from tournaments.seating.rounds import dice
from tournaments.seating.search.colouring import colour_edges

Pair = tuple[int, int]
Games = Sequence[Sequence[int]]

# The games grow with the square of the players, so a larger field is seated a round at a time.
_MOST_PLAYERS_PLANNED = 128


class Unplayed:
    """The games that `players` still owe each other. Those who may not sit together owe none."""

    def __init__(
        self,
        players: Iterable[int],
        history: Sequence[PastRound | Seating] = (),
        legs: int = 1,
        constraints: Constraints = UNCONSTRAINED,
    ) -> None:
        self.players, self.legs = sorted(players), legs
        here = set(self.players)
        self.constraints = rules = constraints.among(here)
        self._met: dict[int, Counter[int]] = {player: Counter() for player in here}
        for table in (table for past in history for table in past.tables):
            for one, other in combinations(here.intersection(table), 2):
                self._met[one][other] += 1
                self._met[other][one] += 1
        barred = [pair for group in rules.apart for pair in combinations(group, 2)]
        fixed = rules.fixed_tables
        barred += [(a, b) for a, b in combinations(fixed, 2) if fixed[a] != fixed[b]]
        for one, other in barred:
            self._met[one][other] = self._met[other][one] = legs

    def between(self, one: int, other: int) -> int:
        return 0 if one == other else max(0, self.legs - self._met[one][other])

    def of(self, player: int) -> int:
        played = sum(min(times, self.legs) for times in self._met[player].values())
        return self.legs * (len(self.players) - 1) - played

    @property
    def total(self) -> int:
        return sum(map(self.of, self.players)) // 2


def plan_round_robin(
    players: Sequence[int],
    history: Sequence[PastRound] = (),
    seed: int = 0,
    *,
    legs: int = 1,
    max_tables: int | None = None,
    constraints: Constraints = UNCONSTRAINED,
    previous: Sequence[Seating] = (),
) -> tuple[Seating, ...]:
    """The rounds in which each two of `players` come to have met `legs` times, and never more.

    A round's `byes` are those who sit it out. `previous`, the unplayed rest of an earlier plan, is
    kept as far as the fewest rounds allow.
    """
    owed, past = Unplayed(players, history, legs, constraints), History(players, history)
    rules, rng, most = owed.constraints, dice(seed, past), max_tables or len(players)
    check_round_robin(owed, max_tables)
    locked = _locked_games(owed)
    if len(players) > _MOST_PLAYERS_PLANNED:
        turn = _circle(owed.players, len(history) + 1)[-1]
        rounds = [_one_round(owed, locked, turn, most)]
    else:
        circle = _circle(rng.sample(owed.players, len(players)), len(players))
        start = [each.tables for each in previous] or circle * legs
        rounds = _fewest_rounds(owed, start, most, rng)
        if locked or rules.locked_byes:
            first = max((_one_round(owed, locked, each, most) for each in rounds), key=len)
            rest = Unplayed(players, [*history, PastRound(first)], legs, constraints)
            rounds = [first, *_fewest_rounds(rest, rounds, most, rng)]
    later = rules.unlocked()
    plan = [_seating(games, owed.players, later if n else rules) for n, games in enumerate(rounds)]
    return tuple(order_seats(plan, past, rules.locked_seats))


def check_round_robin(owed: Unplayed, max_tables: int | None = None) -> None:
    """Quickly raise whatever `plan_round_robin` would refuse."""
    rules = owed.constraints
    if not owed.total:
        raise Refused(_("Everyone who is checked in has met."), code="all_met")
    # Any number may share a fixed table, since they take turns at it.
    fixed = {each: at for each, at in rules.fixed_tables.items() if each in rules.locked_seats}
    check_capacity(replace(rules, fixed_tables=fixed), 2, max_tables)
    if not _one_round(owed, _locked_games(owed), [], 1):
        raise contradiction(_("Every game that is left needs someone who is locked to sit out."))


def _locked_games(owed: Unplayed) -> list[Pair]:
    """A game for everyone with a locked seat."""
    rules = owed.constraints
    at_table = defaultdict(list)
    for player, (table, _seat) in sorted(rules.locked_seats.items()):
        at_table[table].append(player)
    games, taken = [], {*rules.locked_seats, *rules.locked_byes}
    for table, (player, *others) in at_table.items():
        free = (p for p in owed.players if p not in taken and rules.held_to.get(p, table) == table)
        if not (opponents := [p for p in others or free if owed.between(player, p)]):
            message = _("%(player)s is locked at table %(table)s, but has no new opponent there.")
            raise contradiction(message, player=rules.named([player]), table=table)
        games.append((player, max(opponents, key=owed.of)))
        taken.update(games[-1])
    return games


def _circle(players: Sequence[int], turns: int) -> list[list[Pair]]:
    """Up to so many rounds of the usual schedule. In an odd field, one point is nobody."""
    design = longest_design((len(players) + 1) // 2, 2, turns).tolist()
    return [[(players[a], players[b]) for a, b in at if max(a, b) < len(players)] for at in design]


def _fewest_rounds(
    owed: Unplayed, start: Sequence[Games], most: int, rng: Random
) -> list[list[Pair]]:
    left = Counter({pair: owed.between(*pair) for pair in combinations(owed.players, 2)})
    games: list[Pair] = []
    kept: list[list[int]] = []
    for tables in start:
        kept.append([])
        for one, other in tables:
            if left[pair := (min(one, other), max(one, other))]:
                left[pair] -= 1
                kept[-1].append(len(games))
                games.append((one, other))
    games += left.elements()
    if not games:
        return []
    edges = [_needs(game, index, owed.constraints) for index, game in enumerate(games)]
    rounds = colour_edges(edges, [each for each in kept if each], most, rng)
    return [[games[index] for index in each] for each in rounds]


def _needs(game: Pair, index: int, rules: Constraints) -> tuple[Hashable, Hashable]:
    """What a game occupies for a round. Those who share a fixed table take turns at it."""
    one, other = (
        ("table", rules.fixed_tables[player]) if player in rules.fixed_tables else player
        for player in game
    )
    return one, ("game", index) if one == other else other


def _one_round(owed: Unplayed, locked: Sequence[Pair], wanted: Games, most: int) -> list[Pair]:
    """The locked games, then the wanted ones that still fit, then any others that do."""
    rules, games = owed.constraints, list(locked)
    busy = {*rules.locked_byes, *(player for game in games for player in game)}
    in_use = {table for game in games for table in _held_tables(game, rules)}

    def others() -> Iterator[Pair]:
        waiting = sorted(set(owed.players) - busy, key=lambda player: (-owed.of(player), player))
        for index, one in enumerate(waiting, 1):
            for other in waiting[index:]:
                if one in busy:
                    break
                yield one, other

    for candidates in (wanted, others()):
        for one, other in candidates:
            if len(games) >= most:
                return games
            if one in busy or other in busy or not owed.between(one, other):
                continue
            if in_use.isdisjoint(tables := _held_tables((one, other), rules)):
                games.append((one, other))
                busy |= {one, other}
                in_use |= tables
    return games


def _held_tables(game: Pair, rules: Constraints) -> set[int]:
    return {rules.held_to[player] for player in game if player in rules.held_to}


def _seating(games: Sequence[Pair], players: Collection[int], rules: Constraints) -> Seating:
    held = {table: game for game in games for table in _held_tables(game, rules)}
    numbers = (number for number in count(1) if number not in held)
    tables = held | {next(numbers): game for game in games if not _held_tables(game, rules)}
    idle = sorted(set(players).difference(*games))
    return Seating([tables[number] for number in sorted(tables)], idle, sorted(tables))
