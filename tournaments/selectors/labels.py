"""What to call entrants in messages and the log, where namesakes must be told apart."""

from collections.abc import Iterable

from tournaments.models import Entrant
from tournaments.selectors.entrants import names

# Beyond this, reading every name is quicker than listing those that are wanted.
_MOST_LISTED = 500


def labels_of(entrants: Iterable[Entrant]) -> list[str]:
    """For saved entrants of one event, in order. It takes two queries, however many they are."""
    listed = list(entrants)
    if not listed:
        return []
    wanted = [each.pk for each in listed]
    known = names(listed[0].event_id, wanted if len(wanted) <= _MOST_LISTED else None)
    return [known[pk].label for pk in wanted]


def label_of(entrant: Entrant) -> str:
    return labels_of([entrant])[0]
