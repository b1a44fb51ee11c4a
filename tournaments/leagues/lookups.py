"""Lists of a club's players, games and events."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from tournaments.common.text import name_order
from tournaments.leagues.sources import RESTRICTED, UNRELEASED
from tournaments.models import Club, Event, EventKind, Game, League, Player, Release


def club_players(club: Club) -> QuerySet[Player]:
    return club.players.order_by("pk")


def anonymised_ids(club: Club) -> set[int]:
    return set(club.players.filter(anonymised=True).values_list("pk", flat=True))


def former_names(player: Player) -> list[str]:
    return list(player.former_names.order_by("pk").values_list("name", flat=True))


def club_games(club: Club) -> QuerySet[Game]:
    return club.games.order_by("pk")


def games_by_name(club: Club) -> list[Game]:
    return sorted(club_games(club), key=lambda game: name_order(game.name))


def tournaments_of(club: Club) -> QuerySet[Event]:
    return club.events.filter(kind=EventKind.TOURNAMENT).order_by("-pk")


def undrawn_events(club: Club) -> list[Event]:
    return list(tournaments_of(club).filter(rounds=None, finished_at=None))


def restricted_events(club: Club) -> QuerySet[Event]:
    """Those that keep results from outsiders. Each says whether it is `released` to the league."""
    released = Exists(Release.objects.filter(event=OuterRef("pk")))
    return tournaments_of(club).filter(RESTRICTED).annotate(released=released)


def count_held_back(club: Club) -> int:
    return club.events.filter(UNRELEASED, rounds__isnull=False).distinct().count()


def club_with_public_events(slug: str) -> Club | None:
    return Club.objects.filter(slug=slug, events__public=True).first()


def refresh_edition(league: League) -> None:
    league.refresh_from_db(fields=["edition"])


def events_played_by(player: Player) -> QuerySet[Event]:
    """Alone or in a pair, and with the club's logged plays."""
    alone, paired = (rows.values("event") for rows in (player.entries, player.pair_places))
    return player.club.events.filter(Q(pk__in=alone) | Q(pk__in=paired))
