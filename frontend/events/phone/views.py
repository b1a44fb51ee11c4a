"""A player's phone."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import redirect

from frontend.common.pages import EventVisit, actor, event_page
from frontend.events.public.views import placing_context
from frontend.events.results.forms import result_form
from tournaments.events.access import Access, access_to
from tournaments.events.entrants.links import open_link
from tournaments.events.entrants.roster import companions_of, roster
from tournaments.events.entrants.waiting_list import queue_places
from tournaments.events.lookups import current_rounds_of, holds_place, table_ids_of
from tournaments.events.rounds.data import round_data, rounds_on_show
from tournaments.events.stages.queries import is_over, title_of
from tournaments.events.stages.rules import current_stage
from tournaments.events.timetable.queries import heats_of
from tournaments.models import (
    Entrant,
    EntrantStatus,
    Event,
    Reporting,
    ResultStatus,
    Round,
    RoundState,
)
from tournaments.online.hosted_game import hosted_game
from tournaments.online.tables import matches_by_table


@event_page()
def join(visit: EventVisit) -> HttpResponse:
    if visit.access.entrant:
        return redirect("me", visit.event.slug)
    listed = roster(visit.event) if visit.access.has_room_code else []
    everyone = [(entrant, label) for entrant, label in listed if not entrant.bot]
    return visit.render("player/join.html", roster=everyone)


@event_page()
def me(visit: EventVisit) -> HttpResponse:
    event, entrant = visit.event, visit.access.entrant
    if entrant is None:
        return redirect("join", event.slug)
    return visit.render(
        "player/me.html",
        me=entrant,
        place_in_queue=queue_places(event).get(entrant.pk),
        companions=companions_of(entrant),
        **_own_tables(visit.access, entrant),
        **_prospects(event, entrant),
        **placing_context(visit.access, entrant.pk),
    )


def _prospects(event: Event, entrant: Entrant) -> dict[str, Any]:
    stage = current_stage(event)
    in_field = holds_place(stage, entrant)
    may_sign_up = in_field and entrant.status not in (EntrantStatus.WAITING, EntrantStatus.DROPPED)
    return {
        "in_field": in_field,
        "stage_title": title_of(stage),
        "heats": heats_of(stage) if may_sign_up and not event.finished_at else [],
    }


def opened(request: HttpRequest, slug: str) -> HttpResponse:
    """After a private link. A chat app's preview keeps no cookie, so it takes nobody's name."""
    access = access_to(slug, actor(request))
    if request.method != "GET":
        return HttpResponseNotAllowed(["GET"])
    if access.entrant:
        open_link(access.entrant, access.actor)
    return redirect("me", slug)


def _own_tables(access: Access, entrant: Entrant) -> dict[str, Any]:
    """The latest round's, and as `other_tables` all those that still need a result."""
    on_show = rounds_on_show(access.event)
    if not on_show or is_over(on_show[-1].stage):
        return {}
    # Of heats that run side by side, the one that they are in.
    seated = current_rounds_of(entrant, on_show[-1])
    latest = next((each for each in reversed(seated) if each in on_show), on_show[-1])
    context = _own_table(access.event, latest, entrant)
    if latest.stage.engine and "table" in context:
        number = context["table"]["number"]
        if match := matches_by_table(latest).get(number):
            context["match_key"] = match.key
        else:
            context |= hosted_game(latest.stage.engine).phone_context(access, latest, number)
    others = [each for each in seated if each.state == RoundState.PUBLISHED and each != latest]
    tables = (_other_table(access.event, each, entrant) for each in others)
    open_ones = [each for each in tables if each["table"]["status"] != ResultStatus.ACCEPTED]
    return context | {"other_tables": open_ones}


def _other_table(event: Event, round_: Round, entrant: Entrant) -> dict[str, Any]:
    context = _own_table(event, round_, entrant)
    matches = matches_by_table(round_) if round_.stage.engine else {}
    return context | {"match": matches.get(context["table"]["number"])}


def _own_table(event: Event, round_: Round, entrant: Entrant) -> dict[str, Any]:
    data = round_data(event, round_, unconfirmed=True, only_tables=table_ids_of(entrant, round_))
    context: dict[str, Any] = {
        "round": data,
        "has_bye": any(player["player_id"] == entrant.pk for player in data["byes"]),
        "sits_out": any(player["player_id"] == entrant.pk for player in data["sitting_out"]),
        "may_report": event.reporting != Reporting.OFF and round_.state == RoundState.PUBLISHED,
    }
    for table in data["tables"]:
        seats = {seat["player_id"]: seat for seat in table["seats"]}
        if entrant.pk in seats:
            context |= {
                "table": table,
                "seat": seats[entrant.pk],
                "reporter": seats.get(table["reported_by"] or 0),
                "form": result_form(table, round_.stage),
            }
    return context
