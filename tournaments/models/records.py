"""What was said to the room, and who did what."""

from django.db import models

from tournaments.common import limits
from tournaments.models.accounts import User
from tournaments.models.events import Event


class Announcement(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="announcements")
    text = models.CharField(max_length=limits.TEXT_LENGTH)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.text


class AuditEntry(models.Model):
    """`action` and `details` become a sentence in the reader's language; see events/audit.py."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="audit_entries")
    version = models.PositiveBigIntegerField()
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    # A username, or an entrant's name with the number that tells namesakes apart.
    actor = models.CharField(max_length=limits.ENTRANT_NAME_LENGTH + 10, blank=True)
    action = models.CharField(max_length=32)
    details = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.action


class JournalEntry(models.Model):
    """What a narrow change touched, on the way from one stamp to the next. Safe to delete."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="+", db_index=False)
    version = models.PositiveBigIntegerField()
    stamp = models.PositiveBigIntegerField()
    follows = models.PositiveBigIntegerField()
    tables = models.JSONField()
    entrants = models.JSONField()
    room = models.BooleanField()

    class Meta:
        indexes = [models.Index(fields=["event", "version"], name="journal_version")]

    def __str__(self) -> str:
        return f"Version {self.version}"


class Receipt(models.Model):
    """An item from a phone's outbox that has been acted on. The phone chose its `client_id`."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="receipts")
    client_id = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "client_id"], name="received_once")]

    def __str__(self) -> str:
        return self.client_id
