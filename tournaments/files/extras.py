"""The further columns of a results file, kept as extra numbers where they are numeric."""

from decimal import Decimal

from tournaments.common import limits
from tournaments.common.text import excerpt, name_key, tidy, within_limits
from tournaments.common.translation import gettext as _
from tournaments.errors import Refused
from tournaments.files.cells import is_blank
from tournaments.files.listing import Listing, cell_at
from tournaments.files.numbers import is_number
from tournaments.files.problems import in_row

_SMALLEST_STEP = Decimal(1).scaleb(-limits.NUMBER_DECIMALS)


def extra_columns(listing: Listing) -> dict[str, int]:
    """Each extra number's column, by name.

    A column of mostly numbers counts, so that a slip in a tie-break is reported, not dropped.
    """
    extras: dict[str, int] = {}
    left_out = []
    ignored = {listing.columns.get("contact"), listing.columns.get("reason")}
    for column, heading in enumerate(listing.headings):
        if column in listing.columns.values() and column not in ignored:
            continue
        cells = [cell_at(row, column) for row in listing.rows]
        numeric = {cell: is_number(cell) for cell in set(cells) if not is_blank(cell)}
        verdicts = [numeric[cell] for cell in cells if cell in numeric]
        if not verdicts:
            continue
        named = tidy(heading) if len(heading) <= limits.NAME_LENGTH else ""
        if not named or column in ignored or sum(verdicts) * 2 <= len(verdicts):
            left_out.append(excerpt(heading) or _("column %(number)s") % {"number": column + 1})
        elif name_key(named) in map(name_key, extras):
            raise listing.repeated(column)
        else:
            extras[named] = column
    if len(extras) > limits.EXTRA_NUMBERS:
        cause = _("A file may have %(limit)s further columns of numbers.")
        raise Refused(
            in_row(listing.header.number, cause % {"limit": limits.EXTRA_NUMBERS}),
            code="too_many_extras",
        )
    if left_out:
        listing.notes.append(
            _("These columns were left out: %(headings)s.") % {"headings": ", ".join(left_out)}
        )
    return extras


def rounded(number: Decimal) -> Decimal:
    """An extra is often a computed ratio, whose endless decimals are no reason to refuse a file."""
    if number.adjusted() < limits.NUMBER_DIGITS:
        number = number.quantize(_SMALLEST_STEP)
    return within_limits(number)
