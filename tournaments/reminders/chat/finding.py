"""What there is to tell a club's chat: what its public pages show, unless the owner chose more."""

from collections.abc import Callable, Iterator, Mapping
from datetime import timedelta
from decimal import Decimal
from functools import cache, partial

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from tournaments.accounts.club_time import club_today
from tournaments.common.text import plain_number
from tournaments.events.names import name_side
from tournaments.events.standings.visibility import is_hidden
from tournaments.leagues.change import league_of
from tournaments.leagues.names import Audience, labels
from tournaments.leagues.plays.queries import plays_data
from tournaments.models import (
    Event,
    NoticeState,
    Recipient,
    Result,
    ResultSource,
    ResultStatus,
)
from tournaments.reminders import tables
from tournaments.reminders.news import Kind, News, Topic

_TIME_TO_UNDO = timedelta(seconds=20)
# A hall's results come in a rush, and go out together.
_TIME_TO_GATHER = timedelta(minutes=2)
# A report may be confirmed long after it was made. A play that is logged late is history.
_OLDEST_REPORT, _OLDEST_PLAY = timedelta(days=30), timedelta(days=7)
_OUTCOMES = {
    "won": pgettext_lazy("a co-operative or solo play", "Won"),
    "lost": pgettext_lazy("a co-operative or solo play", "Lost"),
    "played": pgettext_lazy("a co-operative or solo play", "Played"),
}


def news_for_chat(chat: Recipient) -> list[News]:
    events = tables.current_events(chat.club)
    found = (_pairings(chat, events), _results(chat, events), _plays(chat))
    return tables.arrivals(events.values()) + [each for news in found for each in news]


def _topics(events: Mapping[int, Event]) -> dict[int, Topic]:
    return {
        pk: Topic(event.name, reverse("event", args=[event.slug]) if event.public else "")
        for pk, event in events.items()
    }


def _pairings(chat: Recipient, events: Mapping[int, Event]) -> Iterator[News]:
    topics = _topics(events)
    for pairing in tables.pairings(tables.tables_of(events).filter(revision=0)):
        event = events[pairing.event_id]
        yield News(
            pairing.key,
            Kind.PAIRED,
            topics[event.pk],
            partial(tables.pairing_line, pairing.table_id),
            quiet=not (chat.pairings and (event.public or chat.private_too)),
            after=tables.arrival(event),
            wait=_TIME_TO_UNDO,
        )


def _recent_results(chat: Recipient) -> QuerySet[Result]:
    since = max(chat.given_at, timezone.now() - _OLDEST_REPORT)
    accepted = Result.objects.filter(status=ResultStatus.ACCEPTED, created_at__gte=since)
    return accepted.exclude(source=ResultSource.IMPORT)


def _results(chat: Recipient, events: Mapping[int, Event]) -> Iterator[News]:
    results, topics = (
        _recent_results(chat).filter(table__in=tables.tables_of(events)),
        _topics(events),
    )
    in_order = results.order_by("table__round__number", "table__number")
    for pk, table, event_id in in_order.values_list("pk", "table", "table__round__event"):
        event = events[event_id]
        is_shown = (event.public or chat.private_too) and not is_hidden(event)
        yield News(
            f"result:{table}:{pk}",
            Kind.RESULT,
            topics[event_id],
            partial(_noting_a_correction, chat, table, partial(tables.result_line, table)),
            quiet=not (chat.results and is_shown),
            after=tables.arrival(event),
            wait=_TIME_TO_GATHER,
        )


def _plays(chat: Recipient) -> Iterator[News]:
    club, is_public = chat.club, league_of(chat.club).public
    plays = club.plays.filter(
        imported_by=None, table__played_on__gte=club_today(club) - _OLDEST_PLAY
    )
    results = _recent_results(chat).filter(table__play__in=plays).order_by("pk")
    topic = Topic(club.name, reverse("plays", args=[club.slug]) if is_public else "")
    known = cache(partial(labels, club.pk, Audience.PUBLIC))
    for pk, table, play in results.values_list("pk", "table", "table__play"):
        yield News(
            f"result:{table}:{pk}",
            Kind.RESULT,
            topic,
            partial(_noting_a_correction, chat, table, partial(_play_line, play, known)),
            quiet=not (chat.results and (is_public or chat.private_too)),
            wait=_TIME_TO_GATHER,
        )


def _play_line(play_id: int, known: Callable[[], Mapping[int, str]]) -> str:
    [play] = plays_data([play_id], known(), private=False)
    seats = [vars(seat) | {"forfeit": False, "score": _score(seat.score)} for seat in play.seats]
    if not play.outcome:
        return " · ".join(filter(None, (play.game, tables.placings(seats))))
    players = name_side([seat.label for seat in play.seats])
    parts = (play.game, players, str(_OUTCOMES[play.outcome]), _score(play.shared_score))
    return " · ".join(filter(None, parts))


def _score(score: Decimal | None) -> str | None:
    return None if score is None else plain_number(score)


def _noting_a_correction(chat: Recipient, table_id: int, line: Callable[[], str]) -> str:
    posted = chat.notices.filter(state=NoticeState.SENT, key__startswith=f"result:{table_id}:")
    return f"{line()} {_('(corrected)')}" if posted.exists() else line()
