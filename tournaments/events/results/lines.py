"""Checking what was entered for a table's seats."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils.translation import gettext as _

from tournaments.common import limits
from tournaments.common.checks import Confirmed, check_range
from tournaments.common.text import excerpt, name_key, plain_number, within_limits
from tournaments.common.translation import list_of
from tournaments.db.prepared import prepared
from tournaments.errors import Refused
from tournaments.events import hooks
from tournaments.events.names import label_of, labels_in, name_side
from tournaments.events.results.queries import describe_lines, extra_name
from tournaments.events.results.questions import ask_about_lines
from tournaments.events.results.series import Series, checked_series
from tournaments.events.stages.rules import scoring_of
from tournaments.events.stages.seat_names import faction_as_listed
from tournaments.models import Absence, Entrant, Result, ResultLine, Stage, StageEntry, Table
from tournaments.scoring import (
    GameScore,
    Line,
    as_partners,
    decide_places,
    for_each_seat,
    lines_by_side,
    one_line_a_side,
)


@dataclass(frozen=True)
class SeatEntry:
    """`player` is an entrant's id, or a name or label that only one player at the table has."""

    player: int | str
    score: Decimal | None = None
    place: int | None = None
    winner: bool = False
    extras: Mapping[str, Decimal] = field(default_factory=dict)
    forfeit: bool = False
    games: Sequence[GameScore] = ()
    faction: str = ""


class Checked(NamedTuple):
    """One line for each seat, in seat order, and how the log words them."""

    lines: list[Line]
    description: str
    # False for a series that is under way.
    is_over: bool = True


def entries_of(lines: Sequence[Line]) -> list[SeatEntry]:
    return [
        SeatEntry(x.entrant, x.score, x.place, x.winner, x.extras, x.forfeit, x.games, x.faction)
        for x in lines
    ]


def checked_lines(
    table: Table, entries: Sequence[SeatEntry], confirmed: Confirmed, series: Series | None = None
) -> Checked:
    seated = _seated(table.pk)
    label = labels_in(table.round.event, seated)
    given: dict[Entrant, SeatEntry] = {}
    for entry in entries:
        if isinstance(entry.player, int) and entry.player not in label:
            _refuse_if_moved(table, entry.player)
        entrant = _identify(entry.player, seated, label)
        if entrant in given:
            raise _wrong_seats(_("%(player)s is listed twice."), label[entrant.pk])
        given[entrant] = entry
    if missing := [label[entrant.pk] for entrant in seated if entrant not in given]:
        raise _wrong_seats(_("The result leaves out %(player)s."), list_of(missing))

    stage = table.round.stage
    lines = as_partners([_line(each, given[each], stage) for each in seated], label)
    sides, called = one_line_a_side(lines), _side_labels(lines, label)
    scoring_of(stage).check_table_size(len(sides))
    if series:
        sides, is_over = checked_series(sides, series, called, confirmed)
        lines = for_each_seat(lines, sides)
        decide_places(lines, scoring_of(stage))
        return Checked(lines, describe_lines(lines, label.values()), is_over)
    if any(line.games for line in lines):
        raise Refused(_("This table plays a single game, not a series."), code="no_series")
    lines = _placed_by_game(lines, stage, confirmed)
    decide_places(lines, scoring_of(stage))
    ask_about_lines(one_line_a_side(lines), called, stage, confirmed)
    return Checked(lines, describe_lines(lines, label.values()))


def _side_labels(lines: Sequence[Line], label: Mapping[int, str]) -> dict[int, str]:
    """By entrant, what their side is called."""
    sides = [[line.entrant for line in side] for side in lines_by_side(lines)]
    return {pk: name_side([label[each] for each in side]) for side in sides for pk in side}


@prepared
def _seated(table_id: int) -> QuerySet[Entrant]:
    """Each has its seat's `side`, and says if its results are `struck`."""
    seated = Entrant.objects.filter(seats__table=table_id)
    struck = StageEntry.objects.filter(
        entrant=OuterRef("pk"), stage__rounds__tables=table_id, absence=Absence.STRUCK
    )
    seated = seated.annotate(side=F("seats__side"), struck=Exists(struck))
    return seated.order_by("seats__position")


def _placed_by_game(lines: list[Line], stage: Stage, confirmed: Confirmed) -> list[Line]:
    """A game's own rules order those who played it, which takes at least two."""
    played = [line for line in lines if not line.forfeit]
    if len(played) < 2:
        return lines
    answers = hooks.placing_result(played, stage, confirmed)
    placed = {line.entrant: line for answer in answers for line in answer}
    return [placed.get(line.entrant, line) for line in lines]


def _refuse_if_moved(table: Table, entrant_id: int) -> None:
    """A form names its players by id, and may arrive after one of them was moved."""
    if moved := table.round.event.entrants.filter(pk=entrant_id).first():
        message = _("%(player)s is not at this table now. The seats have changed.")
        raise _wrong_seats(message, label_of(moved))


def _identify(player: int | str, seated: Sequence[Entrant], label: Mapping[int, str]) -> Entrant:
    if isinstance(player, int):
        matches = [each for each in seated if each.pk == player]
    else:
        key = name_key(player[: limits.NAME_LENGTH * 10])
        matches = [each for each in seated if player in (each.shown_name, label[each.pk])] or [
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


def _line(entrant: Entrant, entry: SeatEntry, stage: Stage) -> Line:
    check_range(_("A place"), entry.place, 1, limits.TABLE_SEATS)
    check_range(_("The count of extra numbers"), len(entry.extras), 0, limits.EXTRA_NUMBERS)
    check_range(_("The number of games"), len(entry.games), 0, limits.SERIES_GAMES)
    return Line(
        entrant=entrant.pk,
        score=None if entry.score is None else within_limits(entry.score),
        place=entry.place,
        winner=entry.winner,
        faction=faction_as_listed(stage, entry.faction),
        extras={extra_name(name): within_limits(n) for name, n in entry.extras.items()},
        forfeit=entry.forfeit or entrant.struck,  # type: ignore[attr-defined]
        games=tuple(GameScore(None if x is None else within_limits(x), y) for x, y in entry.games),
        side=entrant.side,  # type: ignore[attr-defined]
    )


def stored_line(result: Result, line: Line) -> ResultLine:
    return ResultLine(
        result=result,
        entrant_id=line.entrant,
        score=line.score,
        place=line.place,
        winner=line.winner,
        forfeit=line.forfeit,
        faction=line.faction,
        extras=stored_extras(line),
        games=[[None if x is None else plain_number(x), y] for x, y in line.games] or None,
        side=line.side,
    )


def stored_extras(line: Line) -> dict[str, str] | None:
    return {name: plain_number(number) for name, number in line.extras.items()} or None
