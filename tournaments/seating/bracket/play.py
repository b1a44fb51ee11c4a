"""Who is where in a bracket, worked out from its seeds and the tables drawn so far."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from math import inf
from typing import Literal, NamedTuple

from tournaments.seating.bracket.graph import Graph, Node, Source

# A "ready" table can be drawn. A "walkover" has too few players left to need a game.
Status = Literal["waiting", "ready", "open", "tied", "decided", "walkover", "unneeded"]
_TO_COME: tuple[Status, ...] = ("waiting", "ready", "open", "tied")
# Between the final and the semi-finals.
THIRD_PLACE = 0.5


class Finish(NamedTuple):
    score: Decimal | None = None
    place: int | None = None
    forfeit: bool = False
    side: int | None = None


class Drawn(NamedTuple):
    """A table as it is stored. `result` is by player, and empty until there is one."""

    round: int
    number: int
    players: Sequence[int]
    result: Mapping[int, Finish] = {}


class BracketSeat(NamedTuple):
    """If it is `known` and has no player, nobody is coming. A retired player has `forfeit`."""

    source: Source
    known: bool
    player: int | None = None
    score: Decimal | None = None
    place: int | None = None
    forfeit: bool = False
    outcome: Literal["", "won", "lost"] = ""
    # Known once the table has a result.
    side: int | None = None


@dataclass(frozen=True)
class BracketTable:
    """`players` are those who are to sit at it, as far as they are known."""

    node: Node
    status: Status
    seats: tuple[BracketSeat, ...]
    players: tuple[int, ...] = ()
    round: int | None = None
    number: int | None = None

    @property
    def is_to_come(self) -> bool:
        return self.status in _TO_COME

    @property
    def played(self) -> dict[int, BracketSeat]:
        """By player, without those who forfeit."""
        return {s.player: s for s in self.seats if s.player is not None and not s.forfeit}


class Standing(NamedTuple):
    """The lower `order` ranks higher. `table` is where the player is, or went out."""

    order: tuple[float, float]
    table: str
    state: Literal["in", "tied", "out", "won"]


class Bracket:
    """`seeds` are by player. Those who have `retired` are passed over at tables not yet drawn.

    A table in `drawn` that has other players than the results now give it is `stale`, and counts
    as not drawn.
    """

    def __init__(
        self,
        graph: Graph,
        seeds: Mapping[int, int] | None,
        drawn: Mapping[str, Drawn],
        retired: Collection[int] = (),
    ) -> None:
        self.graph, self.seeds, self.drawn, self.retired = graph, seeds or {}, drawn, retired
        self._arrived: dict[Source, int | None] = {}
        if seeds is not None:
            self._arrived = dict.fromkeys(Source(seed) for seed in range(1, graph.size + 1))
            self._arrived |= {Source(seed): player for player, seed in seeds.items()}
        self.tables: dict[str, BracketTable] = {}
        for node in graph.nodes:
            self.tables[node.key] = self._table(node)

    def having(self, *statuses: Status) -> list[BracketTable]:
        return [table for table in self.tables.values() if table.status in statuses]

    @property
    def stale(self) -> list[str]:
        return [key for key in self.drawn if key not in self.tables or not self.tables[key].round]

    @property
    def is_complete(self) -> bool:
        return bool(self.tables) and not self.having(*_TO_COME)

    def path(self, player: int) -> list[BracketTable]:
        """Their tables so far. The last is where they are now, or went out."""
        return self._paths.get(player, [])

    @cached_property
    def _paths(self) -> dict[int, list[BracketTable]]:
        paths: dict[int, list[BracketTable]] = {}
        for table in self.tables.values():
            for seat in table.seats:
                if seat.player is not None:
                    paths.setdefault(seat.player, []).append(table)
        return paths

    def _table(self, node: Node) -> BracketTable:
        if node.section == "replay" and self._final_stands():
            return BracketTable(node, "unneeded", tuple(BracketSeat(s, True) for s in node.sources))
        drawn = self.drawn.get(node.key)
        seats = tuple(self._seat(source, drawn.players if drawn else ()) for source in node.sources)
        players = tuple(s.player for s in seats if s.player is not None and not s.forfeit)
        if not all(seat.known for seat in seats):
            return BracketTable(node, "waiting", seats, players)
        if len(players) <= node.going_on:
            return self._settled(BracketTable(node, "walkover", seats, players))
        if drawn is None or {*drawn.players} != {*players}:
            return BracketTable(node, "ready", seats, players)
        table = BracketTable(node, "open", seats, players, drawn.round, drawn.number)
        if not drawn.result:
            return table
        seats = tuple(
            seat._replace(**drawn.result[seat.player]._asdict())
            if seat.player is not None and seat.player in drawn.result
            else seat
            for seat in seats
        )
        table = replace(table, status="decided", seats=seats)
        return replace(table, status="tied") if self.level_at(table) else self._settled(table)

    def level_at(self, table: BracketTable) -> list[int]:
        """The players between whom the desk must choose, the higher seed first."""
        played = table.played
        places, sides = [s.place for s in played.values()], [s.side for s in played.values()]
        disputed = self.graph.places_in_dispute(table.node.key, places, sides)
        level = (player for player, seat in played.items() if seat.place in disputed)
        return sorted(level, key=self.seeds.__getitem__)

    def _seat(self, source: Source, seated: Sequence[int]) -> BracketSeat:
        player = self._arrived.get(source)
        passed_over = player in self.retired and player not in seated
        return BracketSeat(source, source in self._arrived, player, forfeit=passed_over)

    def _final_stands(self) -> bool:
        """It does unless it was the first loss of the player from the upper bracket."""
        final = self.tables["final"]
        unbeaten, challenger = final.seats
        return not final.is_to_come and not (unbeaten.player and challenger.outcome == "won")

    def _settled(self, table: BracketTable) -> BracketTable:
        """Send its players on. A forfeit is a loss, but if nobody won then all are out."""
        node = table.node
        order = sorted(
            (seat.forfeit, seat.place or inf, self.seeds[seat.player], seat.player)
            for seat in table.seats
            if seat.player is not None
        )
        won = [player for forfeit, *_order, player in order[: node.going_on] if not forfeit]
        if won and (side := table.played[won[0]].side) and not self.graph.destination(node.key, 1):
            # Nobody goes on from here, so there is room for all of the winners.
            won = [player for player, seat in table.played.items() if seat.side == side]
        lost = [player for *_order, player in order[len(won) :]] if won else []
        by_place = dict(enumerate(won, 1)) | dict(enumerate(lost, node.going_on + 1))
        for place in range(1, len(node.sources) + 1):
            self._arrived[Source(table=node.key, place=place)] = by_place.get(place)
        seats = (
            seat._replace(outcome="won" if seat.player in won else "lost") if seat.player else seat
            for seat in table.seats
        )
        return replace(table, seats=tuple(seats))

    def standings(self) -> dict[int, Standing]:
        """By player. All who can still win are level, and so are those out at the same step."""
        return {player: self._standing(player, path[-1]) for player, path in self._paths.items()}

    def _standing(self, player: int, table: BracketTable) -> Standing:
        node, seat = table.node, next(seat for seat in table.seats if seat.player == player)
        step: float = THIRD_PLACE if node.section == "third" else node.to_final
        if table.is_to_come and player in table.players:
            order = step if node.section == "third" else -1, 0
            return Standing(order, node.key, "tied" if table.status == "tied" else "in")
        if seat.outcome == "won":
            return Standing((step, 1), node.key, "out" if step else "won")
        if step <= THIRD_PLACE:
            place = inf if seat.forfeit else seat.place or len(table.seats)
            return Standing((step, place), node.key, "out")
        if self.graph.is_double and (second_chance := self.graph.destination(node.key, 2)):
            return Standing((second_chance.to_final or THIRD_PLACE, 0), node.key, "out")
        return Standing((step, 0), node.key, "out")
