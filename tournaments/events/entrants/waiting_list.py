"""An event's capacity, and the queue for its places."""

from collections.abc import Collection

from django.db.models import QuerySet

from tournaments.events.change import Change
from tournaments.events.names import labels_of
from tournaments.models import GHOST, Entrant, EntrantStatus, Event

HOLDING_A_PLACE = (EntrantStatus.REGISTERED, EntrantStatus.PLAYING, EntrantStatus.SITTING_OUT)


def places_left(event: Event) -> int | None:
    if event.capacity is None:
        return None
    # A ghost gives way to whoever arrives.
    holding = event.entrants.filter(status__in=HOLDING_A_PLACE).exclude(bot=GHOST)
    return max(0, event.capacity - holding.count())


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


def waiting_list(event: Event) -> QuerySet[Entrant]:
    return event.entrants.filter(status=EntrantStatus.WAITING).order_by("joined_version", "number")


def queue_places(event: Event) -> dict[int, int]:
    """Each waiting entrant's place in the queue, from 1."""
    ids = waiting_list(event).values_list("pk", flat=True)
    return {pk: place for place, pk in enumerate(ids, start=1)}
