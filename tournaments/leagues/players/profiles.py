"""Lists of ratings, and all that a league knows of one player."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from django.db.models import QuerySet, Sum

from tournaments.common.text import name_key
from tournaments.events.format import name_of_round
from tournaments.leagues.access import LeagueAccess
from tournaments.leagues.ratings.skill import SETTLED_AFTER, shown_doubt, shown_rating
from tournaments.leagues.sources import COUNTED, day_of, unplayed_lines
from tournaments.models import Club, Event, Finish, Game, RatedSeat, Rating


@dataclass(slots=True)
class RatingRow:
    """Until a player has `SETTLED_AFTER` games, their rating is provisional and has no rank."""

    player_id: int
    label: str
    rating: int
    doubt: int
    games: int
    wins: float
    rank: int | None = None

    @property
    def provisional(self) -> bool:
        return self.games < SETTLED_AFTER


def ratings_in(club: Club, game_id: int | None) -> QuerySet[Rating]:
    return Rating.objects.filter(tally__league__club=club, game_id=game_id)


def games_played(club: Club, game_id: int | None = None) -> dict[int, int]:
    """By player id, for those who have a rating."""
    return dict(ratings_in(club, game_id).values_list("player_id", "games"))


def rating_list(access: LeagueAccess, game_id: int | None = None) -> list[RatingRow]:
    """Hidden players keep their rank, so that everyone else's is the same for every viewer."""
    stored = ratings_in(access.club, game_id).values_list(
        "player_id", "mu", "sigma", "games", "wins"
    )
    rows = [
        RatingRow(pk, access.labels[pk], shown_rating(mu), shown_doubt(sigma), games, wins)
        for pk, mu, sigma, games, wins in stored
        if pk in access.labels
    ]
    rows.sort(key=lambda row: (row.provisional, -row.rating, name_key(row.label)))
    for index, row in enumerate(rows):
        if not row.provisional:
            level = index and rows[index - 1].rating == row.rating
            row.rank = rows[index - 1].rank if level else index + 1
    return [row for row in rows if row.player_id not in access.concealed]


def rated_games(club: Club) -> list[Game]:
    """The most played first."""
    ratings = Rating.objects.filter(tally__league__club=club).values("game_id")
    seats = dict(ratings.annotate(seats=Sum("games")).values_list("game_id", "seats"))
    games = [game for game in club.games.all() if game.pk in seats]
    return sorted(games, key=lambda game: (-seats[game.pk], name_key(game.name)))


@dataclass(frozen=True)
class GameRecord:
    game_id: int
    game: str
    rating: int
    games: int
    wins: float
    best_score: Decimal | None
    provisional: bool


@dataclass(slots=True)
class Rivalry:
    """How often the player finished above, level with and below this opponent."""

    player_id: int
    label: str
    above: int = 0
    level: int = 0
    below: int = 0

    @property
    def games(self) -> int:
        return self.above + self.level + self.below


@dataclass(frozen=True)
class PastGame:
    """`rating` is after the game. `event` is empty for a logged play."""

    day: date | None
    game: str
    event: str
    place: int
    out_of: int
    score: Decimal | None
    rating: int
    change: int
    opponents: list[str]


@dataclass(frozen=True)
class Unplayed:
    """A table that the player forfeited or, if not, won because everyone else did."""

    event: str
    day: date
    round: int
    forfeit: bool
    round_name: str


@dataclass(frozen=True)
class Profile:
    """Of one game, or of all. `games`, `finishes` and `unplayed` cover everything."""

    player_id: int
    label: str
    standing: RatingRow | None
    ranked: int
    seats: list[RatedSeat]
    curve: list[tuple[date | None, int]]
    games: list[GameRecord]
    rivals: list[Rivalry]
    finishes: list[Finish]
    unplayed: list[Unplayed]


