"""A player's phone."""

from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.middleware.csrf import get_token
from django.shortcuts import redirect

from frontend.common.pages import EventVisit, actor, event_page
from frontend.events.listings import list_players
from frontend.events.phone.hall import Hall
from frontend.events.phone.parts import ending_context, own_context
from tournaments.events.access import access_to
from tournaments.events.entrants.links import open_link
from tournaments.events.entrants.roster import people_by_name, people_in
from tournaments.events.standings.placing import placing, team_placing
from tournaments.events.standings.ties import tie_lines
from tournaments.events.standings.visibility import visible_standings


@event_page()
def join(visit: EventVisit) -> HttpResponse:
    if visit.access.entrant:
        return redirect("me", visit.event.slug)
    players = list_players(visit, people_in(visit.event)) if visit.access.has_room_code else None
    people = people_by_name(visit.event, players.rows) if players else []
    return visit.render("player/join.html", players=players, people=people)


@event_page()
def me(visit: EventVisit) -> HttpResponse:
    event, entrant = visit.event, visit.access.entrant
    if entrant is None:
        return redirect("join", event.slug)
    hall = Hall.read(event, only=entrant)
    own = hall.own[entrant.pk]
    member = visit.access.member
    context = own_context(hall, own, get_token(visit.request), member.pk if member else None) | {
        "me": entrant
    }
    if own.at and (game := hall.game_with_a_form(own)):
        round_ = hall.rounds[own.at.round["number"]].model
        context |= game.phone_context(visit.access, round_, own.at.table["number"])
    standings = visible_standings(event, staff=visit.access.is_staff)
    context |= {"placing": placing(standings, entrant.pk), "penalties": own.player.penalties}
    context["ties"] = list(tie_lines(standings, hall.settled, entrant.pk))
    context |= ending_context(hall, standings, entrant.pk)
    context["company_in"] = hall.company_by_round(entrant.pk)
    context["team_placing"] = team_placing(standings, own.player.me.team)
    return visit.render("player/me.html", **context)


def opened(request: HttpRequest, slug: str) -> HttpResponse:
    """After a private link. A chat app's preview keeps no cookie, so it takes nobody's name."""
    access = access_to(slug, actor(request))
    if request.method != "GET":
        return HttpResponseNotAllowed(["GET"])
    if access.entrant:
        open_link(access.event, access.actor)
    return redirect("me", slug)
