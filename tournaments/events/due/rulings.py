"""Walkovers and void tables.

A ruling only marks seats as absent, or the table as void. `settle` then gives the table whatever
follows from all its marks, so rulings can be made and taken back in any order.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor
from tournaments.common.checks import Confirmed, confirm
from tournaments.errors import Refused
from tournaments.events import hooks
from tournaments.events.change import Change, change
from tournaments.events.due.queries import find_due_table, refuse_unless_to_play
from tournaments.events.due.struck_reports import forfeits_in, lines_put_back, release_reports
from tournaments.events.event_time import day_played
from tournaments.events.names import labels_for
from tournaments.events.results.queries import describe_result, lines_of, lowest_wins_at
from tournaments.events.results.recording import check_revision, live_result, store_result
from tournaments.events.results.series import games_to_win_at
from tournaments.events.stages.rules import scoring_of
from tournaments.models import Absence, Event, Result, ResultSource, ResultStatus, Table, Void
from tournaments.scoring import Line, decide_places, lines_by_side

_COUNTED = (ResultStatus.ACCEPTED, ResultStatus.SET_ASIDE)
_ORIGIN = ("source", "entered_by", "reported_by", "answered_by", "lowest_wins", "games_to_win")


def give_walkover(
    event: Event,
    actor: Actor,
    round_number: int,
    table_number: int,
    forfeits: Collection[int],
    *,
    revision: int | None = None,
    confirmed: Confirmed = (),
) -> None:
    """Those entrants forfeit. If two or more are left, they still have their game to play."""
    with change(event, actor) as current:
        table = _table_to_rule(event, round_number, table_number, revision)
        refuse_unless_to_play(table)
        seats = table.seats.filter(entrant__in=forfeits)
        if not forfeits or seats.count() < len({*forfeits}):
            raise Refused(_("Choose who forfeits, from this table."), code="wrong_seats")
        if report := live_result(table):
            _confirm_dropping(report, confirmed)
            _hold(table, report)
        seats.update(absence=Absence.FORFEIT)
        players = labels_for(event.pk, sorted({*forfeits}))
        current.log("forfeit_ruled", round=table.round, table=table.number, players=players)
        settle(current, table, confirmed)


def void_table(
    event: Event,
    actor: Actor,
    round_number: int,
    table_number: int,
    *,
    revision: int | None = None,
    confirmed: Confirmed = (),
) -> None:
    """It is no longer owed, and counts for nobody."""
    with change(event, actor) as current:
        table = _table_to_rule(event, round_number, table_number, revision)
        if table.void == Void.RULED:
            return
        if live := live_result(table):
            _confirm_dropping(live, confirmed)
        table.void = Void.RULED
        current.log("table_voided", round=table.round, table=table.number)
        settle(current, table, confirmed)


def undo_ruling(
    event: Event,
    actor: Actor,
    round_number: int,
    table_number: int,
    *,
    revision: int | None = None,
    confirmed: Confirmed = (),
) -> None:
    """Take back the table's void, or if it has none, its walkover."""
    with change(event, actor) as current:
        table = _table_to_rule(event, round_number, table_number, revision)
        if table.void == Void.RULED:
            table.void = ""
        elif not table.seats.filter(absence=Absence.FORFEIT).update(absence=""):
            raise Refused(_("This table has no walkover or void to take back."), code="no_ruling")
        for pk, absence in withdrawals_at(table).items():
            table.seats.filter(entrant=pk, absence="").update(absence=absence)
        current.log("ruling_undone", round=table.round, table=table.number)
        settle(current, table, confirmed)


def _table_to_rule(event: Event, round_number: int, number: int, revision: int | None) -> Table:
    table = find_due_table(event, round_number, number)
    check_revision(table, live_result(table), revision)
    return table


def _confirm_dropping(result: Result, confirmed: Confirmed) -> None:
    message = _("This table has been given a result, which would then not count.")
    confirm(confirmed, "has_result", message, [describe_result(result)])


