"""Files that come from a page's form or from the API, which name their fields alike."""

from collections.abc import Callable, Mapping
from dataclasses import fields
from typing import Any, TypeVar

from django.core.files.uploadedfile import UploadedFile

from tournaments.common import limits
from tournaments.common.text import excerpt
from tournaments.errors import Refused
from tournaments.events.entrants.entering import Person
from tournaments.exchange.imports import EventImport
from tournaments.files import (
    ReadOptions,
    Roster,
    decode_text,
    read_penalties,
    read_results,
    read_roster,
)
from tournaments.scoring import Scoring, preset, read_scoring

Content = TypeVar("Content")


def _options(answers: Mapping[str, Any], **fixed: None) -> ReadOptions:
    given = {each.name: answers.get(each.name) or None for each in fields(ReadOptions)}
    return ReadOptions(**given | fixed)


def _read(upload: UploadedFile, parse: Callable[[bytes], Content]) -> Content:
    try:
        # One byte more than the limit is enough for the reader to refuse.
        return parse(upload.read(limits.FILE_BYTES + 1))
    except Refused as refusal:
        refusal.message = f"{_name(upload)}: {refusal.message}"
        raise


def _name(upload: UploadedFile) -> str:
    return excerpt(upload.name or "")


def read_roster_upload(upload: UploadedFile, answers: Mapping[str, Any]) -> Roster:
    return _read(upload, lambda data: read_roster(data, _options(answers)))


def people_in(roster: Roster) -> list[Person]:
    return [Person(row.name, row.nickname, row.team, row.contact) for row in roster.people]


def read_scoring_upload(upload: UploadedFile) -> Scoring:
    return _read(upload, lambda data: read_scoring(decode_text(data)))


def read_event_upload(form: Mapping[str, Any]) -> EventImport:
    own_scoring, any_sheet = form.get("scoring_file"), _options(form, sheet=None)
    return EventImport(
        results=_read(form["file"], lambda data: read_results(data, _options(form))),
        scoring=read_scoring_upload(own_scoring) if own_scoring else preset(form["preset"]),
        settings={key: form[key] for key in ("name", "public", "time_zone") if key in form},
        slug=form.get("slug", ""),
        penalties=[
            (_name(upload), _read(upload, lambda data: read_penalties(data, any_sheet)))
            for upload in form["penalties"]
        ],
    )
