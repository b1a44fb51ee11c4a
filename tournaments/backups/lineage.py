"""Whether two databases are of one installation, and which of them is further on.

Ids cannot tell, since every installation counts from 1. Moments of creation can, and they stay with
the data through every backup and every move.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from datetime import datetime

from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Min
from django.utils import timezone

from tournaments.backups.schema import current
from tournaments.models import Club, Event, League, Match, Rotation, User


@dataclass(frozen=True)
class Lineage:
    users: frozenset[Hashable]
    events: frozenset[Hashable]
    # Each only ever rises, even in a restore.
    counters: dict[Hashable, int]

    @classmethod
    def read(cls) -> "Lineage":
        events = Event.objects.values_list("pk", "created_at", "version", "access_version")
        leagues = League.objects.values_list("club_id", "club__slug", "access_version")
        of_events: dict[Hashable, int] = {(pk, at): a + b for pk, at, a, b in events}
        return cls(
            frozenset(User.objects.values_list("date_joined", flat=True)),
            frozenset(of_events),
            of_events | {(pk, slug): version for pk, slug, version in leagues},
        )

    @property
    def is_blank(self) -> bool:
        return not (self.users or self.events)

    def is_related_to(self, other: "Lineage") -> bool:
        # An archive can take an event to another installation, but never an account.
        if self.users and other.users:
            return bool(self.users & other.users)
        return bool(self.events & other.events)

    def is_behind(self, other: "Lineage") -> bool:
        """As a laptop's database is, once its data has moved to a server and been used there."""
        shared = self.counters.keys() & other.counters.keys()
        leads = [self.counters[key] - other.counters[key] for key in shared]
        return any(lead < 0 for lead in leads) and not any(lead > 0 for lead in leads)

    def follows(self, other: "Lineage") -> bool:
        return self.is_related_to(other) and not self.is_behind(other)


def holds_anything() -> bool:
    return any(model.objects.exists() for model in (User, Club, Match, Rotation))


def origin() -> datetime | None:
    """When this very database was created. Unlike a `Lineage`, it does not move with the data."""
    first: datetime | None = MigrationRecorder(current()).migration_qs.aggregate(
        first=Min("applied")
    )["first"]
    return first


def renew_origin() -> None:
    """For a backup's own file that is about to become the database."""
    MigrationRecorder(current()).migration_qs.update(applied=timezone.now())
