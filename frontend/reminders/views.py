"""An owner's page, and the two that links in mail lead to.

Mail scanners open every link, so only a POST acts. Its secret is in its path, and a mail
program's one-click unsubscribing (RFC 8058) has no cookie, so there is no CSRF token.
"""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from frontend.leagues.pages import ClubVisit, league_page
from frontend.reminders.forms import ChatForm, chat_values
from tournaments.accounts.club_time import club_zone
from tournaments.models import Role
from tournaments.reminders.chat.settings import chat_of, shown_address
from tournaments.reminders.mail import subscriptions


@league_page(Role.OWNER)
def settings(visit: ClubVisit) -> HttpResponse:
    chat = chat_of(visit.club, visit.access.actor)
    return visit.render(
        "reminders/settings.html",
        chat=chat,
        address=shown_address(chat) if chat else "",
        form=ChatForm(initial=chat_values(chat)),
        zone=club_zone(visit.club),
        no_mail=subscriptions.why_no_mail(visit.club),
        subscribers=subscriptions.count_subscribers(visit.club),
    )


@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def confirm(request: HttpRequest, link: str) -> HttpResponse:
    if request.method == "POST":
        subscriptions.confirm_address(link)
    if (subscription := subscriptions.subscription_by_link(link)) is None:
        raise subscriptions.spent_link()
    return render(request, "reminders/confirm.html", {"subscription": subscription})


@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def stop(request: HttpRequest, link: str) -> HttpResponse:
    if request.method == "POST":
        subscriptions.unsubscribe_by_link(link)
    context = {"subscription": subscriptions.subscription_by_link(link)}
    return render(request, "reminders/stop.html", context)
