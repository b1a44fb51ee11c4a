"""The stored notices, by which news outlives a restart and is never sent twice."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from tournaments.db.bulk import batches
from tournaments.models import Notice, NoticeState, Recipient, SendOutcome
from tournaments.reminders.news import Kind, News

_FIRST_PAUSE, _LONGEST_PAUSE = timedelta(minutes=1), timedelta(hours=1)


class Attempt(NamedTuple):
    """`wait` is how long the server asked to be left alone."""

    outcome: SendOutcome
    status: int | None = None
    wait: timedelta | None = None

    @property
    def may_repeat(self) -> bool:
        """Only when it is certain that nothing was delivered."""
        return self.outcome in (SendOutcome.UNREACHABLE, SendOutcome.BUSY)


def record(found: Mapping[Recipient, Sequence[News]], skipping: Collection[Kind] = ()) -> None:
    """Store a notice of whatever each recipient has none of yet."""
    everything = [each for news in found.values() for each in news]
    keys = {key for each in everything for key in (each.key, each.was, *each.after)}
    clubs, now = {recipient.club_id for recipient in found}, timezone.now()
    stored = Notice.objects.filter(recipient__club__in=clubs).values_list("recipient", "key")
    known = {row for some in batches(keys) for row in stored.filter(key__in=some)}

    def is_new(recipient: Recipient, news: News) -> bool:
        has_begun = not news.was or (recipient.pk, news.was) in known
        return has_begun and (recipient.pk, news.key) not in known

    def notice(recipient: Recipient, news: News) -> Notice:
        follows = all((recipient.pk, key) in known for key in news.after)
        wanted = news.is_sent and follows and news.kind not in skipping and not recipient.restored
        return Notice(
            recipient=recipient,
            key=news.key,
            state=NoticeState.WAITING if wanted else NoticeState.SKIPPED,
            due_at=max(now + news.wait, news.not_before or now),
        )

    for recipient, news in found.items():
        fresh = [notice(recipient, each) for each in news if is_new(recipient, each)]
        if fresh or recipient.restored:
            _store(recipient, fresh)


@transaction.atomic
def _store(recipient: Recipient, notices: list[Notice]) -> None:
    """All together, so that a schedule is one message, and only if the address is still theirs."""
    same = Recipient.objects.filter(link=recipient.link, restored=recipient.restored)
    if same.update(restored=False):
        Notice.objects.bulk_create(notices, batch_size=200, ignore_conflicts=True)


def waiting_for(recipient: Recipient) -> QuerySet[Notice]:
    return recipient.notices.filter(state=NoticeState.WAITING)


def recipients_due() -> QuerySet[Recipient]:
    now = timezone.now()
    due = Notice.objects.filter(state=NoticeState.WAITING, due_at__lte=now)
    rested = Q(resume_at=None) | Q(resume_at__lte=now)
    return Recipient.objects.filter(rested, pk__in=due.values("recipient")).order_by("pk")


def ready(recipient: Recipient, news: Iterable[News], *, keeps_for: timedelta) -> list[News]:
    """Those of `news`, as it stands now, that are waiting to go. Other notices are put right."""
    now, waiting = timezone.now(), waiting_for(recipient)
    due_at = dict(waiting.values_list("key", "due_at"))
    live = {each.key: each for each in news if each.key in due_at}
    # Deleted, so that a pairing which is published again is still sent.
    for some in batches(due_at.keys() - live.keys()):
        waiting.filter(key__in=some).delete()
    stale = {key for key, each in live.items() if not each.is_sent or due_at[key] < now - keeps_for}
    _move(recipient, stale, NoticeState.WAITING, NoticeState.SKIPPED)
    going = []
    for each in (each for key, each in live.items() if key not in stale):
        if each.not_before and each.not_before > now:
            waiting.filter(key=each.key).update(due_at=each.not_before)
        else:
            going.append(each)
    return going if any(due_at[each.key] <= now for each in going) else []


class Parcel:
    """The notices that one message covers."""

    def __init__(self, recipient: Recipient, keys: Iterable[str]) -> None:
        self._recipient, self._keys, self._claimed = recipient, set(keys), False

    def claim(self) -> bool:
        """Call just before handing it over. False if another worker has, or it is unwanted now."""
        with transaction.atomic():
            # Locked, so that two workers cannot each take a part and deadlock.
            same = Recipient.objects.select_for_update().filter(link=self._recipient.link)
            taken = same.exists() and self._move(NoticeState.WAITING, NoticeState.SENT)
            self._claimed = taken == len(self._keys)
            transaction.set_rollback(not self._claimed)
        return self._claimed

    @transaction.atomic
    def settle(self, attempt: Attempt) -> None:
        note_attempt(self._recipient, attempt)
        held = NoticeState.SENT if self._claimed else NoticeState.WAITING
        if attempt.may_repeat:
            self._move(held, NoticeState.WAITING)
        elif attempt.outcome not in (SendOutcome.SENT, SendOutcome.UNANSWERED):
            self._move(held, NoticeState.SKIPPED)

    def _move(self, was: NoticeState, state: NoticeState) -> int:
        return _move(self._recipient, self._keys, was, state)


def _move(recipient: Recipient, keys: Iterable[str], was: NoticeState, state: NoticeState) -> int:
    notices = recipient.notices.filter(state=was)
    return sum(notices.filter(key__in=some).update(state=state) for some in batches(keys))


def note_attempt(recipient: Recipient, attempt: Attempt) -> None:
    """After a failure of any kind the recipient rests, twice as long each time."""
    now, failed = timezone.now(), attempt.outcome != SendOutcome.SENT
    pause = min(_FIRST_PAUSE * 2 ** min(recipient.failures, 10), _LONGEST_PAUSE)
    Recipient.objects.filter(link=recipient.link).update(
        outcome=attempt.outcome,
        status=attempt.status,
        tried_at=now,
        failures=recipient.failures + 1 if failed else 0,
        resume_at=now + (attempt.wait or pause) if failed else None,
    )


def start_afresh(recipient: Recipient, address: str) -> None:
    """Save another address. What was waiting for the old one is not sent to it."""
    blank = Recipient()
    for name in ("link", "outcome", "status", "tried_at", "failures", "resume_at"):
        setattr(recipient, name, getattr(blank, name))
    recipient.address, recipient.given_at = address, timezone.now()
    recipient.save()
    waiting_for(recipient).update(state=NoticeState.SKIPPED)
