"""What is inside JSON fields: entrant ids to be renumbered, and shapes to be checked."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import get_args

from tournaments.common import limits
from tournaments.common.text import within_limits
from tournaments.events.format import FORMATS, check_format_settings
from tournaments.events.results.queries import read_games
from tournaments.events.stages.seat_names import NAME_LISTS
from tournaments.exchange.archive import matches
from tournaments.exchange.archive.document import Row
from tournaments.exchange.archive.values import require
from tournaments.online.hosted_game import hosted_game
from tournaments.scoring import Outcome, parse_scoring
from tournaments.seating.sides import SHAPES

NewId = Callable[[int], int]


def _stage(row: Row, new_id: NewId) -> Row:
    parse_scoring(row["scoring"])
    require(isinstance(row["options"], dict) and row["format"] in FORMATS)
    lengths = [row.get("games_to_win", 1), *row.get("closing_games_to_win", [])]
    require(isinstance(row.get("closing_games_to_win", []), list))
    require(all(type(each) is int and 1 <= each <= limits.GAMES_TO_WIN for each in lengths))
    require((row.get("bracket_size") or 0) <= limits.ENTRANTS)
    require((groups := row.get("groups") or 0) <= limits.STAGE_GROUPS)
    require(groups * (row.get("advance_per_group") or 0) <= limits.ENTRANTS)
    require(row.get("sides", "") in ("", *SHAPES))
    for key, checked in NAME_LISTS.items():
        names = row.get(key, [])
        require(isinstance(names, list) and all(isinstance(name, str) for name in names))
        checked(names)
    check_format_settings(row.get("format_settings", {}))
    return row | {"reviewed_field": [new_id(entrant) for entrant in row["reviewed_field"]]}


def _result_line(row: Row, _new_id: NewId) -> Row:
    for score, outcome in read_games(row.get("games") or ()):
        require(outcome in get_args(Outcome) and (score is None or within_limits(score) == score))
    return row


def _tie_break(row: Row, new_id: NewId) -> Row:
    return row | {"tiers": [[new_id(entrant) for entrant in tier] for tier in row["tiers"]]}


def _score_sheet(row: Row, new_id: NewId) -> Row:
    game = hosted_game(row.pop("game"))
    return row | {"state": game.sheet_with_new_ids(row["state"], new_id)}


def _season(row: Row, _new_id: NewId) -> Row:
    parse_scoring(row["play_scoring"])
    require(row["event_points"] and all(Decimal(each).is_finite() for each in row["event_points"]))
    return row


def _final_row(row: Row, _new_id: NewId) -> Row:
    require(isinstance(row["results"], list))
    for measure in row["measures"].values():
        require("e" not in measure.lower())
        Fraction(measure)
    return row


def _log_entry(row: Row, _new_id: NewId) -> Row:
    require(isinstance(row.get("details", {}), dict))
    return row


# Each takes a row of its table, and returns it with the ids that `new_id` gives.
REWRITES: dict[str, Callable[[Row, NewId], Row]] = {
    "stages": _stage,
    "result_lines": _result_line,
    "tie_breaks": _tie_break,
    "score_sheets": _score_sheet,
    "matches": matches.arriving,
    "log": _log_entry,
    "seasons": _season,
    "season_log": _log_entry,
    "final_rows": _final_row,
}
# Every JSON field is in one of these, so that a new one cannot be forgotten.
HOLDING_ENTRANTS = ("Stage.reviewed_field", "TieBreak.tiers", "ScoreSheet.state", "Match.seats")
HOLDING_NO_IDS = (
    *("Stage.scoring", "Stage.format_settings", "Stage.options"),
    *("Stage.seat_names", "Stage.factions"),
    *("SeatingSearch.sizes", "ResultLine.extras", "ResultLine.games", "Stage.closing_games_to_win"),
    *("Match.options", "Match.hosting", "Match.snapshot", "Match.outcome"),
    *("Action.action", "Action.happenings", "AuditEntry.details"),
    *("Season.play_scoring", "Season.event_points", "FinalRow.measures", "FinalRow.results"),
    "SeasonEntry.details",
)
