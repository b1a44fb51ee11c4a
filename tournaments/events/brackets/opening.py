"""Opening every table that is ready: at one tap, or by itself."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from django.db import transaction

from tournaments.accounts.actor import Actor
from tournaments.common.checks import Confirmed
from tournaments.errors import Refused
from tournaments.events import hooks
from tournaments.events.brackets.places import bracket_of
from tournaments.events.change import Change, change
from tournaments.events.format import format_of
from tournaments.events.rounds.lifecycle import draft_round, publish_draft
from tournaments.events.stages.rules import current_stage
from tournaments.models import Event, Round, Stage


def open_tables(event: Event, actor: Actor) -> Round:
    """Draft the next round and publish it, as one change."""
    with change(event, actor) as current:
        bracket_of(current_stage(event))
        return _open(current)


def _open(current: Change) -> Round:
    publish_draft(current, round_ := draft_round(current))
    return round_


def _open_if_ready(current: Change, stage: Stage) -> None:
    """The first round is the draw, which waits for the organiser. So does anything amiss."""
    if stage != current_stage(current.event) or not stage.rounds.exists():
        return
    # Its log is its own, so that a draft which could not be published leaves no line.
    own = replace(current, actor=Actor(), entries=[])
    with suppress(Refused), transaction.atomic():
        _open(own)
        current.entries += own.entries


@hooks.table_finished.listen
def _after_a_result(current: Change, stage: Stage) -> None:
    if format_of(stage).opens_tables_itself():
        current.afterwards.append(partial(_open_if_ready, current, stage))


@hooks.entrants_changed.listen
def _after_check_in(current: Change, _confirmed: Confirmed) -> None:
    _after_a_result(current, current_stage(current.event))
