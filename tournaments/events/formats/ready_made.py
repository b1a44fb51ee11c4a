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


def groups_then_bracket(size: int) -> list[StageSettings]:
    """At tables too large for a round robin, each group has a rotation."""
    rounds: StageSettings = {"format": "rotation", "planned_rounds": 3}
    if size == 2:
        rounds = {"format": "round_robin", "planned_rounds": None}
    return [
        rounds | {"groups": 4, "advance_per_group": 2},
        {"format": "bracket", "third_place": False},
    ]


def then_bracket(name: str) -> Stages:
    return lambda size: [
        {"format": name, "advance_top": max(8, size * size)},
        {"format": "bracket", "third_place": False},
    ]
