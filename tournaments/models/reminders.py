"""Who is told of a club's news, and what each has been told."""

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from tournaments.common import limits
from tournaments.models.accounts import Club
from tournaments.models.fields import link_field
from tournaments.models.players import Player


class SendOutcome(models.TextChoices):
    SENT = "sent", _("It was delivered.")
    UNREACHABLE = "unreachable", _("The server could not be reached.")
    BUSY = "busy", _("The server asked us to wait.")
    REFUSED = "refused", _("The server refused it. Check the address.")
    UNANSWERED = "unanswered", _("The server did not say whether it arrived.")
    PRIVATE = "private", _("The address leads to a private network, so nothing was sent.")
    REDIRECTED = "redirected", _("The server redirected it, and that was not followed.")


class Recipient(models.Model):
    """A member's e-mail address or, with no `player`, the webhook of the club's chat."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="recipients")
    player = models.OneToOneField(Player, models.CASCADE, null=True, related_name="recipient")
    address = models.CharField(max_length=limits.TEXT_LENGTH)
    language = models.CharField(max_length=16)
    # Drawn afresh with each address. It is in the mail, and can only confirm and unsubscribe.
    link = link_field()
    given_at = models.DateTimeField()
    confirmed = models.BooleanField(default=False)
    # These four are for a chat. `set_by` is the username of the owner who last changed it.
    pairings = models.BooleanField(default=True)
    results = models.BooleanField(default=True)
    private_too = models.BooleanField(default=False)
    set_by = models.CharField(max_length=150, blank=True)
    # Set by a restore: whatever is news at the next look may have been sent already.
    restored = models.BooleanField(default=False)
    # The last attempt, with the server's status if it gave one.
    outcome = models.CharField(max_length=16, choices=SendOutcome, blank=True)
    status = models.PositiveSmallIntegerField(null=True)
    tried_at = models.DateTimeField(null=True)
    failures = models.PositiveIntegerField(default=0)
    resume_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club"], condition=Q(player=None), name="one_chat")
        ]

    def __str__(self) -> str:
        return f"Recipient {self.pk}"


class NoticeState(models.TextChoices):
    WAITING = "waiting"
    # From just before it is handed over, so it may not have arrived.
    SENT = "sent"
    SKIPPED = "skipped"


class Notice(models.Model):
    """One piece of news for one recipient. It has no words: those are made when it is sent."""

    recipient = models.ForeignKey(Recipient, models.CASCADE, related_name="notices")
    key = models.CharField(max_length=100)
    state = models.CharField(max_length=8, choices=NoticeState)
    due_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key", "recipient"], name="told_once")]
        indexes = [
            models.Index(fields=["due_at"], condition=Q(state="waiting"), name="notice_waiting")
        ]

    def __str__(self) -> str:
        return self.key
