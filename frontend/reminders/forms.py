"""The forms for a member's address and for a club's chat."""

from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from frontend.common.edit_form import EditForm
from frontend.common.fields import checkbox
from tournaments.common import limits
from tournaments.models import Recipient
from tournaments.reminders.chat.settings import CHOICES


class RemindersForm(forms.Form):
    email = forms.CharField(
        label=_("E-mail address"),
        max_length=limits.CONTACT_LENGTH,
        required=False,
        widget=forms.EmailInput({"autocomplete": "email"}),
        help_text=_("The club's staff and members do not see it."),
    )
    language = forms.ChoiceField(label=_("Language"), choices=settings.LANGUAGES)


def reminders_form(subscription: Recipient | None) -> RemindersForm:
    language = subscription.language if subscription else get_language()
    form = RemindersForm(initial={"language": language}, auto_id="reminders-%s")
    if subscription:
        form.fields["email"].label = _("Another address")
        form.fields["email"].help_text = _("Leave it empty to keep the one that you gave.")
    return form


class ChatForm(EditForm):
    url = forms.CharField(
        label=_("Webhook address"),
        max_length=limits.TEXT_LENGTH,
        required=False,
        widget=forms.URLInput({"autocomplete": "off", "spellcheck": "false"}),
        help_text=_(
            "It is a secret, so it is not shown again. "
            "Once it is saved, fill this in only to replace it."
        ),
    )
    language = forms.ChoiceField(label=_("Language"), choices=settings.LANGUAGES)
    pairings = checkbox(_("Post pairings"))
    results = checkbox(_("Post results"))
    private_too = checkbox(
        _("Post private events and plays too"),
        _("Everyone in the channel will see them. Hidden scores and hidden names stay hidden."),
    )


def chat_values(chat: Recipient | None) -> dict[str, Any]:
    return {name: getattr(chat or Recipient(language=get_language()), name) for name in CHOICES}
