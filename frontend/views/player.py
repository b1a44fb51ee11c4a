"""A player's phone."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import redirect

from frontend.forms.results import result_form
from frontend.views.common import actor, event_page, render_event
from frontend.views.pit import phone_context
from frontend.views.public import placing_context
from tournaments.models import (
    Entrant,
    EntrantStatus,
    Event,
    Reporting,
    ResultStatus,
    Round,
    RoundState,
)
from tournaments.selectors.access import Access, access_to
from tournaments.selectors.entrants import roster
from tournaments.selectors.events import current_stage
from tournaments.selectors.rounds import round_data, rounds_on_show, visible_rounds
from tournaments.selectors.stages import field_of, is_over, title_of
from tournaments.selectors.timetable import heats_of
from tournaments.services.links import open_link


@event_page()
def join(request: HttpRequest, access: Access) -> HttpResponse:
    if access.entrant:
        return redirect("me", access.event.slug)
    listed = roster(access.event) if access.has_room_code else []
    everyone = [(entrant, label) for entrant, label in listed if not entrant.bot]
    return render_event(request, access, "player/join.html", roster=everyone)


@event_page()
def me(request: HttpRequest, access: Access) -> HttpResponse:
    event, entrant = access.event, access.entrant
    if entrant is None:
        return redirect("join", event.slug)
    waiting = event.entrants.filter(status=EntrantStatus.WAITING, number__lte=entrant.number)
    return render_event(
        request,
        access,
        "player/me.html",
        me=entrant,
        place_in_queue=waiting.count(),
        **_own_tables(access, entrant),
        **_prospects(event, entrant),
        **placing_context(access, entrant.pk),
    )


def _prospects(event: Event, entrant: Entrant) -> dict[str, Any]:
    stage = current_stage(event)
    in_field = field_of(stage).filter(pk=entrant.pk).exists()
    may_sign_up = in_field and entrant.status not in (EntrantStatus.WAITING, EntrantStatus.DROPPED)
    return {
        "in_field": in_field,
        "stage_title": title_of(stage),
        "heats": heats_of(stage, event) if may_sign_up and not event.finished_at else [],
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
    """The latest round's, and as `earlier` one that was left without a result."""
    rounds = visible_rounds(access.event).select_related("stage")
    on_show = rounds_on_show(access.event)
    if not on_show or is_over(on_show[-1].stage):
        return {}
    # Of heats that run side by side, the one that they are in.
    seated = rounds.filter(pk__in=[each.pk for each in on_show], seats__entrant=entrant)
    latest = seated.last() or on_show[-1]
    context = _own_table(access.event, latest, entrant)
    if latest.stage.engine and "table" in context:
        context |= phone_context(access, latest, context["table"]["number"])
    in_play = rounds.filter(state=RoundState.PUBLISHED, number__lt=latest.number)
    if before := in_play.filter(seats__entrant=entrant).last():
        earlier = _own_table(access.event, before, entrant)
        context["earlier"] = (
            earlier if earlier["table"]["status"] != ResultStatus.ACCEPTED else None
        )
    return context


def _own_table(event: Event, round_: Round, entrant: Entrant) -> dict[str, Any]:
    own = list(round_.seats.filter(entrant=entrant).values_list("table_id", flat=True))
    data = round_data(event, round_, unconfirmed=True, only_tables=own)
    context: dict[str, Any] = {
        "round": data,
        "has_bye": any(player["player_id"] == entrant.pk for player in data["byes"]),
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
