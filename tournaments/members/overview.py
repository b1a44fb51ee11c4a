"""All that a member's page shows, which the API gives too."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Model
from django.utils import timezone

from tournaments.accounts.actor import Actor
from tournaments.accounts.club_time import club_today
from tournaments.events.commitments import Commitment, commitments_of
from tournaments.events.entrants.entries import Entry, entries_in
from tournaments.leagues.access import LeagueAccess
from tournaments.leagues.players.profiles import RatingRow, rating_list
from tournaments.members import standing
from tournaments.members.joining import OpenEvent, open_events
from tournaments.members.nights import NextNight, next_night_of
from tournaments.members.tables import Task, tasks_of
from tournaments.models import EntrantStatus, League, Night, Player, Table
from tournaments.nights.lookups import called_off

_COMING_SHOWN = 12


@dataclass(frozen=True)
class Overview:
    player: Player
    tables: list[Task]
    night: NextNight | None
    called_off: list[Night]
    coming: list[Commitment]
    open_events: list[OpenEvent]
    events: list[standing.EventStanding]
    seasons: list[standing.SeasonStanding]
    rating: RatingRow | None

    @property
    def to_confirm(self) -> list[Task]:
        return [each for each in self.tables if each.state == "to_confirm"]

    @property
    def to_play(self) -> list[Task]:
        return [each for each in self.tables if each.state != "to_confirm"]


def overview_of(league: League, player: Player) -> Overview:
    """As the member sees it, whoever asks. Its queries are bounded, however busy they are."""
    club, access = league.club, LeagueAccess(league, Actor(), None, player)
    all_entries = entries_in([player.pk], finished_too=True)
    entries = _one_for_each_event(all_entries)
    current = [each for each in entries if each.is_current]
    tables, own = tasks_of(current), {each.event.pk for each in entries}
    night = next_night_of(access, player.pk)
    entered = {each.event.pk for each in current}
    return Overview(
        player=player,
        tables=tables,
        night=night,
        called_off=called_off(club),
        coming=_coming(player, current, night),
        open_events=open_events(player, entered, left=own - entered),
        events=standing.in_events(entries, {each.event.pk for each in tables}, club_today(club)),
        seasons=standing.in_seasons(access, player.pk),
        rating=next((row for row in rating_list(access) if row.player_id == player.pk), None),
    )


def _one_for_each_event(entries: Iterable[Entry]) -> list[Entry]:
    """A merge can leave two. This is the one that `own_participant` lets the member act as."""
    chosen: dict[int, Entry] = {}
    for entry in sorted(entries, key=lambda each: each.entrant.has_dropped):
        chosen.setdefault(entry.event.pk, entry)
    return list(chosen.values())


def _coming(player: Player, entries: list[Entry], night: NextNight | None) -> list[Commitment]:
    """Without what the page has elsewhere, and with only the next round of an event."""
    now, listed = timezone.now(), dict[Model, Commitment]()
    open_tables = {each.card.table for each in night.tables} if night else set()
    arrived = {each.event for each in entries if each.entrant.status == EntrantStatus.PLAYING}
    for each in commitments_of([player.pk]):
        has_passed = (each.span.start if each.joined in arrived else each.span.end) <= now
        if not (has_passed or isinstance(each.joined, Table) or each.joined in open_tables):
            listed.setdefault(each.joined, each)
    return list(listed.values())[:_COMING_SHOWN]
