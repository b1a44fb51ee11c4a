"""Lists of ratings, and all that a league knows of one player."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet, Sum

from tournaments.common.text import name_order
from tournaments.common.translation import list_of
from tournaments.events.entrants.lineups import Lineups
from tournaments.events.format import name_of_round
from tournaments.events.results.sides import with_and_against
from tournaments.leagues.access import LeagueAccess
from tournaments.leagues.ratings.skill import SETTLED_AFTER, shown_doubt, shown_rating
from tournaments.leagues.sources import COUNTED, day_of, unplayed_lines
from tournaments.leagues.unranked import UnrankedRecord, unranked_days, unranked_records
from tournaments.models import Club, Entrant, Event, Finish, Game, PairMember, RatedSeat, Rating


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
    rows.sort(key=lambda row: (row.provisional, -row.rating, name_order(row.label)))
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
    return sorted(games, key=lambda game: (-seats[game.pk], name_order(game.name)))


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


@dataclass(slots=True)
class Partnership:
    """The games on one side with this partner, and what they did to the player's rating."""

    player_id: int
    label: str
    games: int = 0
    wins: Fraction = Fraction(0)
    change: int = 0

    @property
    def percent_won(self) -> int:
        return round(100 * self.wins / self.games)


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
    partners: list[str]
    opponents: list[str]

    @property
    def company(self) -> str:
        """Such as “with Bo, against Cy and Dee”, or only the opponents if all played alone."""
        if self.partners or len(self.opponents) >= self.out_of:
            return with_and_against(self.partners, self.opponents)
        return list_of(self.opponents)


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
    """Of one game, or of all. From `games` on, only `rivals` and `partners` are of the one.

    `days_attended` counts the dates on which they played anything, ranked or not.
    """

    player_id: int
    label: str
    standing: RatingRow | None
    ranked: int
    seats: list[RatedSeat]
    curve: list[tuple[date | None, int]]
    games: list[GameRecord]
    rivals: list[Rivalry]
    partners: list[Partnership]
    finishes: list[Finish]
    unplayed: list[Unplayed]
    unranked: list[UnrankedRecord]
    days_attended: int


def profile(access: LeagueAccess, player_id: int, game_id: int | None = None) -> Profile:
    """`seats` are newest first; `past_games` turns a page of them into something to show."""
    everything = list(
        RatedSeat.objects.filter(player_id=player_id).order_by("day", "event_id", "round")
    )
    seats = [each for each in everything if game_id in (None, each.game_id)]
    listed = rating_list(access, game_id)
    tables = _seated_at(RatedSeat.objects.filter(player_id=player_id).values("table_id"))
    return Profile(
        player_id=player_id,
        label=access.labels[player_id],
        standing=next((row for row in listed if row.player_id == player_id), None),
        ranked=ratings_in(access.club, game_id).filter(games__gte=SETTLED_AFTER).count(),
        seats=seats[::-1],
        curve=[(_day(o), shown_rating(o.game_mu if game_id else o.mu)) for o in seats],
        games=_game_records(access.club, player_id, everything),
        rivals=_rivals(access, seats, tables),
        partners=_partners(access, seats, tables, in_game=bool(game_id)),
        finishes=list(Finish.objects.filter(player_id=player_id).order_by("-day", "-event_id")),
        unplayed=_unplayed(access.club, player_id),
        unranked=unranked_records(player_id),
        days_attended=len(unranked_days(player_id).union(filter(None, map(_day, everything)))),
    )


def _unplayed(club: Club, player_id: int) -> list[Unplayed]:
    """Newest first."""
    pairs = PairMember.objects.filter(player=player_id).values("entrant")
    entrants = Entrant.objects.filter(Q(player=player_id) | Q(pk__in=pairs))
    lines = unplayed_lines().filter(
        entrant__in=entrants, entrant__event__in=club.events.filter(COUNTED)
    )
    listed, lineups = [], cache(Lineups.read)
    for line in lines.select_related("result__table__round__event", "result__table__round__stage"):
        table, event = line.result.table, line.result.table.round.event
        if event.pairs and player_id not in lineups(event).players(
            line.entrant_id, table.round.number
        ):
            continue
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
    return sorted(records, key=lambda each: (each.provisional, -each.rating, name_order(each.game)))


