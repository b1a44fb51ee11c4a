"""One member's turn: everything that is waiting for them goes in one mail."""

from datetime import timedelta

from tournaments.db.snapshot import snapshot
from tournaments.models import Recipient
from tournaments.reminders import outbox
from tournaments.reminders.mail import letters
from tournaments.reminders.mail.finding import news_for_members
from tournaments.reminders.mail.smtp import send_mail
from tournaments.reminders.mail.subscriptions import LINK_LIFETIME, confirmation_key
from tournaments.reminders.news import Kind, News

_KEEPS_FOR = timedelta(days=7)


def write_to(recipient: Recipient) -> outbox.Attempt | None:
    """None if there was nothing to send."""
    if recipient.confirmed:
        player = recipient.player_id or 0
        with snapshot():
            current = news_for_members(recipient.club, [player])[player]
        news = outbox.ready(recipient, current, keeps_for=_KEEPS_FOR)
    else:
        asking = News(confirmation_key(recipient), Kind.TO_CONFIRM)
        news = outbox.ready(recipient, [asking], keeps_for=LINK_LIFETIME)
    if not news:
        return None
    letter = (
        letters.reminder(recipient, news)
        if recipient.confirmed
        else letters.confirmation(recipient)
    )
    parcel = outbox.Parcel(recipient, (each.key for each in news))
    if attempt := send_mail(letter, parcel.claim):
        parcel.settle(attempt)
    return attempt
