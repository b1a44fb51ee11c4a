"""A file of penalties, one a row, each for a player or a team."""

from decimal import Decimal

from tournaments.common import limits
from tournaments.common.text import tidy, within_limits
from tournaments.common.translation import gettext as _
from tournaments.errors import Refused
from tournaments.files.account import left_out_note
from tournaments.files.cells import counted, is_blank
from tournaments.files.grid import Row, as_text
from tournaments.files.listing import Layout, Listing, is_total, read_grid
from tournaments.files.numbering import Labels
from tournaments.files.numbers import Numbers
from tournaments.files.options import NO_OPTIONS, ReadOptions
from tournaments.files.problems import read_each
from tournaments.files.records import PenaltyRow
from tournaments.files.workbook_start import refuse_early

_WHO = ("player", "first_name", "last_name", "player_id", "team")
_AMOUNTS = ("penalty", "bonus")
_LAYOUT = Layout(fields=(*_WHO, *_AMOUNTS, "reason", "round", "stage"), required=(_WHO, _AMOUNTS))


def read_penalties(
    data: bytes, options: ReadOptions = NO_OPTIONS, notes: list[str] | None = None
) -> list[PenaltyRow]:
    refuse_early(data, lambda start: _read(start, options, []))
    return _read(data, options, [] if notes is None else notes)


def _read(data: bytes, options: ReadOptions, notes: list[str]) -> list[PenaltyRow]:
    grid = read_grid(data, options, _LAYOUT, notes)
    listing = Listing(grid, _LAYOUT.header(grid), _LAYOUT.fields, notes)
    if not listing.columns.keys() & _WHO:
        raise listing.missing(_("There is no “player” or “team” column."))
    amounts = [listing.columns[field] for field in _AMOUNTS if field in listing.columns]
    if not amounts:
        raise listing.missing(_("There is no “penalty” column."))
    listing.check_headings()
    listing.drop_remarks(has_data=lambda row: _names_someone(listing, row))
    notes += left_out_note(listing.left_out())
    numbers = Numbers(listing, amounts, options.decimal)
    return read_each(listing.rows, lambda row: _penalty(listing, numbers, row))


def _names_someone(listing: Listing, row: Row) -> bool:
    """A name with no amount is reported, since its penalty may have been forgotten."""
    cells = [as_text(listing.cell(row, field)) for field in _WHO]
    return any(cell and not is_total(cell) and not cell.startswith("# ") for cell in cells)


def _penalty(listing: Listing, numbers: Numbers, row: Row) -> PenaltyRow:
    listing.check_width(row)
    player, player_id = listing.full_name(row), listing.name(row, "player_id")
    # Beside a player, a team only says which side they are on.
    team = "" if player or player_id else listing.name(row, "team")
    if not (player or player_id or team):
        raise Refused(_("The player or team is missing."), code="name_missing")
    amount = _amount(listing, numbers, row)
    reason = as_text(listing.cell(row, "reason"))
    if len(reason) > limits.TEXT_LENGTH:
        raise Refused(
            _("A reason may have %(limit)s characters.") % {"limit": limits.TEXT_LENGTH},
            code="reason_too_long",
        )
    round_ = listing.cell(row, "round")
    if not is_blank(round_) and not counted(round_):
        raise Labels(listing.heading(listing.columns["round"])).not_a_count(round_)
    when = counted(round_), listing.name(row, "stage")
    return PenaltyRow(row.number, player, player_id, team, amount, tidy(reason), *when)


def _amount(listing: Listing, numbers: Numbers, row: Row) -> Decimal:
    given = {
        field: within_limits(numbers.read(row, listing.columns[field]))
        for field in _AMOUNTS
        if not is_blank(listing.cell(row, field))
    }
    if not given:
        raise Refused(_("The penalty is missing."), code="penalty_missing")
    return within_limits(given.get("penalty", Decimal(0)) - given.get("bonus", Decimal(0)))
