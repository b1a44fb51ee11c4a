"""Results from the desk and from players' phones. Every version is kept."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor
from tournaments.common.checks import Confirmed, short_text
from tournaments.db import direct_writes
from tournaments.db.prepared import prepared
from tournaments.errors import Conflict, Forbidden, NotFound
from tournaments.events import hooks
from tournaments.events.access import own_entrant
from tournaments.events.change import Change, change
from tournaments.events.event_time import day_played
from tournaments.events.format import name_of_round
from tournaments.events.lookups import find_table
from tournaments.events.names import labels_for
from tournaments.events.results.lines import (
    Checked,
    SeatEntry,
    checked_lines,
    entries_of,
    stored_line,
)
from tournaments.events.results.queries import (
    describe_lines,
    describe_result,
    game_at,
    lines_of,
    lowest_wins_at,
)
from tournaments.events.results.questions import (
    ASKED_BEFORE,
    confirm_new_rule,
    confirm_old_places,
    confirm_tie,
)
from tournaments.events.results.series import Series, as_entered, series_at
from tournaments.events.results.series_merging import merged_series
from tournaments.events.stages.queries import round_to_change
from tournaments.events.stages.rules import scoring_of
from tournaments.models import (
    LIVE_STATUSES,
    Entrant,
    Event,
    MatchStatus,
    Reporting,
    Result,
    ResultSource,
    ResultStatus,
    Role,
    RoundState,
    Table,
)
from tournaments.scoring import Line


def record_result(
    event: Event,
    actor: Actor,
    round_number: int,
    table_number: int,
    seats: Sequence[SeatEntry],
    *,
    revision: int | None = None,
    confirmed: Confirmed = (),
    may_be_resent: bool = False,
    time_called: bool = False,
) -> Result:
    """Enter or correct a result from the desk. Players cannot change it afterwards.

    With `may_be_resent`, saving again after a lost answer is not taken for someone else's change,
    and the games of a series join those that were entered meanwhile. `time_called` ends a series.
    """
    with change(event, actor, Role.SCORER) as current:
        table = _table(event, round_number, table_number)
        live = live_result(table)
        series = series_at(table, live, time_called=time_called)
        if live and series and may_be_resent and revision not in (None, table.revision):
            sent = checked_lines(table, seats, confirmed, series)
            if both := merged_series(live, revision or 0, sent, series):
                if _is_old_news(sent, both, series) or live.status == ResultStatus.ACCEPTED:
                    return live
                low = lowest_wins_at(table)
                return _accept(current, table, both, live, series, confirmed, lowest_wins=low)
        resent = (
            may_be_resent and not series and revision == table.revision - 1 and _is_own(live, actor)
        )
        if live and resent and lines_of(live) == checked_lines(table, seats, ASKED_BEFORE).lines:
            return live
        check_revision(table, live, revision, replaceable=True)
        checked = checked_lines(table, seats, confirmed, series)
        lines, lowest_wins = checked.lines, _rule_for_correction(table, live)
        scoring = scoring_of(table.round.stage)
        if live and live.lowest_wins != lowest_wins and not scoring.lowest_wins:
            confirm_new_rule(lines_of(live), lines, lowest_wins, confirmed)
        if live and not series and any(seat.place for seat in seats):
            here = replace(scoring, lowest_wins=True) if lowest_wins else scoring
            confirm_old_places(lines_of(live), lines, here, confirmed)
        if checked.is_over:
            confirm_tie(table, lines, lowest_wins, confirmed)
        return _accept(current, table, checked, live, series, confirmed, lowest_wins=lowest_wins)


def _is_old_news(sent: Checked, both: Checked, series: Series) -> bool:
    """Games that the table has already. They confirm no ending, which their sender has not seen."""
    return not sent.is_over and both.lines == series.before


def _is_own(live: Result | None, actor: Actor) -> bool:
    return live is not None and live.source == ResultSource.DESK and live.entered_by == actor.user


def _rule_for_correction(table: Table, live: Result | None) -> bool:
    """An imported table can have a rule and no game to take it from."""
    if live and game_at(table) is None:
        return live.lowest_wins
    return lowest_wins_at(table)


def _accept(
    current: Change,
    table: Table,
    checked: Checked,
    live: Result | None,
    series: Series | None,
    confirmed: Confirmed,
    *,
    lowest_wins: bool,
) -> Result:
    corrects = live is not None and live.status == ResultStatus.ACCEPTED
    origin = {
        "source": ResultSource.DESK,
        "entered_by": current.actor.user,
        "lowest_wins": lowest_wins,
        "games_to_win": series.games_to_win if series else 1,
    }
    status = ResultStatus.ACCEPTED if checked.is_over else ResultStatus.PLAYING
    with current.touching(tables=[table]):
        result = _replace(table, live, checked.lines, status, **origin)
    action = "result_corrected" if corrects else "result_entered"
    action = action if checked.is_over else "games_entered"
    log_result(current, action, result, description=checked.description)
    if corrects:
        hooks.results_revised(current, table.round.stage, confirmed)
    return result


def restore_result(
    event: Event,
    actor: Actor,
    round_number: int,
    table_number: int,
    version: int,
    revision: int,
    confirmed: Confirmed = (),
) -> Result:
    """Enter again what the table's result was at revision `version`, ranked as it was then."""
    with change(event, actor, Role.SCORER) as current:
        table = _table(event, round_number, table_number)
        old, live = table.results.filter(revision=version).first(), live_result(table)
        if old is None:
            raise NotFound(_("This table's result has no such version."), code="no_version")
        check_revision(table, live, revision, replaceable=True)
        lines, series = lines_of(old), series_at(table, old)
        seats = entries_of(as_entered(lines) if series and not old.ended else lines)
        checked = checked_lines(table, seats, ASKED_BEFORE, series)
        if table.due_on and not table.played_on:
            with current.touching(tables=[table]):
                _date(table, old.created_at)
        return _accept(
            current, table, checked, live, series, confirmed, lowest_wins=old.lowest_wins
        )


