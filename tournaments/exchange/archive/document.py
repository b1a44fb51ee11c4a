"""An archive as bytes: its envelope, its checksum and its limits."""

import gzip
import hashlib
import io
import json
import re
import zlib
from collections.abc import Iterator
from typing import Any, Literal

from django.utils.translation import gettext as _
from pydantic import (
    AwareDatetime,
    BaseModel,
    ConfigDict,
    Field,
    SkipValidation,
    ValidationError,
    field_validator,
    model_validator,
)

from tournaments.common import limits
from tournaments.common.time_zones import time_zones
from tournaments.errors import Refused
from tournaments.exchange.archive.contents import TABLES
from tournaments.exchange.archive.upgrading import SETTING_COLUMNS, upgraded_stages
from tournaments.files.json_files import parse_json
from tournaments.models import Role

FORMAT, VERSION = "roundhouse-archive", 1
_GZIP = b"\x1f\x8b"
_MARK = re.compile(rb'"format"\s*:\s*"%s"' % FORMAT.encode())
_MEGABYTE = 1024 * 1024
_ROWS_AT_ONCE = 1000
_canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":")).encode

Row = dict[str, Any]


class _Part(BaseModel):
    """Pydantic keeps every error that it finds, so a great many must be refused before it looks."""

    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _no_more_than_known(cls, given: Any) -> Any:
        if isinstance(given, dict) and len(given) > len(cls.model_fields):
            raise _too_new()
        return given


class ClubDetails(_Part):
    name: str = Field(min_length=1, max_length=limits.NAME_LENGTH)
    public: bool = False
    needs_approval: bool = False
    time_zone: str = ""

    @field_validator("time_zone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        if name and name not in time_zones():
            raise damaged("club.time_zone")
        return name


class Staff(_Part):
    """With no role, someone who has left but whose entries remain."""

    id: int
    username: str = Field(max_length=150)
    role: Role | None


class TableData(_Part):
    fields: list[str] = Field(fail_fast=True)
    rows: SkipValidation[list[list[Any]]]

    def records(self) -> list[Row]:
        return [dict(zip(self.fields, row, strict=True)) for row in self.rows]


class Archive(_Part):
    format: str
    version: int
    kind: Literal["event", "club"]
    created_at: AwareDatetime
    checksum: str
    club: ClubDetails
    staff: list[Staff] = Field(fail_fast=True, max_length=limits.ENTRANTS)
    tables: dict[str, TableData]

    @field_validator("tables", mode="before")
    @classmethod
    def _no_more_tables_than_known(cls, given: Any) -> Any:
        if isinstance(given, dict) and len(given) > len(TABLES):
            raise _too_new()
        return given

    @property
    def size(self) -> int:
        return sum(len(table.rows) for table in self.tables.values())

    def count(self, name: str) -> int:
        return len(self.tables[name].rows) if name in self.tables else 0

    def records(self, name: str) -> list[Row]:
        return self.tables[name].records() if name in self.tables else []


def damaged(where: str) -> Refused:
    message = _("This archive is damaged, at “%(where)s”. Nothing was imported.")
    return Refused(message % {"where": where}, code="damaged_archive")


def checksum(document: dict[str, Any]) -> str:
    """Of the content, so that indenting the file or saving it as UTF-16 does no harm."""
    content = {key: value for key, value in document.items() if key != "checksum"}
    digest = hashlib.sha256()
    for piece in _canonical_pieces(content):
        digest.update(piece.encode())
    return "sha256:" + digest.hexdigest()


def _canonical_pieces(value: Any) -> Iterator[str]:
    """What `_canonical` would give, without ever holding a second copy of a large archive."""
    if isinstance(value, dict):
        yield "{"
        for index, key in enumerate(sorted(value)):
            yield f"{',' if index else ''}{_canonical(key)}:"
            yield from _canonical_pieces(value[key])
        yield "}"
    elif isinstance(value, list):
        yield "["
        for start in range(0, len(value), _ROWS_AT_ONCE):
            yield ("," if start else "") + _canonical(value[start : start + _ROWS_AT_ONCE])[1:-1]
        yield "]"
    else:
        yield _canonical(value)


def write_archive(content: dict[str, Any]) -> bytes:
    document = {"format": FORMAT, "version": VERSION, "checksum": "", **content}
    document["checksum"] = checksum(document)
    return json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"


def compressed(data: bytes) -> bytes:
    return gzip.compress(data, compresslevel=6, mtime=0)


def is_archive(data: bytes) -> bool:
    return data.startswith(_GZIP) or bool(_MARK.search(data.replace(b"\0", b"")))


def read_archive(data: bytes, limit: int = limits.UNPACKED_BYTES) -> Archive:
    document = parse_json(_text(_unpacked(data, limit)))
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Refused(_("This file is not a Roundhouse archive."), code="not_an_archive")
    if isinstance(version := document.get("version"), int) and version > VERSION:
        raise _too_new()
    try:
        intact = document.get("checksum") == checksum(document)
    except RecursionError:
        intact = False
    if not intact:
        raise Refused(
            _("This archive has been edited or damaged since it was made. Download it again."),
            code="bad_checksum",
        )
    try:
        archive = Archive.model_validate(document)
    except ValidationError as error:
        first = error.errors()[0]
        if first["type"] == "extra_forbidden":
            raise _too_new() from None
        raise damaged(".".join(map(str, first["loc"]))) from None
    for name, table in archive.tables.items():
        _check_table(name, table)
    if archive.count("stages") and "format_settings" not in archive.tables["stages"].fields:
        _upgrade_stages(archive)
    return archive


def _upgrade_stages(archive: Archive) -> None:
    try:
        stages = upgraded_stages(archive.records)
    except (LookupError, TypeError) as error:
        raise damaged("stages") from error
    rows = [[*stage.values()] for stage in stages]
    archive.tables["stages"] = TableData(fields=[*stages[0]], rows=rows)


def _check_table(name: str, table: TableData) -> None:
    older = name == "stages" and "format_settings" not in table.fields
    fields = set(table.fields) - (SETTING_COLUMNS if older else set())
    if name not in TABLES or not fields <= TABLES[name].fields.keys():
        raise _too_new()
    width = len(set(table.fields))
    if table.fields[:1] != ["id"] or width < len(table.fields) or type(table.rows) is not list:
        raise damaged(name)
    if not all(
        type(row) is list and len(row) == width and type(row[0]) is int for row in table.rows
    ):
        raise damaged(name)


def _too_new() -> Refused:
    message = _("A newer Roundhouse made this archive. Upgrade this one first.")
    return Refused(message, code="newer_archive")


def _unpacked(data: bytes, limit: int) -> bytes:
    if data.startswith(_GZIP):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limit + 1)
        except (OSError, EOFError, zlib.error):
            raise _unreadable() from None
    if len(data) > limit:
        message = _("This archive is over %(limit)s MB once unpacked. Use import_archive for it.")
        raise Refused(message % {"limit": limit // _MEGABYTE}, code="file_too_large")
    return data


def _text(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise _unreadable() from None


def _unreadable() -> Refused:
    message = _("This archive is damaged or cut short. Download it again.")
    return Refused(message, code="unreadable_archive")
