"""The worker's part in an import. It may be killed at any point, and then starts again."""

import logging
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from tournaments.accounts.actor import Actor, actor_of
from tournaments.common.garbage_collection import garbage_collection_paused
from tournaments.db.outages import DATABASE_AWAY, DISK_FULL, outage_code
from tournaments.errors import Conflict, Refused
from tournaments.exchange import last_read
from tournaments.exchange.archive.document import read_archive
from tournaments.exchange.archive.importing import ArchiveImport, ImportedArchive
from tournaments.exchange.history import undoing
from tournaments.exchange.history.records import new_record
from tournaments.exchange.jobs import SILENCE
from tournaments.exchange.plays.adding import Step, carry_out
from tournaments.exchange.plays.choices import Answer, Choices
from tournaments.exchange.plays.plan import Plan
from tournaments.exchange.previews import content_of
from tournaments.files.plays import read_play_file
from tournaments.leagues.change import league_of
from tournaments.leagues.live import recount_and_publish
from tournaments.leagues.players.import_traces import forget_expired_names
from tournaments.models import FileImport, ImportRecord, ImportState
from tournaments.workers.bulk_request import is_large
from tournaments.workers.delegation import delegate
from tournaments.workers.sizes import rows_of, size_of

logger = logging.getLogger(__name__)

KEPT_FOR = timedelta(days=7)
# A file that kills its worker would otherwise do so for ever.
_MOST_ATTEMPTS = 5


class _Superseded(Exception):
    """Another worker has taken the job, or it has been deleted."""


def sweep_imports() -> list[int]:
    """Drop old uploads, and return the imports that need a worker."""
    now = timezone.now()
    if (old := FileImport.objects.filter(created_at__lt=now - KEPT_FOR, due_at=None)).exists():
        old.delete()
    forget_expired_names()
    waiting = list(FileImport.objects.filter(due_at__lte=now).values_list("pk", flat=True))
    if waiting:
        FileImport.objects.filter(pk__in=waiting, due_at__lte=now).update(due_at=now + SILENCE)
    return waiting


def is_adding_plays(league_id: int) -> bool:
    """Such an import recounts its league itself, when it is done."""
    running = FileImport.objects.filter(state=ImportState.RUNNING, is_archive=False)
    return running.filter(club__league=league_id, attempt__gt=0).exists()


def run_import(pk: int) -> None:
    if job := FileImport.objects.filter(pk=pk, state=ImportState.RUNNING).first():
        if is_large(rows=rows_of(job.club), size=size_of(job)):
            delegate(partial(_run_import, pk))
        else:
            _run_import(pk)


def _run_import(pk: int) -> None:
    now = timezone.now()
    unattended = Q(touched_at=None) | Q(touched_at__lte=now - SILENCE)
    free = FileImport.objects.filter(unattended, pk=pk, state=ImportState.RUNNING)
    if not free.update(attempt=F("attempt") + 1, touched_at=now, due_at=now + SILENCE):
        return
    run = _Run(FileImport.objects.select_related("club", "user").get(pk=pk))
    try:
        run.to_the_end()
    except _Superseded:
        pass
    except Refused as refusal:
        run.give_up(refusal.code)
    except Exception as error:
        if (outage := outage_code(error)) == DATABASE_AWAY:
            # The sweep starts it again.
            raise
        logger.exception("Import %s failed", pk)
        run.give_up(DISK_FULL if outage == DISK_FULL else "failed")


class _Run:
    def __init__(self, job: FileImport) -> None:
        self.job, self.choices = job, Choices.model_validate(job.choices)
        self.actor: Actor = actor_of(job.user, None)
        self.own = FileImport.objects.filter(
            pk=job.pk, attempt=job.attempt, state=ImportState.RUNNING
        )

    def to_the_end(self) -> None:
        if self.job.attempt > _MOST_ATTEMPTS:
            self.give_up("failed")
        elif self.job.is_archive:
            self._bring_archive()
        else:
            self._add_plays()

    def note(self, **fields: Any) -> None:
        now = timezone.now()
        if not self.own.update(**{"touched_at": now, "due_at": now + SILENCE, **fields}):
            raise _Superseded

    def give_up(self, problem: str) -> None:
        """An import arrives whole or not at all, so whatever it has written is taken back."""
        with transaction.atomic():
            record = ImportRecord.objects.filter(uploads__in=self.own).first()
            if not self.own.update(state=ImportState.DRAFT, problem=problem, due_at=None):
                return
            if not (record and undoing.mark_for_undoing(record, self.actor)):
                return
        undoing.carry_on(record.pk)

    def _add_plays(self) -> None:
        job = self.job
        data, options = content_of(job), self.choices.reading
        previewed = last_read.recall(data, options)
        last_read.forget()
        log = previewed.log if previewed else read_play_file(data, options)
        self.note()
        with garbage_collection_paused():
            plan = Plan(job.club, log, self.choices)
        record = job.record or new_record(job.club, self.actor, self._title)
        self.note(
            total=job.done + len(plan.plays),
            known=max(plan.known - job.done - record.corrected, 0)
            + len(plan.answered(Answer.KEEP)),
            changed=len(plan.answered(None)),
            skipped=len(plan.skipped),
        )
        try:
            carry_out(plan, self.actor, record, self._record)
        except Conflict:
            # Players were added or merged meanwhile. The sweep asks for a new plan at once.
            self.note(touched_at=None, due_at=timezone.now())
            return
        recount_and_publish(league_of(job.club).pk)
        self.note(state=ImportState.DONE, due_at=None)

    @property
    def _title(self) -> str:
        return " · ".join(filter(None, (self.job.filename, self.choices.sheet)))

    def _record(self, step: Step) -> None:
        """The players and the season exist now, and a second attempt must not make them again."""
        settled = {
            "players": {},
            "new_season": "",
            "season": (step.season and step.season.slug) or "",
        }
        self.note(
            done=F("done") + step.plays,
            new_players=F("new_players") + step.players,
            made_season=step.season,
            record=step.record,
            choices=self.choices.changed(settled).model_dump(mode="json", exclude_defaults=True),
        )

    def _bring_archive(self) -> None:
        archive = read_archive(content_of(self.job))
        self.note(done=0, total=archive.size)

        def note_imported(made: ImportedArchive) -> None:
            self.note(
                state=ImportState.DONE,
                due_at=None,
                made_club=made.club,
                made_event=made.event,
                record=made.record,
            )

        archive_import = ArchiveImport(archive, self.job.club, self.actor, self.choices)
        archive_import.run(
            self._title, progress=lambda rows: self.note(done=rows), record=note_imported
        )
