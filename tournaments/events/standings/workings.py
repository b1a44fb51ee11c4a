"""How a player's tie-breaks were worked out, opponent by opponent. Only their page asks."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.common.translation import list_of
from tournaments.events.names import Name, names
from tournaments.events.stages.queries import title_of
from tournaments.events.standings.current import StageStandings
from tournaments.events.standings.memory import read_count
from tournaments.scoring import Term, Working, format_number, has_working, metric_help, metric_label
from tournaments.scoring.names import working_headings


class WorkedLine(NamedTuple):
    """`figure` is empty if it may not be shown, and `counts` also if it was left out."""

    round: int
    opponent: str
    figure: str = ""
    counts: str = ""
    note: str = ""


class WorkedOut(NamedTuple):
    """`stage` is named if the event has several, and `divisor` is empty for a plain sum."""

    label: str
    help: str
    stage: str
    headings: tuple[str, str]
    lines: list[WorkedLine]
    total: str
    divisor: str
    value: str


def workings_of(standings: StageStandings, entrant_id: int) -> list[WorkedOut]:
    """`standings` are as this viewer may see them, and no figure from beyond those is given."""
    found = []
    for part in standings.parts or (standings,):
        if not any(map(has_working, part.rank_by)) or part.rows.find(entrant_id) is None:
            continue
        workings = read_count(part.stage, lambda count: count.workings(entrant_id))
        met = {pk for each in workings for term in each.terms for pk in term.opponents}
        known = names(part.stage.event_id, met)
        stage = title_of(part.stage) if standings.parts else ""
        found += [_in_words(each, stage, part, known) for each in workings if each.terms]
    return found


def _in_words(
    working: Working, stage: str, shown: StageStandings, known: Mapping[int, Name]
) -> WorkedOut:
    lines = []
    for term in working.terms:
        who = list_of(known[pk].label for pk in term.opponents) or _("Bye")
        is_cut_off = shown.top is not None and not all(map(shown.rows.find, term.opponents))
        if is_cut_off and working.is_over_opponents:
            lines.append(WorkedLine(term.round, who, note=_("Their standing is not shown")))
        else:
            counts = "" if term.counts is None else format_number(term.counts)
            note = _note(working, term)
            lines.append(WorkedLine(term.round, who, format_number(term.figure), counts, note))
    return WorkedOut(
        metric_label(working.metric),
        metric_help(working.metric),
        stage,
        working_headings(working.metric),
        lines,
        format_number(working.total),
        "" if working.divisor is None else format_number(working.divisor),
        format_number(working.value),
    )


def _note(working: Working, term: Term) -> str:
    if term.counts is None:
        kept = [each.figure for each in working.terms if each.counts is not None]
        lowest = term.figure <= min(kept or [each.figure for each in working.terms])
        return _("The lowest, left out") if lowest else _("The highest, left out")
    if working.metric == "sonneborn_berger":
        return (_("Lost"), _("Tied"), _("Won"))[term.half_wins]
    is_raised = working.is_over_opponents and term.counts > term.figure
    return _("Raised to the floor") if is_raised else ""
