"""What the commands that import say of changed plays, and of undoing."""

from collections.abc import Iterator
from contextlib import contextmanager

from tournaments.accounts.clubs import only_club
from tournaments.common.text import plain_number
from tournaments.exchange.plays.choices import Answer
from tournaments.exchange.plays.plan import Plan
from tournaments.exchange.plays.reconciling.changes import Change, Shown
from tournaments.files.plays import Source
from tournaments.models import Club, ImportRecord

_OUTCOMES = {
    None: "Changed, and left as it is",
    Answer.CORRECT: "Corrected",
    Answer.KEEP: "Kept as the club has it",
    Answer.SEPARATE: "Added as a separate play",
}


def reconciling_report(plan: Plan) -> Iterator[str]:
    """Each line, for standard error."""
    for match in plan.matching.matches.values():
        if match.is_renamed:
            own = plan.matching.name_of(match.default)
            yield f"{match.person.name} is taken to be the club's {own}, who has the same plays."
    unit = "row" if plan.log.source == Source.SPREADSHEET else "play"
    for change in plan.changes:
        club, file = plan.names.both(change)
        yield f"{_OUTCOMES[change.answer]}: {unit} {change.row.play.position}"
        yield f"  The club has: {_in_words(club)}{_remark(change)}"
        yield f"  The file has: {_in_words(file)}"
    if waiting := plan.answered(None):
        yield f"Changed plays left as they are: {len(waiting)}."
        if plan.choices.other_changes is None:
            yield "Add --changed correct to apply them, or --changed separate if they are new."
    if plan.corrections:
        yield f"Corrected plays: {len(plan.corrections)}."
    if plan.season and plan.plays and plan.choices.season is None:
        yield f"The new plays go to {plan.season}, like its others, unless you add --no-season."


def _in_words(version: Shown) -> str:
    seats = ", ".join(
        f"{seat.place or '-'}. {seat.player}"
        + ("" if seat.score is None else f" {plain_number(seat.score)}")
        for seat in version.seats
    )
    return "; ".join(
        str(part) for part in (version.played_on, version.game, seats, version.outcome) if part
    )


def _remark(change: Change) -> str:
    if event := change.stored.event:
        return f" (a table of {event.name}, which only its desk can correct)"
    return " (removed, and brought back only by hand)" if change.stored.is_removed else ""


def how_to_undo(record: ImportRecord) -> str:
    return f"To take it back: undo_import {record.pk} --club {record.club.slug}"


@contextmanager
def club_to_import_into(named: str | None) -> Iterator[Club]:
    """If it has to be made, it goes again should the import fail."""
    is_new = named is None and not Club.objects.filter(is_demo=False).exists()
    club = only_club(named)
    try:
        yield club
    except BaseException:
        if is_new:
            club.delete()
        raise
