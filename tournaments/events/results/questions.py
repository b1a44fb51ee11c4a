"""What to ask before saving a result that is allowed, but is probably a slip."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from django.utils.translation import gettext as _

from tournaments.common.checks import Confirmed, confirm
from tournaments.common.text import plain_number
from tournaments.events.format import format_of
from tournaments.events.stages.rules import scoring_of
from tournaments.models import ResultLine, ResultStatus, Stage, Table
from tournaments.scoring import Line, Scoring, as_counted, decide_places, is_series, one_line_a_side

# Questions about slips of the hand, which a script does not make.
TYPING_SLIPS = (
    "blank_seats",
    "forfeit_scores",
    "new_rule",
    "no_first_place",
    "old_places",
    "stands_out",
    "stopped_short",
)

# Only a script is asked this. The desk's page goes straight on to offer the ways to decide it.
TIED_TABLE = "tied_table"
# What a game asks when a result does not fit the way that its rules end.
UNLIKELY_ENDING = "unlikely_ending"
# For lines that have been through all that already.
ASKED_BEFORE = (*TYPING_SLIPS, "unusual_score", UNLIKELY_ENDING)
# An extra digit multiplies a score by ten, which puts even a middling one far above the best.
_STANDS_OUT = 5
_FEWEST_COMPARED, _MOST_COMPARED = 3, 200


def ask_about_lines(
    lines: Sequence[Line], labels: Mapping[int, str], stage: Stage, confirmed: Confirmed
) -> None:
    counted, scoring = as_counted(lines), scoring_of(stage)
    totals = [] if is_series(counted) else wrong_total(counted, scoring)
    confirm_scores(unusual_scores(counted, labels, scoring), totals, confirmed)
    if "stands_out" not in confirmed and (line := _standing_out(counted, stage)):
        message = _("Is this right? The score is far beyond any other.")
        confirm(confirmed, "stands_out", message, _with_scores([line], labels))
    ignored = [x for x, kept in zip(lines, counted, strict=True) if x.score and kept.score is None]
    if ignored:
        message = _("A forfeit or a walkover has no score. Save it without these?")
        confirm(confirmed, "forfeit_scores", message, _with_scores(ignored, labels))
    if blank := [labels[line.entrant] for line in counted if _is_blank(line)]:
        message = _("Is the result complete? With no score or place, a player gets no points.")
        confirm(confirmed, "blank_seats", message, blank)
    if any(x.place and x.place > 1 for x in counted) and not any(x.place == 1 for x in lines):
        _ask_who_is_first(counted, labels, scoring, confirmed)


def unusual_scores(lines: Sequence[Line], names: Mapping[int, str], scoring: Scoring) -> list[str]:
    if is_series(lines):
        return []
    return _with_scores([line for line in lines if scoring.is_unusual(line.score)], names)


def wrong_total(lines: Sequence[Line], scoring: Scoring) -> list[str]:
    """A sentence, if one game's scores do not add up to `table_total`. A side's counts once."""
    if scoring.total_range is None:
        return []
    scores = [line.score for line in one_line_a_side(lines) if line.score is not None]
    (low, high), total = scoring.total_range, sum(scores, Decimal(0))
    if not scores or low <= total <= high:
        return []
    message = (
        _("The scores add up to %(total)s, not %(low)s.")
        if low == high
        else _("The scores add up to %(total)s, which is not from %(low)s to %(high)s.")
    )
    figures = {"total": total, "low": low, "high": high}
    return [message % {name: plain_number(number) for name, number in figures.items()}]


def confirm_scores(unusual: list[str], totals: list[str], confirmed: Confirmed) -> None:
    """One question covers both, since one slip of the hand usually causes both."""
    if unusual:
        message = _("Is this right? The score is unusual.")
        confirm(confirmed, "unusual_score", message, [*unusual, *totals])
    elif totals:
        confirm(confirmed, "unusual_score", _("Is this right? The total is unusual."), totals)


def _with_scores(lines: Sequence[Line], labels: Mapping[int, str]) -> list[str]:
    return [f"{labels[x.entrant]}: {plain_number(x.score)}" for x in lines if x.score is not None]


def _is_blank(line: Line) -> bool:
    return line.score is None and line.place is None and not line.winner and not line.forfeit


def _standing_out(lines: Sequence[Line], stage: Stage) -> Line | None:
    """Where scores become points and have no usual range, the stage's other scores give one."""
    scoring = scoring_of(stage)
    earns_points = scoring.score_weight or scoring.share_points
    if scoring.score_range or scoring.total_range or not earns_points:
        return None
    *rest, largest = sorted(lines, key=lambda line: abs(line.score or Decimal(0)))
    limit = abs(largest.score or Decimal(0)) / _STANDS_OUT
    earlier = ResultLine.objects.filter(
        result__table__round__stage=stage, result__status=ResultStatus.ACCEPTED, score__isnull=False
    )
    latest = earlier.order_by("-pk").values_list("score", flat=True)[:_MOST_COMPARED]
    others = [abs(score) for score in [*(line.score for line in rest), *latest] if score]
    return largest if len(others) >= _FEWEST_COMPARED and max(others) < limit else None


