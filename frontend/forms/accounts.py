from typing import Any

from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.accounts.backends import find_user
from tournaments.models import Role, User


class NewUserForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username"]
        help_texts = {"username": _("Letters and digits, with no spaces.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = _("At least 8 characters, and not a common password.")
        self.fields["password2"].help_text = ""


class SetUpForm(NewUserForm):
    club = forms.CharField(label=_("Your club's name"), max_length=limits.NAME_LENGTH)
    field_order = ["club", "username"]

    def __init__(self, data: Any = None) -> None:
        # `create_token --owner` may have made this user already, with no password.
        made = find_user(data.get("username", "").strip().replace("\0", "")) if data else None
        adopt = made and not made.is_demo and not made.has_usable_password()
        super().__init__(data, instance=made if adopt else None)
        self.fields["username"].widget.attrs.pop("autofocus", None)

    def clean_username(self) -> str:
        return str(self.instance.username if self.instance.pk else super().clean_username())


class NameForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=limits.NAME_LENGTH)


class MemberForm(forms.Form):
    """With a user, their new role, or none to remove them. With no user, a role to invite."""

    user = forms.IntegerField(required=False)
    role = forms.ChoiceField(label=_("Role"), choices=Role.choices, required=False)
