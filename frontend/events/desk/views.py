"""The organiser's desk."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from frontend.common.network import lan
from frontend.common.pages import event_page, page_of, render_event
from frontend.events.cuts.views import field_context
from frontend.events.desk.presenters import (
    heat_draws,
    loose_ends,
    next_draw,
    next_step,
    penalty_choices,
    roster_context,
    round_context,
)
from frontend.events.entrants.forms import PlayerForm
from frontend.events.results.forms import PenaltyForm
from tournaments.events.access import Access
from tournaments.events.audit import audit_entries
from tournaments.events.entrants.roster import find_entrant, has_sat
from tournaments.events.entrants.waiting_list import queue_places
from tournaments.events.format import format_of
from tournaments.events.lookups import find_round, find_table, latest_round, visible_rounds
from tournaments.events.names import label_of
from tournaments.events.results.queries import penalties_of, versions
from tournaments.events.results.tables import table_data
from tournaments.events.stages.queries import next_stage, title_of
from tournaments.events.stages.rules import current_stage
from tournaments.events.standings.current import stage_standings
from tournaments.models import EntrantStatus, Event, Role, RoundState
from tournaments.online.hosted_game import hosted_game

_LEADERS_SHOWN = 8


@event_page(Role.SCORER)
def overview(request: HttpRequest, access: Access) -> HttpResponse:
    event = access.event
    rounds = list(visible_rounds(event, drafts=True))
    context = _roster(event)
    stage = current_stage(event)
    latest = rounds[-1] if rounds and rounds[-1].stage_id == stage.pk else None
    context |= hosted_game(stage.engine).desk_context(
        stage, context["counts"][EntrantStatus.PLAYING]
    )
    if latest and not format_of(stage).runs_itself:
        context |= round_context(event, latest, editing_seats=latest.state == RoundState.DRAFT)
    standings = stage_standings(stage)
    step = next_step(stage, latest, context.get("round"), len(context["roster"]))
    return render_event(
        request,
        access,
        "desk/overview.html",
        **context,
        **field_context(stage),
        **loose_ends(stage, step, latest),
        step=step,
        draw=next_draw(stage, latest.position + 1 if latest else 1),
        heats=heat_draws(stage),
        following=next_stage(stage),
        stage_title=title_of(stage),
        next_round=rounds[-1].number + 1 if rounds else 1,
        leaders=[row for row in standings.rows[:_LEADERS_SHOWN] if row["rounds"]],
        lead_metric=standings.rank_by[0],
        phones=sum(bool(entrant.claimed_at) for entrant, _label in context["roster"]),
        lan=lan,
    )


@event_page(Role.SCORER)
def players(request: HttpRequest, access: Access) -> HttpResponse:
    return render_event(request, access, "desk/players.html", **_roster(access.event))


def _roster(event: Event) -> dict[str, Any]:
    context = roster_context(event)
    by_id = {entrant.pk: (entrant, label) for entrant, label in context["roster"]}
    return context | {"queue": [by_id[pk] for pk in queue_places(event) if pk in by_id]}


@event_page(Role.ORGANISER)
def player(request: HttpRequest, access: Access, entrant_id: int) -> HttpResponse:
    entrant = find_entrant(access.event, entrant_id)
    context = {"entrant": entrant, "label": label_of(entrant), "form": PlayerForm(entrant=entrant)}
    return render_event(request, access, "desk/player.html", has_sat=has_sat(entrant), **context)


@event_page(Role.SCORER)
def round_results(request: HttpRequest, access: Access, number: int) -> HttpResponse:
    round_ = find_round(access.event, number)
    context = round_context(access.event, round_, editing_seats=round_.state == RoundState.DRAFT)
    return render_event(request, access, "desk/round.html", **context)


@event_page(Role.ORGANISER)
def round_seats(request: HttpRequest, access: Access, number: int) -> HttpResponse:
    context = round_context(access.event, find_round(access.event, number), editing_seats=True)
    return render_event(request, access, "desk/round.html", **context)


@event_page(Role.SCORER)
def table(request: HttpRequest, access: Access, number: int, table_number: int) -> HttpResponse:
    found = find_table(find_round(access.event, number), table_number)
    return render_event(
        request,
        access,
        "desk/table.html",
        round=found.round,
        table=table_data(access.event, found),
        extra_minutes=found.extra_seconds // 60,
        versions=list(versions(found)),
    )


@event_page(Role.SCORER)
def penalties(request: HttpRequest, access: Access) -> HttpResponse:
    event = access.event
    latest = latest_round(event)
    form = PenaltyForm(choices=penalty_choices(event), initial={"round": latest and latest.number})
    listed = list(penalties_of(event))
    return render_event(request, access, "desk/penalties.html", form=form, penalties=listed)


@event_page(Role.SCORER)
def share(request: HttpRequest, access: Access) -> HttpResponse:
    return render_event(request, access, "desk/share.html", lan=lan)


@event_page(Role.SCORER)
def log(request: HttpRequest, access: Access) -> HttpResponse:
    page = page_of(request, audit_entries(access.event), 100)
    return render_event(request, access, "desk/log.html", page=page)