class _Seated(NamedTuple):
    player_id: int
    place: int
    side: int | None


_Tables = Mapping[int, Sequence[_Seated]]


def _seated_at(table_ids: Iterable[Any]) -> _Tables:
    """Everyone at each table, in order of place."""
    tables = defaultdict(list)
    seats = RatedSeat.objects.filter(table_id__in=table_ids).order_by("place", "pk")
    for table, *seated in seats.values_list("table_id", *_Seated._fields):
        tables[table].append(_Seated._make(seated))
    return tables


def _company(seat: RatedSeat, tables: _Tables) -> tuple[list[_Seated], list[_Seated]]:
    """The seat's partners, and its opponents."""
    others = [each for each in tables[seat.table_id] if each.player_id != seat.player_id]
    partners = [each for each in others if each.side == seat.side] if seat.side else []
    return partners, [each for each in others if each not in partners]


def _is_listed(access: LeagueAccess, player_id: int) -> bool:
    return player_id in access.labels and player_id not in access.concealed


def _ratings_around(seat: RatedSeat, *, in_game: bool) -> tuple[int, int]:
    before, after = (seat.game_mu_before, seat.game_mu) if in_game else (seat.mu_before, seat.mu)
    return shown_rating(before), shown_rating(after)


def _rivals(access: LeagueAccess, seats: Sequence[RatedSeat], tables: _Tables) -> list[Rivalry]:
    """The most often met first."""
    rivals: dict[int, Rivalry] = {}
    for seat in seats:
        for other, place, _side in _company(seat, tables)[1]:
            if _is_listed(access, other):
                rival = rivals.setdefault(other, Rivalry(other, access.labels[other]))
                rival.above += seat.place < place
                rival.level += seat.place == place
                rival.below += seat.place > place
    return sorted(rivals.values(), key=lambda rival: (-rival.games, name_order(rival.label)))


def _partners(
    access: LeagueAccess, seats: Sequence[RatedSeat], tables: _Tables, *, in_game: bool
) -> list[Partnership]:
    """The most frequent first."""
    records: dict[int, Partnership] = {}
    for seat in filter(lambda seat: seat.side, seats):
        partners, opponents = _company(seat, tables)
        also_first = {each.side or -each.player_id for each in opponents if each.place == 1}
        before, after = _ratings_around(seat, in_game=in_game)
        for other, _place, _side in partners:
            if _is_listed(access, other):
                record = records.setdefault(other, Partnership(other, access.labels[other]))
                record.games += 1
                record.wins += Fraction(seat.place == 1, 1 + len(also_first))
                record.change += after - before
    return sorted(records.values(), key=lambda each: (-each.games, name_order(each.label)))


def past_games(
    access: LeagueAccess, seats: Sequence[RatedSeat], *, in_game: bool
) -> list[PastGame]:
    """With `in_game`, ratings are those of each game rather than overall."""
    games = dict(access.club.games.values_list("pk", "name"))
    tournaments = {seat.event_id for seat in seats if seat.play_id is None}
    events = dict(Event.objects.filter(pk__in=tournaments).values_list("pk", "name"))
    tables = _seated_at([seat.table_id for seat in seats])
    listed = []
    for each in seats:
        before, after = _ratings_around(each, in_game=in_game)
        partners, opponents = _company(each, tables)
        listed.append(
            PastGame(
                day=_day(each),
                game=games.get(each.game_id or 0, ""),
                event=events.get(each.event_id, ""),
                place=each.place,
                out_of=each.size,
                score=each.score,
                rating=after,
                change=after - before,
                partners=[access.labels.get(x.player_id, "?") for x in partners],
                opponents=[access.labels.get(x.player_id, "?") for x in opponents],
            )
        )
    return listed
