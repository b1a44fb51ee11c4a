"""What the room is told."""

from tournaments.models import Announcement, Event
from tournaments.selectors.hidden_names import without_hidden_names


def public_announcements(event: Event) -> list[Announcement]:
    """Newest first."""
    return without_hidden_names(event, event.announcements.order_by("-pk"), "text")
