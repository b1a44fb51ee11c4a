"""A score sheet on its way into an archive or out of one."""

import secrets
from collections.abc import Callable
from copy import deepcopy
from typing import Any

from games.pit import switching as pit


def without_seed(state: dict[str, Any]) -> dict[str, Any]:
    """The seed deals every hand still to come, and nothing already recorded needs it."""
    return {**state, "seed": None}


def with_entrants(state: dict[str, Any], new_id: Callable[[int], int]) -> dict[str, Any]:
    """Raises `ValueError`, `TypeError` or `LookupError` if it is not a score sheet."""

    def renamed(players: list[int]) -> list[int]:
        return [new_id(player) for player in players]

    state = deepcopy(state)
    if state["seed"] is None:
        state["seed"] = secrets.randbits(63)
    for waiting in ("arriving", "leaving"):
        state[waiting] = renamed(state[waiting])
    for table in state["tables"]:
        table["seats"] = renamed(table["seats"])
    for seating in state["ledger"]["seatings"]:
        seating["layout"] = {table: renamed(seats) for table, seats in seating["layout"].items()}
        for move in seating["moves"]:
            move["player"] = new_id(move["player"])
    for hand in state["ledger"]["hands"]:
        hand["players"] = renamed(hand["players"])
        for role in ("winner", "bull", "bear"):
            if hand["corner"] and hand["corner"][role] is not None:
                hand["corner"][role] = new_id(hand["corner"][role])
    for adjustment in state["ledger"].get("adjustments", ()):
        adjustment["player"] = new_id(adjustment["player"])
    return pit.dump(pit.load(state))
