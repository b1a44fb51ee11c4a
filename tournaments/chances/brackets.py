"""Chances in a bracket, whose ranks go by how far each player gets.

How far is one number, the `order` of a bracket's standings, in which lower is better. Proofs take
it that somebody wins each table that is played.
"""

from collections.abc import Collection
from dataclasses import dataclass
from math import inf

import numpy as np

from tournaments.chances.finishes import Ints
from tournaments.chances.orders import Orders, new_dice
from tournaments.chances.records import OUT, Chances, Need, Odds, Verdict, chance_of
from tournaments.seating.bracket import Bracket, Graph
from tournaments.seating.bracket.graph import Node, Source
from tournaments.seating.bracket.play import THIRD_PLACE, BracketTable

_FORFEIT = 99
_NOBODY = -1


@dataclass(frozen=True)
class BracketGoal:
    """A rank of `top` or better, among those who are not `passed_over`."""

    top: int
    passed_over: Collection[int] = ()
    ties_are_broken: bool = False


def bracket_chances(bracket: Bracket, goal: BracketGoal) -> Chances:
    """For all who have a place in it."""
    playout = _Playout(bracket)
    counts = np.array([each not in goal.passed_over for each in playout.players], dtype=bool)
    orders, reached = Orders(playout.sizes, len(playout.players)), np.zeros((2, len(counts)))
    if 0 < goal.top <= counts.sum():
        for places in orders.batches(new_dice()):
            ends = np.where(counts, playout.play(places), np.iinfo(np.int64).max)
            line = np.partition(ends, goal.top - 1, axis=1)[:, goal.top - 1, None]
            inside, level = ends < line, ends == line
            share = (goal.top - inside.sum(1, keepdims=True)) / level.sum(1, keepdims=True)
            reached += (inside | level).sum(axis=0), (inside + level * share).sum(axis=0)
    elif goal.top:
        reached += orders.count
    verdicts = _verdicts(bracket, playout, goal)
    by_player = {
        each: chance_of(verdicts[each], Odds(*odds)) if each in verdicts else OUT
        for each, odds in zip(playout.players, (reached / orders.count).T.tolist(), strict=True)
    }
    return Chances(by_player, orders.exact)


def _code(step: float, place: float) -> int:
    return int(step * 2) * (_FORFEIT + 1) + int(min(place, _FORFEIT))


def _ending_at(graph: Graph, node: Node, place: float) -> int:
    """How far someone has got whose last table this is. As in `Bracket.standings`."""
    step = THIRD_PLACE if node.section == "third" else node.to_final
    if place <= node.going_on:
        return _code(step, 1)
    if step <= THIRD_PLACE:
        return _code(step, place)
    if graph.is_double and (second_chance := graph.destination(node.key, 2)):
        return _code(second_chance.to_final or THIRD_PLACE, 0)
    return _code(step, 0)


class _Playout:
    """Plays out the tables that are to come, in many outcomes at once."""

    def __init__(self, bracket: Bracket) -> None:
        self._graph, standings = bracket.graph, bracket.standings()
        self.players = sorted(standings, key=bracket.seeds.__getitem__)
        self._column = {player: at for at, player in enumerate(self.players)}
        self.tables = [table for table in bracket.tables.values() if table.is_to_come]
        self.sizes = [len(table.seats) for table in self.tables]
        # Each of these has a last entry for nobody.
        self._so_far = np.array([*(_code(*standings[x].order) for x in self.players), 0])
        self._retired = np.array([*(x in bracket.retired for x in self.players), False])

    def play(self, places: Ints, *, with_retired: bool = False) -> Ints:
        """How far each player gets. `with_retired`, they play on like anyone else."""
        ends, rows = np.tile(self._so_far, (len(places), 1)), np.arange(len(places))[:, None]
        arrived: dict[Source, Ints] = {}
        is_replayed, first = np.ones((len(places), 1), dtype=bool), 0
        for table in self.tables:
            node, size = table.node, len(table.seats)
            who = np.empty((len(places), size), dtype=np.int64)
            gone = np.empty(who.shape, dtype=bool)
            for at, seat in enumerate(table.seats):
                known = self._column[seat.player] if seat.player else _NOBODY
                who[:, at] = known if seat.known else arrived.pop(seat.source)
                gone[:, at] = seat.forfeit if seat.known else self._retired[who[:, at]]
            gone &= not with_retired
            if node.section == "replay":
                who = np.where(is_replayed, who, _NOBODY)
            keys = np.where(gone, size + who, places[:, first : first + size])
            order = np.where(who == _NOBODY, inf, keys).argsort(axis=1)
            first += size
            seated, gone = who[rows, order], gone[rows, order]
            playing = ((seated != _NOBODY) & ~gone).sum(axis=1, keepdims=True)
            won, place = np.minimum(playing, node.going_on), np.arange(size)
            endings = np.array([_ending_at(self._graph, node, at + 1) for at in range(size)])
            ends[rows, seated] = np.where(gone, _ending_at(self._graph, node, inf), endings)
            # Those who lost take the places after `going_on`, even if fewer than that have won.
            is_winner = place < node.going_on
            sent = seated[rows, np.where(is_winner, place, place - node.going_on + won)]
            sent = np.where(np.where(is_winner, place < won, won > 0), sent, _NOBODY)
            arrived |= {Source(table=node.key, place=at + 1): sent[:, at] for at in range(size)}
            if node.section == "final":
                has_both = (who != _NOBODY).all(axis=1, keepdims=True)
                is_replayed = has_both & (sent[:, :1] == who[:, 1:])
        return ends[:, :-1]


