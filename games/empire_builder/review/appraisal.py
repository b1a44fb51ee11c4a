"""What a player's position is worth in cash, judged only by what lies open on the table."""

from math import inf
from typing import Final, NamedTuple

from games.empire_builder.bots.styles import STYLES
from games.empire_builder.planning.builds import Ground, edge_of
from games.empire_builder.planning.tours import Planner, Tour
from games.empire_builder.rules.building import BUILD_LIMIT
from games.empire_builder.state import GameState, Turn
from games.empire_builder.trains import UPGRADE_COST

MOVE_VALUE: Final = 0.5
"""What a train earns for each milepost that it runs, over a whole game."""
NEW_CARD: Final = 7
TRACK_SHARE: Final = 0.6
"""The part of track's price that is lost. The rest comes back when it is used again."""
STUCK_TURNS: Final = 3
"""What it costs to hold no delivery that can be paid for."""
_TOGETHER, _BREADTH = 3, 6


class Appraisal(NamedTuple):
    value: float
    tour: Tour | None
    turns_to_goal: float = inf
    """Infinite unless the cards in hand can reach it."""


class Appraiser:
    """Prices the positions that can follow from one, on one scale."""

    def __init__(self, start: GameState) -> None:
        self._start, self._seat = start, start.turn.seat
        self.turn_value = MOVE_VALUE * start.speed(self._seat)
        self._trunk_cost = _trunk_cost(Ground(start, self._seat))
        self._is_last = start.last_turns is not None or start.time_called

    def at_the_start(self) -> float:
        """On the same scale as `after_turn`, which does not count this turn's time."""
        start = self._start
        if self._is_last:
            return inf
        return self._appraise(start, 0).value + MOVE_VALUE * start.turn.moves_left

    def after_turn(self, game: GameState) -> Appraisal:
        """`game` is as it stands just before the turn is ended."""
        start, player = self._start.player, game.player
        gained: float = player.worth - start.worth
        if self._is_last:
            return Appraisal(gained, None)
        spent = game.turn.spent - self._start.turn.spent
        gained += spent + NEW_CARD * (len(start.hand) - len(player.hand))
        if player.train == start.train:
            # Track to the goal's cities has to be bought some time, so it costs nothing here.
            to_goal = self._trunk_cost - _trunk_cost(Ground(game, self._seat))
            gained -= TRACK_SHARE * max(spent - to_goal, 0)
        return self._appraise(_next_turn(game), gained)

    def upgrade_cost(self, game: GameState) -> float:
        """`after_turn` leaves this out, since a train pays back beyond the cards in hand."""
        return TRACK_SHARE * UPGRADE_COST * (game.player.train != self._start.player.train)

    def _appraise(self, game: GameState, gained: float) -> Appraisal:
        player, ground = game.player, Ground(game, self._seat)
        trunk, trunk_cost = set(map(edge_of, ground.trunk)), _trunk_cost(ground)
        to_earn = game.goal_cash + trunk_cost - player.worth

        def profit(tour: Tour, track_share: float) -> float:
            track = sum(cost for edge, cost in tour.works.costs.items() if edge not in trunk)
            return sum(demand.payout for demand in tour.demands) - tour.rent - track_share * track

        def value(tour: Tour) -> float:
            cards = NEW_CARD * len(tour.demands)
            return profit(tour, TRACK_SHARE) + cards - tour.turns * self.turn_value

        tours = self._affordable_tours(game)
        finishes = [tour.turns for tour in tours if profit(tour, 1) >= to_earn]
        to_goal = trunk_cost / BUILD_LIMIT if to_earn <= 0 else min(finishes, default=inf)
        stuck = -STUCK_TURNS * self.turn_value * bool(player.hand)
        ahead = max([stuck, *map(value, tours)])
        return Appraisal(gained + ahead, max(tours, key=value, default=None), to_goal)

    def _affordable_tours(self, game: GameState) -> list[Tour]:
        """The cheapest routes are tried only if the best ones are beyond the player's means."""
        player = game.player
        for frugal in (False, True) if player.hand else ():
            planner = Planner(game, self._seat, STYLES["hard"].values, frugal=frugal)
            tours = planner.tours(player.hand, _TOGETHER, _BREADTH, player.cash)
            if affordable := [tour for tour in tours if tour.spare_cash >= 0]:
                return affordable
        return []


def _trunk_cost(ground: Ground) -> int:
    return sum(map(ground.cost, ground.trunk))


def _next_turn(game: GameState) -> GameState:
    """As if the rivals did nothing meanwhile."""
    after, seat = game.copy(), game.turn.seat
    after.round += 1
    after.phase = "opening" if after.round <= game.options.building_rounds else "playing"
    after.turn = Turn(seat, game.speed(seat) if after.phase == "playing" else 0)
    return after
