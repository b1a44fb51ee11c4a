"""How a member stands in their events and seasons. They see what any of its players sees."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.db.models import Q

from tournaments.events.entrants.entries import Entry
from tournaments.events.standings.visibility import is_hidden, visible_standings
from tournaments.leagues.access import LeagueAccess
from tournaments.leagues.seasons.standings import season_table
from tournaments.models import EntrantStatus, Event, Season, SeasonMember, SeasonRow

# Each rank costs a few queries, so a page has no more than these.
EVENTS_RANKED, SEASONS_RANKED = 6, 3
_FINISHED_SHOWN = 3


@dataclass(frozen=True)
class EventStanding:
    """There is no rank before they have played, nor while the organiser keeps it back."""

    entry: Entry
    rank: int | None = None
    out_of: int | None = None
    group: str = ""

    @property
    def event(self) -> Event:
        return self.entry.event


@dataclass(frozen=True)
class SeasonStanding:
    season: Season
    rank: int | None = None
    out_of: int | None = None
    games: int = 0
    division: str = ""
    # "up" or "down", if the season ended now.
    move: str = ""


def in_events(entries: Sequence[Entry], busy_in: set[int], today: date) -> list[EventStanding]:
    """Those under way come first, then those to come, and the latest that are over last."""

    def relevance(entry: Entry) -> tuple[bool, bool, int]:
        event = entry.event
        return event.pk not in busy_in, (event.date or today) > today, -event.pk

    current = sorted((each for each in entries if each.is_current), key=relevance)
    over = [each for each in entries if each.event.finished_at and _took_part(each)]
    over.sort(key=lambda each: each.event.finished_at or 0, reverse=True)
    listed = [*current, *over[:_FINISHED_SHOWN]]
    return [*map(_ranked, listed[:EVENTS_RANKED]), *map(EventStanding, listed[EVENTS_RANKED:])]


def _took_part(entry: Entry) -> bool:
    return entry.entrant.status not in (EntrantStatus.WAITING, EntrantStatus.REGISTERED)


def _ranked(entry: Entry) -> EventStanding:
    if is_hidden(entry.event) or not _took_part(entry):
        return EventStanding(entry)
    standings = visible_standings(entry.event, staff=False)
    rows = standings.rows.table_of(entry.entrant.pk)
    row = rows.find(entry.entrant.pk)
    if row is None:
        return EventStanding(entry)
    rank = row["rank"] if row["rounds"] else None
    return EventStanding(entry, rank, rows.out_of if rank else None, row.get("group") or "")


def in_seasons(access: LeagueAccess, player_id: int) -> list[SeasonStanding]:
    """The open ones in which they have played, or have been given a place."""
    played = SeasonRow.objects.filter(player_id=player_id).values("season_id")
    placed = SeasonMember.objects.filter(player=player_id).values("season")
    theirs = access.seasons().filter(Q(pk__in=played) | Q(pk__in=placed), closed_at=None)
    seasons = list(theirs)
    ranked = [_in_season(access, each, player_id) for each in seasons[:SEASONS_RANKED]]
    return [*ranked, *map(SeasonStanding, seasons[SEASONS_RANKED:])]


def _in_season(access: LeagueAccess, season: Season, player_id: int) -> SeasonStanding:
    for section in season_table(season, access.labels).sections:
        for row in section.rows:
            if row.player_id == player_id:
                out_of = sum(each.rank is not None for each in section.rows) if row.rank else None
                division = section.division.name if section.division else ""
                return SeasonStanding(season, row.rank, out_of, row.games, division, row.move)
    return SeasonStanding(season)
