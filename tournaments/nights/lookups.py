"""Finding a club's nights, tables and chairs."""

from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.accounts.club_time import club_zone
from tournaments.common.text import name_order
from tournaments.errors import NotFound
from tournaments.leagues.access import LeagueAccess
from tournaments.leagues.lookups import games_by_name
from tournaments.leagues.plays.queries import logged_games
from tournaments.models import Chair, ChairKind, Club, Game, Night, OpenTable
from tournaments.nights.times import evening_of, is_tonight, night_start

_CALLED_OFF_SHOWN = 3
_TABLES_NAMED = 8


def find_night(club: Club, night_id: int) -> Night:
    if night := club.nights.select_related("series").filter(pk=night_id).first():
        return night
    raise NotFound(_("There is no such night."), code="no_night")


def find_table(club: Club, table_id: int) -> OpenTable:
    tables = OpenTable.objects.select_related("night__series", "game", "standing")
    if table := tables.filter(night__club=club, pk=table_id).first():
        return table
    raise no_table()


def no_table() -> NotFound:
    return NotFound(_("There is no such table. It may have been removed."), code="no_table")


def coming_nights(club: Club) -> QuerySet[Night]:
    """From tonight's on, with any that are cancelled."""
    nights = club.nights.select_related("series").filter(day__gte=evening_of(club_zone(club)))
    return nights.order_by("day", "time", "pk")


def past_nights(club: Club) -> QuerySet[Night]:
    nights = club.nights.select_related("series").filter(day__lt=evening_of(club_zone(club)))
    return nights.order_by("-day", "-time", "-pk")


def next_night(club: Club) -> Night | None:
    """Tonight's, or else the next. Of two on one day, the later takes over when it starts."""
    zone, nights = club_zone(club), list(coming_nights(club).filter(cancelled=False)[:10])
    begun = [night for night in nights if night_start(night, zone) <= timezone.now()]
    return begun[-1] if begun else next(iter(nights), None)


def called_off(club: Club) -> list[Night]:
    """The cancelled nights that people might turn up to, before the next that is on."""
    return list(takewhile(lambda night: night.cancelled, coming_nights(club)[:_CALLED_OFF_SHOWN]))


def night_tonight(club: Club) -> Night | None:
    night = next_night(club)
    return night if night and is_tonight(night, club_zone(club)) else None


class Tonight(NamedTuple):
    """`games` are those of its first few tables that have not ended."""

    night: Night
    games: list[str]


def nights_tonight(clubs: Iterable[Club]) -> list[Tonight]:
    nights = filter(None, map(night_tonight, clubs))
    return [Tonight(night, _games_on_offer(night)) for night in nights]


def _games_on_offer(night: Night) -> list[str]:
    tables = night.open_tables.filter(ended_at=None).exclude(game=None).order_by("number")
    return list(dict.fromkeys(tables.values_list("game__name", flat=True)[:_TABLES_NAMED]))


def seated_at(table: OpenTable) -> QuerySet[Chair]:
    return table.chairs.exclude(kind=ChairKind.WAITING).order_by("pk")


def seated_ids(table: OpenTable) -> list[int]:
    return list(seated_at(table).values_list("player_id", flat=True))


def known_games(access: LeagueAccess) -> list[Game]:
    """To suggest. Members are not told of a game that only a private event has."""
    if access.is_staff:
        return games_by_name(access.club)
    offered = access.club.games.filter(pk__in=OpenTable.objects.values("game"))
    return sorted({*logged_games(access.club), *offered}, key=lambda game: name_order(game.name))


def wishes_of(night: Night) -> dict[int, list[int]]:
    """Each player's games, the best first."""
    wishes: dict[int, dict[int, None]] = {}
    for player, game in night.wishes.order_by("player", "rank").values_list("player", "game"):
        wishes.setdefault(player, {})[game] = None
    return {player: list(games) for player, games in wishes.items()}
