"""Whether a hand that someone sends is on the sheet already, from another phone or the desk."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from games.pit import switching as pit
from tournaments.models import AuditEntry, Event

# Time enough for a second player to enter the hand that has just ended.
SAME_HAND_WITHIN = timedelta(minutes=2)


@dataclass(frozen=True)
class Sent:
    """`behind` is how many of the table's deals have ended that its sender did not know of."""

    corner: pit.Corner
    recorder: int
    deal: int
    behind: int

    def has_winner_of(self, hand: pit.Hand) -> bool:
        return hand.corner is not None and hand.corner.winner == self.corner.winner


def possible_doubles(
    event: Event, table: int, hands: Sequence[pit.Hand], sent: Sent
) -> list[pit.Hand]:
    """Those of the table's `hands` that it may be. The log says who recorded each."""
    if not hands:
        return []
    logged = event.audit_entries.filter(action="hand_recorded", details__table=table)
    latest = logged.order_by("-pk")[: len(hands)]
    entries = {entry.details.get("number"): entry for entry in reversed(latest)}

    def is_own(entry: AuditEntry | None) -> bool:
        return entry is not None and entry.details["recorder"] == sent.recorder

    last = entries.get(hands[-1].number)
    if sent.behind <= 0:
        # By then a live page offers the next deal, so the deal's number cannot show the double.
        is_fresh = last is not None and last.created_at > timezone.now() - SAME_HAND_WITHIN
        return (
            [hands[-1]] if is_fresh and not is_own(last) and sent.has_winner_of(hands[-1]) else []
        )
    if last and is_own(last) and last.details.get("deal") == sent.deal - 1:
        # The hand before it in the same queue has just been counted, after any question.
        unseen = [hand for hand in hands if not is_own(entries.get(hand.number))][-sent.behind :]
        return [hand for hand in unseen if sent.has_winner_of(hand)]
    return list(hands[-sent.behind :])