def settle(current: Change, table: Table, confirmed: Confirmed) -> None:
    """Make its result, and whether it is void, follow from its marks. It saves the table."""
    marks = list(table.seats.order_by("position").values_list("entrant_id", "side", "absence"))
    struck = {pk for pk, absence in withdrawals_at(table).items() if absence == Absence.STRUCK}
    lines = [Line(pk, forfeit=bool(absence), side=side) for pk, side, absence in marks]
    is_playable = len(lines_by_side([line for line in lines if not line.forfeit])) > 1
    live, own = live_result(table), _own_result(table)
    ruled_out = {pk for pk, _side, absence in marks if absence == Absence.FORFEIT}
    if own and _gives_way(own, ruled_out, is_playable=is_playable):
        own = None
    if own:
        entered = lines_put_back(table, own, absent=struck | ruled_out)
        lines = [replace(x, forfeit=x.forfeit or x.entrant in struck) for x in entered]
    if table.void != Void.RULED:
        table.void = Void.STRUCK if struck and _is_nothing(table, lines, struck, own) else ""
    counted_before = live is not None and live.status == ResultStatus.ACCEPTED
    if live and not counted_before and (table.void or own is None):
        _hold(table, live)
        live = None
    if table.void or (own is None and is_playable):
        _take_away(table, live)
    elif live is None or lines_of(live) != lines or (own and own.status == ResultStatus.HELD):
        _store(current, table, lines, own)
    table.save()
    if counted_before:
        hooks.results_revised(current, table.round.stage, confirmed)
    if table.results.filter(status=ResultStatus.ACCEPTED).exists():
        hooks.table_finished(current, table.round.stage)


def withdrawals_at(table: Table) -> dict[int, str]:
    """By entrant id, for those at the table who have left its stage."""
    entries = table.round.stage.entries.filter(entrant__seats__table=table).exclude(absence="")
    return dict(entries.values_list("entrant_id", "absence"))


def _own_result(table: Table) -> Result | None:
    """What was entered for it, as against ruled, whether that stands or has been set aside."""
    last = table.results.exclude(source=ResultSource.RULING).order_by("revision").last()
    is_gone = last is None or last.status in (ResultStatus.CLEARED, ResultStatus.SUPERSEDED)
    return None if is_gone else last


def _gives_way(own: Result, ruled_out: set[int], *, is_playable: bool) -> bool:
    """A series cannot go on with no opponent, and a report waits for a forfeit to be taken back."""
    if own.status == ResultStatus.HELD and ruled_out:
        played = {line.entrant for line in lines_of(own) if not line.forfeit}
        return not is_playable or bool(played & ruled_out)
    return not (own.ended or is_playable)


def _hold(table: Table, report: Result) -> None:
    report.status = ResultStatus.HELD
    report.save(update_fields=["status"])
    table.played_on = None


def _unconfirmed_status(report: Result) -> ResultStatus:
    if not report.ended:
        return ResultStatus.PLAYING
    return ResultStatus.DISPUTED if report.answered_by_id else ResultStatus.PENDING


def _is_nothing(table: Table, lines: Sequence[Line], struck: set[int], own: Result | None) -> bool:
    """Whether there is no game, or no placing of those who played it, without `struck`."""
    if len(lines_by_side([line for line in lines if line.entrant not in struck])) < 2:
        return True
    try:
        if own and own.ended:
            decide_places(lines, scoring_of(table.round.stage))
    except Refused:
        return True
    return False


def _take_away(table: Table, live: Result | None) -> None:
    table.revision += 1
    if live:
        is_kept = live.source != ResultSource.RULING
        live.status = ResultStatus.SET_ASIDE if is_kept else ResultStatus.CLEARED
        live.save(update_fields=["status"])
    if _own_result(table) is None:
        table.played_on = None


def _store(current: Change, table: Table, lines: Sequence[Line], own: Result | None) -> None:
    ruling: dict[str, Any] = {"source": ResultSource.RULING, "entered_by": current.actor.user}
    if own is None:
        ruling |= {"lowest_wins": lowest_wins_at(table)}
        length = games_to_win_at(table, None, [])
        store_result(table, lines, ResultStatus.ACCEPTED, games_to_win=length, **ruling)
        return
    origin = {name: getattr(own, name) for name in _ORIGIN}
    strikes = bool(forfeits_in(lines) - forfeits_in(lines_of(own)))
    if own.status in _COUNTED and strikes:
        store_result(table, lines, ResultStatus.ACCEPTED, **origin | ruling)
        own.status = ResultStatus.SET_ASIDE
        own.save(update_fields=["status"])
        return
    if own.status in _COUNTED:
        store_result(table, lines, ResultStatus.ACCEPTED, **origin)
    else:
        if own.status == ResultStatus.HELD:
            table.played_on = day_played(table, own.created_at)
        store_result(table, lines, _unconfirmed_status(own), **origin)
        own.status = ResultStatus.HELD if strikes else ResultStatus.SUPERSEDED
        own.save(update_fields=["status"])
    release_reports(table, lines)
