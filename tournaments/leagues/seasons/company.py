"""Who was on which side in a season's plays.

Stored results name nobody, so that renaming, merging and anonymising need not reach into them.
The names come from the plays as they are now.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from datetime import date

from tournaments.leagues.ratings.rated_games import stored_games
from tournaments.leagues.ratings.skill import PlayedGame
from tournaments.leagues.season_totals import counted_seats
from tournaments.leagues.seasons.standings import CountedResult, results_by_player
from tournaments.models import Game, RatedSeat, Season

# A day, and the name of a game.
_Sitting = tuple[date | None, str]


def results_with_company(
    season: Season, labels: Mapping[int, str], only: int | None = None
) -> dict[int, list[CountedResult]]:
    """As `results_by_player`, with the partners and opponents in each play that had sides."""
    results = results_by_player(season, only)
    for player, plays in _plays_by_player(season, only).items():
        listed = Counter((x.day, x.title) for x in results[player] if not x.is_event)
        # A closed season keeps a result whose play has gone, and then none can be told apart.
        matching = {key: iter(games) for key, games in plays.items() if len(games) == listed[key]}
        results[player] = [
            _named(each, next(games), player, labels)
            if not each.is_event and (games := matching.get((each.day, each.title)))
            else each
            for each in results[player]
        ]
    return results


def _plays_by_player(
    season: Season, only: int | None
) -> dict[int, dict[_Sitting, list[PlayedGame]]]:
    """Newest first, on the days that had a play with sides."""
    seats = RatedSeat.objects.filter(counted_seats(season), tally__league__club=season.club_id)
    seats = seats.filter(day__in=seats.filter(side__isnull=False).values("day"))
    if only is not None:
        seats = seats.filter(table_id__in=seats.filter(player_id=only).values("table_id"))
    titles = dict(Game.objects.filter(club_id=season.club_id).values_list("pk", "name"))
    plays: dict[int, dict[_Sitting, list[PlayedGame]]] = defaultdict(lambda: defaultdict(list))
    for game in sorted(stored_games(seats), key=lambda game: game[:3], reverse=True):
        key = None if game.day == date.min else game.day, titles.get(game.game_id or 0, "")
        for seat in game.seats:
            if only in (None, seat.player_id):
                plays[seat.player_id][key].append(game)
    return plays


def _named(
    result: CountedResult, game: PlayedGame, player: int, labels: Mapping[int, str]
) -> CountedResult:
    if not any(seat.side for seat in game.seats):
        return result
    side = next(seat.side for seat in game.seats if seat.player_id == player)
    partners, opponents = list[str](), list[str]()
    for seat in game.seats:
        if seat.player_id != player:
            label = labels.get(seat.player_id, "?")
            (partners if side and seat.side == side else opponents).append(label)
    return result._replace(partners=partners, opponents=opponents)
