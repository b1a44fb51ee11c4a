"""Pages for anyone who may see the event."""

from functools import partial
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.utils.functional import SimpleLazyObject

from frontend.common.pages import EventVisit, event_page, is_refresh, page_of
from frontend.events.fixtures.presenters import coming_up
from frontend.events.ladder import views as ladder
from frontend.events.listings import has_pages, list_tables, search_terms
from frontend.events.pictures.views import beside_standings
from frontend.events.public.chart import has_chart, rank_chart
from frontend.events.public.link_previews import event_preview, player_preview
from tournaments.events.cuts.qualifiers import tie_rulings
from tournaments.events.entrants.roster import no_player
from tournaments.events.format import format_of
from tournaments.events.lookups import find_round
from tournaments.events.results.queries import penalties_for
from tournaments.events.results.sides import company_by_round
from tournaments.events.rounds.data import round_data, rounds_on_show
from tournaments.events.rounds.missing_results import missing_results
from tournaments.events.stages.queries import titles
from tournaments.events.standings.best_as import BestAsRow, best_as, has_best_as
from tournaments.events.standings.current import StageStandings, current_standings
from tournaments.events.standings.placing import placing
from tournaments.events.standings.podium import lead_metric, podium
from tournaments.events.standings.recaps import games_played, recap
from tournaments.events.standings.ties import settled_ties, tie_lines
from tournaments.events.standings.visibility import is_hidden, visible_standings
from tournaments.events.standings.workings import workings_of
from tournaments.events.timetable.queries import Timetable
from tournaments.exchange.exports import Scope, download
from tournaments.live.frames import FRAME_ROWS, frame_bodies
from tournaments.models import Event, Round
from tournaments.online.hosted_game import hosted_game
from tournaments.online.tables import matches_by_table


@event_page()
def event(visit: EventVisit) -> HttpResponse:
    event, order = visit.event, visit.stage_asked
    standings = visible_standings(event, staff=visit.access.is_staff, stage=order)
    # One stage's table is not the event's result.
    ending = {} if order else _ending(event, standings)
    if format_of(standings.stage).has_rungs:
        return ladder.public(visit, standings.stage, **ending)
    rows, teams = standings.rows, standings.team_rows
    if terms := search_terms(visit):
        rows, teams = rows.search(*terms), teams.search(*terms)
    elif len(rows) > FRAME_ROWS:
        # A player's link to their group, which may not be on the first page.
        rows = rows.groups.get(visit.request.GET.get("group", ""), rows)
    page = page_of(visit.request, rows, FRAME_ROWS)
    teams_page = Paginator(teams, FRAME_ROWS).get_page(visit.request.GET.get("teams"))
    timetable, is_large = Timetable(event), len(standings.rows) > FRAME_ROWS
    stages, lines = list(timetable.stages.values()), timetable.lines()
    started, title = [stage for stage in stages if stage.started], titles(stages)
    on_show = rounds_on_show(event)
    # Lazy, since the template may have the tables drawn already.
    rounds: list[Any] = [SimpleLazyObject(partial(_round_context, visit, each)) for each in on_show]
    # The chart takes a recount for each round, so in a large event it waits to be asked for.
    chart_on_request = is_large and has_chart(standings) and "chart" not in visit.request.GET
    has_names = has_best_as(stages) and standings.top != 0
    # Frames carry the overall placing, and only what outsiders may see of it.
    privileged = visit.access.is_staff and bool(event.standings_top or is_hidden(event))
    # Nor do they carry a first page of large groups, but the leaders of each.
    beyond_frames = privileged or (is_large and bool(standings.rows.groups))
    has_rulings = (
        order
        or standings.rows.groups
        or (len(started) == len(stages) and (len(stages) > 1 or format_of(stages[0]).eliminates))
    )
    return visit.render(
        "public/event.html",
        standings=standings,
        rank_by=standings.rank_by,
        page=page,
        teams=teams_page,
        is_long=terms or is_large or any(map(has_pages, on_show)),
        tables_found=lambda: sum(each["tables"].page.paginator.count for each in rounds),
        live=not (
            page.has_previous() or teams_page.has_previous() or terms or order or beyond_frames
        ),
        privileged=privileged,
        shown_stage=order,
        stage_titles={stage.order: title[stage.order] for stage in started},
        rulings=tie_rulings(standings.stage) if has_rulings and standings.top is None else [],
        missing_results=missing_results(event),
        on_show=rounds,
        coming_up=partial(coming_up, visit, started[-1]),
        timetable=lines if len(stages) > 1 or any(not line.is_blank for line in lines) else [],
        viewer=None if terms else beside_standings(visit, standings.stage),
        best_as_on_request=has_names and is_large and "best_as" not in visit.request.GET,
        best_as=SimpleLazyObject(partial(_best_as, visit)) if has_names and not terms else None,
        chart_on_request=chart_on_request,
        chart=None if chart_on_request else rank_chart(event, standings),
        **ending,
        **hosted_game(started[-1].engine).public_context(started[-1]),
    )


