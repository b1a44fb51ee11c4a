"""The organiser's desk."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from frontend.common.network import lan
from frontend.common.pages import EventVisit, event_page, page_of
from frontend.events.cuts.views import field_context
from frontend.events.desk.presenters import (
    counts_context,
    heat_draws,
    in_hand,
    leaders,
    loose_ends,
    next_draw,
    next_step,
    penalty_choices,
    roster_context,
)
from frontend.events.desk.result_cards import cards_context, cards_to_redraw, found_context
from frontend.events.desk.seat_editor import seat_editor_context
from frontend.events.due.views import ruling_context
from frontend.events.entrants.forms import PlayerForm
from frontend.events.fixtures.presenters import desk_context
from frontend.events.ladder import views as ladder
from frontend.events.listings import list_players
from frontend.events.pairs.views import pair_page
from frontend.events.results.forms import PenaltyForm
from tournaments.common import limits
from tournaments.events.audit import audit_entries
from tournaments.events.brackets.desk import bracket_desk
from tournaments.events.entrants.roster import find_entrant, has_sat, head_count, phone_count
from tournaments.events.format import format_of
from tournaments.events.lookups import find_round, find_table, latest_round, visible_rounds
from tournaments.events.names import label_of
from tournaments.events.results.queries import penalties_of, versions
from tournaments.events.results.tables import table_data
from tournaments.events.rounds.missing_results import missing_results
from tournaments.events.rounds.table_lists import Tables, most_urgent
from tournaments.events.stages.queries import next_stage, title_of
from tournaments.events.stages.rules import current_stage
from tournaments.events.standings.current import stage_standings
from tournaments.models import EntrantStatus, Role, Round, RoundState, Stage
from tournaments.online.hosted_game import hosted_game

_OPEN_TABLES_SHOWN = 20


@event_page(Role.SCORER)
def overview(visit: EventVisit) -> HttpResponse:
    event, stage = visit.event, current_stage(visit.event)
    if format_of(stage).has_rungs:
        return ladder.desk(visit, stage)
    rounds = list(visible_rounds(event, drafts=True))
    context, template = counts_context(event), "desk/overview.html"
    latest = rounds[-1] if rounds and rounds[-1].stage_id == stage.pk else None
    if format_of(stage).has_schedule and not (latest and latest.state == RoundState.DRAFT):
        return _league_overview(visit, stage, context | ({} if latest else roster_context(visit)))
    listed = latest and in_hand(latest)
    if listed and (found := _found(visit, listed)):
        return found
    context |= hosted_game(stage.engine).desk_context(
        stage, context["counts"][EntrantStatus.PLAYING]
    )
    if listed and not format_of(stage).runs_itself:
        template, work = _round_work(visit, listed, template)
        context |= work
    elif stage.order == 1:
        context |= roster_context(visit)
    standings = stage_standings(stage)
    bracket = bracket_desk(stage) if latest else None
    step = next_step(stage, latest, context.get("statuses", ()), context["entered"], bracket)
    chasing = listed if step in ("chase", "bracket") else None
    return visit.render(
        template,
        **context,
        **field_context(stage),
        **loose_ends(stage, step, latest),
        step=step,
        open_tables=most_urgent(chasing, _OPEN_TABLES_SHOWN) if chasing else [],
        bracket=bracket,
        draw=None if bracket else next_draw(stage, latest.position + 1 if latest else 1),
        heats=heat_draws(stage),
        following=next_stage(stage),
        stage_title=title_of(stage),
        next_round=rounds[-1].number + 1 if rounds else 1,
        leaders=leaders(standings),
        lead_metric=standings.rank_by[0],
        phones=phone_count(event),
        heads=head_count(event) if event.pairs else context["entered"],
        lan=lan,
    )


def _league_overview(visit: EventVisit, stage: Stage, context: dict[str, Any]) -> HttpResponse:
    event, standings = visit.event, stage_standings(stage)
    return visit.render(
        "fixtures/desk.html",
        **context,
        **desk_context(stage),
        **field_context(stage),
        missing_results=missing_results(event),
        following=next_stage(stage),
        leaders=leaders(standings),
        lead_metric=standings.rank_by[0],
        phones=phone_count(event),
        heads=head_count(event) if event.pairs else context["entered"],
        lan=lan,
    )


def _found(visit: EventVisit, listed: Tables) -> HttpResponse | None:
    if text := visit.request.GET.get("find", "")[: limits.NAME_LENGTH]:
        return render(visit.request, "desk/found.html", found_context(visit, listed, text))
    return None


def _round_work(visit: EventVisit, listed: Tables, page: str) -> tuple[str, dict[str, Any]]:
    """The template to use, which is `page` unless a few parts of it will do, and its context."""
    if isinstance(listed, Round) and listed.state == RoundState.DRAFT:
        return page, seat_editor_context(visit, listed)
    only = cards_to_redraw(visit, listed)
    return page if only is None else "desk/changed_parts.html", cards_context(visit, listed, only)


@event_page(Role.SCORER)
def players(visit: EventVisit) -> HttpResponse:
    return visit.render("desk/players.html", **counts_context(visit.event), **roster_context(visit))


@event_page(Role.ORGANISER)
def player(visit: EventVisit, entrant_id: int) -> HttpResponse:
    entrant = find_entrant(visit.event, entrant_id)
    if visit.event.pairs:
        return pair_page(visit, entrant)
    context = {"entrant": entrant, "label": label_of(entrant), "form": PlayerForm(stored=entrant)}
    return visit.render("desk/player.html", has_sat=has_sat(entrant), **context)


@event_page(Role.SCORER)
def round_results(visit: EventVisit, number: int) -> HttpResponse:
    round_ = find_round(visit.event, number)
    if format_of(round_.stage).has_rungs:
        return ladder.instead_of_round(visit, round_)
    if found := _found(visit, round_):
        return found
    template, context = _round_work(visit, round_, "desk/round.html")
    return visit.render(template, **context)


@event_page(Role.ORGANISER)
def round_seats(visit: EventVisit, number: int) -> HttpResponse:
    context = seat_editor_context(visit, find_round(visit.event, number))
    return visit.render("desk/round.html", **context)


@event_page(Role.SCORER)
def table(visit: EventVisit, number: int, table_number: int) -> HttpResponse:
    found = find_table(find_round(visit.event, number), table_number)
    if format_of(found.round.stage).has_rungs:
        return ladder.desk_challenge(visit, found)
    return visit.render(
        "desk/table.html",
        round=found.round,
        table=table_data(visit.event, found),
        extra_minutes=found.extra_seconds // 60,
        versions=list(versions(found)),
        **ruling_context(visit.event),
    )


@event_page(Role.SCORER)
def penalties(visit: EventVisit) -> HttpResponse:
    latest, players = latest_round(visit.event), list_players(visit)
    choices = penalty_choices(visit.event, players.rows)
    only_match = choices[0][0] if players.is_long and len(players.rows) == 1 else None
    initial = {"round": latest and latest.number, "who": only_match}
    form = PenaltyForm(choices=choices, initial=initial)
    listed = list(penalties_of(visit.event))
    return visit.render("desk/penalties.html", form=form, penalties=listed, players=players)


@event_page(Role.SCORER)
def share(visit: EventVisit) -> HttpResponse:
    return visit.render("desk/share.html", lan=lan)


@event_page(Role.SCORER)
def log(visit: EventVisit) -> HttpResponse:
    page = page_of(visit.request, audit_entries(visit.event), 100)
    return visit.render("desk/log.html", page=page)
