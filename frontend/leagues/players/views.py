"""Ratings, profiles, and the staff's list of players."""

from django.http import HttpRequest, HttpResponse

from frontend.common.pages import page_of
from frontend.leagues.pages import chosen_id, league_page, matching, render_league
from frontend.leagues.players.rating_chart import rating_chart
from tournaments.common.text import name_key
from tournaments.leagues import lookups
from tournaments.leagues.access import LeagueAccess
from tournaments.leagues.players import profiles
from tournaments.leagues.players.anonymising import mentions_of
from tournaments.leagues.ratings.skill import SETTLED_AFTER
from tournaments.models import Role

_RIVALS_SHOWN = 60


@league_page()
def ratings(request: HttpRequest, access: LeagueAccess) -> HttpResponse:
    games, wanted = profiles.rated_games(access.club), chosen_id(request, "game")
    game = next((each for each in games if each.pk == wanted), None)
    rows = profiles.rating_list(access, game.pk if game else None)
    return render_league(
        request,
        access,
        "leagues/ratings.html",
        games=games,
        game=game and game.pk,
        page=page_of(request, matching(request, rows, lambda row: row.label), 100),
        rated=len(rows),
        settled_after=SETTLED_AFTER,
        held_back=lookups.count_held_back(access.club) if access.is_organiser else 0,
    )


@league_page()
def profile(request: HttpRequest, access: LeagueAccess, player_id: int) -> HttpResponse:
    player, wanted = access.find_player(player_id), chosen_id(request, "game")
    if player.pk not in profiles.games_played(access.club, wanted):
        wanted = None
    known = profiles.profile(access, player.pk, wanted)
    page = page_of(request, known.seats, 20)
    return render_league(
        request,
        access,
        "leagues/profile.html",
        player=player,
        profile=known,
        game=next((each for each in known.games if each.game_id == wanted), None),
        chart=rating_chart(known.curve),
        rivals=matching(request, known.rivals, lambda rival: rival.label)[:_RIVALS_SHOWN],
        page=page,
        history=profiles.past_games(access, list(page), in_game=wanted is not None),
    )


@league_page(Role.ORGANISER)
def players(request: HttpRequest, access: LeagueAccess) -> HttpResponse:
    everyone = sorted(lookups.club_players(access.club), key=lambda each: name_key(each.name))
    return render_league(
        request,
        access,
        "leagues/players.html",
        page=page_of(request, matching(request, everyone, lambda each: each.name), 100),
        played=profiles.games_played(access.club),
    )


@league_page(Role.ORGANISER)
def manage(request: HttpRequest, access: LeagueAccess, player_id: int) -> HttpResponse:
    player = access.find_player(player_id)
    gone = {player.pk, *lookups.anonymised_ids(access.club)}
    others = [(pk, label) for pk, label in access.labels.items() if pk not in gone]
    others.sort(key=lambda other: name_key(other[1]))
    context = {"player": player, "others": others, "former": lookups.former_names(player)}
    return render_league(request, access, "leagues/manage.html", **context)


@league_page(Role.OWNER)
def anonymise(request: HttpRequest, access: LeagueAccess, player_id: int) -> HttpResponse:
    player = access.find_player(player_id)
    context = {"player": player, "mentions": mentions_of(player)}
    return render_league(request, access, "leagues/anonymise.html", **context)
