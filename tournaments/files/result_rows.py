"""The rows of a results file, each read on its own."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from tournaments.common import limits
from tournaments.common.text import name_key, within_limits
from tournaments.common.translation import gettext as _
from tournaments.errors import Refused
from tournaments.files.account import ColumnAccount, left_out_note
from tournaments.files.cells import (
    is_blank,
    says_bye,
    says_forfeit,
)
from tournaments.files.column_reader import ColumnReader, fill_down
from tournaments.files.grid import Row, as_text
from tournaments.files.listing import Listing, cell_at, is_total, read_grid
from tournaments.files.numbering import Label, Labels
from tournaments.files.options import ReadOptions
from tournaments.files.pair_columns import MEMBER_COLUMNS, PairCells, read_pair_cells
from tournaments.files.problems import read_each
from tournaments.files.result_columns import NAMES, RESULTS_LAYOUT, ResultColumns
from tournaments.files.stage_columns import NO_GAME, StageCells, read_stage_cells

_SMALLEST_STEP = Decimal(1).scaleb(-limits.NUMBER_DECIMALS)
_LABELS = ("team", "round", "table", "stage", "group", "side", "seat_name", "faction")


@dataclass(frozen=True)
class ResultRow:
    row: int
    round: Label
    table: Label | None  # None for a bye, or for no game
    seat: Label | None
    name: str
    player_id: str
    team: str
    score: Decimal | None
    place: float | None
    winner: bool
    date: datetime.date | None
    extras: dict[str, Decimal]
    forfeit: bool
    game: str
    lowest_wins: bool | None
    staging: StageCells
    side: str
    seat_name: str
    faction: str
    pair: PairCells | None


def read_result_rows(
    data: bytes, options: ReadOptions, notes: list[str]
) -> tuple[list[ResultRow], list[ColumnAccount]]:
    grid = read_grid(data, options, RESULTS_LAYOUT, notes)
    listing = Listing(grid, RESULTS_LAYOUT.header(grid), RESULTS_LAYOUT.fields, notes)
    columns = ResultColumns(listing, options.columns)
    listing.drop_remarks(has_data=lambda row: _names_someone(listing, row))
    if not listing.rows:
        raise Refused(_("The file has headings, but no results."), code="empty_file")
    account = columns.account()
    notes += left_out_note(
        each.heading or _("column %(number)s") % {"number": each.number + 1}
        for each in account
        if each.is_left_out and not each.is_empty and each.number != listing.columns.get("label")
    )
    if all(listing.cell(row, "table") == "" for row in listing.rows):
        listing.columns.pop("table", None)
    stage = [listing.columns["stage"]] if "stage" in listing.columns else []
    for column in stage:
        fill_down(listing.rows, column)
    if "group" in listing.columns:
        fill_down(listing.rows, listing.columns["group"], within=stage)
    fill_down(listing.rows, listing.columns["round"])
    if "table" in listing.columns:
        fill_down(listing.rows, listing.columns["table"], within=[listing.columns["round"]])
    return read_each(listing.rows, _RowReader(listing, columns.extras, options).read), account


def _names_someone(listing: Listing, row: Row) -> bool:
    """False also for a total or a footer that happens to be in the column of names."""
    named = any(listing.cell(row, field) != "" for field in NAMES)
    round_ = as_text(listing.cell(row, "round"))
    is_comment = as_text(row.cells[0]).startswith("# ") and not round_.isdigit()
    sums_up = not round_ and any(map(is_total, row.cells))
    return named and not is_comment and not sums_up


class _RowReader:
    def __init__(self, listing: Listing, extras: Mapping[str, int], options: ReadOptions) -> None:
        self._listing, self._extras, fields = listing, extras, listing.columns
        numbers = [*(fields[field] for field in fields.keys() & {"score"}), *extras.values()]
        self._cells = ColumnReader(listing, options, numbers=numbers, date=fields.get("date"))
        # A figure has its own refusal, but any text would pass for a name.
        self._names = [fields[f] for f in (*NAMES, *_LABELS, *MEMBER_COLUMNS) if f in fields]
        self._labels = {
            field: Labels(listing.heading(fields[field]) if field in fields else field)
            for field in ("round", "table", "seat")
        }

    def read(self, row: Row) -> ResultRow:
        listing = self._listing
        self._cells.check(row, self._names)
        pair = read_pair_cells(listing, row)
        name = pair.label if pair else listing.full_name(row) or listing.name(row, "nickname")
        if not name:
            raise Refused(_("The player's name is missing."), code="name_missing")
        if (round_ := self._label(row, "round")) is None:
            raise Refused(_("The round is missing."), code="round_missing")
        staging = read_stage_cells(listing, row)
        bye = NO_GAME in staging.status or self._is_bye(row)
        forfeit = not bye and self._is_forfeit(row)
        unplayed = bye or forfeit
        seat = None if bye else self._label(row, "seat")
        return ResultRow(
            row=row.number,
            round=round_,
            table=None if bye else self._table(row),
            seat=seat,
            name=name,
            player_id=listing.name(row, "player_id"),
            team=listing.name(row, "team"),
            score=None if unplayed else self._cells.score(row, listing.columns.get("score")),
            place=None if unplayed else self._cells.place(row, listing.columns.get("place")),
            winner=not unplayed and self._tick(row, "winner"),
            date=self._cells.date(row),
            extras={} if unplayed else self._extra_numbers(row),
            forfeit=forfeit,
            game=as_text(listing.cell(row, "game"))[: limits.NAME_LENGTH],
            lowest_wins=self._tick(row, "lowest_wins")
            if "lowest_wins" in listing.columns
            else None,
            staging=staging,
            seat_name=self._name(row, "seat_name") or (seat if isinstance(seat, str) else ""),
            faction=self._name(row, "faction"),
            pair=pair,
            side="" if is_blank(side := listing.cell(row, "side")) else name_key(as_text(side)),
        )

    def _label(self, row: Row, field: str) -> Label | None:
        return self._labels[field].read(self._listing.cell(row, field))

    def _name(self, row: Row, field: str) -> str:
        is_given = field in self._listing.columns and not is_blank(self._listing.cell(row, field))
        return self._listing.name(row, field) if is_given else ""

    def _tick(self, row: Row, field: str) -> bool:
        return self._cells.tick(row, self._listing.columns.get(field))

    def _is_bye(self, row: Row) -> bool:
        cells = (self._listing.cell(row, field) for field in ("table", "score", "place"))
        return self._tick(row, "bye") or any(map(says_bye, cells))

    def _is_forfeit(self, row: Row) -> bool:
        score, place, own = (self._listing.cell(row, f) for f in ("score", "place", "forfeit"))
        # Under its own heading, a lone F means false.
        spelt_out = says_forfeit(own) and len(as_text(own)) > 1
        return says_forfeit(score) or says_forfeit(place) or spelt_out or self._tick(row, "forfeit")

    def _table(self, row: Row) -> Label:
        if "table" not in self._listing.columns:
            return 1
        if (table := self._label(row, "table")) is None:
            raise Refused(
                _("The table is missing. For a bye, write “bye” there."), code="table_missing"
            )
        return table

    def _extra_numbers(self, row: Row) -> dict[str, Decimal]:
        return {
            name: _rounded(self._cells.numbers.read(row, column))
            for name, column in self._extras.items()
            if not is_blank(cell_at(row, column))
        }


def _rounded(number: Decimal) -> Decimal:
    """An extra is often a computed ratio, whose endless decimals are no reason to refuse a file."""
    if number.adjusted() < limits.NUMBER_DIGITS:
        number = number.quantize(_SMALLEST_STEP)
    return within_limits(number)
