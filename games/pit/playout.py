"""Plays a match between bots on a pretend clock, through the same calls that a host makes."""

from collections.abc import Iterator, Sequence
from heapq import heapify, heapreplace
from itertools import count
from typing import NamedTuple

from games.chance import Chance
from games.engine import HOST, BotLevel, Json
from games.pit import ENGINE
from games.pit.bots import pause_ms
from games.pit.state import State


class Step(NamedTuple):
    at_ms: int
    seat: int | None
    action: Json
    state: State
    happenings: tuple[Json, ...]


def play_out(state: State, levels: Sequence[BotLevel], seed: int) -> Iterator[Step]:
    """Each action until the match ends. An illegal one is a bot's fault: its refusal escapes."""
    seeds = count(Chance(seed, "bots").below(2**62))
    now = state.now_ms
    turns = [(now + pause_ms(next(seeds)), seat) for seat in state.seats]
    heapify(turns)
    while state.phase != "over":
        deadline = ENGINE.due(state).deadline_ms
        seat: int | None = HOST
        action: Json | None
        if deadline is None:
            action = {"type": "resume"}
        elif deadline <= turns[0][0]:
            now = max(now, deadline)
            action = {"type": "tick", "at": now}
        else:
            now, seat = turns[0]
            heapreplace(turns, (now + pause_ms(next(seeds)), seat))
            action = ENGINE.bot(ENGINE.view(state, seat), levels[seat], next(seeds))
        if action is not None:
            applied = ENGINE.apply(state, seat, action)
            state = applied.state
            yield Step(now, seat, action, state, applied.happenings)
