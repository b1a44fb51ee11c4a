"""What the form for a play offers, and what it opens with."""

from collections.abc import Iterable
from typing import Any

from tournaments.common.text import name_order, plain_number
from tournaments.leagues.access import LeagueAccess
from tournaments.leagues.lookups import anonymised_ids, club_games
from tournaments.leagues.plays.queries import PlayData, lately, logged_games
from tournaments.leagues.unranked import cooperative_games

_GAMES_OFFERED = 6


def picker_context(
    access: LeagueAccess,
    play: PlayData | None = None,
    *,
    game: str = "",
    players: Iterable[int] = (),
) -> dict[str, Any]:
    """What static/roundhouse/js/leagues/play-form.js works from.

    It opens with `play`, to correct it, or with a new play of `game` among `players`.
    """
    recent_games, recent_players = lately(access.club)
    games = list(club_games(access.club)) if access.is_staff else logged_games(access.club)
    by_id = {each.pk: each for each in games}
    gone = anonymised_ids(access.club)
    names = {pk: label for pk, label in access.labels.items() if pk not in gone}
    me = [access.player.pk] if access.player else []
    order = dict.fromkeys(
        [*me, *recent_players, *sorted(names, key=lambda pk: name_order(names[pk]))]
    )
    lowest_wins = [each.name for each in games if each.lowest_wins]
    cooperative = cooperative_games(access.club)
    seated = [[f"id:{pk}", names[pk]] for pk in dict.fromkeys(players) if pk in names]
    picker = {
        "players": [[f"id:{pk}", names[pk]] for pk in order if pk in names],
        "lowest_wins": lowest_wins,
        "cooperative": [each.name for each in games if each.pk in cooperative],
        "start": {"game": game, "players": seated},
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
            "score": "" if seat.score is None or play.outcome else plain_number(seat.score),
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
        "by": "together" if play.outcome else "places" if placed else "scores",
        "outcome": play.outcome,
        "shared_score": "" if play.shared_score is None else plain_number(play.shared_score),
        "in_sides": has_sides,
        "seats": seats,
    }