def _ask_who_is_first(
    lines: Sequence[Line], labels: Mapping[int, str], scoring: Scoring, confirmed: Confirmed
) -> None:
    moved_up = [
        _("%(player)s: place %(place)s") % {"player": labels[line.entrant], "place": place}
        for line, place in zip(lines, decide_places(lines, scoring), strict=True)
        if place
    ]
    message = _("Nobody is in first place. Save it with these places instead?")
    hint = _("If players did not turn up, mark them as forfeits.")
    confirm(confirmed, "no_first_place", message, [*moved_up, hint])


def is_tied(table: Table, lines: Sequence[Line], places: Sequence[int | None]) -> bool:
    """Whether its format needs the desk to decide it."""
    played = [place for line, place in zip(lines, places, strict=True) if not line.forfeit]
    sides = [line.side for line in lines if not line.forfeit]
    return format_of(table.round.stage).is_tied(table.key, played, sides)


def confirm_tie(
    table: Table, lines: Sequence[Line], lowest_wins: bool, confirmed: Confirmed
) -> None:
    scoring = scoring_of(table.round.stage)
    if table.key and is_tied(table, lines, decide_places(lines, scoring, lowest_wins=lowest_wins)):
        message = _("This table must be decided. Save the tie, and decide it afterwards?")
        confirm(confirmed, TIED_TABLE, message, [_("To decide it now, give the places.")])


def confirm_new_rule(
    before: Sequence[Line], lines: Sequence[Line], lowest_wins: bool, confirmed: Confirmed
) -> None:
    """For a correction, when the game's rule has changed to `lowest_wins` since `before`."""
    if all(any(line.score is not None for line in each) for each in (before, lines)):
        message = (
            _("This was ranked with the highest score first. Rank it with the lowest first?")
            if lowest_wins
            else _("This was ranked with the lowest score first. Rank it with the highest first?")
        )
        confirm(confirmed, "new_rule", message)


def confirm_old_places(
    before: Sequence[Line], lines: Sequence[Line], scoring: Scoring, confirmed: Confirmed
) -> None:
    """A score that is corrected while its place is left alone usually means a forgotten place."""
    old = {line.entrant: line for line in before}
    was = dict(zip(old, decide_places(before, scoring), strict=True))
    played = [line for line in lines if not line.forfeit]
    if any(line.place is None or line.place != was.get(line.entrant) for line in played):
        return
    sign = -1 if scoring.lowest_wins else 1
    scored = [(x.place or 0, sign * x.score, x) for x in played if x.score is not None]
    if any(
        (place - other_place) * (score - other_score) > 0 and line.score != old[line.entrant].score
        for place, score, line in scored
        for other_place, other_score, _other in scored
    ):
        message = _("The places no longer follow the scores. Keep these places?")
        confirm(confirmed, "old_places", message, [_("To rank by score, empty every place.")])