def _verdicts(bracket: Bracket, playout: _Playout, goal: BracketGoal) -> dict[int, Verdict]:
    """As many reach each step whoever wins, so one outcome gives the rank that a step is worth."""
    in_seat_order = np.array(
        [[place for size in playout.sizes for place in range(size)]], dtype=int
    )
    ends = playout.play(in_seat_order, with_retired=True)[0].tolist()
    end_of = dict(zip(playout.players, ends, strict=True))
    spans = {each: (end, end) for each, end in end_of.items()}
    reach, table_of = _reach(bracket.graph), {}
    for table in playout.tables:
        for seat in table.seats:
            if seat.player:
                best, worst = reach[table.node.key]
                if seat.player in bracket.retired:
                    # They may meet only others who forfeit, and then nobody goes on.
                    worst = max(worst, _ending_at(bracket.graph, table.node, inf))
                spans[seat.player] = max(best, _code(0, 2) if seat.forfeit else 0), worst
                table_of[seat.player] = table
    counted = {each: span for each, span in spans.items() if each not in goal.passed_over}
    # Any of these may leave a place at some step empty, or hold one that does not count.
    unsure = table_of.keys() & {*bracket.retired, *goal.passed_over}
    steps = np.sort([end for each, end in end_of.items() if each in counted or each in unsure])
    bests, worsts = (np.sort([span[end] for span in counted.values()]) for end in (0, 1))
    verdicts = {}
    for each, (best, worst) in counted.items():
        fewest = max(
            int(np.searchsorted(steps, best)) - len(unsure),
            int(np.searchsorted(worsts, best)),
            # Even if nobody wins the final, nobody else is first.
            best > _code(0, 1) and len(counted) == len(spans),
        )
        line = worst + goal.ties_are_broken
        most = int(np.searchsorted(bests, line)) - (best < line)
        if not (goal.ties_are_broken and each in table_of):
            most = min(most, int(np.searchsorted(steps, line)) - goal.ties_are_broken)
        if fewest >= goal.top:
            verdicts[each] = Verdict("out")
        elif most < goal.top and (goal.top > 1 or worst == _code(0, 1)):
            verdicts[each] = Verdict("through")
        else:
            need = each in table_of and _need(bracket.graph, table_of[each], each)
            verdicts[each] = Verdict("open", need or None)
    return verdicts


def _reach(graph: Graph) -> dict[str, tuple[int, int]]:
    """By table, the best and the worst that can become of someone who is at it."""
    reach: dict[str, tuple[int, int]] = {}
    for node in reversed(graph.nodes):
        places = range(1, len(node.sources) + 1)
        onwards = [graph.destination(node.key, place) for place in places]
        ends: list[int] = []
        for place, onward in zip(places, onwards, strict=True):
            ends += reach[onward.key] if onward else [_ending_at(graph, node, place)]
        reach[node.key] = min(ends), max(ends)
    return reach


def _need(graph: Graph, table: BracketTable, player: int) -> Need | None:
    node = table.node
    if table.status not in ("ready", "open") or player not in table.players:
        return None
    if node.section == "third":
        return None
    # Only whoever has come through the lower bracket may have to win the final twice.
    is_unbeaten = node.section == "final" and table.seats[0].player == player
    goes_on = graph.destination(node.key, 1) is not None and not is_unbeaten
    sides = len(table.players)
    return Need(sides, node.going_on, alone=sides > 2, goes_on=goes_on)
