"""How a member stands in their events and seasons. They see what any of its players sees."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from django.db.models import Q

from tournaments.events.entrants.entries import Entry
from tournaments.events.event_time import event_today
from tournaments.events.format import Format, format_of
from tournaments.events.ladder.showing import ShownLadder
from tournaments.events.standings.visibility import visible_standings
from tournaments.leagues.access import LeagueAccess
from tournaments.leagues.seasons.standings import season_table
from tournaments.models import Event, Season, SeasonMember, SeasonRow, Stage

# Each rank costs a few queries, so a page has no more than these.
EVENTS_RANKED, SEASONS_RANKED = 6, 3
_FINISHED_SHOWN = 3


@dataclass(frozen=True)
class EventStanding:
    """There is no rank before they have played, nor while the organiser keeps it back."""

    entry: Entry
    format: Format
    rank: int | None = None
    out_of: int | None = None
    group: str = ""
    may_challenge: bool = False

    @property
    def event(self) -> Event:
        return self.entry.event


@dataclass(frozen=True)
class SeasonStanding:
    season: Season
    rank: int | None = None
    out_of: int | None = None
    division: str = ""
    # "up" or "down", if the season ended now.
    move: str = ""


def in_events(entries: Sequence[Entry], busy_in: set[int], today: date) -> list[EventStanding]:
    """Leagues and ladders come first, then other events under way, those to come and the latest
    that are over.
    """
    started = Stage.objects.filter(event__in=[each.event.pk for each in entries], started=True)
    stages = {each.event_id: each for each in started.order_by("order")}

    def relevance(entry: Entry) -> tuple[bool, bool, bool, int]:
        event, lasts = entry.event, format_of(stages[entry.event.pk]).in_own_time
        return not lasts, event.pk not in busy_in, (event.date or today) > today, -event.pk

    current = sorted((each for each in entries if each.is_current), key=relevance)
    over = [each for each in entries if each.event.finished_at]
    over.sort(key=lambda each: each.event.finished_at or 0, reverse=True)
    return [
        _standing(entry, stages[entry.event.pk], ranked=index < EVENTS_RANKED)
        for index, entry in enumerate([*current, *over[:_FINISHED_SHOWN]])
    ]


def _standing(entry: Entry, stage: Stage, *, ranked: bool) -> EventStanding:
    plain, pk = EventStanding(entry, format_of(stage)), entry.entrant.pk
    if not ranked:
        return plain
    if plain.format.has_rungs:
        shown = ShownLadder.read(stage)
        rung, ladder = shown.rung_of(pk), shown.ladder
        may = bool(rung and entry.is_current and ladder.may_challenge(pk, event_today(entry.event)))
        return replace(plain, rank=rung, out_of=rung and len(ladder.order), may_challenge=may)
    rows = visible_standings(entry.event, staff=False).rows.table_of(pk)
    if (row := rows.find(pk)) is None:
        return plain
    rank = row["rank"] if row["rounds"] else None
    return replace(plain, rank=rank, out_of=rank and rows.out_of, group=row.get("group") or "")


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
                return SeasonStanding(season, row.rank, out_of, division, row.move)
    return SeasonStanding(season)
