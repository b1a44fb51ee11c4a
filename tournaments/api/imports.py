"""What the API takes and gives for a file of plays or an archive."""

from typing import Any

from rest_framework import serializers as s

from tournaments.accounts.actor import Actor
from tournaments.api.fields import BoundedDict, BoundedList, Input
from tournaments.api.outputs import ColumnOutput
from tournaments.common.text import plain_number
from tournaments.exchange.plays.account import file_table, first_plays
from tournaments.exchange.plays.choices import Answer
from tournaments.exchange.plays.matching import Matching
from tournaments.exchange.plays.plan import Plan
from tournaments.exchange.plays.reconciling.changes import Change, Shown
from tournaments.exchange.previews import content_of, preview_of, problem_of
from tournaments.files import Ambiguous, spellings
from tournaments.files.plays import Role, Shape
from tournaments.models import FileImport, ImportState

_ANSWERS = [answer.value for answer in Answer]


def _text(help_text: str = "") -> s.CharField:
    return s.CharField(required=False, allow_blank=True, help_text=help_text)


class HistoryUploadInput(Input):
    file = s.FileField(help_text="Plays, a list of players, or an archive.")


class _Roles(BoundedList):
    """Also with commas between them, as a question's answers have them."""

    def to_internal_value(self, data: Any) -> Any:
        return super().to_internal_value(data.split(",") if isinstance(data, str) else data)


class ImportChoicesInput(Input):
    encoding = _text()
    decimal = _text()
    date_order = _text()
    year = _text("The year of the earliest date, if the dates have none.")
    sheet = s.CharField(required=False, allow_blank=True, trim_whitespace=False)
    layout = s.ChoiceField([shape.value for shape in Shape], required=False, allow_null=True)
    columns = _Roles(child=s.ChoiceField([role.value for role in Role]), required=False)
    lowest_wins = s.BooleanField(required=False)
    all_new = s.BooleanField(required=False, help_text="Compare with none of the club's plays.")
    tables = _text("For a night that may have had several: one, skip, or the seats at each.")
    game = _text("For plays whose game the file does not name.")
    players = BoundedDict(
        child=s.CharField(),
        required=False,
        help_text="By each person's `key`: new, skip, player:ID or same:KEY.",
    )
    changes = BoundedDict(
        child=s.ChoiceField(_ANSWERS), required=False, help_text="By each changed play's `key`."
    )
    other_changes = s.ChoiceField(
        _ANSWERS, required=False, allow_null=True, help_text="For changed plays not in `changes`."
    )
    season = s.CharField(
        required=False,
        allow_blank=True,
        allow_null=True,
        help_text="The slug of an open season, or empty for none. If null, an earlier copy's.",
    )
    new_season = _text("The name of a season to make of the plays.")


class ImportStatusOutput(s.Serializer[Any]):
    id = s.IntegerField()
    filename = s.CharField()
    is_archive = s.BooleanField()
    state = s.ChoiceField([state.value for state in ImportState])
    choices = s.DictField()
    problem = s.CharField(help_text="Why an import that had started is a draft again.")
    done = s.IntegerField(help_text="Plays added, or an archive's rows checked.")
    total = s.IntegerField()
    known = s.IntegerField()
    corrected = s.IntegerField()
    changed = s.IntegerField(help_text="Changed plays that had no answer, and were left.")
    record = s.IntegerField(allow_null=True, help_text="Its id in `import-history`, for undoing.")
    skipped = s.IntegerField()
    new_players = s.IntegerField()
    club = s.CharField(allow_null=True)
    event = s.CharField(allow_null=True)
    season = s.CharField(allow_null=True)
    preview = s.DictField(allow_null=True, help_text="Draft only. See docs/reference/api.md.")


def status_of(job: FileImport, actor: Actor) -> dict[str, Any]:
    plain = ("id", "filename", "is_archive", "state", "choices", "done", "total", "known")
    made = {"club": job.made_club, "event": job.made_event, "season": job.made_season}
    return {
        **{name: getattr(job, name) for name in (*plain, "changed", "skipped", "new_players")},
        **{name: each.slug if each else None for name, each in made.items()},
        "record": job.record_id,
        "corrected": job.record.corrected if job.record else 0,
        "problem": problem_of(job),
        "preview": _preview(job, actor) if job.state == ImportState.DRAFT else None,
    }


def _preview(job: FileImport, actor: Actor) -> dict[str, Any]:
    preview = preview_of(job, actor)
    shown: dict[str, Any] = {"refusal": None, "sheets": preview.sheets}
    shown["encodings"] = dict(spellings(content_of(job)))
    if refusal := preview.refusal:
        shown["refusal"] = {"code": refusal.code, "detail": refusal.message}
        if isinstance(refusal, Ambiguous):
            shown["refusal"] |= {"option": refusal.option, "answers": dict(refusal.choices)}
    if (file := preview.file) and file.sheet and file.columns:
        shown |= {"layout": file.columns.shape, "columns": file.columns.roles}
        shown["headings"] = file.sheet.headings
        shown["account"] = ColumnOutput(file.account, many=True).data
    if preview.plan:
        shown |= _plan(preview.plan)
    if archive_import := preview.archive_import:
        archive = archive_import.archive
        tables = {name: archive.count(name) for name in archive.tables}
        shown |= {"kind": archive.kind, "name": archive_import.name, "rows": tables}
        shown |= {"makes_club": archive_import.makes_club, "dealt_again": archive_import.redealt}
    if preview.matching:
        shown["people"] = _people(preview.matching)
    return shown


def _plan(plan: Plan) -> dict[str, Any]:
    return {
        "plays": len(plan.plays),
        "known": plan.known,
        "changed": len(plan.changes),
        "changes": [_change(plan, change) for change in plan.changes],
        "season": plan.season.slug if plan.season else None,
        "new_players": plan.new_players,
        "lacks_game": plan.lacks_game,
        "notes": plan.log.notes,
        "first_plays": [
            {
                "played_on": day,
                "game": game,
                "seats": [_seat(*seat) for seat in seats],
                "outcome": outcome,
            }
            for day, game, seats, outcome in first_plays(plan)
        ],
        "table": [row._asdict() for row in file_table(plan).rows],
        "skipped": [each._asdict() for each in plan.skipped],
    }


def _seat(place: int | None, player: str, score: str) -> dict[str, Any]:
    return {"player": player, "score": score or None, "place": place}


def _change(plan: Plan, change: Change) -> dict[str, Any]:
    stored, (club, file) = change.stored, plan.names.both(change)
    return {
        "key": change.key,
        "position": change.row.play.position,
        "play": stored.play,
        "event": stored.event.slug if stored.event else None,
        "removed": stored.is_removed,
        "differences": change.differences,
        "club": _version(club),
        "file": _version(file),
        "answers": change.answers,
        "answer": change.answer,
    }


def _version(version: Shown) -> dict[str, Any]:
    seats = [
        {"player": player, "score": None if score is None else plain_number(score), "place": place}
        for place, player, score, _differs in version.seats
    ]
    return {
        "played_on": version.played_on,
        "game": version.game,
        "seats": seats,
        "outcome": version.outcome,
    }


def _people(matching: Matching) -> list[dict[str, Any]]:
    return [
        {
            "key": match.key,
            "name": match.person.name,
            "choice": match.choice,
            "offers": {offer: matching.name_of(offer) for offer in match.offers},
        }
        for match in matching.matches.values()
    ]
