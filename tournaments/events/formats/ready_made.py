"""The shapes of event that several formats offer ready-made."""

from collections.abc import Callable

from tournaments.events.format import StageSettings

Stages = Callable[[int], list[StageSettings]]


def alone(name: str) -> Stages:
    return lambda _size: [{"format": name}]


def final(size: int) -> StageSettings:
    return {"format": "knockout", "planned_rounds": 1, "choose_seats": size > 2}


def then_final(name: str) -> Stages:
    return lambda size: [{"format": name, "advance_top": size}, final(size)]


def then_semi_final(name: str) -> Stages:
    return lambda size: [
        {"format": name, "advance_top": size * size},
        final(size) | {"choose_seats": False, "advance_per_table": 1, "advance_top": size},
        final(size),
    ]
