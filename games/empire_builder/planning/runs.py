"""The best run over the track that exists, turn by turn."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import count
from typing import NamedTuple

from games.empire_builder.board import BOARD
from games.empire_builder.planning.outlook import Outlook
from games.empire_builder.rules.running import Driver, Run
from games.empire_builder.rules.track import steps_along
from games.empire_builder.state import GameState


class Journey(NamedTuple):
    turns: tuple[tuple[int, ...], ...]
    """The mileposts entered in each turn, beginning with this one."""
    rent: int
    run: Run


def best_run(
    game: GameState, seat: int, targets: Collection[int], *, thrifty: bool = False
) -> Journey | None:
    """The fewest turns, then the least rent, then the most moves to spare.

    A `thrifty` run puts rent before turns. Events are taken to last for the whole journey.
    This is A* over `Driver.step`, so a run that it finds is one that the rules allow.
    """
    driver = Driver(game, seat)
    start, to_go = driver.start(), steps_along(targets, driver.open_track)
    if start.at not in to_go:
        return None
    outlook = Outlook(game, seat, start, to_go, driver.open_track, thrifty=thrifty)
    queue: list[tuple[tuple[int, int], int, Journey]] = []
    ticket = count()

    def consider(journey: Journey) -> None:
        rents = journey.rent // (game.options.rent or 1)
        so_far = len(journey.turns) * outlook.turn_cost + rents * outlook.rent_cost
        rank = (so_far + outlook.cost_ahead(journey.run), to_go[journey.run.at])
        heapq.heappush(queue, (rank, next(ticket), journey))

    consider(Journey(((),), 0, start))
    expanded: dict[tuple[int, int | None], list[Journey]] = defaultdict(list)
    while queue:
        journey = heapq.heappop(queue)[2]
        if journey.run.at in targets:
            return journey
        rivals = expanded[journey.run.at, journey.run.came_from]
        if not any(_no_worse(other, journey, game.options.rent) for other in rivals):
            rivals.append(journey)
            for onward in _onward(driver, journey, to_go, game.options.rent):
                consider(onward)
    return None


def _onward(driver: Driver, journey: Journey, on: Collection[int], rent: int) -> Iterator[Journey]:
    run, (*earlier, current) = journey.run, journey.turns
    may_wait = not run.moves_left
    for to in BOARD.exits[run.at]:
        if to in on and isinstance(stepped := driver.step(run, to), Run):
            due = rent * (len(stepped.landlords) - len(run.landlords))
            # Stopping short of a rival's track can save paying for it on two turns.
            may_wait |= due > 0
            yield Journey((*earlier, (*current, to)), journey.rent + due, stepped)
    if may_wait and (current or not earlier):
        yield Journey((*journey.turns, ()), journey.rent, driver.next_turn(run))


def _no_worse(one: Journey, other: Journey, rent: int) -> bool:
    """Whether, from the same place and heading, `one` can match whatever `other` goes on to do."""
    if one.rent > other.rent or len(one.turns) > len(other.turns):
        return False
    earlier = len(one.turns) < len(other.turns)
    unpaid = [rival for rival in other.run.landlords if earlier or rival not in one.run.landlords]
    if one.rent + rent * len(unpaid) > other.rent:
        return False
    if earlier:
        # It matches the other by waiting, so it must not displace a wait itself.
        return other.turns[-1] != ()
    return one.run.moves_left >= other.run.moves_left and one.run.slowed >= other.run.slowed
