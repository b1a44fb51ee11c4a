"""Adjusting a backup's data so that open pages, sockets and sessions carry on after a restore.

Relays, caches and pages all ignore a version older than one that they have seen. So the data may
go back, but its versions go forward.
"""

from dataclasses import dataclass, field
from typing import Any

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.db.models import F, Min
from django.utils import timezone

from tournaments.backups.recipients import send_nothing_again
from tournaments.backups.schema import current
from tournaments.db.ids import last_id
from tournaments.models import Action, Event, League, Match, Standings, User

# What each is known by to whoever follows it, and its counters.
_VERSIONED: dict[Any, tuple[str, tuple[str, ...]]] = {
    Event: ("pk", ("version", "access_version")),
    League: ("pk", ("edition", "access_version")),
    Match: ("key", ("version",)),
}
# More changes than any event has between two backups.
_LEAP = 1_000_000


@dataclass(frozen=True)
class Replaced:
    """What is still needed of the data that a restore replaces."""

    versions: dict[Any, dict[Any, list[int]]] = field(default_factory=dict)
    sessions: list[Session] = field(default_factory=list)
    last_match: int = 0

    @classmethod
    def read(cls) -> "Replaced":
        return cls(
            {model: _versions(model) for model in _VERSIONED},
            list(Session.objects.filter(expire_date__gt=timezone.now())),
            last_id(current(), Match),
        )


def _versions(model: Any) -> dict[Any, list[int]]:
    known_by, counters = _VERSIONED[model]
    return {key: values for key, *values in model.objects.values_list(known_by, *counters)}


def take_over_from(replaced: Replaced | None) -> None:
    """Call on the backup's data. With None, what it replaces could not be read."""
    for model, (known_by, counters) in _VERSIONED.items():
        for key, own in _versions(model).items():
            seen = replaced.versions[model].get(key) if replaced else [n + _LEAP for n in own]
            if seen:
                raised = {c: max(a, b) + 1 for c, a, b in zip(counters, own, seen, strict=True)}
                if model is Event:
                    raised |= _keep_standings_current(key, own[0], raised["version"])
                model.objects.filter(**{known_by: key}).update(**raised)
    send_nothing_again()
    if replaced:
        _renumber_matches(replaced.last_match)
        # A phone that joined after the backup keeps its cookie, which opens only what exists.
        Session.objects.bulk_create(
            replaced.sessions,
            update_conflicts=True,
            unique_fields=["session_key"],
            update_fields=["session_data", "expire_date"],
        )


def _keep_standings_current(event_id: int, was: int, version: int) -> dict[str, Any]:
    """Or the worker would count every event that the club has ever held."""
    Standings.objects.filter(stage__event_id=event_id, version=was).update(version=version)
    return {"published_version": F("published_version") + (version - was)}


def _renumber_matches(last_replaced: int) -> None:
    """Sockets and bots know a match by its id. Finding it gone, they start afresh from its key."""
    first = Match.objects.aggregate(first=Min("pk"))["first"]
    if last_replaced and first:
        shift = max(last_replaced, last_id(current(), Match)) - first + 1
        Match.objects.update(id=F("id") + shift)
        Action.objects.update(match_id=F("match_id") + shift)


def sign_sessions_again(old_key: str) -> None:
    """With this installation's key, which a running server or a cluster cannot change."""
    store, users = SessionStore(), {str(user.pk): user for user in User.objects.all()}
    for session in Session.objects.all():
        try:
            data = signing.loads(session.session_data, key=old_key, salt=store.key_salt)
        except signing.BadSignature:
            session.delete()
            continue
        user: Any = users.get(data.get(SESSION_KEY))
        # One that a change of password had ended stays ended.
        if user and data.get(HASH_SESSION_KEY) == user._get_session_auth_hash(old_key):
            data[HASH_SESSION_KEY] = user.get_session_auth_hash()
        session.session_data = store.encode(data)
        session.save(force_update=True)
