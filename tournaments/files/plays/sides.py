"""Those who win or lose together in one play, and what a cell may say of who won."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal

from tournaments.common.play_outcomes import Outcome
from tournaments.common.text import excerpt, name_key, within_limits
from tournaments.common.translation import gettext as _
from tournaments.errors import Refused
from tournaments.files.cells import counted, whole_place
from tournaments.files.headers import heading_key
from tournaments.files.headings import heading_of
from tournaments.files.plays.names import names_in, person_named
from tournaments.files.plays.outcomes import duel_places, is_draw, names_a_draw, shared_winner
from tournaments.files.plays.records import LoggedPlays, LoggedSeat, Person
from tournaments.files.plays.roles import Role


@dataclass
class Side:
    """Usually one person. `heading` is that of the column that names them, if there is one.

    `verdict` is the outcome that a word gives the side, and `shared` one that it gives everyone.
    """

    people: list[Person]
    heading: str = ""
    score: Decimal | None = None
    place: float | None = None
    winner: bool = False
    verdict: str = ""
    shared: str = ""


def outcome_of(sides: Sequence[Side]) -> str:
    """Empty unless words say that the play ranks nobody. A lone score may be a row astray."""
    shared, verdicts = {side.shared for side in sides} - {""}, {side.verdict for side in sides}
    if len(shared) > 1:
        raise Refused(_("It is marked as both won and lost."), code="mixed_result")
    if shared or len(sides) == 1:
        return next(iter(shared or verdicts))
    is_level = len({side.score for side in sides} - {None}) < 2 and not any(
        side.place for side in sides
    )
    return Outcome.LOST if is_level and verdicts == {Outcome.LOST} else ""


def seats_of(sides: Sequence[Side], log: LoggedPlays) -> tuple[LoggedSeat, ...]:
    """Partners share their side's score and place."""
    if len(sides) == 1 and len(sides[0].people) > 1 and not outcome_of(sides):
        raise Refused(_("Only one side is recorded."), code="solo")
    places = [side.place for side in sides]
    seated = [side.place for side in sides for _person in side.people]
    has_partners = len(seated) > len(sides)
    return tuple(
        LoggedSeat(
            log.meet(person),
            side.score,
            _whole(side.place, places, seated),
            side.winner,
            number if has_partners else None,
        )
        for number, side in enumerate(sides, 1)
        for person in side.people
    )


def side_numbers(teams: Sequence[str]) -> list[int | None]:
    """From each seat's team, or "" for none. There are no sides without partners and opponents."""
    labels: list[Hashable] = [team or seat for seat, team in enumerate(teams)]
    different = list(dict.fromkeys(labels))
    has_sides = 1 < len(different) < len(labels)
    return [different.index(label) + 1 if has_sides else None for label in labels]


def side_score(scores: Sequence[Decimal | None]) -> Decimal | None:
    """What is written once, or alike for all, is the side's. Scores that differ are added up."""
    given = [score for score in scores if score is not None]
    return within_limits(sum(given, Decimal())) if len(set(given)) > 1 else next(iter(given), None)


def _whole(place: float | None, *among: Sequence[float | None]) -> int | None:
    """Partners who came first may both be given 1.5."""
    by_side, by_seat = among
    return whole_place(place, by_seat if by_side.count(place) % 2 else by_side)


def give_places(sides: Sequence[Side], places: Sequence[float]) -> None:
    for side, place in zip(sides, places, strict=True):
        side.place = place


def declare(sides: list[Side], text: str, role: Role, *, first_is: int, may_add: bool) -> None:
    """Apply a winner's or a loser's cell. With `may_add`, the names beside it are of the others."""
    if len(sides) == 2 and (places := duel_places(text)):
        give_places(sides, places)
        return
    meant = _meant(sides, text, first_is)
    if not meant and role == Role.WINNER and (outcome := shared_winner(text)):
        for side in sides:
            side.shared = outcome
        return
    if not meant and (names_a_draw(text) or is_draw(text)):
        if all(side.score is None and side.place is None for side in sides):
            give_places(sides, [1] * len(sides))
        return
    added = []
    for name in [] if meant else names_in(text):
        person = person_named(name)
        if own := _sides_of(sides, person):
            meant += own
        elif may_add:
            added.append(Side([person]))
        else:
            message = _("The winner, %(name)s, is not among the players.")
            if role == Role.LOSER:
                message = _("The loser, %(name)s, is not among the players.")
            raise Refused(message % {"name": excerpt(person.name)}, code="winner_absent")
    sides[:0] = added
    for side in sides:
        side.winner = any(side is each for each in (*meant, *added)) == (role == Role.WINNER)


def _sides_of(sides: Sequence[Side], person: Person) -> list[Side]:
    return [side for side in sides if any(each.key == person.key for each in side.people)]


def _meant(sides: Sequence[Side], text: str, first_is: int) -> list[Side]:
    """By a name, a column's heading, a side's label or its initial, or a side's number."""
    with suppress(Refused):
        if named := _sides_of(sides, person_named(text)):
            return named
    key, said = heading_key(text), heading_of(text)
    if headed := [side for side in sides if side.heading and heading_key(side.heading) == key]:
        return headed
    labels = [heading_of(side.heading).side for side in sides]
    if (number := counted(text)) is not None and not (first_is and str(number) in labels):
        return [side for count, side in enumerate(sides, first_is) if count == number]
    # Go's B+3.5 is a win for Black.
    initial = name_key(text).partition("+")[0]
    is_label = said.seats and said.stem <= {"team", "side", "won", "win", "wins"}
    return [
        side
        for side, label in zip(sides, labels, strict=True)
        if label and ((is_label and label == said.side) or label[0] == initial)
    ]
