"""An event's capacity, and the queue for its places."""

from collections.abc import Collection

from tournaments.models import Entrant, EntrantStatus, Event
from tournaments.selectors.entrants import waiting_list
from tournaments.selectors.labels import labels_of
from tournaments.services.change import Change

HOLDING_A_PLACE = (EntrantStatus.REGISTERED, EntrantStatus.PLAYING, EntrantStatus.SITTING_OUT)


def places_left(event: Event) -> int | None:
    if event.capacity is None:
        return None
    return max(0, event.capacity - event.entrants.filter(status__in=HOLDING_A_PLACE).count())


def move_to(entrant: Entrant, status: EntrantStatus) -> None:
    """Set the status, unsaved, and note whether undoing that leads back to the queue."""
    left_the_queue = entrant.status == EntrantStatus.WAITING
    entrant.was_waiting = left_the_queue and status != EntrantStatus.REGISTERED
    entrant.status = status


def join_at_the_back(current: Change, entrant: Entrant) -> None:
    """Save a sign-up. It gets a place only if one is left once all who are waiting have theirs."""
    event = current.event
    if event.capacity is not None:
        fill_from_waiting_list(current, passing_over=[entrant.pk])
    full = places_left(event) == 0
    entrant.status = EntrantStatus.WAITING if full else EntrantStatus.REGISTERED
    entrant.joined_version, entrant.was_waiting = event.version, False
    entrant.save()


def fill_from_waiting_list(current: Change, passing_over: Collection[int] = ()) -> None:
    waiting = waiting_list(current.event).exclude(pk__in=passing_over)
    if promoted := list(waiting[: places_left(current.event)]):
        for entrant in promoted:
            move_to(entrant, EntrantStatus.REGISTERED)
        Entrant.objects.bulk_update(promoted, ["status", "was_waiting"], batch_size=500)
        current.log("promoted", players=labels_of(promoted))
