"""Asking about overlaps, for the people behind some entrants."""

from collections.abc import Sequence

from django.db.models import Q

from tournaments.common.checks import Confirmed
from tournaments.events.change import Change
from tournaments.events.commitments import confirm_no_overlap
from tournaments.events.entrants.members import Participant, members_by_pair
from tournaments.models import Entrant, Event, Slot, Table


def confirm_entrants_free(
    current: Change,
    joined: Event | Slot | Table,
    who: Sequence[Participant],
    confirmed: Confirmed,
    *,
    names_typed: bool = False,
) -> None:
    """Once they have entered an event, signed up for a heat, or agreed a time for a table.

    A pair stands for both of its members.
    """
    event = current.event
    if isinstance(joined, Event) and not _is_dated(event):
        return
    pairs = members_by_pair(event, [each.pk for each in who if isinstance(each, Entrant)])
    people = [*who, *(member for pair in pairs.values() for member in pair)]
    # A nickname may be a hidden player's code, which would show whose name had been typed.
    players = {
        each.player_id: each.name if names_typed else each.shown_name
        for each in people
        if each.player_id
    }
    confirm_no_overlap(
        event.club_id, current.actor, joined, players, confirmed, names_typed=names_typed
    )


def _is_dated(event: Event) -> bool:
    dated = Slot.objects.filter(~Q(date=None), stage__event=event)
    return event.date is not None or dated.exists()
