"""The second half of a turn: track or an upgrade."""

from typing import Final

from games.empire_builder.board import BOARD, TERRAIN_COST
from games.empire_builder.options import Options
from games.empire_builder.refusals import Rule
from games.empire_builder.rules import blocking
from games.empire_builder.rules.track import claimants, footholds
from games.empire_builder.state import GameState, WorkingState
from games.empire_builder.trains import TRAINS, UPGRADE_COST, TrainKind

BUILD_LIMIT: Final = 20
MAJOR_CITY_STARTS: Final = 2


def section_cost(start: int, end: int, options: Options) -> int:
    edge = BOARD.edges[BOARD.exits[start][end]]
    return TERRAIN_COST[BOARD.mileposts[end].terrain] + edge.extra(options.lake_cost)


def on_strike(game: GameState, seat: int) -> bool:
    return any(e.drawer == seat and e.event.kind == "rail_strike" for e in game.effects)


class Survey:
    """One seat's sections, checked one by one for where they lie. Money is not its concern."""

    def __init__(self, game: GameState, seat: int) -> None:
        self._game = game
        self._seat = seat
        self._claimed = dict(claimants(game))
        self._reserved = {reservation.edge for reservation in game.players[seat].reserved}
        self._footholds = set(footholds(game.players[seat].track))
        self.edges: list[int] = []

    def add(self, start: int, end: int) -> None:
        edge = BOARD.exits[start].get(end)
        if edge is None:
            raise Rule.NOT_NEIGHBOURS.refusal()
        if BOARD.edges[edge].inside:
            raise Rule.INSIDE_MAJOR_CITY.refusal()
        if start not in self._footholds:
            raise Rule.BUILD_FROM_OWN_TRACK.refusal()
        # A reserved section has kept its place in any city, so it needs no new one.
        if edge not in self._reserved:
            self._check_free(edge)
            self._check_cities(start, end)
        self._reserved.discard(edge)
        self._claimed[edge] = self._seat
        self._footholds.add(end)
        self.edges.append(edge)

    def _check_free(self, edge: int) -> None:
        if edge in self._claimed:
            held = any(r.edge == edge for r in self._game.players[self._claimed[edge]].reserved)
            mine = self._claimed[edge] == self._seat
            raise (Rule.RESERVED if held and not mine else Rule.ALREADY_BUILT).refusal()

    def _check_cities(self, *ends: int) -> None:
        for city in filter(None, (BOARD.mileposts[at].city for at in ends)):
            space = blocking.room(self._game, city, self._claimed)
            if rule := blocking.entry_bar(city, space, self._seat):
                raise rule.refusal(city=city.name)


def _check_events(game: GameState, start: int, end: int) -> None:
    for effect in game.effects:
        if effect.event.stops_building(start, end):
            if effect.event.river:
                raise Rule.FLOODED.refusal(river=effect.event.river)
            raise Rule.NO_BUILDING_HERE.refusal(card=effect.card)


def build(work: WorkingState, sections: list[list[int]]) -> None:
    game = work.game
    before, player, turn = game.copy(), game.player, game.turn
    if turn.upgraded:
        raise Rule.TRACK_OR_UPGRADE.refusal()
    if on_strike(game, turn.seat):
        raise Rule.RAIL_STRIKE.refusal()
    survey, cost = Survey(game, turn.seat), 0
    for start, end in sections:
        survey.add(start, end)
        _check_events(game, start, end)
        turn.major_starts += start in BOARD.major_mileposts
        if turn.major_starts > MAJOR_CITY_STARTS:
            raise Rule.MAJOR_CITY_STARTS.refusal()
        cost += section_cost(start, end, game.options)
    _spend(game, cost)
    player.track += tuple(survey.edges)
    player.reserved = tuple(r for r in player.reserved if r.edge not in survey.edges)
    blocking.check_routes(before, game, turn.seat)
    work.report("built", seat=turn.seat, sections=sections, cost=cost)


def upgrade(work: WorkingState, train: TrainKind) -> None:
    game = work.game
    if game.turn.spent:
        raise Rule.TRACK_OR_UPGRADE.refusal()
    if train not in TRAINS[game.player.train].upgrades:
        raise Rule.NO_SUCH_UPGRADE.refusal()
    _spend(game, UPGRADE_COST)
    game.turn.upgraded = True
    game.player.train = train
    work.report("upgraded", seat=game.turn.seat, train=train, cost=UPGRADE_COST)


def _spend(game: GameState, cost: int) -> None:
    if game.turn.spent + cost > BUILD_LIMIT:
        raise Rule.BUILD_LIMIT.refusal(limit=BUILD_LIMIT)
    if cost > game.player.cash:
        raise Rule.NOT_ENOUGH_CASH.refusal(cost=cost)
    game.player.cash -= cost
    game.turn.spent += cost
    game.turn.moves_left = 0
    game.last_busy_round = game.round
