"""A season's table, and its organiser's pages."""

from itertools import groupby

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from frontend.common.pages import actor
from frontend.leagues.pages import ClubVisit, SeasonVisit, league_page, season_page
from frontend.leagues.seasons import forms
from frontend.leagues.seasons.members_form import member_rows
from tournaments.accounts.club_time import club_today
from tournaments.common.text import name_order
from tournaments.db.snapshot import snapshot
from tournaments.exchange.exports import CONTENT_TYPES
from tournaments.exchange.season_exports import download
from tournaments.leagues.access import counted_events, no_player, season_access
from tournaments.leagues.audit import entries_of, worded
from tournaments.leagues.lookups import games_by_name, tournaments_of
from tournaments.leagues.recount import recount
from tournaments.leagues.seasons import queries
from tournaments.leagues.seasons.closing import day_after
from tournaments.leagues.seasons.company import results_with_company
from tournaments.leagues.seasons.editing import has_plays, point_presets
from tournaments.leagues.seasons.standings import season_table
from tournaments.models import Role
from tournaments.scoring import parse_scoring, preset_title


@league_page(Role.ORGANISER)
def new(visit: ClubVisit) -> HttpResponse:
    form = forms.NewSeasonForm(initial=forms.new_season_values(club_today(visit.club)))
    return visit.render("leagues/new_season.html", form=form)


@season_page()
def table(visit: SeasonVisit) -> HttpResponse:
    access, season = visit.access, visit.season
    standings = season_table(season, access.labels)
    rows = [(section.division, row) for section in standings.sections for row in section.rows]
    page = visit.page_of(visit.matching(rows, lambda pair: pair[1].label), 100)
    groups = groupby(page.object_list, key=lambda pair: pair[0])
    me = access.player.pk if access.player else None
    before = season.previous_id
    neighbours = [s for s in access.seasons() if s.previous_id == season.pk or s.pk == before]
    return visit.render(
        "leagues/season.html",
        rank_by=standings.rank_by,
        count=len(rows),
        page=page,
        sections=[(division, [row for _division, row in pairs]) for division, pairs in groups],
        own=next((row for _division, row in rows if row.player_id == me), None),
        teams=standings.teams(),
        scoring=parse_scoring(season.play_scoring).to_data(),
        has_plays=has_plays(season),
        weights=queries.game_weights(season),
        events=counted_events(access, season),
        neighbours=neighbours,
        formats=CONTENT_TYPES,
    )


@season_page()
def player(visit: SeasonVisit, player_id: int) -> HttpResponse:
    standings = season_table(visit.season, visit.access.labels)
    found = [
        (s.division, r) for s in standings.sections for r in s.rows if r.player_id == player_id
    ]
    if not found:
        raise no_player(player_id)
    results = results_with_company(visit.season, visit.access.labels, player_id)[player_id]
    return visit.render(
        "leagues/season_player.html",
        division=found[0][0],
        row=found[0][1],
        rank_by=standings.rank_by,
        page=visit.page_of(results, 100),
        counted=sum(result.counted for result in results),
        member=queries.members_of(visit.season).get(player_id),
        has_profile=visit.access.has_profile(player_id),
    )


@require_safe
def export(request: HttpRequest, slug: str, kind: str, extension: str) -> HttpResponse:
    access, season = season_access(slug, actor(request))
    recount(access.club)
    with snapshot():
        return download(season_table(season, access.labels), kind, extension)


@season_page(Role.ORGANISER)
def counting(visit: SeasonVisit) -> HttpResponse:
    values = forms.season_values(visit.season)
    events, weights = counted_events(visit.access, visit.season), queries.game_weights(visit.season)
    counted, weighted = {each.event for each in events}, {each.game for each in weights}
    return visit.render(
        "leagues/season_counting.html",
        events=events,
        other_events=[each for each in tournaments_of(visit.club) if each not in counted],
        weights=weights,
        other_games=[game for game in games_by_name(visit.club) if game not in weighted],
        presets=[(name, preset_title(name)) for name in point_presets()],
        event_form=forms.EventPointsForm(initial=values),
        play_form=forms.PlayPointsForm(initial=values),
        games_form=forms.OtherGamesForm(initial=values),
    )


@season_page(Role.ORGANISER)
def members(visit: SeasonVisit) -> HttpResponse:
    season = visit.season
    everyone = sorted(visit.access.labels.items(), key=lambda pair: name_order(pair[1]))
    page = visit.page_of(visit.matching(everyone, lambda pair: pair[1]), 50)
    return visit.render(
        "leagues/season_members.html",
        page=page,
        members=member_rows(season, [pk for pk, _label in page.object_list], visit.access.labels),
        divisions=queries.divisions_of(season),
        teams=sorted(
            {member.team for member in queries.members_of(season).values()} - {""}, key=name_order
        ),
        form=forms.DivisionsForm(initial=forms.season_values(season)),
    )


@season_page(Role.ORGANISER)
def log(visit: SeasonVisit) -> HttpResponse:
    page = visit.page_of(entries_of(visit.season), 100)
    lines = [worded(entry, visit.access.labels) for entry in page]
    return visit.render("leagues/season_log.html", page=page, lines=lines)


@season_page(Role.ORGANISER)
def settings(visit: SeasonVisit) -> HttpResponse:
    season = visit.season
    shape = forms.SeasonNameForm if season.closed_at else forms.SeasonForm
    return visit.render(
        "leagues/season_settings.html",
        form=shape(initial=forms.season_values(season)),
        next_form=forms.NextSeasonForm(initial={"starts_on": day_after(season)}, auto_id="next_%s"),
        following=queries.next_season(season),
    )
