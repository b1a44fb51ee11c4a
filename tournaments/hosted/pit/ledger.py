"""Storing a changed score sheet, with all that follows from it. The event's lock is held."""

from collections.abc import Callable
from datetime import timedelta
from decimal import Decimal

from django.utils import timezone
from django.utils.translation import gettext as _

from games.pit import switching as pit
from tournaments.common.checks import Confirmed, confirm
from tournaments.errors import Conflict
from tournaments.events import hooks
from tournaments.events.change import Change
from tournaments.events.names import names
from tournaments.events.results.recording import log_result, store_result
from tournaments.events.stages.queries import next_stage
from tournaments.events.stages.rules import current_stage
from tournaments.hosted.pit.names import CORNERS
from tournaments.hosted.pit.queries import latest_matches, race_sheet
from tournaments.hosted.pit.rounds import show_as_rounds
from tournaments.models import (
    LIVE_STATUSES,
    Entrant,
    EntrantStatus,
    MatchStatus,
    Reporting,
    ResultSource,
    ResultStatus,
    ScoreSheet,
    Stage,
    Table,
)
from tournaments.online.matches import create_match
from tournaments.online.refusals import game_rules
from tournaments.online.seats import seat_for
from tournaments.online.tables import abandon, stage_settings, unfinished
from tournaments.scoring import Line

Command = Callable[[pit.Event, int], pit.Event]
"""Takes the game and the milliseconds since it started."""


def amend(current: Change, sheet: ScoreSheet, command: Command, by: Entrant | None = None) -> None:
    before = pit.load(sheet.state)
    with game_rules():
        game = command(before, (timezone.now() - sheet.started_at) // timedelta(milliseconds=1))
    store(current, sheet, before, game, by)


def store(
    current: Change,
    sheet: ScoreSheet,
    before: pit.Event | None,
    game: pit.Event,
    by: Entrant | None = None,
) -> None:
    deadline = game.deadline_ms
    sheet.state = pit.dump(game)
    sheet.due_at = None if deadline is None else sheet.started_at + timedelta(milliseconds=deadline)
    sheet.save()
    if sheet.table:
        _set_result(current, sheet.table, game, by)
        if before and before.status == "over":
            hooks.results_revised(current, sheet.stage, None)
        return
    following, event, over = next_stage(sheet.stage), current.event, game.status == "over"
    if following and following.started and not over:
        message = _("That would put the switching stage back in play. Undo its cut first.")
        raise Conflict(message, code="cut_made")
    show_as_rounds(sheet, before, game)
    if following is None:
        event.finished_at = (event.finished_at or timezone.now()) if over else None
    if before and len(game.ledger.switches) > len(before.ledger.switches):
        current.log("switched", round=len(game.ledger.seatings))
    if game.online:
        _deal_matches(sheet, game)


def _set_result(current: Change, table: Table, game: pit.Event, by: Entrant | None) -> None:
    """A finished sheet is the table's result. One that a correction reopened is not."""
    if game.status != "over":
        own = table.results.filter(status__in=LIVE_STATUSES, source=ResultSource.SHEET)
        own.update(status=ResultStatus.CLEARED)
        return
    rows = {row.player: row for row in game.standings()}
    lines = [
        Line(p, Decimal(rows[p].total), rows[p].place, extras={CORNERS: Decimal(rows[p].corners)})
        for p in game.tables[0].seats
    ]
    needs_witness = by is not None and current.event.reporting == Reporting.CONFIRMED
    result = store_result(
        table,
        lines,
        ResultStatus.PENDING if needs_witness else ResultStatus.ACCEPTED,
        source=ResultSource.SHEET,
        reported_by=by,
        entered_by=None if by else current.actor.user,
    )
    log_result(current, "result_reported" if by else "result_entered", result, by)


def _deal_matches(sheet: ScoreSheet, game: pit.Event) -> None:
    """Give each hand in play a match, and end those of hands that were called off."""
    wanted = {(table.number + 1, table.deal): table for table in game.in_play}
    running = unfinished(sheet=sheet).values_list("pk", "table_number", "deal")
    called_off = [pk for pk, number, deal in running if (number, deal) not in wanted]
    abandon(unfinished(pk__in=called_off), ["abandons_game"])
    dealt = set(sheet.matches.values_list("table_number", "deal"))
    if not wanted.keys() - dealt:
        return
    stage = sheet.stage
    known, entrants = names(stage.event_id), stage.event.entrants.in_bulk()
    recent = sheet.matches.order_by("-pk").values_list("seats", flat=True)[: 4 * len(game.tables)]
    last_seats = {seat["entrant"]: seat for seats in reversed(recent) for seat in seats}
    calling = {number for number, match in latest_matches(sheet).items() if match.calling}
    for (number, deal), table in wanted.items():
        if (number, deal) in dealt:
            continue
        seats = [seat_for(entrants[player], known[player].label) for player in table.seats]
        for seat in seats:
            # An absence runs on from hand to hand, though each match's clock starts again.
            if (last := last_seats.get(seat["entrant"])) and not seat["bot"]:
                left = last["away_since"] is not None and not last["sockets"]
                seat["stand_in"] = last["stand_in"] or ("away" if left else None)
        create_match(
            stage.engine,
            pit.match_options(game, table),
            seats,
            seed=pit.match_seed(game, table),
            sheet=sheet,
            table_number=number,
            deal=deal,
            calling=number in calling,
            # Only the first hand has a lobby.
            status=MatchStatus.PLAYING if dealt else MatchStatus.WAITING,
            **stage_settings(stage),
        )


def with_penalties(game: pit.Event, stage: Stage, at_ms: int) -> pit.Event:
    """Those of someone who has not joined the race wait until they do."""
    racing = {*game.totals, *game.arriving}
    given = stage.adjustments.order_by("pk").values_list("entrant_id", "amount")
    own = [(player, -amount) for player, amount in given if player in racing]
    return pit.set_adjustments(game, own, at_ms=at_ms)


@hooks.penalties_changed.listen
def follow_penalties(current: Change, stage: Stage) -> None:
    """In a switching stage, penalties and bonuses count towards the target."""
    if sheet := race_sheet(stage):
        amend(current, sheet, lambda game, at: with_penalties(game, stage, at))


@hooks.entrants_changed.listen
def follow_check_in(current: Change, confirmed: Confirmed) -> None:
    """Once a switching event is under way, checking in and out is arriving and leaving."""
    sheet = race_sheet(current_stage(current.event))
    if sheet is None or (game := pit.load(sheet.state)).status == "over" or game.time_called:
        return
    seated = {player for table in game.tables for player in table.seats}
    present = (seated | {*game.arriving}) - {*game.leaving}
    playing = current.event.entrants.filter(status=EntrantStatus.PLAYING)
    wanted = set(playing.values_list("pk", flat=True))
    if wanted != present:
        arrive, leave = sorted(wanted - present), sorted(present - wanted)

        def change_roster(game: pit.Event, at_ms: int) -> pit.Event:
            game = pit.change_roster(game, arrive=arrive, leave=leave, at_ms=at_ms)
            return with_penalties(game, sheet.stage, at_ms)

        amend(current, sheet, change_roster)
        moves = pit.load(sheet.state).ledger.seatings[-1].moves
        if not game.online and (left := {m.origin + 1 for m in moves if m.origin is not None}):
            message = _("This changes tables at once. Has each recorded the hand that it played?")
            tables = [_("Table %(table)s") % {"table": number} for number in sorted(left)]
            confirm(confirmed, "between_hands", message, tables)
