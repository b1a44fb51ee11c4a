"""A season's table, and its organiser's pages."""

from itertools import groupby

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_safe

from frontend.common.pages import actor, page_of
from frontend.leagues.pages import league_page, matching, render_league, render_season, season_page
from frontend.leagues.seasons import forms
from frontend.leagues.seasons.members_form import member_rows
from tournaments.common.text import name_key
from tournaments.db.snapshot import snapshot
from tournaments.exchange.exports import CONTENT_TYPES
from tournaments.exchange.season_exports import download
from tournaments.leagues.access import LeagueAccess, counted_events, no_player, season_access
from tournaments.leagues.audit import entries_of, worded
from tournaments.leagues.recount import recount
from tournaments.leagues.seasons.closing import day_after
from tournaments.leagues.seasons.editing import has_plays, point_presets
from tournaments.leagues.seasons.standings import results_by_player, season_table
from tournaments.models import EventKind, Role, Season, SeasonGame
from tournaments.scoring import parse_scoring, preset_title


@league_page(Role.ORGANISER)
def new(request: HttpRequest, access: LeagueAccess) -> HttpResponse:
    form = forms.NewSeasonForm(initial=forms.new_season_values(timezone.now().date()))
    return render_league(request, access, "leagues/new_season.html", form=form)


@season_page()
def table(request: HttpRequest, access: LeagueAccess, season: Season) -> HttpResponse:
    standings = season_table(season, access.labels)
    rows = [(section.division, row) for section in standings.sections for row in section.rows]
    page = page_of(request, matching(request, rows, lambda pair: pair[1].label), 100)
    groups = groupby(page.object_list, key=lambda pair: pair[0])
    me = access.player.pk if access.player else None
    neighbours = access.seasons().filter(Q(previous=season) | Q(next=season))
    return render_season(
        request,
        access,
        season,
        "leagues/season.html",
        rank_by=standings.rank_by,
        count=len(rows),
        page=page,
        sections=[(division, [row for _division, row in pairs]) for division, pairs in groups],
        own=next((row for _division, row in rows if row.player_id == me), None),
        teams=standings.teams(),
        scoring=parse_scoring(season.play_scoring).to_data(),
        has_plays=has_plays(season),
        weights=_weights(season),
        events=counted_events(access, season),
        neighbours=neighbours,
        formats=CONTENT_TYPES,
    )


def _weights(season: Season) -> list[SeasonGame]:
    return sorted(season.game_weights.select_related("game"), key=lambda w: name_key(w.game.name))


@season_page()
def player(
    request: HttpRequest, access: LeagueAccess, season: Season, player_id: int
) -> HttpResponse:
    standings = season_table(season, access.labels)
    found = [
        (s.division, r) for s in standings.sections for r in s.rows if r.player_id == player_id
    ]
    if not found:
        raise no_player(player_id)
    results = results_by_player(season, player_id)[player_id]
    return render_season(
        request,
        access,
        season,
        "leagues/season_player.html",
        division=found[0][0],
        row=found[0][1],
        rank_by=standings.rank_by,
        page=page_of(request, results, 100),
        counted=sum(result.counted for result in results),
        member=season.members.filter(player_id=player_id).first(),
        has_profile=access.has_profile(player_id),
    )


@require_safe
def export(request: HttpRequest, slug: str, kind: str, extension: str) -> HttpResponse:
    access, season = season_access(slug, actor(request))
    recount(access.club)
    with snapshot():
        return download(season_table(season, access.labels), kind, extension)


@season_page(Role.ORGANISER)
def counting(request: HttpRequest, access: LeagueAccess, season: Season) -> HttpResponse:
    values = forms.season_values(season)
    others = access.club.events.filter(kind=EventKind.TOURNAMENT).exclude(in_seasons__season=season)
    games = access.club.games.exclude(season_weights__season=season)
    return render_season(
        request,
        access,
        season,
        "leagues/season_counting.html",
        events=counted_events(access, season),
        other_events=others.order_by("-pk"),
        weights=_weights(season),
        other_games=sorted(games, key=lambda game: name_key(game.name)),
        presets=[(name, preset_title(name)) for name in point_presets()],
        event_form=forms.EventPointsForm(initial=values),
        play_form=forms.PlayPointsForm(initial=values),
        games_form=forms.OtherGamesForm(initial=values),
    )


@season_page(Role.ORGANISER)
def members(request: HttpRequest, access: LeagueAccess, season: Season) -> HttpResponse:
    everyone = sorted(access.labels.items(), key=lambda pair: name_key(pair[1]))
    page = page_of(request, matching(request, everyone, lambda pair: pair[1]), 50)
    return render_season(
        request,
        access,
        season,
        "leagues/season_members.html",
        page=page,
        members=member_rows(season, [pk for pk, _label in page.object_list], access.labels),
        divisions=list(season.divisions.order_by("order")),
        teams=sorted({*season.members.values_list("team", flat=True)} - {""}),
        form=forms.DivisionsForm(initial=forms.season_values(season)),
    )


@season_page(Role.ORGANISER)
def log(request: HttpRequest, access: LeagueAccess, season: Season) -> HttpResponse:
    page = page_of(request, entries_of(season), 100)
    lines = [worded(entry, access.labels) for entry in page]
    return render_season(request, access, season, "leagues/season_log.html", page=page, lines=lines)


@season_page(Role.ORGANISER)
def settings(request: HttpRequest, access: LeagueAccess, season: Season) -> HttpResponse:
    shape = forms.SeasonNameForm if season.closed_at else forms.SeasonForm
    return render_season(
        request,
        access,
        season,
        "leagues/season_settings.html",
        form=shape(initial=forms.season_values(season)),
        next_form=forms.NextSeasonForm(initial={"starts_on": day_after(season)}, auto_id="next_%s"),
        following=Season.objects.filter(previous=season).first(),
    )
