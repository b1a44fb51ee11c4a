from typing import Any

from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.utils.translation import gettext_lazy as _

from frontend.accounts import mail
from frontend.common.fields import name_field
from tournaments.accounts.backends import find_user
from tournaments.common import limits
from tournaments.models import Role, User

_EMAIL_HELP = _("Optional. It is used only to send you a link if you forget your password.")


class NewUserForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username", "email"]
        labels = {"email": _("E-mail address")}
        help_texts = {"username": _("Letters and digits, with no spaces."), "email": _EMAIL_HELP}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = _("At least 8 characters, and not a common password.")
        self.fields["password2"].help_text = ""
        if not mail.is_set_up():
            del self.fields["email"]


class SetUpForm(NewUserForm):
    club = name_field(_("Your club's name"))
    field_order = ["club", "username"]

    def __init__(self, data: Any = None) -> None:
        # `create_token --owner` may have made this user already, with no password.
        made = find_user(data.get("username", "").strip().replace("\0", "")) if data else None
        adopt = made and not made.is_demo and not made.has_usable_password()
        super().__init__(data, instance=made if adopt else None)
        self.fields["username"].widget.attrs.pop("autofocus", None)

    def clean_username(self) -> str:
        return str(self.instance.username if self.instance.pk else super().clean_username())


class ForgottenForm(forms.Form):
    account = forms.CharField(
        label=_("Username or e-mail address"),
        max_length=limits.CONTACT_LENGTH,
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none"}),
    )


class AddressForm(forms.Form):
    email = forms.EmailField(
        label=_("E-mail address"),
        help_text=_EMAIL_HELP,
        max_length=limits.CONTACT_LENGTH,
        required=False,
    )
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )


class NameForm(forms.Form):
    name = name_field(_("Name"))


class MemberForm(forms.Form):
    """With a user, their new role, or none to remove them. With no user, a role to invite."""

    user = forms.IntegerField(required=False)
    role = forms.ChoiceField(label=_("Role"), choices=Role.choices, required=False)
