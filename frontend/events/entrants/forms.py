"""Forms for signing up, and for a player's details at the desk."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from frontend.common.edit_form import EditForm
from frontend.common.fields import checkbox, name_field
from tournaments.common import limits
from tournaments.events.entrants.entering import Person
from tournaments.events.entrants.members import Participant


def _nickname(label: Any) -> forms.CharField:
    return name_field(label, required=False, help_text=_("Optional. Shown instead of the name."))


def _contact(label: Any) -> forms.CharField:
    return forms.CharField(
        label=label,
        required=False,
        max_length=limits.CONTACT_LENGTH,
        help_text=_("Optional. Only organisers see it."),
    )


def _pair_name() -> forms.CharField:
    help_text = _("Optional. Shown before both names.")
    return name_field(_("Name of the pair"), required=False, help_text=help_text)


class SignUpForm(forms.Form):
    name = name_field(
        pgettext_lazy("person", "Name"), widget=forms.TextInput({"autocomplete": "name"})
    )
    nickname = _nickname(_("Nickname"))
    contact = _contact(_("Email or phone"))


class PairSignUpForm(SignUpForm):
    partner_name = name_field(
        _("Partner's name"),
        required=False,
        help_text=_("No partner yet? Leave this empty, and the desk will try to find you one."),
    )
    partner_nickname = _nickname(_("Partner's nickname"))
    partner_contact = _contact(_("Partner's email or phone"))
    pair_name = _pair_name()

    def clean(self) -> None:
        given = self.cleaned_data.get
        if not given("partner_name") and (given("partner_nickname") or given("partner_contact")):
            self.add_error("partner_name", self.fields["partner_name"].error_messages["required"])


def person_from(data: Mapping[str, Any]) -> Person:
    """From either form for signing up."""
    own, other = (
        Person(**{name: data.get(prefix + name, "") for name in SignUpForm.base_fields})
        for prefix in ("", "partner_")
    )
    return replace(own, partner=other if other.name else None, pair_name=data.get("pair_name", ""))


class _StoredForm(EditForm):
    def __init__(self, *args: Any, stored: Participant, **options: Any) -> None:
        initial = {name: getattr(stored, name) for name in self.base_fields}
        super().__init__(*args, initial=initial, **options)


class _EntryFields(forms.Form):
    team = name_field(_("Team"), required=False)
    ranked = checkbox(
        _("Ranked"), _("Untick for an organiser or standby player who plays but takes no rank.")
    )


class _PersonForm(SignUpForm, _StoredForm):
    name = name_field(pgettext_lazy("person", "Name"))


class PlayerForm(_EntryFields, _PersonForm):
    pass


class MemberForm(_PersonForm):
    """One of a pair, who shares a page with the other."""

    def __init__(self, *args: Any, stored: Participant) -> None:
        super().__init__(*args, stored=stored, prefix=f"member{stored.pk}")


class PairForm(_EntryFields, _StoredForm):
    field_order = ["pair_name"]
    pair_name = _pair_name()


class NewcomerForm(SignUpForm):
    """A partner, or a substitute."""

    prefix = "new"
    name = name_field(
        _("Who comes in?"),
        widget=forms.TextInput({"list": "pair-free", "autocomplete": "off"}),
    )
