"""The words of each mail. All are plain text, and none holds a link that opens a member's page."""

from collections.abc import Iterator, Sequence
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage, make_msgid
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from tournaments.common.text import tidy
from tournaments.models import Recipient
from tournaments.reminders.news import Kind, News, in_sections

HEADINGS = {
    Kind.PLACE: gettext_lazy("You have a place"),
    Kind.CHALLENGED: gettext_lazy("You have been challenged"),
    Kind.PAIRED: gettext_lazy("You are paired"),
    Kind.TO_CONFIRM: gettext_lazy("A result awaits your confirmation"),
    Kind.DUE: gettext_lazy("A game is nearly due"),
}
_MOST_LINES = 50


def confirmation(recipient: Recipient) -> EmailMessage:
    """It does not name the member, since the address may be mistyped."""
    paragraphs = (
        _("Someone has asked for a club's reminders to be sent to this address. To confirm it:"),
        _url("confirm-reminders", recipient.link),
        _("The link works for three days. If you did not ask, do nothing, and no more will come."),
    )
    return _letter(recipient, _("Confirm your reminders"), paragraphs)


def reminder(recipient: Recipient, news: Sequence[News]) -> EmailMessage:
    sections = in_sections(_one_for_each_table(news))
    stop = _url("stop-reminders", recipient.link)
    paragraphs = (
        _("Hello %(name)s,") % {"name": recipient.player},
        *(
            "\n".join((f"{HEADINGS[kind]} · {topic.name}", *_lines(listed)))
            for (kind, topic), listed in sections.items()
        ),
        _("Your page, on a phone or computer that has opened your own link:")
        + f"\n{_url('member', recipient.club.slug)}",
        _("To stop these reminders:") + f"\n{stop}",
    )
    kinds = dict.fromkeys(kind for kind, _topic in sections)
    letter = _letter(recipient, " · ".join(str(HEADINGS[kind]) for kind in kinds), paragraphs)
    # RFC 8058.
    letter.extra_headers["List-Unsubscribe"] = f"<{stop}>"
    letter.extra_headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return letter


def _one_for_each_table(news: Sequence[News]) -> list[News]:
    """A new pairing gives its date, so it needs no reminder beside it."""
    first: dict[object, News] = {}
    for each in sorted(news, key=lambda each: each.kind):
        first.setdefault(each.table_id or each.key, each)
    return [*first.values()]


def _lines(news: Sequence[News]) -> Iterator[str]:
    yield from (f"- {each.line()}" for each in news[:_MOST_LINES])
    if count := len(news[_MOST_LINES:]):
        yield ngettext("…and %(count)s more.", "…and %(count)s more.", count) % {"count": count}


def _letter(recipient: Recipient, subject: str, paragraphs: Sequence[str]) -> EmailMessage:
    # A mail program would decode what follows “=?” into any characters at all.
    club = tidy(recipient.club.name).replace("=?", "= ?")
    headers = {
        "Auto-Submitted": "auto-generated",
        "Message-ID": make_msgid(domain=urlsplit(settings.PUBLIC_URL).hostname),
    }
    body = "\n\n".join(paragraphs) + "\n"
    return EmailMessage(f"[{club}] {subject}", body, to=[recipient.address], headers=headers)


def _url(route: str, argument: str) -> str:
    return f"{settings.PUBLIC_URL}{reverse(route, args=[argument])}"
