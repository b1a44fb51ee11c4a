"""Private links. Each is exchanged for a cookie, so that it leaves the address bar."""

import re

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from frontend.common.forms import posted, whole_number
from frontend.common.pages import actor
from frontend.events.entrants.forms import PairSignUpForm, SignUpForm, person_from
from tournaments.accounts.actor import remember_link
from tournaments.events.access import event_by_link, event_by_player_link, own_entrant, own_player
from tournaments.events.entrants import links
from tournaments.events.entrants.waiting_list import places_left, queue_places
from tournaments.events.names import label_of
from tournaments.leagues.access import club_by_link
from tournaments.members.joining import join_as
from tournaments.members.links import acting_member
from tournaments.models import Entrant, EntrantStatus


def typed_room_code(request: HttpRequest) -> HttpResponse:
    return room(request, request.GET.get("code", ""))


def room(request: HttpRequest, code: str) -> HttpResponse:
    event = event_by_link(room_code=re.sub(r"[^A-Z0-9]", "", code.upper()))
    remember_link(request.session, event.room_code)
    return redirect("join", event.slug)


def screen(request: HttpRequest, link: str) -> HttpResponse:
    event = event_by_link(screen_link=link)
    remember_link(request.session, link)
    return redirect("screen", event.slug)


def player(request: HttpRequest, link: str) -> HttpResponse:
    event = event_by_player_link(link)
    remember_link(request.session, link)
    return redirect("link-opened", event.slug)


def member(request: HttpRequest, link: str) -> HttpResponse:
    """The club's link for all its members, or one member's own."""
    club = club_by_link(link, "league__member_link", "players__link")
    remember_link(request.session, link)
    own = own_player(club.pk, actor(request))
    return redirect("member" if own and own.link == link else "log-play", club.slug)


def sign_up(request: HttpRequest, link: str) -> HttpResponse:
    event = event_by_link(signup_link=link)
    form = PairSignUpForm if event.pairs else SignUpForm
    if request.method == "POST" and "member" in request.POST:
        own = acting_member(event.club, actor(request), whole_number(request.POST["member"]))
        join_as(event, actor(request), own, request.POST.getlist("confirm"))
        remember_link(request.session, own.link)
        return redirect("me", event.slug)
    if request.method == "POST":
        person = person_from(posted(form, request))
        entrant = links.sign_up(event, actor(request), person, request.POST.getlist("confirm"))
        if (mine := own_entrant(event, actor(request))) is None:
            remember_link(request.session, links.first_person(entrant).link)
        elif mine != entrant:
            messages.success(request, _companion_news(entrant))
        return redirect("me", event.slug)
    context = {
        "event": event,
        "form": form(),
        "places_left": places_left(event),
        "entrant": own_entrant(event, actor(request)),
        "member": own_player(event.club_id, actor(request)),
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
