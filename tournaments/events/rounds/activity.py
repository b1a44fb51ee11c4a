"""Which events have something going on, and how far each has got."""

from datetime import timedelta
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from tournaments.events.format import FORMATS, format_of
from tournaments.events.lookups import open_tables, published_rounds
from tournaments.events.rounds.data import rounds_on_show
from tournaments.models import AuditEntry, Club, Event, Round, RoundState, Stage, Table

# An event that was never finished stops being live. A day spans the night of a weekend's event.
_LIVE_FOR, _RUNNING_FOR, _NEWS_FOR = timedelta(days=1), timedelta(days=90), timedelta(days=30)


class Tables(NamedTuple):
    settled: int
    total: int


def _unfinished(events: QuerySet[Event]) -> QuerySet[Event]:
    """The one that changed last comes first."""
    latest = AuditEntry.objects.filter(event=OuterRef("pk")).order_by("-pk").values("created_at")
    changed_at = Coalesce(Subquery(latest[:1]), "created_at")
    return events.filter(finished_at=None).alias(changed_at=changed_at).order_by("-changed_at")


def _changed_within(span: timedelta) -> Q:
    # The demo is made once, and is there to show events in play.
    return Q(changed_at__gte=timezone.now() - span) | Q(club__is_demo=True)


def _has_stage(**which: bool) -> Exists:
    """Whether the stage in play has a format with all of these flags."""
    names = [
        name
        for name, each in FORMATS.items()
        if all(getattr(each, flag) == value for flag, value in which.items())
    ]
    later = Stage.objects.filter(event=OuterRef("event"), started=True, order__gt=OuterRef("order"))
    stages = Stage.objects.filter(~Exists(later), event=OuterRef("pk"), started=True)
    return Exists(stages.filter(format__in=names))


def _has_begun() -> Exists:
    return Exists(Round.objects.filter(event=OuterRef("pk")).exclude(state=RoundState.DRAFT))


def live_events(events: QuerySet[Event]) -> QuerySet[Event]:
    """Those that are being played in a room, or online."""
    in_a_room = _has_stage(in_own_time=False)
    return _unfinished(events).filter(_changed_within(_LIVE_FOR), _has_begun(), in_a_room)


def running_events(events: QuerySet[Event]) -> QuerySet[Event]:
    """Leagues of fixtures and ladders, which go on for weeks."""
    in_own_time = _has_stage(in_own_time=True)
    return _unfinished(events).filter(_changed_within(_RUNNING_FOR), _has_begun(), in_own_time)


def lately_finished(events: QuerySet[Event]) -> QuerySet[Event]:
    """An old event that has only just been imported is no news."""
    since = timezone.now() - _NEWS_FOR
    is_old = Q(imported_by__isnull=False, date__lt=since.date())
    recent = Q(finished_at__gte=since) | Q(club__is_demo=True, finished_at__isnull=False)
    return events.filter(recent).exclude(is_old).order_by("-finished_at")


def events_to_run(events: QuerySet[Event], clubs: list[Club]) -> QuerySet[Event]:
    return _unfinished(events.filter(club__in=clubs))


def other_events(events: QuerySet[Event], shown: list[Event]) -> QuerySet[Event]:
    return events.exclude(pk__in=[event.pk for event in shown])


def rounds_in_hand(stage: Stage) -> list[Round]:
    """All of a schedule, or else those of the stage that the room is playing."""
    if format_of(stage).has_schedule:
        return list(published_rounds(stage))
    return [each for each in rounds_on_show(stage.event) if each.stage_id == stage.pk]


def tables_in(rounds: list[Round]) -> Tables:
    total = Table.objects.filter(round__in=rounds, seats__position=1).count()
    return Tables(total - len(open_tables(rounds)), total)
