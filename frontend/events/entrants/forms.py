"""Forms for signing up, and for a player's details at the desk."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from frontend.common.edit_form import EditForm
from frontend.common.fields import checkbox, name_field
from tournaments.common import limits
from tournaments.models import Entrant


class SignUpForm(forms.Form):
    name = name_field(
        pgettext_lazy("person", "Name"), widget=forms.TextInput({"autocomplete": "name"})
    )
    nickname = name_field(
        _("Nickname"), required=False, help_text=_("Optional. Shown instead of the name.")
    )
    contact = forms.CharField(
        label=_("Email or phone"),
        required=False,
        max_length=limits.CONTACT_LENGTH,
        help_text=_("Optional. Only organisers see it."),
    )


class PlayerForm(SignUpForm, EditForm):
    name = name_field(pgettext_lazy("person", "Name"))
    team = name_field(_("Team"), required=False)
    ranked = checkbox(
        _("Ranked"), _("Untick for an organiser or standby player who plays but takes no rank.")
    )

    def __init__(self, *args: Any, entrant: Entrant) -> None:
        super().__init__(*args, initial={name: getattr(entrant, name) for name in self.base_fields})