def _ending(event: Event, standings: StageStandings) -> dict[str, Any]:
    return {
        "podium": podium(standings),
        "podium_metric": lead_metric(standings),
        "link_preview": event_preview(event, standings),
    }


def _best_as(visit: EventVisit) -> dict[str, list[BestAsRow]]:
    """Who leads as each seat and faction, and the whole table of the one that was asked for."""
    rows = best_as(visit.event, staff=visit.access.is_staff, stage=visit.stage_asked)
    asked = visit.request.GET.get("best_as")
    return {
        "leaders": [row for row in rows if row["rank"] == 1][:FRAME_ROWS],
        "chosen": [row for row in rows if f"{row['kind']}:{row['name']}" == asked][:FRAME_ROWS],
    }


def _round_context(visit: EventVisit, round_: Round) -> dict[str, Any]:
    shown = not is_hidden(visit.event, staff=visit.access.is_staff)
    listing = list_tables(visit, round_)
    data = round_data(visit.event, round_, scores=shown, only_tables=listing.ids.values())
    return {
        "round": listing.narrowed(data),
        "tables": listing,
        "matches": matches_by_table(round_) if shown else {},
    }


@event_page()
def round_results(visit: EventVisit, number: int) -> HttpResponse:
    context = _round_context(visit, find_round(visit.event, number, drafts=False))
    listing = context["tables"]
    found = listing.page.paginator.count
    return visit.render("public/round.html", is_long=listing.is_long, tables_found=found, **context)


@event_page()
def player(visit: EventVisit, entrant_id: int) -> HttpResponse:
    standings = visible_standings(visit.event, staff=visit.access.is_staff)
    if format_of(standings.stage).has_rungs:
        return ladder.player(visit, standings.stage, entrant_id)
    found = placing(standings, entrant_id)
    if found is None:
        raise no_player(entrant_id)
    penalties = penalties_for(visit.event, entrant_id)
    played = games_played(visit.event, entrant_id)
    return visit.render(
        "public/player.html",
        recap=recap(standings, played, entrant_id),
        link_preview=player_preview(visit.event, standings, played, entrant_id),
        placing=found,
        penalties=penalties,
        ties=list(tie_lines(standings, settled_ties(visit.event), entrant_id)),
        company_in=company_by_round(visit.event, entrant_id),
        workings=workings_of(standings, entrant_id),
    )


@event_page()
def screen(visit: EventVisit) -> HttpResponse:
    if is_refresh(visit.request):
        return visit.render("screen.html")
    frames = frame_bodies(visit.event, current_standings(visit.event))
    return visit.render("screen.html", frames=frames)


@event_page()
def export(visit: EventVisit, kind: str, extension: str) -> HttpResponse:
    return download(visit.event, kind, extension, Scope(visit.access.is_staff, visit.stage_asked))