def clear_result(
    event: Event,
    actor: Actor,
    round_number: int,
    table_number: int,
    revision: int | None = None,
    confirmed: Confirmed = (),
) -> None:
    with change(event, actor, Role.SCORER) as current:
        table = _table(event, round_number, table_number)
        live = live_result(table)
        check_revision(table, live, revision)
        if live:
            with current.touching(tables=[table]):
                mark_cleared(live)
            log_result(current, "result_cleared", live)
            hooks.results_revised(current, table.round.stage, confirmed)


def report_result(
    event: Event,
    actor: Actor,
    round_number: int,
    table_number: int,
    seats: Sequence[SeatEntry],
    *,
    client_id: str,
    revision: int,
    confirmed: Confirmed = (),
    time_called: bool = False,
) -> Result:
    """A player's report. Sending it again with the same `client_id` changes nothing.

    The games of a series show at once. It is the whole series that is confirmed, when it is over.
    """
    with change(event, actor, role=None) as current:
        table = _table(event, round_number, table_number)
        entrant = _player_at(table, actor)
        client_id = short_text(client_id, 64)
        if client_id and (earlier := table.results.filter(client_id=client_id).first()):
            return earlier
        _check_reports_are_open(table)
        live = live_result(table)
        series = series_at(table, live, time_called=time_called)
        checked = checked_lines(table, seats, confirmed, series)
        is_behind = revision != table.revision
        if (
            live
            and series
            and is_behind
            and (both := merged_series(live, revision, checked, series))
        ):
            if _is_old_news(checked, both, series):
                return live
            checked, revision = both, table.revision
        if live and live.status != ResultStatus.DISPUTED and _is_same(live, checked):
            # Two phones sending the same figures is as good as a confirmation.
            if live.status == ResultStatus.PENDING and _opposes_reporter(entrant, live):
                _answer(current, live, entrant, agree=True)
            return live
        _refuse_if_accepted(live)
        check_revision(table, live, revision, replaceable=True)
        trusted = event.reporting == Reporting.TRUSTED
        status = ResultStatus.ACCEPTED if trusted else ResultStatus.PENDING
        with current.touching(tables=[table]):
            result = _replace(
                table,
                live,
                checked.lines,
                status if checked.is_over else ResultStatus.PLAYING,
                games_to_win=series.games_to_win if series else 1,
                lowest_wins=lowest_wins_at(table),
                source=ResultSource.PLAYER,
                reported_by=entrant,
                client_id=client_id,
            )
        action = "result_reported" if checked.is_over else "games_entered"
        log_result(current, action, result, entrant, description=checked.description)
        return result


def _is_same(live: Result, checked: Checked) -> bool:
    return live.ended == checked.is_over and lines_of(live) == checked.lines


def answer_report(
    event: Event, actor: Actor, round_number: int, table_number: int, *, revision: int, agree: bool
) -> None:
    """Confirm or dispute what another player at the table reported."""
    with change(event, actor, role=None) as current:
        table = _table(event, round_number, table_number)
        entrant, live = _player_at(table, actor), live_result(table)
        check_revision(table, live, revision)
        if live is None or not live.ended:
            raise Conflict(_("Nobody has reported a result for this table."), code="no_report")
        if live.status == (ResultStatus.ACCEPTED if agree else ResultStatus.DISPUTED):
            return
        _check_reports_are_open(table)
        _refuse_if_accepted(live)
        if live.reported_by_id == entrant.pk:
            raise Forbidden(_("Another player must confirm your report."), code="own_report")
        if agree and not _opposes_reporter(entrant, live):
            message = _("Your partner reported this, so an opponent must confirm it.")
            raise Forbidden(message, code="own_report")
        if live.status == ResultStatus.DISPUTED and live.answered_by_id != entrant.pk:
            raise Conflict(
                _("This report is disputed. Report it again, or ask at the desk."), code="disputed"
            )
        _answer(current, live, entrant, agree)


