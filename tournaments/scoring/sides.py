"""Seats on one side are partners, who have one score and one place between them."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from tournaments.common.translation import gettext as _
from tournaments.errors import Refused
from tournaments.scoring.records import Line
from tournaments.scoring.series import DRAWN_GAMES

T = TypeVar("T")
# What a side has one of, and what each is when it has been left blank.
_SHARED: dict[str, Any] = {"score": None, "place": None, "winner": False, "games": ()}


def has_sides(lines: Iterable[Line]) -> bool:
    return any(line.side is not None for line in lines)


def by_side(items: Iterable[T], sides: Iterable[Hashable]) -> list[list[T]]:
    """Each side's items, in the order of the sides' first seats. None is a side of its own."""
    groups: dict[Hashable, list[T]] = {}
    for index, (item, side) in enumerate(zip(items, sides, strict=True)):
        groups.setdefault((index,) if side is None else side, []).append(item)
    return [*groups.values()]


def lines_by_side(lines: Sequence[Line]) -> list[list[Line]]:
    return by_side(lines, [line.side for line in lines])


def as_partners(lines: Sequence[Line], names: Mapping[int, str] | None = None) -> list[Line]:
    """Each line with its side's figures, which it is enough to give for one partner.

    A partner who forfeits gets none of them. `names` are by entrant, for the refusal.
    """
    if not has_sides(lines):
        return list(lines)
    filled: dict[int, Line] = {}
    for side in lines_by_side(lines):
        present = [line for line in side if not line.forfeit]
        figures = {name: _agreed(present, name, names) for name in _SHARED}
        extras = {name: number for line in present for name, number in line.extras.items()}
        for line in present:
            filled[line.entrant] = replace(line, **figures, extras={**extras, **line.extras})
    return [filled.get(line.entrant, line) for line in lines]


def _agreed(partners: Sequence[Line], figure: str, names: Mapping[int, str] | None) -> Any:
    blank = _SHARED[figure]
    given = [(line, value) for line in partners if (value := getattr(line, figure)) != blank]
    for line, value in given[1:]:
        if value != given[0][1]:
            raise _differing(given[0][0], line, figure, names)
    return given[0][1] if given else blank


def _differing(first: Line, second: Line, figure: str, names: Mapping[int, str] | None) -> Refused:
    if names is None:
        message = _("Partners have one score and one place. Give them the same.")
    else:
        message = (
            _("%(first)s and %(second)s are partners, so give them the same place.")
            if figure == "place"
            else _("%(first)s and %(second)s are partners, so give them the same score.")
        ) % {"first": names[first.entrant], "second": names[second.entrant]}
    return Refused(message, code="partners_differ")


def one_sided() -> Refused:
    return Refused(_("Everyone at this table is on one side."), code="one_side")


def one_line_a_side(lines: Sequence[Line]) -> Sequence[Line]:
    """The table as if each side were its first player who is present.

    So a side forfeits only if all of its players do.
    """
    if not has_sides(lines):
        return lines
    return [
        replace(next((line for line in side if not line.forfeit), side[0]), side=None)
        for side in lines_by_side(as_partners(lines))
    ]


def for_each_seat(lines: Sequence[Line], sides: Sequence[Line]) -> list[Line]:
    """The way back from `one_line_a_side`: `lines`, with the figures that `sides` now have."""
    if not has_sides(lines):
        return list(sides)
    seats: dict[int, Line] = {}
    for partners, side in zip(lines_by_side(lines), sides, strict=True):
        figures = {name: getattr(side, name) for name in _SHARED}
        drawn = {name: number for name, number in side.extras.items() if name == DRAWN_GAMES}
        figures["in_series"] = side.in_series
        seats |= {x.entrant: replace(x, **figures, extras={**x.extras, **drawn}) for x in partners}
    return [seats[line.entrant] for line in lines]
