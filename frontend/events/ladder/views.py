"""A ladder's pages. Most take the place of those that an event in rounds has at that address."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect

from frontend.common.network import lan
from frontend.common.pages import EventVisit, event_page, page_of
from frontend.events.desk.presenters import counts_context
from frontend.events.due.views import ruling_context
from frontend.events.ladder.drawing import draw_rungs
from frontend.events.listings import numbers_in
from frontend.events.results.forms import result_form
from tournaments.events.entrants.roster import head_count, no_player, phone_count
from tournaments.events.event_time import event_today
from tournaments.events.format import format_of
from tournaments.events.ladder.placing import played_under_other_rule
from tournaments.events.ladder.showing import ShownLadder
from tournaments.events.results.queries import versions
from tournaments.events.results.tables import table_data, tables_data
from tournaments.events.stages.queries import next_stage, stages_of, titles
from tournaments.events.standings.visibility import last_rank_shown
from tournaments.models import Round, Stage, Table

_RUNGS_A_PAGE, _CARDS_A_PAGE, _HISTORY_A_PAGE = 100, 12, 50


def _context(visit: EventVisit, stage: Stage) -> dict[str, Any]:
    return {
        "shown": ShownLadder.read(stage, staff=visit.access.is_staff),
        "rules": format_of(stage).settings,
        "today": event_today(visit.event),
    }


def _with_rungs(visit: EventVisit, stage: Stage) -> dict[str, Any]:
    context = _context(visit, stage)
    page = page_of(visit.request, context["shown"].order, _RUNGS_A_PAGE)
    return context | {"page": page, "rungs": draw_rungs(context["shown"], [*page])}


def public(visit: EventVisit, stage: Stage, **ending: Any) -> HttpResponse:
    context = _with_rungs(visit, stage) | ending
    stages = stages_of(visit.event)
    title = titles(stages)
    return visit.render(
        "ladder/public.html",
        waiting=context["shown"].ladder.open[:_RUNGS_A_PAGE],
        standings={"top": context["shown"].top},
        privileged=visit.access.is_staff and last_rank_shown(visit.event) is not None,
        shown_stage=visit.stage_asked,
        stage_titles={each.order: title[each.order] for each in stages if each.started},
        ladder_order=stage.order,
        **context,
    )


def player(visit: EventVisit, stage: Stage, entrant_id: int) -> HttpResponse:
    context = _context(visit, stage)
    shown: ShownLadder = context["shown"]
    ladder = shown.ladder
    has_left = shown.top is None and ladder.played_by(entrant_id)
    if not (shown.rung_of(entrant_id) or has_left):
        raise no_player(entrant_id)
    return visit.render(
        "ladder/player.html",
        label=ladder.names[entrant_id].label,
        rung=shown.rung(entrant_id) if entrant_id in ladder.rungs else None,
        waiting=ladder.open_for(entrant_id),
        page=page_of(visit.request, shown.history(entrant_id), _HISTORY_A_PAGE),
        **context,
    )


@event_page()
def history(visit: EventVisit) -> HttpResponse:
    started = [each for each in stages_of(visit.event) if each.started]
    ladders = {each.order: each for each in started if format_of(each).has_rungs}
    if (stage := ladders.get(visit.stage_asked or max(ladders, default=0))) is None:
        return redirect("event", visit.event.slug)
    context = _context(visit, stage)
    page = page_of(visit.request, context["shown"].history(), _HISTORY_A_PAGE)
    return visit.render("ladder/history.html", page=page, **context)


def on_paper(visit: EventVisit, stage: Stage) -> HttpResponse:
    context = _context(visit, stage)
    shown: ShownLadder = context["shown"]
    rungs = draw_rungs(shown, shown.order)
    return visit.render("ladder/paper.html", rungs=rungs, waiting=shown.ladder.open, **context)


def desk(visit: EventVisit, stage: Stage) -> HttpResponse:
    event, context = visit.event, _with_rungs(visit, stage) | counts_context(visit.event)
    ladder, today = context["shown"].ladder, context["today"]
    cards = Paginator(ladder.open, _CARDS_A_PAGE).get_page(visit.request.GET.get("tables"))
    by_round = tables_data(event, [each.table_id for each in cards], unconfirmed=True)
    tables = {(n, table["number"]): table for n, listed in by_round.items() for table in listed}
    return visit.render(
        "ladder/desk.html",
        cards_page=cards,
        cards=[
            (each, {"number": each.round}, result_form(tables[each.round, each.table], stage))
            for each in cards
        ],
        overdue=sum(bool(each.due_on and each.due_on < today) for each in ladder.open),
        targets={
            pk: [(x, ladder.names[x].label) for x in ladder.may_challenge(pk, today)]
            for pk in context["page"]
        },
        under_other_rule=played_under_other_rule(stage),
        following=next_stage(stage),
        phones=phone_count(event),
        heads=head_count(event) if event.pairs else context["entered"],
        lan=lan,
        **context,
    )


def desk_challenge(visit: EventVisit, table: Table) -> HttpResponse:
    data = table_data(visit.event, table, unconfirmed=True)
    return visit.render(
        "ladder/challenge.html",
        round=table.round,
        table=data,
        form=result_form(data, table.round.stage),
        versions=list(versions(table)),
        **ruling_context(visit.event),
    )


def instead_of_round(visit: EventVisit, round_: Round) -> HttpResponse:
    """The desk has no page for one of a ladder's rounds."""
    for number in numbers_in([visit.request.GET.get("table", "")]):
        return redirect("desk-table", visit.event.slug, round_.number, number)
    return redirect("desk", visit.event.slug)
