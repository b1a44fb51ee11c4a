"""Starting a table, ending it, and its result, which is a play in the league."""

from dataclasses import replace
from datetime import date

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor
from tournaments.common.checks import Confirmed, confirm
from tournaments.errors import Conflict, Forbidden
from tournaments.leagues.change import league_change
from tournaments.leagues.plays.adding import GameFinder
from tournaments.leagues.plays.queries import plays_data
from tournaments.leagues.plays.recording import TYPING_SLIPS, EnteredPlay, log_play, sent_before
from tournaments.models import LIVE_STATUSES, Chair, ChairKind, Club, OpenTable, Play
from tournaments.nights import chairs
from tournaments.nights.access import Sender
from tournaments.nights.change import NightChange, inside_change, night_change
from tournaments.nights.lookups import find_table, seated_ids
from tournaments.nights.times import evening_of, is_tonight, planned_start


def start_table(sender: Sender, table_id: int) -> None:
    with night_change(sender) as current:
        table = _table_to_run(current, table_id)
        if table.started_at:
            return
        current.require_on(table.night)
        if not is_tonight(table.night, current.zone):
            raise _not_yet()
        players = seated_ids(table)
        if len(players) < table.fewest:
            message = _("This table needs %(count)s players before it can start.")
            raise Conflict(message % {"count": table.fewest}, code="too_few_players")
        busy = Chair.objects.filter(
            player__in=players,
            table__night=table.night,
            table__started_at__isnull=False,
            table__ended_at=None,
        )
        if chair := busy.select_related("table").order_by("pk").first():
            message = _("%(player)s is still playing at table %(table)s. Start all the same?")
            fields = {"player": current.label(chair.player_id), "table": chair.table.number}
            confirm(sender.confirmed, "still_playing", message % fields)
        _start(table)
        current.log(table, "started")
        current.revise(table.night)


def _start(table: OpenTable) -> None:
    table.chairs.filter(kind=ChairKind.WAITING).delete()
    for player_id in seated_ids(table):
        chairs.stop_waiting(table, player_id)
    table.started_at = timezone.now()
    table.save()


def end_table(sender: Sender, table_id: int) -> None:
    """Its players are free again. A result can still be sent."""
    with night_change(sender) as current:
        table = _table_to_run(current, table_id)
        if not table.started_at:
            raise Conflict(_("This table has not started."), code="table_not_started")
        if not table.ended_at:
            table.ended_at = timezone.now()
            table.save()
            current.log(table, "ended")


def take_back_start(sender: Sender, table_id: int) -> None:
    with night_change(sender) as current:
        table = _table_to_run(current, table_id)
        if not table.started_at:
            return
        current.require_on(table.night)
        if table.ended_at:
            raise Conflict(_("This table has finished."), code="table_ended")
        for player_id in seated_ids(table):
            for other in chairs.rivals(table, player_id):
                message = _("%(player)s is down for table %(table)s at that time.")
                fields = {"player": current.label(player_id), "table": other.table.number}
                raise Conflict(message % fields, code="double_booked")
        current.revise(table.night)
        table.started_at = None
        table.save()
        current.log(table, "stepped_back")


def take_back_end(sender: Sender, table_id: int) -> None:
    with night_change(sender) as current:
        table = _table_to_run(current, table_id)
        if not table.ended_at:
            return
        current.require_on(table.night)
        if standing_result(table):
            raise Conflict(_("This table has its result already."), code="has_result")
        table.ended_at = None
        table.save()
        current.log(table, "stepped_back")


def _table_to_run(current: NightChange, table_id: int) -> OpenTable:
    table = find_table(current.club, table_id)
    if not current.rights.may_run(table, seated_ids(table)):
        message = _("Only its players or the staff can start or end this table.")
        raise Forbidden(message, code="not_your_table")
    return table


def _not_yet() -> Conflict:
    return Conflict(_("This night has not come yet."), code="night_to_come")


def standing_result(table: OpenTable) -> Play | None:
    """Its play, unless that has been removed or taken back."""
    live = Play.objects.filter(pk=table.play_id or 0, table__results__status__in=LIVE_STATUSES)
    return live.first()


def log_result(sender: Sender, table_id: int, given: EnteredPlay, *, client_id: str = "") -> Play:
    """Any member may, as with any play. It ends the table, and is dated with the night by default.

    A second phone with the same result gets the first one's play, and with another is refused.
    """
    with night_change(sender) as current:
        club, actor = sender.club, sender.actor
        table = find_table(club, table_id)
        if table.night.day > timezone.localdate(timezone=current.zone):
            raise _not_yet()
        given = replace(given, played_on=given.played_on or table.night.day)
        # The form was filled in before the game was renamed or merged.
        if GameFinder(club, former_names=True).find(given.game) == table.game:
            given = replace(given, game=table.game.name)
        if repeated := sent_before(club, client_id):
            return repeated
        if earlier := standing_result(table):
            _refuse_if_different(sender, earlier, given)
            return earlier
        play = log_play(club, actor, given, client_id=client_id, confirmed=sender.confirmed)
        _finish(current, table, play)
        return play


def log_play_anywhere(
    club: Club, actor: Actor, given: EnteredPlay, *, client_id: str = "", confirmed: Confirmed = ()
) -> Play:
    """`log_play`, for someone who names no table. If it was played at one, it is its result."""
    with league_change(club, actor, role=None):
        is_new = sent_before(club, client_id) is None
        play = log_play(club, actor, given, client_id=client_id, confirmed=confirmed)
        current = inside_change(club, actor)
        if is_new and (table := _table_of(current, play)):
            _finish(current, table, play)
        return play


def _table_of(current: NightChange, play: Play) -> OpenTable | None:
    """One with its game and players and no result, which has started or could have."""
    days: set[date | None] = {play.table.played_on}
    if play.table.played_on == timezone.localdate(timezone=current.zone):
        days.add(evening_of(current.zone))
    tables = OpenTable.objects.select_related("night").filter(
        night__club=current.club, night__day__in=days, night__cancelled=False, game=play.table.game
    )
    players = set(play.table.seats.values_list("entrant__player", flat=True))

    def fits(table: OpenTable) -> bool:
        is_due = planned_start(table, current.zone) <= timezone.now()
        has_begun = bool(table.started_at) or (is_due and len(players) >= table.fewest)
        return has_begun and set(seated_ids(table)) == players and not standing_result(table)

    found = filter(fits, tables.order_by("number"))
    return min(found, key=lambda table: (bool(table.ended_at), not table.started_at), default=None)


def _finish(current: NightChange, table: OpenTable, play: Play) -> None:
    if not table.started_at:
        _start(table)
    table.play, table.ended_at = play, table.ended_at or timezone.now()
    table.save()
    current.log(table, "result")


def _refuse_if_different(sender: Sender, earlier: Play, given: EnteredPlay) -> None:
    """Storing it for a moment finds its players and places just as the first one's were found."""
    asked = ("same_play", *TYPING_SLIPS)
    with transaction.atomic():
        trial = log_play(sender.club, sender.actor, given, confirmed=asked)
        same = _outcome(trial) == _outcome(earlier)
        transaction.set_rollback(True)
    if not same:
        message = _(
            "Someone has already sent a different result for this table, so yours was not saved. "
            "If theirs is wrong, ask the staff to correct it. If you played again, use "
            "“Log a play”."
        )
        raise Conflict(message, code="has_result")


def _outcome(play: Play) -> object:
    [data] = plays_data([play.pk], {}, private=False)
    return (
        data.game,
        data.outcome,
        {(seat.player_id, seat.score, seat.place) for seat in data.seats},
    )