def profile(access: LeagueAccess, player_id: int, game_id: int | None = None) -> Profile:
    """`seats` are newest first; `past_games` turns a page of them into something to show."""
    everything = list(
        RatedSeat.objects.filter(player_id=player_id).order_by("day", "event_id", "round")
    )
    seats = [each for each in everything if game_id in (None, each.game_id)]
    listed = rating_list(access, game_id)
    return Profile(
        player_id=player_id,
        label=access.labels[player_id],
        standing=next((row for row in listed if row.player_id == player_id), None),
        ranked=ratings_in(access.club, game_id).filter(games__gte=SETTLED_AFTER).count(),
        seats=seats[::-1],
        curve=[(_day(o), shown_rating(o.game_mu if game_id else o.mu)) for o in seats],
        games=_game_records(access.club, player_id, everything),
        rivals=_rivals(access, player_id, seats),
        finishes=list(Finish.objects.filter(player_id=player_id).order_by("-day", "-event_id")),
        unplayed=_unplayed(access.club, player_id),
    )


def _unplayed(club: Club, player_id: int) -> list[Unplayed]:
    """Newest first."""
    lines = unplayed_lines().filter(
        entrant__player=player_id, entrant__event__in=club.events.filter(COUNTED)
    )
    listed = []
    for line in lines.select_related("result__table__round__event", "result__table__round__stage"):
        table, event = line.result.table, line.result.table.round.event
        day = table.played_on or day_of(event)
        listed.append(
            Unplayed(event.name, day, table.round.number, line.forfeit, name_of_round(table.round))
        )
    return sorted(listed, key=lambda each: (each.day, each.event, each.round), reverse=True)


def _day(seat: RatedSeat) -> date | None:
    return None if seat.day == date.min else seat.day


def _game_records(club: Club, player_id: int, seats: Sequence[RatedSeat]) -> list[GameRecord]:
    """Best first, and provisional ratings after the others."""
    scores = defaultdict(list)
    for seat in seats:
        if seat.score is not None:
            scores[seat.game_id].append(seat.score)
    games = {game.pk: game for game in club.games.all()}
    records = [
        GameRecord(
            game.pk,
            game.name,
            shown_rating(rating.mu),
            rating.games,
            rating.wins,
            (min if game.lowest_wins else max)(scores[game.pk], default=None),
            rating.games < SETTLED_AFTER,
        )
        for rating in Rating.objects.filter(player_id=player_id)
        if (game := games.get(rating.game_id or 0))
    ]
    return sorted(records, key=lambda each: (each.provisional, -each.rating, name_key(each.game)))


def _rivals(access: LeagueAccess, player_id: int, seats: Sequence[RatedSeat]) -> list[Rivalry]:
    """The most often met first."""
    own = {seat.table_id: seat.place for seat in seats}
    tables = RatedSeat.objects.filter(player_id=player_id).values("table_id")
    others = RatedSeat.objects.filter(table_id__in=tables).exclude(player_id=player_id)
    rivals: dict[int, Rivalry] = {}
    for table, other, place in others.values_list("table_id", "player_id", "place"):
        if table in own and other in access.labels and other not in access.concealed:
            rival = rivals.setdefault(other, Rivalry(other, access.labels[other]))
            rival.above += own[table] < place
            rival.level += own[table] == place
            rival.below += own[table] > place
    return sorted(rivals.values(), key=lambda rival: (-rival.games, name_key(rival.label)))


def past_games(
    access: LeagueAccess, seats: Sequence[RatedSeat], *, in_game: bool
) -> list[PastGame]:
    """With `in_game`, ratings are those of each game rather than overall."""
    games = dict(access.club.games.values_list("pk", "name"))
    tournaments = {seat.event_id for seat in seats if seat.play_id is None}
    events = dict(Event.objects.filter(pk__in=tournaments).values_list("pk", "name"))
    seated = defaultdict(list)
    at_tables = RatedSeat.objects.filter(table_id__in=[seat.table_id for seat in seats])
    for table, player in at_tables.order_by("place", "pk").values_list("table_id", "player_id"):
        seated[table].append(player)
    listed = []
    for each in seats:
        before, after = (
            (each.game_mu_before, each.game_mu) if in_game else (each.mu_before, each.mu)
        )
        others = [pk for pk in seated[each.table_id] if pk != each.player_id]
        listed.append(
            PastGame(
                day=_day(each),
                game=games.get(each.game_id or 0, ""),
                event=events.get(each.event_id, ""),
                place=each.place,
                out_of=each.size,
                score=each.score,
                rating=shown_rating(after),
                change=shown_rating(after) - shown_rating(before),
                opponents=[access.labels.get(pk, "?") for pk in others],
            )
        )
    return listed
