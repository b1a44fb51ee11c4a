"""Deleting an event. A large one goes out of sight at once, and is deleted from there in steps."""

from contextlib import ExitStack

from django.db.models import F
from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor
from tournaments.common.checks import Confirmed, confirm
from tournaments.db.holding import Hold
from tournaments.events.change import change
from tournaments.models import Event, Role
from tournaments.workers.bulk_request import is_large, move_if_large
from tournaments.workers.sizes import rows_of


def delete_event(event: Event, actor: Actor, confirmed: Confirmed = ()) -> None:
    with ExitStack() as afterwards, change(event, actor, Role.OWNER):
        question = _("Delete “%(name)s” with its players and results? This cannot be undone.")
        confirm(confirmed, "delete_event", question % {"name": event.name})
        move_if_large(rows=rows_of(event))
        remove_event(event, afterwards)


def remove_event(event: Event, afterwards: ExitStack) -> None:
    """Call with the event locked, and close `afterwards` once that transaction has ended."""
    stored = Event.objects.filter(pk=event.pk)
    if is_large(rows=rows_of(event)):
        afterwards.enter_context(Hold()).take(event)
        event.in_seasons.all().delete()
        event.entrants.update(player=None)
        event.pair_members.update(player=None)
        stored.update(access_version=F("access_version") + 1)
    else:
        stored.delete()
