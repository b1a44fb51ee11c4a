"""How many tables of what size, and what to do when the players do not divide."""

from dataclasses import dataclass, replace
from fractions import Fraction

from tournaments.common import limits
from tournaments.common.translation import gettext as _
from tournaments.errors import Refused

_FEWEST_SEATS = 2


@dataclass(frozen=True)
class TableSizes:
    """Without a `preferred` size, the largest is preferred."""

    smallest: int
    largest: int
    preferred: int | None = None
    max_tables: int | None = None

    def __post_init__(self) -> None:
        if self.smallest > self.largest:
            raise _refusal(_("The smallest table size cannot be more than the largest."))
        if self.smallest < _FEWEST_SEATS or self.largest > limits.TABLE_SEATS:
            raise _refusal(
                _("A table may have 2 to %(limit)s seats.") % {"limit": limits.TABLE_SEATS}
            )
        if self.preferred is not None and not self.smallest <= self.preferred <= self.largest:
            raise _refusal(
                _("The preferred table size must be from %(smallest)s to %(largest)s.")
                % {"smallest": self.smallest, "largest": self.largest}
            )
        if self.max_tables is not None and self.max_tables < 1:
            raise _refusal(_("Allow at least one table."))


def _refusal(message: str) -> Refused:
    return Refused(message, code="bad_table_sizes")


@dataclass(frozen=True)
class WaysOut:
    """Each is enough by itself: so many byes, this wider range, or so many more players.

    None means that this way cannot help.
    """

    byes: int | None
    wider: TableSizes | None
    standby: int | None


def split_players(count: int, sizes: TableSizes) -> list[int] | None:
    """Table sizes that seat exactly `count`, larger first, or None if there are none."""
    fewest, most = _tables_to_hold(count, sizes), _tables_to_fill(count, sizes)
    if not 0 < fewest <= most:
        return None
    preferred = sizes.preferred or sizes.largest
    nearest = [min(max(count // preferred + more, fewest), most) for more in (0, 1)]
    tables = min(nearest, key=lambda tables: abs(Fraction(count, tables) - preferred))
    size, larger = divmod(count, tables)
    return [size + 1] * larger + [size] * (tables - larger)


def fewest_byes(count: int, sizes: TableSizes) -> int:
    """How many of `count` cannot be seated: all of them, if they are too few for one table."""
    return max(count - _tables_to_fill(count, sizes) * sizes.largest, 0)


def ways_out(count: int, sizes: TableSizes) -> WaysOut:
    """What would let `count` players be seated. If they already can be: 0, None and 0."""
    if split_players(count, sizes):
        return WaysOut(byes=0, wider=None, standby=0)
    byes = fewest_byes(count, sizes)
    tables = max(_tables_to_hold(count, sizes), 1)
    has_room = sizes.max_tables is None or tables <= sizes.max_tables
    return WaysOut(
        byes=byes if byes < count else None,
        wider=_narrowest_wider(count, sizes),
        standby=tables * sizes.smallest - count if has_room else None,
    )


def _tables_to_hold(count: int, sizes: TableSizes) -> int:
    return -(-count // sizes.largest)


def _tables_to_fill(count: int, sizes: TableSizes) -> int:
    return min(count // sizes.smallest, sizes.max_tables or count)


def _narrowest_wider(count: int, sizes: TableSizes) -> TableSizes | None:
    for step in range(1, limits.TABLE_SEATS):
        # Smaller tables are tried first: a game's box rarely has pieces for one more.
        for smallest, largest in (
            (sizes.smallest - step, sizes.largest),
            (sizes.smallest, sizes.largest + step),
        ):
            if smallest >= _FEWEST_SEATS and largest <= limits.TABLE_SEATS:
                wider = replace(sizes, smallest=smallest, largest=largest)
                if split_players(count, wider):
                    return wider
    return None
