"""Signing in, and the links that make or recover an account."""

from typing import Any, cast

from axes.utils import reset as forget_failed_attempts
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from frontend.accounts import mail
from frontend.accounts.forms import AddressForm, ForgottenForm, NameForm, NewUserForm, SetUpForm
from frontend.common.forms import posted
from frontend.common.pages import actor, offers_demo
from tournaments.accounts import clubs, rates, recovery, tokens
from tournaments.common import limits
from tournaments.demo.club import demo_evening, demo_user
from tournaments.models import User


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(**context, demo=offers_demo(self.request))


def _sign_in(request: HttpRequest, user: User) -> None:
    login(request, user, backend=settings.AUTHENTICATION_BACKENDS[-1])


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    user = actor(request).user
    logout(request)
    if user:
        clubs.recheck_sockets_of(user)
    return redirect("home")


@require_POST
def demo_sign_in(request: HttpRequest) -> HttpResponse:
    user = demo_user()
    if not offers_demo(request) or user is None:
        raise Http404
    _sign_in(request, user)
    event = demo_evening()
    return redirect("desk", event.slug) if event else redirect("home")


def set_up(request: HttpRequest, link: str) -> HttpResponse:
    found = tokens.find_one_time_link(link, set_up=True)
    form = SetUpForm(request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/set_up.html", {"form": form})
    with transaction.atomic():
        tokens.spend(found)
        user = form.save()
        club = clubs.set_up(user, form.cleaned_data["club"], request.POST.get("time_zone", ""))
    _sign_in(request, user)
    return redirect("club", club.slug)


def forgotten_password(request: HttpRequest) -> HttpResponse:
    """Answers alike whether or not there is such an account."""
    form = ForgottenForm(request.POST or None) if mail.is_set_up() else None
    if form is None or not form.is_valid():
        context = {"form": form, "sent": form and "sent" in request.GET}
        return render(request, "accounts/forgotten.html", context)
    recovery.count_request(form.cleaned_data["account"], actor(request).address)
    mail.send_reset_links(form.cleaned_data["account"])
    return redirect(f"{request.path}?sent")


def sign_in_link(request: HttpRequest, link: str) -> HttpResponse:
    """Spent by the form, not by opening it, which a chat app's preview would do."""
    found = tokens.find_one_time_link(link, set_up=False)
    user = cast(User, found.user)
    form = SetPasswordForm(user, request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/new_password.html", {"form": form, "account": user})
    with transaction.atomic():
        tokens.spend(found)
        form.save()
        clubs.recheck_sockets_of(user)
        forget_failed_attempts(username=user.username.casefold())
    _sign_in(request, user)
    return redirect("home")


def invitation(request: HttpRequest, link: str) -> HttpResponse:
    found, user = clubs.find_invitation(link), actor(request).user
    if user and user.is_demo:
        user = None
    form = None if user else NewUserForm(request.POST or None)
    if request.method != "POST" or (form and not form.is_valid()):
        return render(request, "accounts/invitation.html", {"invitation": found, "form": form})
    with transaction.atomic():
        member = form.save() if form else cast(User, user)
        clubs.accept_invitation(found, member)
    _sign_in(request, member)
    return redirect("club", found.club.slug)


@login_required
def account(request: HttpRequest) -> HttpResponse:
    user, new_token = cast(User, request.user), None
    changing = "old_password" in request.POST
    if changing:
        rates.spend(limits.WRONG_PASSWORDS_FOR_NAME, user.username.casefold())
    password_form = PasswordChangeForm(user, request.POST if changing else None)
    password_form.fields["old_password"].widget.attrs.pop("autofocus")
    if password_form.is_valid():
        update_session_auth_hash(request, password_form.save())
        tokens.withdraw_one_time_links(user)
        clubs.recheck_sockets_of(user)
        messages.success(request, _("Password changed."))
        return redirect("account")
    if request.method == "POST" and not changing:
        new_token = tokens.create_token(user, posted(NameForm, request)["name"])
    context = {
        "password_form": password_form,
        "address_form": AddressForm(initial={"email": user.email}) if mail.is_set_up() else None,
        "new_token": new_token,
        "tokens": tokens.tokens_of(user),
    }
    return render(request, "accounts/account.html", context)


@login_required
@require_POST
def email_address(request: HttpRequest) -> HttpResponse:
    sent = posted(AddressForm, request)
    recovery.set_address(cast(User, request.user), sent["email"], sent["password"])
    messages.success(request, _("E-mail address saved."))
    return redirect("account")


@login_required
@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    tokens.revoke_token(cast(User, request.user), token_id, request.POST.getlist("confirm"))
    return redirect("account")
