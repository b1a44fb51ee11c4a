"""Checking what was entered for a table's seats."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.errors import Refused
from tournaments.i18n import list_of
from tournaments.models import Entrant, Result, ResultLine, Table
from tournaments.scoring import Line, Scoring, as_counted, decide_places
from tournaments.selectors.events import scoring_of
from tournaments.services.cardboard import with_places
from tournaments.services.checks import check_range, confirm, extra_name
from tournaments.text import excerpt, name_key, plain_number, within_limits

# Questions about slips of the hand, which a script does not make.
TYPING_SLIPS = ("blank_seats", "old_places")


@dataclass(frozen=True)
class SeatEntry:
    """`player` is an entrant's id, or a name that only one player at the table has."""

    player: int | str
    score: Decimal | None = None
    place: int | None = None
    winner: bool = False
    extras: Mapping[str, Decimal] = field(default_factory=dict)
    forfeit: bool = False


def checked_lines(
    table: Table, entries: Sequence[SeatEntry], confirmed: Collection[str]
) -> list[Line]:
    """One line for each seat, in seat order."""
    seats = table.seats.select_related("entrant").order_by("position")
    seated = [seat.entrant for seat in seats]
    given: dict[Entrant, SeatEntry] = {}
    for entry in entries:
        entrant = _identify(entry.player, seated)
        if entrant in given:
            raise _wrong_seats(_("%(player)s is listed twice."), entrant.shown_name)
        given[entrant] = entry
    if missing := [entrant.shown_name for entrant in seated if entrant not in given]:
        raise _wrong_seats(_("The result leaves out %(player)s."), list_of(missing))

    scoring = scoring_of(table.round.stage)
    lines = with_places([_line(entrant, given[entrant]) for entrant in seated], table.round.stage)
    scoring.check_table_size(len(lines))
    decide_places(lines, scoring)
    counted = as_counted(lines)
    if unusual := unusual_scores(counted, {each.pk: each.shown_name for each in seated}, scoring):
        confirm(confirmed, "unusual_score", _("Is this right? The score is unusual."), unusual)
    blank = [each.shown_name for each, x in zip(seated, counted, strict=True) if _is_blank(x)]
    if blank:
        message = _("Is the result complete? With no score or place, a player gets no points.")
        confirm(confirmed, "blank_seats", message, blank)
    return lines


def _is_blank(line: Line) -> bool:
    return line.score is None and line.place is None and not line.winner and not line.forfeit


def confirm_old_places(
    before: Sequence[Line], lines: Sequence[Line], scoring: Scoring, confirmed: Collection[str]
) -> None:
    """A score that is corrected while its place is left alone usually means a forgotten place."""
    old = {line.entrant: line for line in before}
    was = dict(zip(old, decide_places(before, scoring), strict=True))
    if any(line.place is None or line.place != was.get(line.entrant) for line in lines):
        return
    sign = -1 if scoring.lowest_wins else 1
    scored = [
        (line.place or 0, sign * line.score, line) for line in lines if line.score is not None
    ]
    if any(
        (place - other_place) * (score - other_score) > 0 and line.score != old[line.entrant].score
        for place, score, line in scored
        for other_place, other_score, _other in scored
    ):
        message = _("The places no longer follow the scores. Keep these places?")
        confirm(confirmed, "old_places", message, [_("To rank by score, empty every place.")])


def unusual_scores(lines: Sequence[Line], names: Mapping[int, str], scoring: Scoring) -> list[str]:
    return [
        f"{names[line.entrant]}: {plain_number(line.score)}"
        for line in lines
        if line.score is not None and scoring.is_unusual(line.score)
    ]


def _identify(player: int | str, seated: Sequence[Entrant]) -> Entrant:
    if isinstance(player, int):
        matches = [each for each in seated if each.pk == player]
    else:
        key = name_key(player[: limits.NAME_LENGTH * 10])
        matches = [each for each in seated if each.shown_name == player] or [
            each for each in seated if key in (name_key(each.name), name_key(each.shown_name))
        ]
    if not matches:
        raise _wrong_seats(_("“%(player)s” is not at this table."), excerpt(str(player)))
    if len(matches) > 1:
        raise _wrong_seats(
            _("Two players at this table are called “%(player)s”. Give their ids."), str(player)
        )
    return matches[0]


def _wrong_seats(message: str, player: str) -> Refused:
    return Refused(message % {"player": player}, code="wrong_seats")


def _line(entrant: Entrant, entry: SeatEntry) -> Line:
    check_range(_("A place"), entry.place, 1, limits.TABLE_SEATS)
    check_range(_("The count of extra numbers"), len(entry.extras), 0, limits.EXTRA_NUMBERS)
    return Line(
        entrant=entrant.pk,
        score=None if entry.score is None else within_limits(entry.score),
        place=entry.place,
        winner=entry.winner,
        extras={extra_name(name): within_limits(n) for name, n in entry.extras.items()},
        forfeit=entry.forfeit,
    )


def stored_line(result: Result, line: Line) -> ResultLine:
    return ResultLine(
        result=result,
        entrant_id=line.entrant,
        score=line.score,
        place=line.place,
        winner=line.winner,
        forfeit=line.forfeit,
        extras={name: plain_number(number) for name, number in line.extras.items()} or None,
    )
