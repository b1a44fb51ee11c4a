"""The worker's round: look for news, then send what is due. Any number may run at once."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.conf import settings
from django.core.cache import cache
from django.db.models import Count, QuerySet, Sum
from django.utils import timezone, translation
from redis import RedisError

from tournaments.db.snapshot import snapshot
from tournaments.models import Club, League, Notice, Recipient, SendOutcome
from tournaments.reminders import outbox
from tournaments.reminders.chat.finding import news_for_chat
from tournaments.reminders.chat.sending import post_to
from tournaments.reminders.mail.finding import news_for_members
from tournaments.reminders.mail.sending import write_to
from tournaments.reminders.mail.subscriptions import lapsed_requests
from tournaments.workers.write_queue import writes_are_waiting

_ROUND_SECONDS = 5
# A club in which nothing has changed is looked at this often, for the dates that draw near.
_LOOK_SECONDS = 300
# Then the rest of the mail waits for the next round, so that no chat waits long for it.
_MAIL_SECONDS = 10
_AFTER_A_FAULT = timedelta(minutes=5)
_NOTICES_KEPT = timedelta(days=730)
logger = logging.getLogger(__name__)


def is_time_for_a_round() -> bool:
    """For the sweep, which it costs no query."""
    try:
        return cache.add("reminders.round", 1, _ROUND_SECONDS)
    except RedisError:
        return False


def send_reminders() -> None:
    if cache.add("reminders.tidied", 1, 3600):
        lapsed_requests().delete()
        Notice.objects.filter(due_at__lt=timezone.now() - _NOTICES_KEPT).delete()
    listening = Recipient.objects.filter(confirmed=True).values("club")
    for club in Club.objects.filter(pk__in=listening, is_demo=False):
        with _by_itself(club):
            _look_at(club)
    due = outbox.recipients_due().filter(club__is_demo=False).select_related("club", "player")
    for pk in list(due.filter(player=None).values_list("pk", flat=True)):
        # Each is read when its turn comes, since the one before may have taken seconds.
        if chat := due.filter(pk=pk).first():
            with _by_itself(chat), translation.override(chat.language):
                post_to(chat)
    if settings.EMAIL_HOST:
        _send_mail(due.exclude(player=None))


def _send_mail(due: QuerySet[Recipient]) -> None:
    deadline = time.monotonic() + _MAIL_SECONDS
    for pk in list(due.values_list("pk", flat=True)):
        # In the embedded server, wording a mail takes the interpreter from a rush of results.
        if time.monotonic() > deadline or writes_are_waiting():
            return
        if recipient := due.filter(pk=pk).first():
            with _by_itself(recipient), translation.override(recipient.language):
                attempt = write_to(recipient)
                if attempt and attempt.outcome == SendOutcome.UNREACHABLE:
                    # It is the same server for all, and each would wait as long for it.
                    for other in list(due.all()):
                        outbox.note_attempt(other, attempt)


def _look_at(club: Club) -> None:
    key = f"reminders.look.{club.pk}"
    with snapshot():
        recipients = list(club.recipients.filter(confirmed=True))
        state = (
            club.events.aggregate(Count("pk"), Sum("version")),
            League.objects.filter(club=club).values_list("version").first(),
            [(each.pk, each.restored) for each in recipients],
        )
        if cache.get(key) == state:
            return
        members = {each.player_id: each for each in recipients if each.player_id}
        found = {each: news_for_chat(each) for each in recipients if not each.player_id}
        if members:
            found |= {members[pk]: news for pk, news in news_for_members(club, [*members]).items()}
    outbox.record(found)
    cache.set(key, state, _LOOK_SECONDS)


@contextmanager
def _by_itself(subject: Club | Recipient) -> Iterator[None]:
    """A fault with one club or recipient must not silence the others."""
    try:
        yield
    except Exception:
        logger.exception("Reminders failed for %s %s", type(subject).__name__, subject.pk)
        if isinstance(subject, Recipient):
            Recipient.objects.filter(pk=subject.pk).update(
                resume_at=timezone.now() + _AFTER_A_FAULT
            )
