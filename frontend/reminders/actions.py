"""Actions on a member's reminders, and on a club's chat."""

from django.utils.translation import gettext as _

from frontend.common.forms import changes, posted
from frontend.leagues.dispatch import ClubPost, club_action
from frontend.reminders.forms import ChatForm, RemindersForm, chat_values
from tournaments.models import Role
from tournaments.reminders.chat import settings as chats
from tournaments.reminders.mail import subscriptions


@club_action(None)
def ask_for_reminders(post: ClubPost) -> str:
    data = posted(RemindersForm, post.request)
    saved = subscriptions.subscribe(
        post.club, post.actor, post.integer("member"), data["email"], data["language"]
    )
    return _("Saved.") if saved.confirmed else _("A link is on its way to that address.")


@club_action(None)
def stop_reminders(post: ClubPost) -> str:
    subscriptions.unsubscribe(post.club, post.actor, post.integer("member"))
    return _("Reminders are off, and your address is forgotten.")


@club_action(Role.OWNER)
def save_chat(post: ClubPost) -> str:
    stored = chat_values(chats.chat_of(post.club, post.actor))
    chats.set_chat(post.club, post.actor, changes(ChatForm, post.request, initial=stored))
    return _("Saved.")


@club_action(Role.OWNER)
def test_chat(post: ClubPost) -> str:
    return chats.send_test(post.club, post.actor).get_outcome_display()


@club_action(Role.OWNER)
def remove_chat(post: ClubPost) -> None:
    chats.remove_chat(post.club, post.actor, post.confirmed)
