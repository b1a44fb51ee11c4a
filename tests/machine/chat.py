"""A club's chat, which must hear of each result once, whatever is done to the event."""

from unittest.mock import patch

from django.utils import timezone

from tournaments.models import Event, Notice, Result, SendOutcome
from tournaments.reminders import outbox
from tournaments.reminders.chat import webhook
from tournaments.reminders.chat.finding import news_for_chat
from tournaments.reminders.chat.sending import post_to
from tournaments.reminders.chat.settings import set_chat


class Chat:
    """Only the network is replaced."""

    def __init__(self, evening):
        self.event_id, self.lines, self.seen = evening.event.pk, [], set()
        settings = {"url": "https://chat.invalid/", "private_too": True, "pairings": False}
        self.chat = set_chat(evening.club, evening.owner, settings)

    def _receive(self, _address, text, claim):
        assert claim()
        self.lines += text.splitlines()
        return outbox.Attempt(SendOutcome.SENT)

    def check(self):
        outbox.record({self.chat: news_for_chat(self.chat)})
        self.lines = []
        if Notice.objects.filter(state="waiting").update(due_at=timezone.now()):
            with patch.object(webhook, "post", self._receive):
                post_to(self.chat)
        event = Event.objects.get(pk=self.event_id)
        results = Result.objects.filter(table__round__event=event, status="accepted")
        accepted = set(results.exclude(table__round__state="draft").values_list("pk", flat=True))
        is_hidden = event.standings_hidden and not event.finished_at
        assert self._results_posted(event) == (0 if is_hidden else len(accepted - self.seen))
        self.seen |= accepted

    def _results_posted(self, event):
        count, heading = 0, ""
        for line in self.lines:
            heading = line if line.startswith("Results") else heading
            count += line.startswith("•") and heading == f"Results · {event.name}"
        return count
