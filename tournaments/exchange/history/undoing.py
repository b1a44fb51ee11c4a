"""Undoing an import, in short transactions. Any worker can take it up at any point."""

from collections.abc import Callable
from contextlib import ExitStack
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.accounts.actor import COMMAND_LINE, Actor, require, role_in
from tournaments.common.checks import Confirmed, confirm
from tournaments.db.bulk import batches
from tournaments.errors import Conflict
from tournaments.events.entrants.entering import take_out
from tournaments.events.setup.deleting import remove_event
from tournaments.exchange.history.effects import Effects
from tournaments.exchange.history.records import CLUB, MADE_FROM, WON_HIGH
from tournaments.exchange.history.summary import summary_of
from tournaments.exchange.pacing import PLAYS_AT_ONCE, SLOW_STEPS_AT_ONCE
from tournaments.leagues.audit import log_once
from tournaments.leagues.change import league_change, league_of
from tournaments.leagues.live import recount_and_publish
from tournaments.leagues.plays.in_bulk import delete_plays, file_plays
from tournaments.leagues.plays.recording import put_back
from tournaments.models import (
    Club,
    Entrant,
    EventKind,
    ImportedCorrection,
    ImportRecord,
    ImportState,
    League,
    RecordState,
    Role,
    Seat,
    Team,
)
from tournaments.workers.broker import request_task

TASK = "tournaments.undo_import"
QUESTION = "undo_import"
# A worker that has been silent for this long is taken to have died.
_SILENCE = timedelta(seconds=15)
_SEATS_AT_ONCE, _PEOPLE_AT_ONCE = 2000, 900


def undo_import(
    record: ImportRecord,
    actor: Actor,
    confirmed: Confirmed = (),
    *,
    seen: str = "",
    wait: bool = False,
) -> None:
    """Asking again changes nothing. `seen` is that of the `Summary` which was agreed to.

    A small one is undone on return. The worker does a large one, unless the caller will `wait`.
    """
    club = record.club
    require(role_in(club.pk, actor), Role.ORGANISER)
    if record.state == RecordState.IMPORTED:
        summary = summary_of(record)
        require(role_in(club.pk, actor), summary.role)
        if seen and seen != summary.seen and _is_standing(record):
            message = _("Something has changed since this was shown, so nothing was undone.")
            raise Conflict(message, code="stale_summary", details=summary.lines)
        if _is_standing(record):
            question = _("Undo the import of %(name)s?") % {"name": record}
            confirm(confirmed, QUESTION, question, summary.lines)
            _begin(record, actor)
    if wait or _is_small(Effects(record)):
        carry_on(record.pk)
    else:
        transaction.on_commit(lambda: request_task(TASK, record.pk))
    if now := ImportRecord.objects.filter(pk=record.pk).first():
        record.refresh_from_db()
    record.state = now.state if now else RecordState.UNDONE


def _is_standing(record: ImportRecord) -> bool:
    return ImportRecord.objects.filter(pk=record.pk, state=RecordState.IMPORTED).exists()


def _begin(record: ImportRecord, actor: Actor) -> None:
    affected = Effects(record).seasons_affected
    with league_change(record.club, actor):
        if record.club.imports.filter(state=ImportState.RUNNING).exists():
            message = _("A file is being imported. Try again when it is done.")
            raise Conflict(message, code="import_running")
        if mark_for_undoing(record, actor):
            for season in record.club.seasons.filter(pk__in=[each.pk for each in affected]):
                log_once(season, actor, "import_undone")


def mark_for_undoing(record: ImportRecord, actor: Actor) -> bool:
    """From here on the sweep sees it through. False if it is not standing."""
    now = timezone.now()
    # An id that was rolled back can be given out again.
    stored = ImportRecord.objects.filter(pk=record.pk, created_at=record.created_at)
    return bool(
        stored.filter(state=RecordState.IMPORTED).update(
            state=RecordState.UNDOING, undone_by=actor.user, undone_at=now, due_at=now + _SILENCE
        )
    )


def _is_small(effects: Effects) -> bool:
    return (
        effects.plays.count() + effects.filed_plays.count() <= PLAYS_AT_ONCE
        and effects.corrections.count() + effects.events.count() <= SLOW_STEPS_AT_ONCE
        and effects.entrants_added.count() <= _SEATS_AT_ONCE
        and Seat.objects.filter(round__event__in=effects.events).count() <= _SEATS_AT_ONCE
    )


def sweep_undoings() -> list[int]:
    """Those that need a worker."""
    now = timezone.now()
    if waiting := list(ImportRecord.objects.filter(due_at__lte=now).values_list("pk", flat=True)):
        ImportRecord.objects.filter(pk__in=waiting, due_at__lte=now).update(due_at=now + _SILENCE)
    return waiting


def is_undoing(league_id: int) -> bool:
    """An undoing recounts its league itself, when it is done."""
    return ImportRecord.objects.filter(due_at__isnull=False, club__league=league_id).exists()


def carry_on(pk: int) -> None:
    undoing = ImportRecord.objects.filter(pk=pk, state=RecordState.UNDOING)
    if (record := undoing.select_related("club", "undone_by").first()) is None:
        return
    club, steps = record.club, _Steps(record)
    while True:
        with steps.afterwards, league_change(club, steps.actor, role=None) as league:
            if not undoing.update(due_at=timezone.now() + _SILENCE):
                return
            if not steps.take_one():
                steps.finish(league)
                break
    if MADE_FROM in record.before and _is_bare(club):
        _delete_club(record)
    else:
        recount_and_publish(league_of(club).pk)


