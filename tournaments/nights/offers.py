"""Offering a table, changing it and removing it."""

from collections.abc import Mapping
from datetime import time
from typing import Any

from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from tournaments.common import limits
from tournaments.common.checks import check_range, confirm, short_text
from tournaments.common.text import clean_name
from tournaments.errors import Conflict, Forbidden, Refused
from tournaments.leagues.plays.adding import GameFinder
from tournaments.models import ChairKind, OpenTable, StandingTable
from tournaments.nights import chairs
from tournaments.nights.access import Sender
from tournaments.nights.change import NightChange, night_change
from tournaments.nights.lookups import find_night, find_table, seated_at, seated_ids
from tournaments.nights.repeating import (
    OFFER_FIELDS,
    copy_to,
    later_nights,
    next_number,
    seat_standing_host,
)
from tournaments.nights.times import sitting_of

# Any of `game` (a name), `fewest`, `most`, `time`, `minutes`, `note`, `host` (an id, a name or
# None) and `repeats`.
Offer = Mapping[str, Any]


def offer_table(sender: Sender, night_id: int, offer: Offer) -> OpenTable:
    with night_change(sender) as current:
        night = find_night(sender.club, night_id)
        current.require_on(night)
        if night.open_tables.count() >= limits.NIGHT_TABLES:
            message = _("A night may have %(limit)s tables.") % {"limit": limits.NIGHT_TABLES}
            raise Refused(message, code="too_many_tables")
        by = current.rights.me if current.rights.is_staff else current.player_id(None)
        table = OpenTable(night=night, number=next_number(night), offered_by_id=by)
        _fill_in(current, table, offer)
        twins = night.open_tables.filter(game=table.game, time=table.time, started_at=None)
        if any(seated_at(twin).count() < twin.most for twin in twins):
            message = _("A table of this game still has a free chair. Offer another?")
            confirm(sender.confirmed, "same_game", message)
        table.save()
        current.log(table, "offered")
        _set_host(current, table, offer.get("host"))
        if offer.get("repeats"):
            _repeat(table)
        return table


def change_table(sender: Sender, table_id: int, changes: Offer) -> OpenTable:
    """This night's alone. With `repeats` true, the later nights' copies are made to match it."""
    with night_change(sender) as current:
        table = _own_table(current, table_id)
        sitting = sitting_of(table)
        _fill_in(current, table, changes)
        if (seated := seated_at(table).count()) > table.most:
            message = _("%(count)s people have chairs here. Take some off the table first.")
            raise Conflict(message % {"count": seated}, code="too_few_chairs")
        table.save()
        current.log(table, "table_changed")
        current.revise(table.night)
        if sitting_of(table) != sitting and not table.started_at:
            chairs.refuse_double_booking(current, table)
            chairs.confirm_free(current, table, table.chairs.values_list("player", flat=True))
        if "host" in changes:
            _set_host(current, table, changes["host"])
        chairs.promote(current, table)
        if changes.get("repeats"):
            _repeat(table)
        elif "repeats" in changes:
            _stop_repeating(table)
        return table


def remove_table(sender: Sender, table_id: int) -> None:
    """From this night alone. A standing table comes back on the next."""
    with night_change(sender) as current:
        table = _own_table(current, table_id)
        if table.started_at:
            raise Conflict(_("This table has started. End it instead."), code="table_started")
        if table.chairs.exclude(player=current.rights.me or 0).exists():
            message = _("People have joined this table, and will lose their chairs. Remove it?")
            confirm(sender.confirmed, "remove_table", message)
        current.log(table, "table_removed")
        table.delete()


def _own_table(current: NightChange, table_id: int) -> OpenTable:
    table = find_table(current.club, table_id)
    if not current.rights.may_change(table):
        message = _("Only its host, whoever offered it, or the staff can change this table.")
        raise Forbidden(message, code="not_your_table")
    current.require_on(table.night)
    if table.ended_at:
        raise Conflict(_("This table has finished."), code="table_ended")
    return table


def _fill_in(current: NightChange, table: OpenTable, offer: Offer) -> None:
    if "game" in offer:
        if not clean_name(offer["game"]):
            raise Refused(_("Say which game it is."), code="no_game")
        table.game = GameFinder(current.club).named(offer["game"])
    for key in offer.keys() & {"fewest", "most", "minutes", "time"}:
        setattr(table, key, offer[key])
    if table.time is not None:
        table.time = time(table.time.hour, table.time.minute)
    table.note = short_text(offer.get("note", table.note))
    check_range(_("Fewest players"), table.fewest, 1, limits.TABLE_SEATS)
    check_range(_("Most players"), table.most, table.fewest, limits.TABLE_SEATS)
    check_range(_("Length in minutes"), table.minutes, 1, limits.CLOCK_MINUTES)


def _set_host(current: NightChange, table: OpenTable, who: int | str | None) -> None:
    """Whoever hosted it before keeps their chair."""
    host_id = None if who in (None, "") else current.player_id(who)
    if host_id is not None:
        if host_id not in (seated := seated_ids(table)):
            if len(seated) >= table.most:
                raise Conflict(_("The table has no chair left for its host."), code="table_full")
            table.chairs.filter(player=host_id).delete()
            chairs.seat(current, table, host_id)
        # So that neither undoing the allotment nor a waiting list takes them away.
        table.chairs.filter(player=host_id, kind=ChairKind.ALLOTTED).update(kind=ChairKind.JOINED)
        chairs.stop_waiting(table, host_id)
    table.host_id = host_id
    table.save()


def _later_copies(table: OpenTable) -> QuerySet[OpenTable]:
    copies = OpenTable.objects.filter(standing=table.standing, started_at=None)
    return copies.filter(night__in=later_nights(table.night))


def _is_untouched(copy: OpenTable) -> bool:
    return not copy.chairs.exclude(player=copy.host_id or 0).exists()


def _repeat(table: OpenTable) -> None:
    """A later copy that people have already joined stays as they found it."""
    series = table.night.series
    if series is None:
        raise Refused(_("This night does not repeat, so its tables cannot."), code="no_series")
    offer = {name: getattr(table, name) for name in OFFER_FIELDS}
    if table.standing is None:
        table.standing = series.standing_tables.create(host_id=table.host_id, **offer)
        table.save()
        for night in later_nights(table.night):
            copy_to(night, table.standing)
        return
    StandingTable.objects.filter(pk=table.standing.pk).update(host_id=table.host_id, **offer)
    later_nights(table.night).update(revision=F("revision") + 1)
    for copy in filter(_is_untouched, _later_copies(table)):
        # Someone who has left one night's copy is not put back on it.
        excused = copy.host_id is None and table.host_id == table.standing.host_id
        copy.chairs.all().delete()
        OpenTable.objects.filter(pk=copy.pk).update(host=None, **offer)
        copy.refresh_from_db()
        seat_standing_host(copy, None if excused else table.host_id)


def _stop_repeating(table: OpenTable) -> None:
    if table.standing:
        for copy in filter(_is_untouched, _later_copies(table)):
            copy.delete()
        table.standing.delete()
        table.standing = None
