"""Bringing the tables that are drawn into line with a correction, or with new places."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.common.checks import Confirmed
from tournaments.common.translation import list_of
from tournaments.errors import Conflict, NeedsConfirming
from tournaments.events import hooks
from tournaments.events.brackets.drawing import first_byes
from tournaments.events.brackets.histories import delete_emptied_round
from tournaments.events.change import Change
from tournaments.events.format import format_of
from tournaments.events.lookups import seat_plan
from tournaments.events.names import labels_for
from tournaments.events.results.queries import describe_result
from tournaments.events.seating.seats import write_seating
from tournaments.events.stages.queries import is_over
from tournaments.models import LIVE_STATUSES, Result, Round, RoundState, Stage
from tournaments.seating.bracket import Bracket

_TABLES_LISTED = 12


class Redrawn(NamedTuple):
    """A table that is drawn with the wrong players. With none `now`, it is taken away."""

    round: Round
    number: int
    before: Sequence[int]
    now: Sequence[int]
    result: Result | None


def tables_to_redraw(stage: Stage, bracket: Bracket) -> list[Redrawn]:
    if not (stale := bracket.stale):
        return []
    rounds = {each.number: each for each in stage.rounds.all()}
    live = Result.objects.filter(table__round__stage=stage, status__in=LIVE_STATUSES)
    results = {
        each.table.key: each for each in live.filter(table__key__in=stale).select_related("table")
    }
    changes = []
    for key in stale:
        drawn, table = bracket.drawn[key], bracket.tables.get(key)
        now = table.players if table and table.status == "ready" else ()
        now = tuple(sorted(now, key=bracket.seeds.__getitem__))
        changes.append(
            Redrawn(rounds[drawn.round], drawn.number, drawn.players, now, results.get(key))
        )
    return sorted(changes, key=lambda each: (each.round.number, each.number))


def follow(
    stage: Stage, bracket: Bracket, confirmed: Confirmed | None, *, ask_about_open: bool = False
) -> list[Redrawn]:
    """Asks before it undoes a result. With `confirmed` None nobody can be asked, so it refuses."""
    changes = tables_to_redraw(stage, bracket)
    if any(each.result for each in changes):
        message = _("This changes who plays at later tables, and undoes their results.")
        _ask(confirmed, "undoes_results", message, lambda: _describe(stage, changes))
    elif ask_about_open and any(each.round.state != RoundState.DRAFT for each in changes):
        message = _("This changes tables that are in play.")
        _ask(confirmed, "changes_tables", message, lambda: _describe(stage, changes))
    by_round = defaultdict(list)
    for each in changes:
        by_round[each.round].append(each)
    for round_, redrawn in by_round.items():
        _redraw(round_, redrawn, bracket, [*(confirmed or ()), "clears_result"])
    return changes


def follow_places(stage: Stage, confirmed: Confirmed) -> list[Redrawn]:
    """After a change to who holds which place, which may also move the byes."""
    if (bracket := format_of(stage).bracket(drafts=True)) is None:
        return []
    changes = follow(stage, bracket, confirmed, ask_about_open=True)
    if first := stage.rounds.filter(position=1).first():
        _redraw(first, [], bracket, confirmed)
    return changes


def _ask(
    confirmed: Confirmed | None, code: str, message: str, details: Callable[[], list[str]]
) -> None:
    if confirmed is None:
        way_out = _("Clear those results first, starting with the last.")
        raise Conflict(message, code=code, details=[*details(), way_out])
    if code not in confirmed:
        question = NeedsConfirming(message, code=code, details=details())
        question.yes = _("Change them")
        raise question


def _describe(stage: Stage, changes: Sequence[Redrawn]) -> list[str]:
    """Those that have a result come first."""
    lines = []
    for each in sorted(changes, key=lambda each: not each.result)[:_TABLES_LISTED]:
        before = list_of(labels_for(stage.event_id, each.before))
        message = (
            _("Round %(round)s, table %(table)s (%(before)s) is played by %(now)s instead.")
            if each.now
            else _("Round %(round)s, table %(table)s (%(before)s) is taken away.")
        )
        fields = {
            "round": each.round.number,
            "table": each.number,
            "before": describe_result(each.result) if each.result else before,
            "now": list_of(labels_for(stage.event_id, each.now)),
        }
        lines.append(message % fields)
    return lines


def _redraw(
    round_: Round, changes: Sequence[Redrawn], bracket: Bracket, confirmed: Confirmed
) -> None:
    tables, _byes = seat_plan(round_)
    tables |= {each.number: list(each.now) for each in changes}
    byes = first_byes(bracket, tables.values()) if round_.position == 1 else []
    write_seating(round_, tables, byes, confirmed)
    if not any(tables.values()):
        delete_emptied_round(round_)
    elif any(each.now for each in changes):
        put_back_in_play(round_)
        hooks.tables_to_replay(round_, [each.number for each in changes if each.now])


def put_back_in_play(round_: Round) -> None:
    """So that a table which must be played again is on its players' phones."""
    ended = round_.event.finished_at or is_over(round_.stage)
    if round_.state == RoundState.CLOSED and not ended:
        round_.state = RoundState.PUBLISHED
        round_.save()


def log_redrawn(current: Change, changes: Sequence[Redrawn]) -> None:
    for each in changes:
        action = "table_redrawn" if each.now else "table_taken_away"
        players = labels_for(current.event.pk, each.now or each.before)
        current.log(action, round=each.round, table=each.number, players=players)


@hooks.results_revised.listen
def _follow_results(current: Change, stage: Stage, confirmed: Confirmed | None) -> None:
    if bracket := format_of(stage).bracket(drafts=True):
        # A table whose result was cleared holds up the bracket, so it cannot stay closed.
        waiting = {table.round for table in bracket.having("open")}
        for round_ in stage.rounds.filter(state=RoundState.CLOSED, number__in=waiting):
            put_back_in_play(round_)
        log_redrawn(current, follow(stage, bracket, confirmed))
