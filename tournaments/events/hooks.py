"""How an event tells the packages above it what happened, inside the same transaction.

A listener may raise `Refused`, or ask a question with `confirm`, which undoes the whole change.
"""

from collections.abc import Callable, Collection
from typing import Generic, ParamSpec, TypeVar

from tournaments.common.checks import Confirmed
from tournaments.events.change import Change
from tournaments.models import Round, Stage
from tournaments.scoring import Line

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


class Hook(Generic[Arguments, Answer]):
    def __init__(self) -> None:
        self._listeners: list[Callable[Arguments, Answer]] = []

    def listen(self, listener: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
        self._listeners.append(listener)
        return listener

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> list[Answer]:
        return [listener(*args, **kwargs) for listener in self._listeners]


# Someone has entered, checked in, dropped or been removed.
entrants_changed: Hook[[Change, Confirmed], None] = Hook()
# These entrants, who are in published rounds, have been moved to other groups.
regrouped: Hook[[Stage, Collection[int]], None] = Hook()
penalties_changed: Hook[[Change, Stage], None] = Hook()
round_published: Hook[[Round], None] = Hook()
# It is about to be closed or unpublished.
round_stopping: Hook[[Round, Confirmed], None] = Hook()
# The seats of the tables with these numbers are about to change. The answer is called afterwards.
reseating: Hook[[Round, Collection[int], Confirmed], Callable[[], object]] = Hook()
# Two players are to change places in a round. True if a listener has seen to that.
swapping: Hook[[Change, Round, int, int, Confirmed], bool] = Hook()
# A table of this stage has an accepted result, or a new one.
table_finished: Hook[[Change, Stage], None] = Hook()
# An accepted result was replaced or cleared, or ranks otherwise. With None, nobody can be asked.
results_revised: Hook[[Change, Stage, Confirmed | None], None] = Hook()
# The tables with these numbers have had their results cleared, to be played again.
tables_to_replay: Hook[[Round, Collection[int]], None] = Hook()
# A result is being checked. The answer is its lines, with any places that its game's rules give.
placing_result: Hook[[list[Line], Stage, Confirmed], list[Line]] = Hook()
