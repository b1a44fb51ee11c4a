"""Finds a game by name. A game is imported on first use, since boards and planners load slowly."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib import import_module
from typing import Any, Final, cast

from games.engine import BotLevel, Engine, Json, Refusal

Simulator = Callable[
    [Mapping[str, Any], Sequence[BotLevel], int, Callable[[], float]], Iterator[Json]
]
"""Plays one game from options, a level for each seat, a seed and a clock, and yields its report."""

# Each package exports `ENGINE`, and `simulate` from its `simulation` module.
_PACKAGES: Final = {"empire-builder": "games.empire_builder", "pit": "games.pit"}
NAMES: Final = tuple(_PACKAGES)


def engine(name: str) -> Engine[Any]:
    return cast(Engine[Any], import_module(_package(name)).ENGINE)


def simulator(name: str) -> Simulator:
    return cast(Simulator, import_module(f"{_package(name)}.simulation").simulate)


def _package(name: str) -> str:
    if name not in _PACKAGES:
        template = "There is no game called %(name)s. Choose from: %(names)s."
        raise Refusal("unknown_game", template, name=name, names=", ".join(NAMES))
    return _PACKAGES[name]
