"""Placing and moving the train: heading, speed and rent.

`Driver.step` is the only place that knows how a train moves. The move action, the route planner and
the bots all go through it.
"""

from functools import cached_property
from typing import NamedTuple

from games.empire_builder.board import BOARD
from games.empire_builder.refusals import Rule
from games.empire_builder.rules.building import on_strike
from games.empire_builder.rules.track import footholds, owners, steps_along
from games.empire_builder.state import Debt, GameState, WorkingState


class Run(NamedTuple):
    """A train part of the way through a turn. The rivals listed are as in `Turn`."""

    at: int
    came_from: int | None
    moves_left: int
    slowed: bool
    cash: int
    rented: tuple[int, ...] = ()
    escaping: tuple[int, ...] = ()
    owed: tuple[int, ...] = ()
    """Rivals whose rent this run has put off."""

    @property
    def purse(self) -> tuple[int, tuple[int, ...], tuple[int, ...], tuple[int, ...]]:
        return self.cash, self.rented, self.escaping, self.owed

    @property
    def landlords(self) -> tuple[int, ...]:
        """The rivals whose rent for this turn is paid or owed."""
        return self.rented + self.escaping


def halved(moves: int) -> int:
    return (moves + 1) // 2


def in_bad_weather(game: GameState, at: int | None) -> bool:
    return any(e.event.slows_trains and at in e.event.area for e in game.effects)


def slow_for_weather(game: GameState) -> None:
    """Halve what is left of the turn's moves if the train is in a storm, once a turn."""
    if not game.turn.slowed and in_bad_weather(game, game.player.at):
        game.turn.slowed = True
        game.turn.moves_left = halved(game.turn.moves_left)


def train_position(game: GameState, seat: int) -> int:
    at = game.players[seat].at
    if at is None:
        raise Rule.PLACE_TRAIN_FIRST.refusal()
    return at


class Driver:
    """Moves one seat's train on paper, without changing the game."""

    def __init__(self, game: GameState, seat: int, *, defer_rent: bool = False) -> None:
        self._game = game
        self._seat = seat
        self._defer_rent = defer_rent and game.options.late_rent
        self._owners = owners(game)
        self._stormy = any(effect.event.slows_trains for effect in game.effects)
        self._struck = {other for other in game.seats if on_strike(game, other)}

    def start(self) -> Run:
        """The train as it stands now, or as it will when its turn next begins."""
        game, turn, player = self._game, self._game.turn, self._game.players[self._seat]
        at = train_position(game, self._seat)
        run = Run(at, player.came_from, turn.moves_left, turn.slowed, player.cash)
        if turn.seat != self._seat:
            return self.next_turn(run)
        return run._replace(rented=turn.rented, escaping=turn.escaping)

    def next_turn(self, run: Run) -> Run:
        speed, slowed = self._game.speed(self._seat), in_bad_weather(self._game, run.at)
        return Run(run.at, run.came_from, halved(speed) if slowed else speed, slowed, run.cash)

    def step(self, run: Run, to: int) -> Run | Rule:
        """The run one milepost on, or the rule that stops it."""
        if run.moves_left == 0:
            return Rule.NO_MOVES_LEFT
        entered = self._enter(run, to)
        if isinstance(entered, Rule):
            return entered
        if to == run.came_from and not self.may_reverse(run):
            return Rule.REVERSE_IN_CITY
        left, slowed = run.moves_left - 1, run.slowed
        if self._stormy and not slowed and in_bad_weather(self._game, to):
            left, slowed = halved(left), True
        return Run(to, run.at, left, slowed, *entered.purse)

    def may_reverse(self, run: Run) -> bool:
        if BOARD.mileposts[run.at].city or self._game.options.reverse_anywhere:
            return True
        onward = (to for to in BOARD.exits[run.at] if to != run.came_from)
        return all(isinstance(self._enter(run, to), Rule) for to in onward)

    def _enter(self, run: Run, to: int) -> Run | Rule:
        """Gain the right to use the track to a neighbour."""
        edge = BOARD.exits[run.at].get(to)
        if edge is None:
            return Rule.NOT_NEIGHBOURS
        if BOARD.edges[edge].inside:
            return run
        owner = self._owners.get(edge)
        if owner is None:
            return Rule.NO_TRACK
        if owner in self._struck:
            return Rule.RAIL_STRIKE
        if owner == self._seat or owner in run.rented:
            return run
        return self._rent(run, to, owner)

    def _rent(self, run: Run, to: int, owner: int) -> Run | Rule:
        options = self._game.options
        if owner in run.escaping:
            return run if self._leads_home(run.at, to) else Rule.RENT_UNPAID
        if run.cash >= options.rent and not self._defer_rent:
            return run._replace(cash=run.cash - options.rent, rented=(*run.rented, owner))
        if options.late_rent:
            return run._replace(rented=(*run.rented, owner), owed=(*run.owed, owner))
        if self._leads_home(run.at, to):
            return run._replace(escaping=(*run.escaping, owner), owed=(*run.owed, owner))
        return Rule.RENT_UNPAID

    def _leads_home(self, at: int, to: int) -> bool:
        return at in self._steps_home and self._steps_home.get(to) == self._steps_home[at] - 1

    @cached_property
    def _steps_home(self) -> dict[int, int]:
        """Steps along open track to the player's own track or a major city."""
        return steps_along(footholds(self._game.players[self._seat].track), self.open_track)

    @cached_property
    def open_track(self) -> set[int]:
        return {edge for edge, owner in self._owners.items() if owner not in self._struck}


def may_start_at(game: GameState, milepost: int) -> bool:
    city, built = BOARD.mileposts[milepost].city, owners(game)
    return city is not None and (city.size == "major" or any(e in built for e in city.approaches))


def place(work: WorkingState, milepost: int) -> None:
    game = work.game
    if game.player.at is not None:
        raise Rule.TRAIN_ALREADY_PLACED.refusal()
    if not may_start_at(game, milepost):
        raise Rule.START_CITY.refusal()
    game.player.at = milepost
    slow_for_weather(game)
    work.report("placed", seat=game.turn.seat, milepost=milepost)


def move(work: WorkingState, path: list[int], *, defer_rent: bool) -> None:
    game = work.game
    player, turn, rent = game.player, game.turn, game.options.rent
    driver = Driver(game, turn.seat, defer_rent=defer_rent)
    run = driver.start()
    for to in path:
        stepped = driver.step(run, to)
        if isinstance(stepped, Rule):
            raise stepped.refusal(rent=rent, milepost=to)
        run = stepped
    work.report("moved", seat=turn.seat, path=[player.at, *path])
    paid = [rival for rival in run.rented if rival not in (*turn.rented, *run.owed)]
    for rival in (*paid, *run.owed) if rent else ():
        if rival in paid:
            game.players[rival].cash += rent
        else:
            player.rent_debts += (Debt(rival, rent),)
        work.report("rent", seat=turn.seat, to=rival, amount=rent, owed=rival not in paid)
    player.at, player.came_from, player.cash = run.at, run.came_from, run.cash
    turn.moves_left, turn.slowed = run.moves_left, run.slowed
    turn.rented, turn.escaping = run.rented, run.escaping
