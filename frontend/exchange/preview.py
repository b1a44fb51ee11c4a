"""An import's preview, arranged for its page."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from frontend.exchange.changes import changes_context
from frontend.exchange.sheet import sheet_context
from tournaments.accounts.actor import Actor
from tournaments.common.text import name_order
from tournaments.common.translation import list_of
from tournaments.exchange.archive.importing import ArchiveImport
from tournaments.exchange.jobs import suggested_season
from tournaments.exchange.plays.account import file_table, first_plays
from tournaments.exchange.plays.matching import LEAVE_OUT, NEW, Match, Matching
from tournaments.exchange.plays.plan import Plan
from tournaments.exchange.previews import Preview, content_of, preview_of, problem_of
from tournaments.files import Ambiguous, spellings
from tournaments.files.dates import DATE_ORDERS
from tournaments.files.plays import ROLES, SHAPES, PlayFile, Shape, Source
from tournaments.files.plays.layouts.tables import ONE, SKIP
from tournaments.leagues.lookups import games_by_name
from tournaments.leagues.seasons.queries import seasons_of
from tournaments.models import FileImport

_SKIPPED_SHOWN = 100
_PEOPLE_SHOWN = 500
# Beyond so many options on the page, each list offers only the likely players.
_MOST_OPTIONS = 20_000


def preview_context(job: FileImport, actor: Actor) -> dict[str, Any]:
    preview = preview_of(job, actor)
    context: dict[str, Any] = {
        "preview": preview,
        "choices": preview.choices,
        "sheet": preview.choices.sheet,
        "question": preview.refusal if isinstance(preview.refusal, Ambiguous) else None,
        "answered": list(_answered(preview)),
        "spellings": spellings(content_of(job)),
        "problem": problem_of(job),
        "plan": preview.plan,
        "archive_import": preview.archive_import,
    }
    if preview.file:
        context |= _columns(preview.file)
    if preview.matching:
        context |= _people(preview.matching, may_leave_out=preview.plan is not None)
    if preview.archive_import:
        context |= _archive(preview.archive_import)
    if plan := preview.plan:
        dates = plan.dates
        context |= changes_context(plan)
        context |= {
            "first_day": min(dates, default=None),
            "last_day": max(dates, default=None),
            "undated": len(plan.plays) - len(dates),
            "samples": first_plays(plan),
            "table": file_table(plan),
            "plan_mark": plan_mark(plan),
            "may_be_all_new": plan.choices.all_new
            or any(r.stored and not r.play.played_on for r in plan.rows),
            "skipped": skipped_in(plan)[:_SKIPPED_SHOWN],
            "games": [game.name for game in games_by_name(job.club)],
            "seasons": [season for season in seasons_of(job.club) if not season.closed_at],
            "season_name": preview.choices.new_season or suggested_season(job),
        }
    return context


def plan_mark(plan: Plan) -> str:
    """What the button promises."""
    return f"{len(plan.plays)} {len(plan.corrections)}"


def skipped_in(plan: Plan) -> list[list[Any]]:
    where = _("Row %(number)s") if plan.log.source == Source.SPREADSHEET else _("Play %(number)s")
    return [
        [where % {"number": each.position}, each.played_on, each.game, each.reason]
        for each in plan.skipped
    ]


def _answered(preview: Preview) -> Iterator[tuple[str, str]]:
    """Each can be taken back, and is then asked again."""
    choices = preview.choices
    marks = {".": _("Decimal point"), ",": _("Decimal comma")}
    if choices.date_order:
        yield "date_order", _(DATE_ORDERS.get(choices.date_order, choices.date_order))
    if choices.year:
        yield "year", _("The dates start in %(year)s") % {"year": choices.year}
    if choices.tables:
        tables = {ONE: _("Each night is one play"), SKIP: _("Unclear nights are left out")}
        yield (
            "tables",
            tables.get(choices.tables) or _("Tables of %(count)s") % {"count": choices.tables},
        )
    if choices.decimal:
        yield "decimal", marks.get(choices.decimal, choices.decimal)
    if choices.encoding:
        yield "encoding", choices.encoding


def _columns(file: PlayFile) -> dict[str, Any]:
    sheet, mapping = file.sheet, file.columns
    if sheet is None or mapping is None:
        return {}
    return {
        **sheet_context(file.account, ROLES[mapping.shape]),
        "sheet": sheet.name,
        "layout": mapping.shape,
        "has_plays": mapping.shape != Shape.PLAYERS,
        "layouts": [(shape, _(label)) for shape, label in SHAPES.items()],
    }


def _archive(archive_import: ArchiveImport) -> dict[str, Any]:
    archive = archive_import.archive
    counts = {_("Players"): archive.count("players")}
    if archive_import.is_club:
        counts[_("Events")] = len(archive_import.tournaments)
        counts |= {_("Seasons"): archive.count("seasons"), _("Plays"): archive.count("plays")}
    else:
        counts |= {_("Rounds"): archive.count("rounds"), _("Tables"): archive.count("tables")}
    if online := archive.count("matches"):
        counts[_("Online games")] = online
    staff = [f"{each.username} ({each.role.label})" for each in archive.staff if each.role]
    return {"archive_counts": counts.items(), "staff": list_of(staff)}


def _people(matching: Matching, *, may_leave_out: bool) -> dict[str, Any]:
    matches = sorted(matching.matches.values(), key=lambda match: name_order(match.person.name))
    unclear = [match for match in matches if match.needs_a_look]
    clear = [match for match in matches if not match.needs_a_look]
    clear.sort(key=lambda match: match.default != NEW)
    shown = min(len(unclear), _PEOPLE_SHOWN) + min(len(clear), _PEOPLE_SHOWN)
    known = sorted(matching.known, key=lambda choice: name_order(matching.known[choice]))
    newcomers = [match.as_choice for match in matches if match.is_new] if may_leave_out else []
    others = [*known, *newcomers]
    others = others if shown * len(others) <= _MOST_OPTIONS else []

    def label(choice: str) -> str:
        if choice in (NEW, LEAVE_OUT):
            return _("New player") if choice == NEW else _("Leave out")
        if choice in matching.known:
            return _("The club's %(name)s") % {"name": matching.known[choice]}
        return _("Same as %(name)s in this file") % {"name": matching.name_of(choice)}

    labels = {choice: label(choice) for choice in others}

    def row(match: Match) -> dict[str, Any]:
        likely = [match.default, match.choice, *match.offers, NEW, *[LEAVE_OUT] * may_leave_out]
        choices = [each for each in dict.fromkeys([*likely, *others]) if each != match.as_choice]
        return {
            "match": match,
            "like": list_of(map(matching.name_of, match.offers)),
            # The default is posted as nothing, so that it is worked out afresh each time.
            "options": [
                ("" if c == match.default else c, labels.get(c) or label(c), c == match.choice)
                for c in choices
            ],
        }

    return {
        "unclear_people": [row(match) for match in unclear[:_PEOPLE_SHOWN]],
        "clear_people": [row(match) for match in clear[:_PEOPLE_SHOWN]],
        "clear_count": len(clear),
        "people_not_shown": len(matches) - shown,
        "known_people": sum(match.player_id is not None for match in matches),
        "new_people": sum(match.makes_player for match in matches),
    }
