"""A table's due date, which is the organiser's, and its agreed time, which is its players'."""

from datetime import UTC, date, datetime

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor, require, role_in
from tournaments.common.checks import Confirmed, confirm
from tournaments.errors import Conflict, Forbidden, Refused
from tournaments.events.access import own_entrant
from tournaments.events.change import change, refuse_if_finished
from tournaments.events.due.queries import find_due_table, refuse_unless_to_play
from tournaments.events.entrants.overlaps import confirm_entrants_free
from tournaments.events.event_time import check_day, event_zone
from tournaments.models import Entrant, Event, Role, RoundState, Table


def set_due_date(
    event: Event, actor: Actor, round_number: int, table_number: int, day: date
) -> None:
    """Extend one table, or take that back by giving its old date."""
    with change(event, actor) as current:
        refuse_if_finished(event)
        table = find_due_table(event, round_number, table_number)
        refuse_unless_to_play(table)
        check_day(event, day)
        if table.due_on != day:
            table.due_on = day
            with current.touching(tables=[table]):
                table.save(update_fields=["due_on"])
            current.log("due_date_set", round=table.round, table=table.number, day=str(day))


def agree_time(
    event: Event,
    actor: Actor,
    round_number: int,
    table_number: int,
    when: datetime | None,
    confirmed: Confirmed = (),
) -> None:
    """For a player at the table, or staff. A time with no offset is on the event's own clock."""
    with change(event, actor, role=None) as current:
        table = find_due_table(event, round_number, table_number)
        player = _player_unless_staff(table, actor)
        refuse_if_finished(event)
        when = when and _on_the_events_clock(event, when)
        # In UTC, since an hour that comes twice equals nothing in another zone.
        if (when and when.astimezone(UTC)) == table.agreed_at:
            return
        refuse_unless_to_play(table)
        if table.round.state != RoundState.PUBLISHED:
            raise Conflict(_("This round is closed."), code="round_state")
        if when:
            _confirm_if_late(table, when, confirmed)
        table.agreed_at = when
        with current.touching(tables=[table]):
            table.save(update_fields=["agreed_at"])
        where = {"round": table.round, "table": table.number}
        if when:
            present = table.seats.filter(absence="").select_related("entrant")
            confirm_entrants_free(current, table, [seat.entrant for seat in present], confirmed)
            current.log("time_agreed", player, time=f"{when:%Y-%m-%d %H:%M}", **where)
        else:
            current.log("time_cleared", player, **where)


def _player_unless_staff(table: Table, actor: Actor) -> Entrant | None:
    event = table.round.event
    entrant = own_entrant(event, actor)
    if entrant and table.seats.filter(entrant=entrant, absence="").exists():
        return entrant
    if (role := role_in(event.club_id, actor)) is None:
        raise Forbidden(_("Only a player at this table can do that."))
    require(role, Role.SCORER)
    return None


def _on_the_events_clock(event: Event, when: datetime) -> datetime:
    check_day(event, when.date())
    when, zone = when.replace(second=0, microsecond=0), event_zone(event)
    if timezone.is_aware(when):
        return when.astimezone(zone)
    local = when.replace(tzinfo=zone).astimezone(UTC).astimezone(zone)
    if local.replace(tzinfo=None) != when:
        message = _("There is no such time on that day, because the clocks go forward.")
        raise Refused(message, code="no_such_time")
    return local


def _confirm_if_late(table: Table, when: datetime, confirmed: Confirmed) -> None:
    if table.due_on and when.date() > table.due_on:
        message = _("This table is due by %(day)s, and only the organiser can extend that.")
        day = date_format(table.due_on, _("D j F"))
        confirm(confirmed, "after_due_date", message % {"day": day})
