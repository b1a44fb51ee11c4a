"""The round clock. The server stores when it runs out, and each page does its own counting."""

from typing import Literal, get_args

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor
from tournaments.common import limits
from tournaments.common.checks import check_range
from tournaments.errors import Conflict
from tournaments.events.change import change
from tournaments.events.format import name_of_round
from tournaments.events.lookups import find_table
from tournaments.events.stages.queries import round_to_run
from tournaments.models import Event, Round, RoundState

ClockAction = Literal["start", "pause", "reset", "add"]
CLOCK_ACTIONS: tuple[ClockAction, ...] = get_args(ClockAction)
_MINUTE_MS = 60_000


def run_clock(
    event: Event, actor: Actor, number: int, action: ClockAction, minutes: int = 0
) -> None:
    """`start` also resumes. `add` takes `minutes`, which may be negative."""
    with change(event, actor) as current:
        round_ = _round_in_play(event, number)
        check_range(_("Minutes"), minutes, -limits.CLOCK_MINUTES, limits.CLOCK_MINUTES)
        running = round_.clock_running_since is not None
        if action == ("start" if running else "pause"):
            return
        if round_.clock_left_ms is None:
            round_.clock_left_ms = event.round_minutes * _MINUTE_MS
        match action:
            case "start":
                round_.clock_running_since = timezone.now()
            case "pause":
                stop_clock(round_)
            case "add":
                round_.clock_left_ms += minutes * _MINUTE_MS
            case "reset":
                round_.clock_left_ms = round_.clock_running_since = None
        with current.touching(room=True):
            round_.save()
        current.log(f"clock_{action}", round=round_, minutes=minutes)


def stop_clock(round_: Round) -> None:
    if round_.clock_running_since and round_.clock_left_ms is not None:
        elapsed = timezone.now() - round_.clock_running_since
        round_.clock_left_ms -= round(elapsed.total_seconds() * 1000)
        round_.clock_running_since = None


def set_extra_time(
    event: Event, actor: Actor, number: int, table_number: int, minutes: int
) -> None:
    with change(event, actor) as current:
        table = find_table(_round_in_play(event, number), table_number)
        check_range(_("Minutes"), minutes, 0, limits.CLOCK_MINUTES)
        table.extra_seconds = minutes * 60
        with current.touching(tables=[table]):
            table.save()
        current.log("extra_time", round=table.round, table=table_number, minutes=minutes)


def _round_in_play(event: Event, number: int) -> Round:
    round_ = round_to_run(event, number)
    if round_.state != RoundState.PUBLISHED:
        raise Conflict(
            _("%(round)s is not in play.") % {"round": name_of_round(round_)}, code="round_state"
        )
    return round_
