"""A file's way from upload to import: what a person does with it."""

import re
from collections.abc import Mapping
from datetime import timedelta
from pathlib import PurePath
from typing import Any

from django.core.files.uploadedfile import SimpleUploadedFile, UploadedFile
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor, require, role_in
from tournaments.common import limits
from tournaments.common.text import tidy
from tournaments.errors import Conflict, Forbidden, NotFound
from tournaments.exchange.archive.document import is_archive
from tournaments.exchange.plays.choices import Choices
from tournaments.exchange.previews import content_of, preview_of
from tournaments.files.grid import check_bytes
from tournaments.files.plays.sheet import sheet_names
from tournaments.models import Club, FileImport, ImportContent, ImportState, Role
from tournaments.workers.broker import request_task
from tournaments.workers.bulk_request import move_if_large
from tournaments.workers.sizes import rows_of, size_of

TASK = "tournaments.run_import"
# A worker that has been silent for this long is taken to have died.
SILENCE = timedelta(seconds=15)
_DRAFTS_KEPT = 10
_OF_A_WHOLE_FILE = ("decimal", "date_order", "game", "lowest_wins")


def upload(club: Club, actor: Actor, file: UploadedFile, *, archive: bool = False) -> FileImport:
    """An archive is recognised even without `archive`, unless its start is damaged."""
    require(role_in(club.pk, actor), Role.ORGANISER)
    if actor.user is None:
        raise Forbidden(_("Sign in first."))
    check_bytes(file.size or 0)
    move_if_large(rows=rows_of(club), size=file.size or 0)
    data, name = file.read(), tidy(file.name or "")[-limits.NAME_LENGTH :]
    archive = archive or is_archive(data)
    drafts = (
        club.imports.filter(state=ImportState.DRAFT).order_by("-pk").values_list("pk", flat=True)
    )
    with transaction.atomic():
        job = club.imports.create(user=actor.user, filename=name, is_archive=archive)
        ImportContent.objects.create(file_import=job, data=data)
        club.imports.filter(pk__in=list(drafts[_DRAFTS_KEPT:])).delete()
    return job


def other_sheets(job: FileImport) -> list[str]:
    """Of a finished import's workbook. Clubs often keep a sheet for each year."""
    if job.state != ImportState.DONE or not (own := job.choices.get("sheet")):
        return []
    return [name for name in sheet_names(content_of(job)) if name != own]


def another_sheet(job: FileImport, actor: Actor, sheet: str) -> FileImport:
    """The same file again, with the answers that hold for all of it."""
    following = upload(job.club, actor, SimpleUploadedFile(job.filename, content_of(job)))
    kept = {name: job.choices[name] for name in _OF_A_WHOLE_FILE if name in job.choices}
    choose(following, kept | {"sheet": sheet})
    if job.made_season_id and not ((plan := preview_of(following, actor).plan) and plan.season):
        choose(following, {"new_season": suggested_season(following)})
    return following


def suggested_season(job: FileImport) -> str:
    stem = re.sub(r"_|(?<!\d)-|-(?!\d)", " ", PurePath(job.filename).stem)
    name = tidy(f"{stem} {job.choices.get('sheet', '')}")[: limits.NAME_LENGTH]
    return name[:1].upper() + name[1:]


def recent(club: Club, *, archives: bool) -> list[FileImport]:
    return list(club.imports.filter(is_archive=archives).order_by("-pk")[:_DRAFTS_KEPT])


def find_import(club: Club, actor: Actor, pk: int) -> FileImport:
    """Nearly all that is done with one reads its file, so the request may move here."""
    require(role_in(club.pk, actor), Role.ORGANISER)
    if job := club.imports.filter(pk=pk).first() if pk < 2**63 else None:
        if job.state != ImportState.RUNNING:
            move_if_large(rows=rows_of(club), size=size_of(job))
        return job
    raise NotFound(_("There is no such import. Uploads are kept for a week."), code="no_import")


def choose(job: FileImport, changes: Mapping[str, Any]) -> None:
    """Columns chosen for one sheet or layout mean nothing in another, so they are guessed anew.

    A season's name follows the sheet's, until someone types another.
    """
    before = Choices.model_validate(job.choices)
    after = before.changed(changes)
    if after.sheet != before.sheet:
        after = after.changed({"layout": None, "columns": [], "tables": "", **changes})
    elif after.layout != before.layout:
        after = after.changed({"columns": [], **changes})
    if after.new_season == before.new_season == suggested_season(job):
        job.choices = {"sheet": after.sheet}
        after = after.changed({"new_season": suggested_season(job)})
    _update_draft(job, choices=after.model_dump(mode="json", exclude_defaults=True))


def start(job: FileImport, actor: Actor) -> None:
    """Refuses what the preview would. The worker does the rest, as `actor`."""
    (preview := preview_of(job, actor)).check()
    choices = preview.choices
    # The guess could change once the club knows the file's players, as after a restart half-way.
    if preview.file and (columns := preview.file.columns):
        choices = choices.changed({"layout": columns.shape, "columns": columns.roles})
    counts = dict.fromkeys(("attempt", "done", "total", "known", "changed", "skipped"), 0)
    _update_draft(
        job,
        **counts,
        choices=choices.model_dump(mode="json", exclude_defaults=True),
        user=actor.user,
        state=ImportState.RUNNING,
        problem="",
        touched_at=None,
        due_at=timezone.now() + SILENCE,
    )
    transaction.on_commit(lambda: request_task(TASK, job.pk))


def discard(job: FileImport) -> None:
    if not FileImport.objects.filter(pk=job.pk).exclude(state=ImportState.RUNNING).delete()[0]:
        raise _started()


def _update_draft(job: FileImport, **fields: Any) -> None:
    if not FileImport.objects.filter(pk=job.pk, state=ImportState.DRAFT).update(**fields):
        raise _started()
    job.refresh_from_db()


def _started() -> Conflict:
    return Conflict(_("This import has already started."), code="import_started")
