"""Private links. Each is exchanged for a cookie, so that it leaves the address bar."""

import re

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from frontend.common.forms import posted
from frontend.common.pages import actor
from frontend.events.entrants.forms import SignUpForm
from tournaments.accounts.actor import remember_link
from tournaments.errors import NotFound
from tournaments.events.access import own_entrant
from tournaments.events.entrants import links
from tournaments.events.entrants.entering import Person
from tournaments.events.entrants.waiting_list import places_left, queue_places
from tournaments.events.names import label_of
from tournaments.models import Club, Entrant, EntrantStatus, Event


def _event(**link: str) -> Event:
    if event := Event.objects.select_related("club", "game").filter(**link).first():
        return event
    raise _revoked()


def _revoked() -> NotFound:
    return NotFound(_("This link or code does not work. Ask the organiser for a new one."))


def typed_room_code(request: HttpRequest) -> HttpResponse:
    return room(request, request.GET.get("code", ""))


def room(request: HttpRequest, code: str) -> HttpResponse:
    event = _event(room_code=re.sub(r"[^A-Z0-9]", "", code.upper()))
    remember_link(request.session, event.room_code)
    return redirect("join", event.slug)


def screen(request: HttpRequest, link: str) -> HttpResponse:
    event = _event(screen_link=link)
    remember_link(request.session, link)
    return redirect("screen", event.slug)


def player(request: HttpRequest, link: str) -> HttpResponse:
    entrant = Entrant.objects.select_related("event").filter(link=link).first()
    if entrant is None:
        raise _revoked()
    remember_link(request.session, link)
    return redirect("link-opened", entrant.event.slug)


def member(request: HttpRequest, link: str) -> HttpResponse:
    """The club's link for all its members, or one member's own."""
    club = Club.objects.filter(league__member_link=link).first()
    club = club or Club.objects.filter(players__link=link).first()
    if club is None:
        raise _revoked()
    remember_link(request.session, link)
    return redirect("log-play", club.slug)


def sign_up(request: HttpRequest, link: str) -> HttpResponse:
    event = _event(signup_link=link)
    if request.method == "POST":
        person = Person(**posted(SignUpForm, request))
        entrant = links.sign_up(event, actor(request), person, request.POST.getlist("confirm"))
        if own_entrant(event, actor(request)) in (None, entrant):
            remember_link(request.session, entrant.link)
        else:
            messages.success(request, _companion_news(entrant))
        return redirect("me", event.slug)
    context = {
        "event": event,
        "form": SignUpForm(),
        "places_left": places_left(event),
        "entrant": own_entrant(event, actor(request)),
    }
    return render(request, "player/sign_up.html", context)


def _companion_news(entrant: Entrant) -> str:
    if place := queue_places(entrant.event).get(entrant.pk):
        message = _("The event is full, so %(player)s is number %(place)s on the waiting list.")
    elif entrant.status == EntrantStatus.DROPPED:
        message = _("%(player)s has left this event. Ask at the desk to bring them back.")
    else:
        message = _("%(player)s has a place too, and can pick their name on the day.")
    return message % {"player": label_of(entrant), "place": place}
