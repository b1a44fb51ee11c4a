"""Finds a game by name. A game is imported on first use, since boards and planners load slowly."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib import import_module
from importlib.metadata import entry_points
from importlib.util import find_spec
from typing import Any, Final, NamedTuple, cast

from games.engine import BotLevel, Engine, Json, Refusal

Simulator = Callable[
    [Mapping[str, Any], Sequence[BotLevel], int, Callable[[], float]], Iterator[Json]
]
"""Plays one game from options, a level for each seat, a seed and a clock, and yields its report."""

ENTRY_POINTS: Final = "roundhouse.games"


class Packages(NamedTuple):
    """`rules` exports `ENGINE`, and needs no Django. `app` is a Django app with `game.GAME`."""

    rules: str
    app: str


_BUILT_IN: Final = {
    "pit": Packages("games.pit", "frontend.hosted.pit"),
    "empire-builder": Packages("games.empire_builder", "frontend.hosted.empire_builder"),
}
# In the order that they are offered. A package cannot replace a built-in game.
PACKAGES: Final = _BUILT_IN | {
    point.name: Packages(point.module, point.module)
    for point in sorted(entry_points(group=ENTRY_POINTS), key=lambda point: point.name)
    if point.name not in _BUILT_IN
}
NAMES: Final = tuple(sorted(PACKAGES))


def engine(name: str) -> Engine[Any]:
    return cast(Engine[Any], import_module(_package(name)).ENGINE)


def simulator(name: str) -> Simulator:
    """A game may have one, as `simulate` in its module `simulation`."""
    if find_spec(module := f"{_package(name)}.simulation") is None:
        raise Refusal("no_simulator", "%(name)s has no simulator.", name=name)
    return cast(Simulator, import_module(module).simulate)


def _package(name: str) -> str:
    if name not in PACKAGES:
        template = "There is no game called %(name)s. Choose from: %(names)s."
        raise Refusal("unknown_game", template, name=name, names=", ".join(NAMES))
    return PACKAGES[name].rules
