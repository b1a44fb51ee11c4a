"""Joining and leaving tables, and waiting lists. Nobody has two chairs in one sitting."""

from collections.abc import Iterable

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.common import limits
from tournaments.common.checks import confirm
from tournaments.errors import Conflict, Forbidden, Refused
from tournaments.events.commitments import confirm_no_overlap
from tournaments.models import Chair, ChairKind, OpenTable
from tournaments.nights.access import Sender
from tournaments.nights.change import NightChange, night_change
from tournaments.nights.lookups import find_table, seated_at
from tournaments.nights.times import sitting_of
from tournaments.online.game_names import shown_title


def identify(sender: Sender, who: int | str) -> int:
    """The player whom someone says that they are. A newcomer is added."""
    with night_change(sender) as current:
        return current.player_id(who)


def join(sender: Sender, table_id: int, who: int | str | None = None) -> Chair:
    """Take a chair, or at a full table a place on the waiting list. Asking twice does no more."""
    with night_change(sender) as current:
        table = find_table(sender.club, table_id)
        current.require_on(table.night)
        player_id = current.player_id(who)
        if chair := table.chairs.filter(player=player_id).first():
            return chair
        if table.ended_at or (table.started_at and not current.rights.is_staff):
            raise Conflict(_("This table has started without you."), code="table_started")
        if seated_at(table).count() < table.most:
            return seat(current, table, player_id)
        return _wait(current, table, player_id)


def leave(sender: Sender, table_id: int, player_id: int | None = None) -> None:
    with night_change(sender) as current:
        table = find_table(sender.club, table_id)
        chair = table.chairs.filter(player=current.player_id(player_id)).first()
        if chair is None:
            return
        if not current.rights.may_unseat(chair):
            raise _not_theirs()
        current.require_on(table.night)
        if table.ended_at:
            raise Conflict(_("This table has finished."), code="table_ended")
        if chair.kind == ChairKind.ALLOTTED:
            # Or the next allotment would put them straight back.
            table.night.wishes.filter(player=chair.player_id, game=table.game_id).delete()
        vacate(current, chair)


def seat(current: NightChange, table: OpenTable, player_id: int) -> Chair:
    """At a table with room. After asking, it takes the place of their chair in that sitting."""
    held = [each for each in rivals(table, player_id) if each.kind != ChairKind.WAITING]
    for other in held:
        message = _("%(player)s has a chair at %(game)s at the same time. Give that one up?")
        _ask_to_move(current, other, message)
    chair = _add(current, table, player_id, ChairKind.JOINED)
    for other in held:
        vacate(current, other)
    confirm_free(current, table, [player_id])
    return chair


def confirm_free(current: NightChange, table: OpenTable, players: Iterable[int]) -> None:
    who = {pk: current.label(pk) for pk in players}
    confirm_no_overlap(current.club.pk, current.access.actor, table, who, current.confirmed)


def _wait(current: NightChange, table: OpenTable, player_id: int) -> Chair:
    if table.started_at or table.chairs.count() >= table.most + limits.TABLE_SEATS:
        raise Conflict(_("This table is full."), code="table_full")
    for other in rivals(table, player_id):
        if other.table.host_id == player_id:
            message = _("This table is full, and a host cannot wait for another at the same time.")
            raise Refused(message, code="hosting")
        if other.kind != ChairKind.WAITING:
            message = _(
                "This table is full. If a chair comes free, %(player)s will move here from "
                "%(game)s. Join the waiting list?"
            )
            _ask_to_move(current, other, message, "wait_to_move")
    chair = _add(current, table, player_id, ChairKind.WAITING)
    confirm_free(current, table, [player_id])
    return chair


def _ask_to_move(current: NightChange, held: Chair, message: str, code: str = "move") -> None:
    rights = current.rights
    if not (rights.may_speak_for(held.player_id) or rights.me == held.brought_by_id is not None):
        raise _not_theirs()
    fields = {"player": current.label(held.player_id), "game": shown_title(held.table.game.name)}
    confirm(current.confirmed, code, message % fields)


def _not_theirs() -> Forbidden:
    message = _("Only they, whoever brought them, or the staff can give up their chair.")
    return Forbidden(message, code="not_your_chair")


def _add(current: NightChange, table: OpenTable, player_id: int, kind: ChairKind) -> Chair:
    me = current.rights.me
    current.log(table, kind.value, player_id)
    return table.chairs.create(
        player_id=player_id,
        kind=kind,
        since=timezone.now(),
        brought_by_id=None if me == player_id else me,
    )


def rivals(table: OpenTable, player_id: int) -> list[Chair]:
    """Their chairs and waiting places at the other tables of its sitting."""
    theirs = Chair.objects.filter(
        player=player_id, table__night=table.night_id, table__started_at=None
    )
    others = theirs.exclude(table=table).select_related("table__night", "table__game")
    return [each for each in others.order_by("pk") if sitting_of(each.table) == sitting_of(table)]


def refuse_double_booking(current: NightChange, table: OpenTable) -> None:
    """For a table that has just been moved to another sitting."""
    for chair in table.chairs.order_by("pk"):
        for other in rivals(table, chair.player_id):
            sits = [each.kind != ChairKind.WAITING for each in (chair, other)]
            if all(sits) or (any(sits) and chair.player_id in (table.host_id, other.table.host_id)):
                message = _("%(player)s is down for table %(table)s at that time.")
                fields = {"player": current.label(chair.player_id), "table": other.table.number}
                raise Conflict(message % fields, code="double_booked")


def stop_waiting(table: OpenTable, player_id: int) -> None:
    """For someone who is now sure to stay at `table`."""
    waits = [each.pk for each in rivals(table, player_id) if each.kind == ChairKind.WAITING]
    Chair.objects.filter(pk__in=waits).delete()


def vacate(current: NightChange, chair: Chair) -> None:
    _remove(current, chair)
    promote(current, chair.table)


def _remove(current: NightChange, chair: Chair) -> None:
    current.log(chair.table, "left", chair.player_id)
    OpenTable.objects.filter(pk=chair.table_id, host=chair.player_id).update(host=None)
    Chair.objects.filter(pk=chair.pk).delete()


def promote(current: NightChange, first: OpenTable) -> None:
    """Fill its free chairs from its waiting list, and then those that the promoted give up."""
    tables = [first]
    while tables:
        table = tables.pop()
        free = max(table.most - seated_at(table).count(), 0)
        for chair in table.chairs.filter(kind=ChairKind.WAITING).order_by("pk")[:free]:
            chair.kind, chair.since = ChairKind.PROMOTED, timezone.now()
            chair.save()
            current.log(table, "promoted", chair.player_id)
            for other in rivals(table, chair.player_id):
                _remove(current, other)
                tables.append(other.table)
