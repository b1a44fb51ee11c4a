"""The transaction that every write to a league runs in."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from tournaments.accounts.actor import Actor, require, role_in
from tournaments.models import Club, League, Role
from tournaments.workers.broker import request_task


def league_of(club: Club) -> League:
    league = League.objects.get_or_create(club=club)[0]
    league.club = club
    return league


@contextmanager
def league_change(club: Club, actor: Actor, role: Role | None = Role.ORGANISER) -> Iterator[League]:
    """Check the role, lock the league, then save it with a new version and ask for a recount.

    Whatever needs an event's lock as well takes it afterwards. With `role=None` the service checks
    a member's link itself.
    """
    if role is not None:
        require(role_in(club.pk, actor), role)
    with transaction.atomic():
        league = League.objects.select_for_update(no_key=True).get_or_create(club=club)[0]
        league.club = club
        yield league
        league.version += 1
        league.save(update_fields=_WRITTEN)
        transaction.on_commit(lambda: request_task("tournaments.recount_league", league.pk))


# Not `edition`, which a recount inside the change may have raised.
_WRITTEN = (
    "public",
    "needs_approval",
    "member_link",
    "calendar_link",
    "screen_link",
    "version",
    "access_version",
)
