"""Files that come from a page's form or from the API, which name their fields alike."""

from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from functools import partial
from typing import Any, TypeVar

from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _

from tournaments.common import limits
from tournaments.common.text import excerpt
from tournaments.errors import Refused
from tournaments.events.entrants.entering import Person
from tournaments.exchange.companions import Companions
from tournaments.exchange.imports import EventImport
from tournaments.files import (
    Ambiguous,
    ReadOptions,
    Roster,
    Spelling,
    read_results,
    read_roster,
    spellings,
)
from tournaments.files.account import ColumnAccount
from tournaments.files.pair_roster import read_pair_roster
from tournaments.files.records import RosterRow
from tournaments.files.result_columns import chosen_account
from tournaments.models import Event
from tournaments.scoring import Scoring, preset
from tournaments.workers.bulk_request import move_if_large

Content = TypeVar("Content")


def _options(answers: Mapping[str, Any]) -> ReadOptions:
    given: dict[str, Any] = {
        each.name: answers.get(each.name) or None for each in fields(ReadOptions)
    }
    roles = answers.get("columns")
    return replace(ReadOptions(**given), columns=roles.split(",") if roles else ())


def _read(upload: UploadedFile, parse: Callable[[bytes], Content]) -> Content:
    move_if_large(size=upload.size or 0)
    upload.seek(0)
    try:
        # One byte more than the limit is enough for the reader to refuse.
        return parse(upload.read(limits.FILE_BYTES + 1))
    except Refused as refusal:
        refusal.message = f"{_name(upload)}: {refusal.message}"
        raise


def _name(upload: UploadedFile) -> str:
    return excerpt(upload.name or "")


def read_roster_upload(event: Event, upload: UploadedFile, answers: Mapping[str, Any]) -> Roster:
    read = read_pair_roster if event.pairs else read_roster
    return _read(upload, lambda data: read(data, _options(answers)))


def people_in(roster: Roster) -> list[Person]:
    return [*map(_person, roster.people)]


def _person(row: RosterRow) -> Person:
    partner = _person(row.partner) if row.partner else None
    details = row.name, row.nickname, row.team, row.contact
    return Person(*details, partner=partner, pair_name=row.pair_name)


def read_scoring_upload(
    upload: UploadedFile, answers: Mapping[str, Any]
) -> tuple[Scoring, list[str]]:
    files = Companions(_options(answers))
    return _read(upload, partial(files.scoring, _name(upload))), files.notes


def read_event_upload(form: Mapping[str, Any]) -> EventImport:
    own, files = form.get("scoring_file"), Companions(_options(form))
    return EventImport(
        results=_read(form["file"], lambda data: read_results(data, _options(form))),
        scoring=_read(own, partial(files.scoring, _name(own))) if own else preset(form["preset"]),
        settings={key: form[key] for key in ("name", "public", "time_zone") if key in form},
        slug=form.get("slug", ""),
        penalties=[_read(up, partial(files.penalties, _name(up))) for up in form["penalties"]],
        notes=files.notes,
        filename=form["file"].name or "",
    )


def event_sheet(form: Mapping[str, Any]) -> list[ColumnAccount]:
    return _read(form["file"], lambda data: chosen_account(data, _options(form)))


def event_spellings(form: Mapping[str, Any]) -> list[Spelling]:
    """One encoding serves all of an event's files, so the first that is in doubt shows them."""
    uploads = filter(None, [form["file"], *form["penalties"], form.get("scoring_file")])
    return next(filter(None, (_read(upload, spellings) for upload in uploads)), [])


def ask_spelling(upload: UploadedFile, answers: Mapping[str, Any]) -> None:
    """For a page that has no preview, where a misread name would be saved before it is seen."""
    if not answers.get("encoding") and len(choices := _read(upload, spellings)) > 1:
        message = _("The file doesn't say which encoding it has. Which spelling is right?")
        raise Ambiguous(message, option="encoding", choices=choices)
