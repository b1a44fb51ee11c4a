"""A club's chat, which only its owners see and set."""

from collections.abc import Mapping
from typing import Any

import httpx
from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

from tournaments.accounts import rates
from tournaments.accounts.actor import Actor, require, role_in
from tournaments.common import limits
from tournaments.common.checks import Confirmed, confirm
from tournaments.errors import Forbidden, NotFound
from tournaments.models import Club, Recipient, Role
from tournaments.reminders import outbox
from tournaments.reminders.chat import webhook
from tournaments.reminders.chat.addresses import checked_url
from tournaments.reminders.chat.finding import news_for_chat
from tournaments.reminders.chat.posts import inert
from tournaments.reminders.news import Kind

CHOICES = ("pairings", "results", "private_too", "language")


def chat_of(club: Club, actor: Actor) -> Recipient | None:
    require(role_in(club.pk, actor), Role.OWNER)
    return club.recipients.filter(player=None).first()


def shown_address(chat: Recipient) -> str:
    """Whoever has the whole of it can post to the chat."""
    return f"{httpx.URL(chat.address).host}/…"


@transaction.atomic
def set_chat(club: Club, actor: Actor, settings: Mapping[str, Any]) -> Recipient:
    """With no `url` the old one stays. What has happened so far is not posted."""
    Club.objects.select_for_update(no_key=True).get(pk=club.pk)
    language = translation.get_supported_language_variant(translation.get_language())
    chat = chat_of(club, actor) or Recipient(club=club, confirmed=True, language=language)
    if club.is_demo:
        raise Forbidden(_("The demo club posts to no chat."), code="demo")
    url = checked_url(settings.get("url", "")) if settings.get("url") or not chat.pk else ""
    for name in settings.keys() & CHOICES:
        setattr(chat, name, settings[name])
    chat.set_by = actor.user.username if actor.user else ""
    if url and url != chat.address:
        outbox.start_afresh(chat, url)
        outbox.record({chat: news_for_chat(chat)}, skipping=[*Kind])
    else:
        chat.save(update_fields=[*CHOICES, "set_by"])
    return chat


def remove_chat(club: Club, actor: Actor, confirmed: Confirmed = ()) -> None:
    if chat := chat_of(club, actor):
        confirm(confirmed, "remove_chat", _("Stop posting to the chat, and forget its address?"))
        chat.delete()


def send_test(club: Club, actor: Actor) -> Recipient:
    """Waits for the answer, which is then the chat's last outcome."""
    if (chat := chat_of(club, actor)) is None:
        raise NotFound(_("Save the address of a webhook first."), code="no_chat")
    rates.spend(limits.CHAT_TESTS, club.pk)
    with translation.override(chat.language):
        text = _("This is a test from Roundhouse. The news of %(club)s will be posted here.")
    if attempt := webhook.post(chat.address, text % {"club": inert(club.name)}):
        outbox.note_attempt(chat, attempt)
    return chat_of(club, actor) or chat