class _Steps:
    """Each does a little, and says whether there was anything to do."""

    def __init__(self, record: ImportRecord) -> None:
        self.record, self.club = record, record.club
        self.actor = Actor(record.undone_by) if record.undone_by else COMMAND_LINE
        # For what is left to do once a step's transaction has ended.
        self.afterwards = ExitStack()
        self._left: list[Callable[[Effects], bool]] = [
            self._put_back,
            self._unfile,
            self._delete_plays,
            self._forget_rows,
            self._take_out,
            self._delete_events,
            self._delete_nights,
            self._delete_players,
        ]

    def take_one(self) -> bool:
        while self._left and not self._left[0](Effects(self.record)):
            del self._left[0]
        return bool(self._left)

    def _put_back(self, effects: Effects) -> bool:
        own = self.record.corrections
        some = list(own.order_by("-pk").values_list("pk", flat=True)[:SLOW_STEPS_AT_ONCE])
        for each in effects.corrections.filter(pk__in=some).order_by("-pk"):
            each.result.status = each.status
            revision = put_back(
                self.club, self.actor, each.play_id, each.result, each.game, each.played_on
            )
            # The play is again as an earlier import left it, so that one can be undone too.
            earlier = ImportedCorrection.objects.filter(play=each.play_id)
            earlier.filter(revision_after=each.revision_before).update(revision_after=revision)
        own.filter(pk__in=some).delete()
        return bool(some)

    def _unfile(self, effects: Effects) -> bool:
        file_plays(
            some := list(effects.filed_plays.values_list("pk", flat=True)[:PLAYS_AT_ONCE]), None
        )
        return bool(some)

    def _delete_plays(self, effects: Effects) -> bool:
        """The newest first, since every rating after a deleted play is worked out again."""
        some = list(effects.plays.order_by("-pk").values_list("pk", flat=True)[:PLAYS_AT_ONCE])
        delete_plays(some)
        return bool(some)

    def _forget_rows(self, _effects: Effects) -> bool:
        own = self.club.imported_rows.filter(imported_by=self.record)
        return bool(own.filter(pk__in=own.values("pk")[:_SEATS_AT_ONCE]).delete()[0])

    def _take_out(self, effects: Effects) -> bool:
        if (first := effects.entrants.select_related("event").first()) is None:
            return False
        ids = list(effects.entrants.values_list("pk", flat=True)[:_PEOPLE_AT_ONCE])
        going = Entrant.objects.filter(pk__in=ids)
        teams = list(going.exclude(team=None).values_list("team", flat=True).distinct())
        take_out(first.event, self.actor, going)
        for some in batches(teams):
            Team.objects.filter(pk__in=some, entrants=None, adjustments=None).delete()
        return True

    def _delete_events(self, effects: Effects) -> bool:
        if (event := effects.events.select_for_update().order_by("pk").last()) is None:
            return False
        remove_event(event, self.afterwards)
        return True

    def _delete_nights(self, effects: Effects) -> bool:
        some = list(effects.nights.values_list("pk", flat=True)[:SLOW_STEPS_AT_ONCE])
        if some:
            self.club.nights.filter(pk__in=some).delete()
        else:
            effects.night_series.delete()
        return bool(some)

    def _delete_players(self, effects: Effects) -> bool:
        """All but as many as `finish` can take."""
        going = sorted(effects.players)[_PEOPLE_AT_ONCE : 2 * _PEOPLE_AT_ONCE]
        self.club.players.filter(pk__in=going).delete()
        return bool(going)

    def finish(self, league: League) -> None:
        record, club, effects = self.record, self.club, Effects(self.record)
        seasons, players, games = effects.seasons, effects.players, effects.games
        club.imported_names.filter(imported_by=record).delete()
        club.events.filter(imported_by=record, kind=EventKind.CLUB_NIGHT, rounds=None).delete()
        for rows, ids in (
            (club.seasons, [s.pk for s in seasons]),
            (club.players, players),
            (club.games, games),
        ):
            for some in batches(ids):
                rows.filter(pk__in=some).delete()
        for some in batches(record.before.get(WON_HIGH, ())):
            club.games.filter(pk__in=some, tables=None).update(lowest_wins=False)
        if settings := dict(record.before.get(CLUB, {})):
            own = {key: settings.pop(key) for key in ("name", "time_zone") if key in settings}
            Club.objects.filter(pk=club.pk).update(**own)
            for name, value in settings.items():
                setattr(league, name, value)
        club.seasons.update(version=F("version") + 1)
        league.access_version += 1
        self._reset_uploads()
        ImportRecord.objects.filter(pk=record.pk).update(state=RecordState.UNDONE, due_at=None)

    def _reset_uploads(self) -> None:
        """A file that is still kept can be put right, and imported again."""
        for job in self.record.uploads.all():
            for answer in ("season", "changes", "other_changes"):
                job.choices.pop(answer, None)
            job.state, job.record, job.new_players = ImportState.DRAFT, None, 0
            job.done = job.total = job.known = job.changed = job.skipped = 0
            job.made_season = job.made_event = job.made_club = None
            job.save()


def _is_bare(club: Club) -> bool:
    kept = (club.events, club.players, club.seasons, club.games, club.nights)
    return not any(rows.exists() for rows in kept)


@transaction.atomic
def _delete_club(record: ImportRecord) -> None:
    """The record moves to the club that the archive was uploaded to, where it is the only trace."""
    if origin := Club.objects.filter(pk=record.before[MADE_FROM] or 0).first():
        ImportRecord.objects.filter(pk=record.pk).update(club=origin)
    Club.objects.filter(pk=record.club_id).delete()
