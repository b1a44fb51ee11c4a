"""A chat's turn: everything that is waiting for it goes in a few posts."""

from datetime import timedelta

from tournaments.db.snapshot import snapshot
from tournaments.models import Recipient, SendOutcome
from tournaments.reminders import outbox
from tournaments.reminders.chat import webhook
from tournaments.reminders.chat.finding import news_for_chat
from tournaments.reminders.chat.posts import posts_for

_KEEPS_FOR = timedelta(days=1)


def post_to(chat: Recipient) -> None:
    with snapshot():
        current = news_for_chat(chat)
    news = outbox.ready(chat, current, keeps_for=_KEEPS_FOR)
    with snapshot():
        # Judged again at the very moment at which the words are read.
        wanted = {each.key for each in news}
        posts = posts_for([x for x in news_for_chat(chat) if x.key in wanted and x.is_sent])
    for post in posts:
        parcel = outbox.Parcel(chat, post.keys)
        if attempt := webhook.post(chat.address, post.text, parcel.claim):
            parcel.settle(attempt)
        if attempt is None or attempt.outcome != SendOutcome.SENT:
            return