def _opposes_reporter(entrant: Entrant, report: Result) -> bool:
    if report.reported_by_id == entrant.pk:
        return False
    side_of = {line.entrant: line.side for line in lines_of(report)}
    return side_of[entrant.pk] is None or side_of[entrant.pk] != side_of.get(
        report.reported_by_id or 0
    )


def _answer(current: Change, result: Result, entrant: Entrant, agree: bool) -> None:
    result.status = ResultStatus.ACCEPTED if agree else ResultStatus.DISPUTED
    result.answered_by = entrant
    with current.touching(tables=[result.table]):
        direct_writes.update(result, "status", "answered_by")
    log_result(current, "result_confirmed" if agree else "result_disputed", result, entrant)


def _table(event: Event, round_number: int, table_number: int) -> Table:
    round_ = round_to_change(event, round_number)
    if round_.state == RoundState.DRAFT:
        raise Conflict(
            _("%(round)s is not published, so it takes no results.")
            % {"round": name_of_round(round_)},
            code="round_state",
        )
    table = find_table(round_, table_number)
    if table.void:
        raise Conflict(_("This table is void, so it takes no result."), code="table_void")
    return table


def _player_at(table: Table, actor: Actor) -> Entrant:
    entrant = own_entrant(table.round.event, actor)
    if entrant is None or not table.seats.filter(entrant=entrant).exists():
        raise Forbidden(_("Only a player at this table can do that."))
    return entrant


def _check_reports_are_open(table: Table) -> None:
    if table.round.event.reporting == Reporting.OFF:
        raise Forbidden(_("At this event, results go to the desk."), code="reporting_off")
    if table.matches.exclude(status=MatchStatus.FINISHED).exists():
        raise Conflict(_("This table is playing online."), code="table_online")
    if table.round.state != RoundState.PUBLISHED:
        raise Conflict(_("This round is closed. Take the result to the desk."), code="round_state")


def _refuse_if_accepted(live: Result | None) -> None:
    if live and live.status == ResultStatus.ACCEPTED:
        raise Conflict(
            _("This table already has its result. If it is wrong, tell the desk."),
            code="result_final",
            details=[describe_result(live)],
        )


def live_result(table: Table) -> Result | None:
    for result in _live_at(table.pk):
        result.table = table
        return result
    return None


@prepared
def _live_at(table_id: int) -> QuerySet[Result]:
    return Result.objects.filter(table=table_id, status__in=LIVE_STATUSES)


def check_revision(
    table: Table, live: Result | None, revision: int | None, *, replaceable: bool = False
) -> None:
    if revision is not None and revision != table.revision:
        message = _("Someone else changed this table's result just now, so nothing was saved.")
        raise stale_revision(message, live, table.revision if replaceable else None)


def stale_revision(message: str, live: Result | None, revision: int | None) -> Conflict:
    now = describe_result(live) if live else _("no result")
    details = [_("It now has: %(result)s") % {"result": now}]
    conflict = Conflict(message, code="stale_revision", details=details)
    conflict.revision = revision
    return conflict


def store_result(
    table: Table, lines: Sequence[Line], status: ResultStatus, **origin: Any
) -> Result:
    """Of the table itself, only its revision is saved, and its date if it has a due date."""
    return _replace(table, live_result(table), lines, status, **origin)


def _replace(
    table: Table, live: Result | None, lines: Sequence[Line], status: ResultStatus, **origin: Any
) -> Result:
    is_undated = not table.played_on or (live is not None and not live.ended)
    if table.due_on and is_undated and origin.get("source") != ResultSource.RULING:
        _date(table, timezone.now())
    if live:
        live.status = ResultStatus.SUPERSEDED
        direct_writes.update(live, "status")
    table.revision, table.decision = table.revision + 1, ""
    direct_writes.update(table, "revision", "decision")
    ended = status != ResultStatus.PLAYING
    result = Result(table=table, revision=table.revision, status=status, ended=ended, **origin)
    direct_writes.insert(result)
    direct_writes.insert_few([stored_line(result, line) for line in lines])
    return result


def _date(table: Table, reported_at: datetime) -> None:
    """Seasons and ratings go by this. A correction leaves it alone."""
    table.played_on = day_played(table, reported_at)
    direct_writes.update(table, "played_on")


def mark_cleared(result: Result) -> None:
    result.status = ResultStatus.CLEARED
    result.save()
    result.table.revision += 1
    result.table.decision = ""
    if result.table.due_on:
        result.table.played_on = None
    result.table.save()


def log_result(
    current: Change,
    action: str,
    result: Result,
    by: Entrant | None = None,
    *,
    description: str = "",
) -> None:
    table = result.table
    if not description:
        lines = lines_of(result)
        labels = labels_for(current.event.pk, [line.entrant for line in lines])
        description = describe_lines(lines, labels)
    current.log(action, by, round=table.round, table=table.number, result=description)
    if result.status == ResultStatus.ACCEPTED:
        hooks.table_finished(current, table.round.stage)
