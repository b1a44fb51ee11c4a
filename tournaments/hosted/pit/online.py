"""The worker's part in a switching event: online hands, and deadlines."""

from contextlib import suppress

from django.utils import timezone

from games.pit import ENGINE
from games.pit import switching as pit
from tournaments.accounts.actor import Actor
from tournaments.errors import NotFound
from tournaments.events.change import change
from tournaments.hosted.pit.hands import describe_corner
from tournaments.hosted.pit.ledger import amend
from tournaments.models import Match, ScoreSheet
from tournaments.online.tables import forfeits


def hand_in_hand(match: Match) -> None:
    """Safe to repeat. A hand that the event has called off meanwhile does not count."""
    if match.event is None or match.deal is None:
        return
    with change(match.event, Actor(), role=None) as current:
        sheet, deal = ScoreSheet.objects.get(matches=match), match.deal
        for table in pit.load(sheet.state).in_play:
            if (table.number + 1, table.deal) == (match.table_number, deal):
                break
        else:
            return
        corner = pit.corner_of(table, ENGINE.load(match.snapshot))
        forfeit = corner and forfeits(match.seats[table.seats.index(corner.winner)], sheet.stage)
        made = None if forfeit else corner
        # Forfeits say nothing against those who are there, so they do not stop such a table.
        carries_on = forfeit and any(seat["sockets"] or seat["bot"] for seat in match.seats)

        def record(game: pit.Event, at_ms: int) -> pit.Event:
            game = pit.record_hand(game, table.number, deal, made, at_ms=at_ms)
            paused = [each.number for each in game.tables if each.paused]
            if carries_on and table.number in paused and game.status != "over":
                return pit.resume(game, table.number, at_ms=at_ms)
            return game

        current.log("hand_recorded", table=match.table_number, hand=describe_corner(made))
        amend(current, sheet, record)


def meet_deadline(sheet_id: int) -> None:
    """The end time has come, or a held switch may go ahead."""
    due = ScoreSheet.objects.filter(pk=sheet_id, due_at__lte=timezone.now())
    if found := due.select_related("stage__event").first():
        with suppress(NotFound), change(found.stage.event, Actor(), role=None) as current:
            if sheet := due.first():
                current.log("deadline_passed")
                amend(current, sheet, lambda game, at: pit.tick(game, at_ms=at))
