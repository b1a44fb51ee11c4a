"""Logging a play, and the list of them."""

from typing import Any

from django.http import HttpResponse

from frontend.leagues.pages import ClubVisit, league_page
from frontend.leagues.plays.correction_form import seen_fields
from tournaments.common.text import name_key, plain_number
from tournaments.events.results.queries import versions
from tournaments.leagues.access import LeagueAccess
from tournaments.leagues.lookups import anonymised_ids, club_games
from tournaments.leagues.plays.queries import (
    PlayData,
    find_play,
    lately,
    logged_games,
    play_ids,
    plays_data,
)
from tournaments.models import Role

_GAMES_OFFERED = 6


@league_page()
def log(visit: ClubVisit) -> HttpResponse:
    visit.access.require_member()
    # Saving the session renews it, so a member who keeps coming never needs the link again.
    visit.request.session.modified = True
    return visit.render(
        "leagues/log.html",
        seasons=[
            each for each in visit.access.seasons() if each.counts_plays and not each.closed_at
        ][:3],
        **_picker(visit.access),
    )


def _picker(access: LeagueAccess, play: PlayData | None = None) -> dict[str, Any]:
    """What static/roundhouse/js/leagues/play-form.js works from."""
    recent_games, recent_players = lately(access.club)
    games = list(club_games(access.club)) if access.is_staff else logged_games(access.club)
    by_id = {game.pk: game for game in games}
    gone = anonymised_ids(access.club)
    names = {pk: label for pk, label in access.labels.items() if pk not in gone}
    me = [access.player.pk] if access.player else []
    order = dict.fromkeys(
        [*me, *recent_players, *sorted(names, key=lambda pk: name_key(names[pk]))]
    )
    lowest_wins = [game.name for game in games if game.lowest_wins]
    picker = {
        "players": [[f"id:{pk}", names[pk]] for pk in order if pk in names],
        "lowest_wins": lowest_wins,
        "play": play and _draft(play),
    }
    offered = [by_id[pk] for pk in recent_games if pk in by_id] or games
    return {"picker": picker, "games": games, "recent_games": offered[:_GAMES_OFFERED]}


def _draft(play: PlayData) -> dict[str, Any]:
    has_sides = len(play.sides) < len(play.seats)
    seats = [
        {
            "player": f"id:{seat.player_id}",
            "label": seat.label,
            "score": "" if seat.score is None else plain_number(seat.score),
            "place": "" if play.by_score else str(seat.given_place or ""),
            "winner": seat.winner,
            "side": str(number) if has_sides else "",
        }
        for number, side in enumerate(play.sides, 1)
        for seat in side
        if seat.player_id
    ]
    placed = not play.by_score and any(seat.given_place for seat in play.seats)
    return {
        "game": play.game,
        "played_on": play.played_on or "",
        "note": play.note,
        "lowest_wins": play.lowest_wins,
        "by": "places" if placed else "scores",
        "in_sides": has_sides,
        "seats": seats,
    }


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
    context = {"play": data, "versions": versions(stored.table), **_picker(visit.access, data)}
    return visit.render("leagues/play.html", seen=seen_fields(data), **context)
