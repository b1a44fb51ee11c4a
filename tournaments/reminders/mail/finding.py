"""What there is to tell each member."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import datetime, time, timedelta
from functools import partial
from typing import Any

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from tournaments.events.event_time import event_today, event_zone
from tournaments.models import (
    Club,
    Entrant,
    EntrantStatus,
    Event,
    PairMember,
    Result,
    ResultStatus,
    Round,
    Slot,
    Table,
)
from tournaments.reminders import tables
from tournaments.reminders.mail import places
from tournaments.reminders.news import Kind, News, Topic
from tournaments.reminders.tables import Pairing

NEARLY_DUE = timedelta(days=2)
# By the event's clock. Only reminders of a date keep to these, since nobody has just caused one.
_MORNING, _NIGHT = time(9), time(21)
_TIME_TO_UNDO = timedelta(minutes=1)
# Players who are still at the table confirm within this, and need no mail.
_TIME_TO_CONFIRM = timedelta(minutes=10)


def news_for_members(club: Club, players: Collection[int]) -> dict[int, list[News]]:
    """By the player's id."""
    events = {pk: each for pk, each in tables.current_events(club).items() if not each.finished_at}
    found = {player: tables.arrivals(events.values()) for player in players}
    people = _people(events, players)
    for entrant, news in _Finder(events, people).news():
        for player in people.get(entrant, ()):
            found[player].append(news)
    for player, news in places.places_at_open_tables(club, players):
        found[player].append(news)
    return found


def _people(events: Collection[int], players: Collection[int]) -> dict[int, list[int]]:
    """Those of the players who are each entrant, or are in that pair."""
    theirs, left = Q(event__in=[*events], player__in=players), EntrantStatus.DROPPED
    alone = Entrant.objects.filter(theirs).exclude(status=left)
    paired = PairMember.objects.filter(theirs, position__isnull=False).exclude(entrant__status=left)
    people = defaultdict(list)
    for entrant, player in (
        *alone.values_list("pk", "player"),
        *paired.values_list("entrant", "player"),
    ):
        people[entrant].append(player)
    return people


class _Finder:
    def __init__(self, events: Mapping[int, Event], entrants: Collection[int]) -> None:
        self._events, self._entrants = events, [*entrants]

    def news(self) -> Iterator[tuple[int, News]]:
        """Each with the entrant whom it concerns."""
        yield from places.places_in_events(self._events, self._entrants)
        theirs = tables.tables_of(self._events).filter(seats__entrant__in=self._entrants)
        unplayed = theirs.exclude(results__status=ResultStatus.ACCEPTED)
        pairings = list(tables.pairings(unplayed))
        reports, in_a_hall = _reports(unplayed), self._rounds_in_a_hall(pairings)
        for pairing in pairings:
            if report := reports.get(pairing.table_id):
                yield from self._to_confirm(pairing, *report)
                continue
            if pairing.untouched:
                yield from self._paired(pairing, in_a_hall=pairing.round_id in in_a_hall)
            yield from self._nearly_due(pairing)

    def _rounds_in_a_hall(self, pairings: Iterable[Pairing]) -> set[int]:
        """Those that are played there and then, by people whose phones show their tables."""
        undated = {each.round_id for each in pairings if not (each.due_on or each.is_challenge)}
        slot = Slot.objects.filter(stage=OuterRef("stage"), position=OuterRef("position"))
        day = Coalesce(Subquery(slot.values("date")), "event__date")
        rounds = Round.objects.filter(pk__in=undated)
        return {
            pk
            for pk, event, clock, on in rounds.values_list("pk", "event", "clock_left_ms", day)
            if clock is not None or on == event_today(self._events[event])
        }

    def _paired(self, pairing: Pairing, *, in_a_hall: bool) -> Iterator[tuple[int, News]]:
        """A challenger needs no telling."""
        kind = Kind.CHALLENGED if pairing.is_challenge else Kind.PAIRED
        news = self._about(pairing, pairing.key, kind, quiet=in_a_hall, wait=_TIME_TO_UNDO)
        told = pairing.playing[1:] if pairing.is_challenge else pairing.playing
        return ((entrant, news) for entrant in told)

    def _nearly_due(self, pairing: Pairing) -> Iterator[tuple[int, News]]:
        now = timezone.localtime(timezone=event_zone(self._events[pairing.event_id]))
        today = now.date()
        if pairing.due_on and today <= pairing.due_on <= today + NEARLY_DUE:
            key = f"due:{pairing.table_id}:{pairing.due_on}"
            news = self._about(pairing, key, Kind.DUE, not_before=_next_civil_hour(now))
            yield from ((entrant, news) for entrant in pairing.playing)

    def _to_confirm(
        self, pairing: Pairing, result_id: int, reporter: int
    ) -> Iterator[tuple[int, News]]:
        """For the reporter's opponents, since a partner cannot confirm."""
        line = partial(tables.result_line, pairing.table_id, unconfirmed=True)
        key, side = f"confirm:{result_id}", pairing.sides.get(reporter)
        news = self._about(pairing, key, Kind.TO_CONFIRM, line=line, wait=_TIME_TO_CONFIRM)
        for entrant in pairing.playing:
            if entrant != reporter and (side is None or pairing.sides[entrant] != side):
                yield entrant, news

    def _about(self, pairing: Pairing, key: str, kind: Kind, **more: Any) -> News:
        event, table = self._events[pairing.event_id], pairing.table_id
        more.setdefault("line", partial(tables.pairing_line, table))
        after = tables.arrival(event)
        return News(key, kind, Topic(event.name), after=after, table_id=table, **more)


def _reports(unplayed: QuerySet[Table]) -> dict[int, tuple[int, int]]:
    """By table: the result that awaits confirmation, and who reported it."""
    pending = Result.objects.filter(table__in=unplayed, status=ResultStatus.PENDING)
    return {table: (pk, by) for table, pk, by in pending.values_list("table", "pk", "reported_by")}


def _next_civil_hour(local: datetime) -> datetime | None:
    """None if it is one now."""
    if _MORNING <= local.time() < _NIGHT:
        return None
    day = local.date() + timedelta(days=local.time() >= _NIGHT)
    return datetime.combine(day, _MORNING, local.tzinfo)
