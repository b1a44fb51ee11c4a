"""What an upload would do, as far as it can be read. A refusal is kept to be shown beside it."""

import logging
from dataclasses import dataclass, field

from django.db import DatabaseError
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor
from tournaments.common.garbage_collection import garbage_collection_paused
from tournaments.db.outages import DISK_FULL
from tournaments.errors import Refused
from tournaments.exchange import last_read
from tournaments.exchange.archive.document import read_archive
from tournaments.exchange.archive.importing import ArchiveImport
from tournaments.exchange.plays.choices import Choices
from tournaments.exchange.plays.matching import Matching, known_names
from tournaments.exchange.plays.plan import Plan
from tournaments.files.plays import KnownNames, LoggedPlays, PlayFile
from tournaments.files.plays.reading import refuse_plays_early
from tournaments.files.plays.sheet import sheet_names
from tournaments.models import FileImport, ImportContent

logger = logging.getLogger(__name__)


@dataclass
class Preview:
    choices: Choices
    sheets: list[str] = field(default_factory=list)
    file: PlayFile | None = None
    plan: Plan | None = None
    archive_import: ArchiveImport | None = None
    refusal: Refused | None = None

    @property
    def matching(self) -> Matching | None:
        source = self.plan or self.archive_import
        return source.matching if source else None

    def check(self) -> None:
        if self.refusal:
            raise self.refusal
        if self.plan:
            self.plan.check()


def content_of(job: FileImport) -> bytes:
    return bytes(ImportContent.objects.get(file_import=job).data)


def preview_of(job: FileImport, actor: Actor) -> Preview:
    data, preview = content_of(job), Preview(Choices.model_validate(job.choices))
    try:
        with garbage_collection_paused():
            if job.is_archive:
                preview.archive_import = ArchiveImport(
                    read_archive(data), job.club, actor, preview.choices
                )
                preview.archive_import.check()
            else:
                preview.sheets = sheet_names(data)
                log = _read(preview, data, known_names(job.club))
                preview.plan = Plan(job.club, log, preview.choices)
    except Refused as refusal:
        preview.refusal = refusal
    except DatabaseError:
        raise
    except Exception as error:
        # The upload is stored, and its page must still open, if only to discard it.
        logger.exception("Upload %s cannot be read", job.pk)
        return Preview(preview.choices, refusal=_unreadable(error))
    return preview


def _unreadable(error: Exception) -> Refused:
    if isinstance(error, MemoryError):
        message = _("The server has too little memory to read this file. Nothing was imported.")
        return Refused(message, code="file_too_large")
    return Refused(_("This file cannot be read. Nothing was imported."), code="unreadable_file")


def _read(preview: Preview, data: bytes, known: KnownNames) -> LoggedPlays:
    """Sets the preview's `file` first, so that its columns show even if its rows are refused."""
    options = preview.choices.reading
    if (last := last_read.recall(data, options, known)) and last.language == get_language():
        preview.file = last.file
        return last.log

    def open_file(content: bytes) -> PlayFile:
        preview.file = PlayFile(content, options, known)
        return preview.file

    refuse_plays_early(data, open_file)
    file = open_file(data)
    log = file.read()
    last_read.remember(data, options, known, file, log)
    return log


def problem_of(job: FileImport) -> str:
    """Why an import that had started is a draft again."""
    if not job.problem:
        return ""
    if job.problem == "damaged_archive":
        return _("This archive's contents do not fit together, so nothing was imported.")
    stopped = _("The import stopped, and nothing was written. Check the preview and try again.")
    if job.problem == DISK_FULL:
        cause = _("The server's disk is full. Free some space on it first.")
        return f"{cause} {stopped}"
    return stopped
