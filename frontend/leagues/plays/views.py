"""Logging a play, and the list of them."""

from django.http import HttpResponse

from frontend.common.forms import whole_number
from frontend.leagues.pages import ClubVisit, league_page
from frontend.leagues.plays.correction_form import seen_fields
from frontend.leagues.plays.picker import picker_context
from tournaments.common import limits
from tournaments.events.results.queries import versions
from tournaments.exchange.play_exports import download_plays
from tournaments.leagues.access import LeagueAccess
from tournaments.leagues.plays.queries import (
    PlayData,
    find_play,
    logged_games,
    play_ids,
    plays_data,
)
from tournaments.models import Role
from tournaments.nights.lookups import night_tonight


@league_page()
def log(visit: ClubVisit) -> HttpResponse:
    visit.access.require_member()
    # Saving the session renews it, so a member who keeps coming never needs the link again.
    visit.request.session.modified = True
    query = visit.request.GET
    players = map(whole_number, query.getlist("player")[: limits.TABLE_SEATS])
    return visit.render(
        "leagues/log.html",
        tonight=night_tonight(visit.club),
        seasons=[
            each for each in visit.access.seasons() if each.counts_plays and not each.closed_at
        ][:3],
        **picker_context(
            visit.access, game=query.get("game", "")[: limits.NAME_LENGTH], players=players
        ),
    )


def latest_plays(access: LeagueAccess, count: int) -> list[PlayData]:
    return plays_data(play_ids(access.club)[:count], access.labels, private=access.is_member)


@league_page()
def plays(visit: ClubVisit) -> HttpResponse:
    access = visit.access
    removed = access.is_staff and "removed" in visit.request.GET
    game = visit.chosen_id("game")
    page = visit.page_of(play_ids(visit.club, "removed" if removed else "counted", game), 30)
    shown = play_ids(visit.club, "pending")[:30] if access.is_member and not removed else []
    return visit.render(
        "leagues/plays.html",
        page=page,
        plays=plays_data(page.object_list, access.labels, private=access.is_member),
        pending=plays_data(shown, access.labels, private=True),
        games=logged_games(visit.club),
        game=game,
        removed=removed,
    )


@league_page(Role.SCORER)
def play(visit: ClubVisit, play_id: int) -> HttpResponse:
    stored = find_play(visit.club, play_id)
    [data] = plays_data([stored.pk], visit.access.labels, private=True)
    context = {
        "play": data,
        "versions": versions(stored.table),
        **picker_context(visit.access, data),
    }
    return visit.render("leagues/play.html", seen=seen_fields(data), **context)


@league_page(Role.ORGANISER)
def export(visit: ClubVisit, extension: str) -> HttpResponse:
    return download_plays(visit.access, extension)
