"""Ratings, profiles, and the staff's list of players."""

from collections import Counter

from django.http import HttpResponse

from frontend.leagues.pages import ClubVisit, league_page
from frontend.leagues.players.rating_chart import rating_chart
from tournaments.common.text import name_order
from tournaments.leagues import lookups
from tournaments.leagues.players import profiles
from tournaments.leagues.players.anonymising import mentions_of
from tournaments.leagues.plays.queries import plays_data
from tournaments.leagues.ratings.skill import SETTLED_AFTER
from tournaments.leagues.unranked import unranked_counts, unranked_play_ids
from tournaments.models import Role

_RIVALS_SHOWN = 60
_UNRANKED_SHOWN = 5


@league_page()
def ratings(visit: ClubVisit) -> HttpResponse:
    games, wanted = profiles.rated_games(visit.club), visit.chosen_id("game")
    game = next((each for each in games if each.pk == wanted), None)
    rows = profiles.rating_list(visit.access, game.pk if game else None)
    return visit.render(
        "leagues/ratings.html",
        games=games,
        game=game and game.pk,
        page=visit.page_of(visit.matching(rows, lambda row: row.label), 100),
        rated=len(rows),
        settled_after=SETTLED_AFTER,
        held_back=lookups.count_held_back(visit.club) if visit.access.is_organiser else 0,
    )


@league_page()
def profile(visit: ClubVisit, player_id: int) -> HttpResponse:
    player, wanted = visit.access.find_player(player_id), visit.chosen_id("game")
    if player.pk not in profiles.games_played(visit.club, wanted):
        wanted = None
    known = profiles.profile(visit.access, player.pk, wanted)
    page = visit.page_of(known.seats, 20)
    unranked = unranked_play_ids(player.pk)[:_UNRANKED_SHOWN]
    return visit.render(
        "leagues/profile.html",
        player=player,
        profile=known,
        game=next((each for each in known.games if each.game_id == wanted), None),
        chart=rating_chart(known.curve),
        rivals=visit.matching(known.rivals, lambda rival: rival.label)[:_RIVALS_SHOWN],
        partners=known.partners[:_RIVALS_SHOWN],
        page=page,
        history=profiles.past_games(visit.access, list(page), in_game=wanted is not None),
        unranked_plays=plays_data(unranked, visit.access.labels, private=visit.access.is_member),
    )


@league_page(Role.ORGANISER)
def players(visit: ClubVisit) -> HttpResponse:
    everyone = sorted(lookups.club_players(visit.club), key=lambda each: name_order(each.name))
    return visit.render(
        "leagues/players.html",
        page=visit.page_of(visit.matching(everyone, lambda each: each.name), 100),
        played=dict(Counter(profiles.games_played(visit.club)) + unranked_counts(visit.club)),
    )


@league_page(Role.ORGANISER)
def manage(visit: ClubVisit, player_id: int) -> HttpResponse:
    player = visit.access.find_player(player_id)
    gone = {player.pk, *lookups.anonymised_ids(visit.club)}
    others = [(pk, label) for pk, label in visit.access.labels.items() if pk not in gone]
    others.sort(key=lambda other: name_order(other[1]))
    context = {"player": player, "others": others, "former": lookups.former_names(player)}
    return visit.render("leagues/manage.html", **context)


@league_page(Role.OWNER)
def anonymise(visit: ClubVisit, player_id: int) -> HttpResponse:
    player = visit.access.find_player(player_id)
    context = {"player": player, "mentions": mentions_of(player)}
    return visit.render("leagues/anonymise.html", **context)
