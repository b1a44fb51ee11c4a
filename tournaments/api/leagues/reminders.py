"""A club's chat, and a member's own reminders."""

from typing import Any

from django.conf import settings
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.accounts.actor import Actor
from tournaments.api.fields import Input
from tournaments.api.leagues.base import LeagueView
from tournaments.api.views.base import Data, no_content, takes
from tournaments.common import limits
from tournaments.models import Club, Recipient, Role, SendOutcome
from tournaments.reminders.chat import settings as chats
from tournaments.reminders.mail import subscriptions


class ChatInput(Input):
    url = s.CharField(
        required=False, max_length=limits.TEXT_LENGTH, help_text="Needed the first time."
    )
    language = s.ChoiceField(settings.LANGUAGES, required=False)
    pairings = s.BooleanField(required=False)
    results = s.BooleanField(required=False)
    private_too = s.BooleanField(required=False, help_text="Private events and plays as well.")


class RemindersInput(Input):
    email = s.CharField(
        default="", max_length=limits.CONTACT_LENGTH, help_text="Needed the first time."
    )
    language = s.ChoiceField(settings.LANGUAGES, default=settings.LANGUAGE_CODE)


class _RecipientOutput(s.Serializer[Any]):
    language = s.CharField()
    outcome = s.ChoiceField(SendOutcome.values, allow_blank=True, help_text="Of the last attempt.")
    status = s.IntegerField(allow_null=True, help_text="What the server answered to it.")
    tried_at = s.DateTimeField(allow_null=True)


class WebhookOutput(_RecipientOutput):
    address = s.SerializerMethodField(help_text="Only its host, since the rest is a secret.")
    pairings = s.BooleanField()
    results = s.BooleanField()
    private_too = s.BooleanField()
    set_by = s.CharField()

    def get_address(self, chat: Recipient) -> str:
        return chats.shown_address(chat)


class ChatOutput(s.Serializer[Any]):
    chat = WebhookOutput(allow_null=True)
    subscribers = s.IntegerField(help_text="How many members get reminders by e-mail.")


class SubscriptionOutput(_RecipientOutput):
    email = s.SerializerMethodField(help_text="With most of what is before the @ left out.")
    confirmed = s.BooleanField()

    def get_email(self, subscription: Recipient) -> str:
        return subscriptions.masked_address(subscription)


class RemindersOutput(s.Serializer[Any]):
    unavailable = s.CharField(help_text="Why there can be no reminders. Empty if there can.")
    subscription = SubscriptionOutput(allow_null=True)


class _ChatView(LeagueView):
    read_role = write_role = Role.OWNER
    output = ChatOutput

    def show(self, chat: Recipient | None) -> Response:
        count = subscriptions.count_subscribers(self.access.club)
        return self.reply({"chat": chat, "subscribers": count})


class ChatView(_ChatView):
    def get(self, request: Request) -> Response:
        """Where pairings and results are posted, and how the last post went. For owners."""
        return self.show(chats.chat_of(*self.club_and_actor))

    @takes(ChatInput)
    def patch(self, data: Data) -> Response:
        """Post to a Discord or Slack webhook from now on, or change what is posted."""
        return self.show(chats.set_chat(*self.club_and_actor, data))

    @no_content
    def delete(self, request: Request) -> None:
        """Stop posting, and forget the webhook."""
        chats.remove_chat(*self.club_and_actor, ["remove_chat"])


class ChatTestView(_ChatView):
    @extend_schema(request=None)
    def post(self, request: Request) -> Response:
        """Post a test message. The reply's `outcome` says how that went."""
        return self.show(chats.send_test(*self.club_and_actor))


class OwnRemindersView(LeagueView):
    write_role = None
    output = RemindersOutput

    def member(self, player: int) -> tuple[Club, Actor, int]:
        return *self.club_and_actor, self.access.find_player(player).pk

    def show(self, subscription: Recipient | None) -> Response:
        unavailable = subscriptions.why_no_mail(self.access.club)
        return self.reply({"unavailable": unavailable, "subscription": subscription})

    def get(self, request: Request, player: int) -> Response:
        """A member's reminders, for a session that has opened their own link and nobody else."""
        return self.show(subscriptions.own_subscription(*self.member(player)))

    @takes(RemindersInput)
    def put(self, data: Data, player: int) -> Response:
        """Ask for reminders. They begin once the link that is mailed has been confirmed."""
        return self.show(
            subscriptions.subscribe(*self.member(player), data["email"], data["language"])
        )

    @no_content
    def delete(self, request: Request, player: int) -> None:
        """Stop them, and forget the address."""
        subscriptions.unsubscribe(*self.member(player))
