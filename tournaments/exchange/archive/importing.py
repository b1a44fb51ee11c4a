"""Bringing an archive into an installation: all of it, or nothing."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any

from django.db import IntegrityError
from django.db.models import Model
from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor, require, role_in
from tournaments.accounts.clubs import clubs_of, create_club
from tournaments.common.checks import required_name
from tournaments.common.garbage_collection import garbage_collection_paused
from tournaments.common.text import name_key
from tournaments.db.bulk import batches, update_rows
from tournaments.db.holding import Hold
from tournaments.db.slugs import free_slug
from tournaments.errors import Conflict, Forbidden, Refused
from tournaments.events.entrants.members import name_pairs
from tournaments.events.standings.current import compute
from tournaments.exchange.archive.contents import (
    LEAGUE_SETTINGS,
    SHARED_WITH_EVENTS,
    TABLES,
)
from tournaments.exchange.archive.document import Archive, damaged
from tournaments.exchange.archive.renumbering import Renumbering, damaged_at
from tournaments.exchange.archive.staging import StagedRows
from tournaments.exchange.history.records import (
    ALIASES,
    CLUB,
    MADE_FROM,
    log_marks,
    new_record,
    refuse_while_undoing,
)
from tournaments.exchange.plays.choices import Choices
from tournaments.exchange.plays.matching import LEAVE_OUT, Matching
from tournaments.files.plays import Person
from tournaments.leagues.change import league_change
from tournaments.leagues.players.import_traces import erase_import_traces, when_to_forget
from tournaments.models import (
    Club,
    Event,
    EventKind,
    FormerGameName,
    Game,
    ImportKind,
    ImportRecord,
    League,
    Player,
    Role,
    Stage,
    User,
)


@dataclass(frozen=True)
class ImportedArchive:
    club: Club
    event: Event | None
    record: ImportRecord


class ArchiveImport:
    """An event joins `club`. A club fills `club` if that is empty, and is otherwise a new one."""

    def __init__(self, archive: Archive, club: Club, actor: Actor, choices: Choices) -> None:
        self.archive, self.club, self.actor = archive, club, actor
        self.is_club = archive.kind == "club"
        self.makes_club = self.is_club and not _is_empty(club)
        self.matching: Matching | None = None
        with damaged_at("events"):
            self._events = archive.records("events")
            self._created = [datetime.fromisoformat(each["created_at"]) for each in self._events]
            self.tournaments = [e for e in self._events if e["kind"] == EventKind.TOURNAMENT]
            self.name = archive.club.name if self.is_club else str(self.tournaments[0]["name"])
        with damaged_at("matches"):
            self.redealt = sum(match["seed"] is None for match in archive.records("matches"))
        if not self.is_club:
            self._match_players(choices)

    def _match_players(self, choices: Choices) -> None:
        allowed = {name for name, kept in TABLES.items() if kept.of_event} | {*SHARED_WITH_EVENTS}
        if len(self._events) > 1 or not self.archive.tables.keys() <= allowed:
            raise damaged("tables")
        origin = self._created[0].isoformat()
        with damaged_at("players"):
            # Someone anonymised elsewhere is nobody here, whatever they are now called.
            self._people = {
                row["id"]: Person(f"archive:{origin}:{row['id']}", required_name(row["name"]))
                for row in self.archive.records("players")
                if not row.get("anonymised")
            }
        people = self._people.values()
        chosen = {key: choice for key, choice in choices.players.items() if choice != LEAVE_OUT}
        self.matching = Matching(
            self.club, people, {each.key for each in people}, chosen, apart=True
        )

    def check(self) -> None:
        require(role_in(self.club.pk, self.actor), Role.OWNER if self.is_club else Role.ORGANISER)
        if self.is_club and self.club.is_demo:
            raise Forbidden(_("A club cannot be imported from the demo."))
        clubs = Club.objects.all() if self.actor.at_command_line else clubs_of(self.actor)
        # The moment that an event was created, to the microsecond, identifies it anywhere.
        events = Event.objects.filter(club__in=clubs if self.is_club else [self.club])
        for moments in batches(self._created):
            if twin := events.filter(created_at__in=moments).select_related("club").first():
                message = _("%(club)s already has “%(event)s”, so there is nothing to import.")
                if self.is_club:
                    message = _("%(club)s already has events of this archive, such as “%(event)s”.")
                fields = {"club": twin.club.name, "event": twin.name}
                raise Conflict(message % fields, code="already_imported")
        matches = self.matching.matches.values() if self.matching else ()
        taken = set()
        for match in matches:
            if match.outcome in taken:
                message = _("%(name)s and another player of this event cannot be one person.")
                raise Refused(message % {"name": match.person.name}, code="player_twice")
            taken.add(match.outcome)

    def run(
        self,
        filename: str = "",
        progress: Callable[[int], None] = lambda _rows: None,
        record: Callable[[ImportedArchive], None] = lambda _made: None,
    ) -> ImportedArchive:
        """`progress` is told how many rows are done. `record` runs inside the last transaction."""
        self.check()
        with garbage_collection_paused():
            existing = self._existing()
            # Checking the rows is the first half of the work, and writing them the second.
            ready = Renumbering(self.archive, existing, lambda rows: progress(rows // 2))
            size = self.archive.size
            try:
                with Hold() as hold:
                    staged = StagedRows(hold, existing)
                    for rows in staged.write(ready.tables):
                        progress((size + rows) // 2)
                    ids: Any = [ready.ids[Event][each["id"]] for each in self.tournaments]
                    _try_out(ids, partial(progress, size))
                    with hold.step():
                        # On PostgreSQL, this keeps a second worker waiting until the first is done.
                        progress(size)
                        made = self._release(staged, ready, filename)
                        record(made)
            except IntegrityError as error:
                raise damaged("tables") from error
        return made

    def _existing(self) -> dict[type[Model], dict[int, int | None]]:
        members = User.objects.filter(memberships__club=self.club)
        users = {name.lower(): pk for pk, name in members.values_list("pk", "username")}
        games = {} if self.makes_club else dict(self.club.games.values_list("name", "pk"))
        former = FormerGameName.objects.filter(game__club=self.club).values_list("name", "game")
        known = () if self.is_club else (*former, *games.items())
        spelt_otherwise = {name_key(name): pk for name, pk in known}
        with damaged_at("games"):
            same_games = {
                row["id"]: pk
                for row in self.archive.records("games")
                if (pk := games.get(row["name"]) or spelt_otherwise.get(name_key(row["name"])))
            }
        players: dict[int, int | None] = {}
        if self.matching:
            found = ((pk, self.matching.matches[p.key].player_id) for pk, p in self._people.items())
            players = {pk: player_id for pk, player_id in found if player_id}
        staff = {each.id: users.get(each.username.lower()) for each in self.archive.staff}
        return {User: staff, Game: dict(same_games), Player: players}

    def _release(self, staged: StagedRows, ready: Renumbering, filename: str) -> ImportedArchive:
        club = self._new_club() if self.makes_club else self.club
        with league_change(club, self.actor) as league:
            self.check()
            refuse_while_undoing(club)
            record = self._record(league, ready, filename)
            if self.is_club:
                if not _is_empty(club):
                    raise Conflict(_("The club's players changed meanwhile."), code="not_empty")
                club.imported_names.all().delete()
                club.name = required_name(self.archive.club.name)
                club.time_zone = self.archive.club.time_zone or club.time_zone
                club.save(update_fields=["name", "time_zone"])
                for setting in LEAGUE_SETTINGS:
                    setattr(league, setting, getattr(self.archive.club, setting))
                league.access_version += 1
            elif self.matching and not self.matching.is_current():
                raise Conflict(_("The club's players changed meanwhile."), code="players_changed")
            staged.release(record)
            # Archives from before anonymising erased these still hold them.
            erase_import_traces(club)
            left_out = club.imported_names.filter(player=None, forget_at=None)
            left_out.update(forget_at=when_to_forget())
            event = None if self.is_club else Event.objects.get(pk__in=ready.ids[Event].values())
            if event:
                _keep_hidden(event)
            record.before |= log_marks()
            record.save()
        return ImportedArchive(club, event, record)

    def _record(self, league: League, ready: Renumbering, filename: str) -> ImportRecord:
        kind = ImportKind.CLUB_ARCHIVE if self.is_club else ImportKind.EVENT_ARCHIVE
        record = new_record(league.club, self.actor, filename, kind=kind)
        aliases = ready.tables.get("players", {}).get("alias", [])
        record.plays, record.players = self.archive.count("plays"), len(aliases)
        record.before = {ALIASES: list(filter(None, aliases))}
        if self.makes_club:
            # A command that adds a club beside others was not given it by any of them.
            record.before[MADE_FROM] = self.club.pk if self.actor.user else None
        elif self.is_club:
            settings = {name: getattr(league, name) for name in LEAGUE_SETTINGS}
            record.before[CLUB] = {
                "name": league.club.name,
                "time_zone": league.club.time_zone,
                **settings,
            }
        record.save()
        return record

    def _new_club(self) -> Club:
        name = required_name(self.archive.club.name)
        if self.actor.user:
            return create_club(self.actor.user, name)
        return Club.objects.create(name=name, slug=free_slug(Club, name))


def _is_empty(club: Club) -> bool:
    return not (club.events.exists() or club.players.exists() or club.seasons.exists())


def _try_out(event_ids: list[int], still_alive: Callable[[], None]) -> None:
    """Results that each fit their fields may still make no standings."""
    for ids in batches(event_ids):
        stages = list(Stage.objects.filter(event_id__in=ids, started=True).select_related("event"))
        if {stage.event_id for stage in stages} != set(ids):
            raise damaged("stages")
        for stage in stages:
            with damaged_at("results"):
                compute(stage)
            still_alive()


def _keep_hidden(event: Event) -> None:
    """A player who is hidden in this club stays so in an event that comes from elsewhere."""
    for people in (event.entrants, event.pair_members):
        shown = people.filter(nickname="", player__alias__gt="")
        update_rows(shown.model, "nickname", dict(shown.values_list("pk", "player__alias")))
    name_pairs(event)
