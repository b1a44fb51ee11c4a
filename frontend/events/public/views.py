"""Pages for anyone who may see the event."""

from functools import partial
from typing import Any

from django.http import HttpResponse
from django.utils.functional import SimpleLazyObject

from frontend.common.pages import EventVisit, event_page, page_of
from frontend.events.public.chart import rank_chart
from tournaments.events.access import Access
from tournaments.events.cuts.qualifiers import tie_rulings
from tournaments.events.entrants.roster import no_player
from tournaments.events.format import format_of
from tournaments.events.lookups import find_round
from tournaments.events.results.queries import penalties_for
from tournaments.events.rounds.data import round_data, rounds_on_show
from tournaments.events.rounds.missing_results import missing_results
from tournaments.events.stages.queries import titles
from tournaments.events.standings.current import current_standings
from tournaments.events.standings.placing import placing
from tournaments.events.standings.visibility import is_hidden, visible_standings
from tournaments.events.timetable.queries import Timetable
from tournaments.exchange.exports import Scope, download
from tournaments.live.frames import FRAME_ROWS, frame_bodies
from tournaments.models import Round
from tournaments.online.hosted_game import hosted_game
from tournaments.online.tables import matches_by_table


@event_page()
def event(visit: EventVisit) -> HttpResponse:
    event, order = visit.event, visit.stage_asked
    standings = visible_standings(event, staff=visit.access.is_staff, stage=order)
    timetable, page = Timetable(event), page_of(visit.request, standings.rows, FRAME_ROWS)
    stages, lines = list(timetable.stages.values()), timetable.lines()
    started, title = [stage for stage in stages if stage.started], titles(stages)
    on_show = rounds_on_show(event)
    # Frames carry the overall placing, and only what outsiders may see of it.
    privileged = visit.access.is_staff and bool(event.standings_top or is_hidden(event))
    has_rulings = order or (
        len(started) == len(stages) and (len(stages) > 1 or format_of(stages[0]).eliminates)
    )
    return visit.render(
        "public/event.html",
        standings=standings,
        rank_by=standings.rank_by,
        page=page,
        live=not (page.has_previous() or order or privileged),
        privileged=privileged,
        shown_stage=order,
        stage_titles={stage.order: title[stage.order] for stage in started},
        rulings=tie_rulings(standings.stage) if has_rulings and standings.top is None else [],
        missing_results=missing_results(event),
        # Lazy, since the template may have the tables drawn already.
        on_show=[SimpleLazyObject(partial(_round_context, visit.access, each)) for each in on_show],
        timetable=lines if len(stages) > 1 or any(not line.is_blank for line in lines) else [],
        chart=rank_chart(event, standings),
        **hosted_game(started[-1].engine).public_context(started[-1]),
    )


def _round_context(access: Access, round_: Round) -> dict[str, Any]:
    shown = not is_hidden(access.event, staff=access.is_staff)
    return {
        "round": round_data(access.event, round_, scores=shown),
        "matches": matches_by_table(round_) if shown else {},
    }


@event_page()
def round_results(visit: EventVisit, number: int) -> HttpResponse:
    context = _round_context(visit.access, find_round(visit.event, number, drafts=False))
    return visit.render("public/round.html", **context)


@event_page()
def player(visit: EventVisit, entrant_id: int) -> HttpResponse:
    context = placing_context(visit.access, entrant_id)
    if context["placing"] is None:
        raise no_player(entrant_id)
    return visit.render("public/player.html", **context)


def placing_context(access: Access, entrant_id: int) -> dict[str, Any]:
    return {
        "placing": placing(visible_standings(access.event, staff=access.is_staff), entrant_id),
        "penalties": penalties_for(access.event, entrant_id),
    }


@event_page()
def screen(visit: EventVisit) -> HttpResponse:
    frames = frame_bodies(visit.event, current_standings(visit.event))
    return visit.render("screen.html", frames=frames)


@event_page()
def export(visit: EventVisit, kind: str, extension: str) -> HttpResponse:
    return download(visit.event, kind, extension, Scope(visit.access.is_staff, visit.stage_asked))
