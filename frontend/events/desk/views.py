"""The organiser's desk."""

from itertools import takewhile

from django.http import HttpResponse

from frontend.common.network import lan
from frontend.common.pages import EventVisit, event_page, page_of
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
from tournaments.events.audit import audit_entries
from tournaments.events.entrants.roster import find_entrant, has_sat
from tournaments.events.format import format_of
from tournaments.events.lookups import find_round, find_table, latest_round, visible_rounds
from tournaments.events.names import label_of
from tournaments.events.results.queries import penalties_of, versions
from tournaments.events.results.tables import table_data
from tournaments.events.stages.queries import next_stage, title_of
from tournaments.events.stages.rules import current_stage
from tournaments.events.standings.current import stage_standings
from tournaments.models import EntrantStatus, Role, RoundState
from tournaments.online.hosted_game import hosted_game

_LEADERS_SHOWN = 8


@event_page(Role.SCORER)
def overview(visit: EventVisit) -> HttpResponse:
    event = visit.event
    rounds = list(visible_rounds(event, drafts=True))
    context = roster_context(event)
    stage = current_stage(event)
    latest = rounds[-1] if rounds and rounds[-1].stage_id == stage.pk else None
    context |= hosted_game(stage.engine).desk_context(
        stage, context["counts"][EntrantStatus.PLAYING]
    )
    if latest and not format_of(stage).runs_itself:
        context |= round_context(event, latest, editing_seats=latest.state == RoundState.DRAFT)
    standings = stage_standings(stage)
    step = next_step(stage, latest, context.get("round"), len(context["roster"]))
    return visit.render(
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
        leaders=list(takewhile(lambda row: row["rounds"], standings.rows[:_LEADERS_SHOWN])),
        lead_metric=standings.rank_by[0],
        phones=sum(bool(entrant.claimed_at) for entrant, _label in context["roster"]),
        lan=lan,
    )


@event_page(Role.SCORER)
def players(visit: EventVisit) -> HttpResponse:
    return visit.render("desk/players.html", **roster_context(visit.event))


@event_page(Role.ORGANISER)
def player(visit: EventVisit, entrant_id: int) -> HttpResponse:
    entrant = find_entrant(visit.event, entrant_id)
    context = {"entrant": entrant, "label": label_of(entrant), "form": PlayerForm(entrant=entrant)}
    return visit.render("desk/player.html", has_sat=has_sat(entrant), **context)


@event_page(Role.SCORER)
def round_results(visit: EventVisit, number: int) -> HttpResponse:
    round_ = find_round(visit.event, number)
    context = round_context(visit.event, round_, editing_seats=round_.state == RoundState.DRAFT)
    return visit.render("desk/round.html", **context)


@event_page(Role.ORGANISER)
def round_seats(visit: EventVisit, number: int) -> HttpResponse:
    context = round_context(visit.event, find_round(visit.event, number), editing_seats=True)
    return visit.render("desk/round.html", **context)


@event_page(Role.SCORER)
def table(visit: EventVisit, number: int, table_number: int) -> HttpResponse:
    found = find_table(find_round(visit.event, number), table_number)
    return visit.render(
        "desk/table.html",
        round=found.round,
        table=table_data(visit.event, found),
        extra_minutes=found.extra_seconds // 60,
        versions=list(versions(found)),
    )


@event_page(Role.SCORER)
def penalties(visit: EventVisit) -> HttpResponse:
    latest = latest_round(visit.event)
    form = PenaltyForm(
        choices=penalty_choices(visit.event), initial={"round": latest and latest.number}
    )
    listed = list(penalties_of(visit.event))
    return visit.render("desk/penalties.html", form=form, penalties=listed)


@event_page(Role.SCORER)
def share(visit: EventVisit) -> HttpResponse:
    return visit.render("desk/share.html", lan=lan)


@event_page(Role.SCORER)
def log(visit: EventVisit) -> HttpResponse:
    page = page_of(visit.request, audit_entries(visit.event), 100)
    return visit.render("desk/log.html", page=page)
