"""The timetable, heats' sign-ups, and tables' names and games."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor
from tournaments.common import limits
from tournaments.common.checks import Confirmed, check_range, confirm
from tournaments.common.text import clean_name, name_key
from tournaments.errors import Conflict, Forbidden, Refused
from tournaments.events.access import own_entrant
from tournaments.events.change import Change, change, refuse_if_finished
from tournaments.events.entrants.overlaps import confirm_entrants_free
from tournaments.events.entrants.roster import find_entrants
from tournaments.events.event_time import check_day
from tournaments.events.format import format_of
from tournaments.events.lookups import find_round, find_table
from tournaments.events.names import label_of, labels_of
from tournaments.events.results.game_rules import follow_table_games
from tournaments.events.stages.queries import field_of, find_stage
from tournaments.events.stages.rules import current_stage
from tournaments.events.timetable.queries import Line, find_heat, heats_of, overlap
from tournaments.models import Entrant, EntrantStatus, Event, Game, Role, RoundState, Slot, Table

SLOT_FIELDS = ("name", "date", "time", "room", "game", "capacity", "cancelled")


def game_named(event: Event, text: str | None) -> Game | None:
    name = clean_name(text or "")
    return Game.objects.get_or_create(club_id=event.club_id, name=name)[0] if name else None


def schedule_round(
    event: Event, actor: Actor, order: int, position: int, fields: Mapping[str, Any]
) -> Slot:
    """Set any of `SLOT_FIELDS` for a stage's round, seated or not."""
    with change(event, actor) as current:
        stage = find_stage(event, order)
        seated = stage.rounds.values_list("position", flat=True)
        check_range(_("The round"), position, 1, max([stage.planned_rounds or 0, *seated, 1]))
        slot = stage.slots.get_or_create(position=position)[0]
        values = {key: fields[key] for key in SLOT_FIELDS if key in fields}
        for key in values.keys() & {"name", "room"}:
            values[key] = clean_name(values[key])
        if "game" in values:
            values["game"] = game_named(event, values["game"])
            tables = Table.objects.filter(round__stage=stage, round__position=position)
            if values["game"] != slot.game:
                following = tables.filter(game=slot.game).values_list("pk", flat=True)
                moved = Table.objects.filter(pk__in=[*following])
                moved.update(game=values["game"])
                follow_table_games(current, moved)
        if values.get("date", slot.date) != slot.date:
            _move_due_dates(slot, values["date"])
        if values.get("cancelled") and (position in seated or not format_of(stage).has_heats):
            message = _("Only a heat that has not been seated can be cancelled.")
            raise Conflict(message, code="heat_seated")
        check_range(_("The capacity"), values.get("capacity"), 1, limits.ENTRANTS)
        for key, value in values.items():
            setattr(slot, key, value)
        slot.save()
        current.log("timetable_changed")
        return slot


def _move_due_dates(slot: Slot, day: date | None) -> None:
    """A table that has a date of its own keeps it, unless the whole round now has longer."""
    tables = Table.objects.filter(round__stage=slot.stage_id, round__position=slot.position)
    if not tables.filter(due_on__isnull=False).exists():
        return
    if day is None:
        raise Refused(_("This round's tables need a date to be due by."), code="bad_date")
    check_day(slot.stage.event, day)
    overtaken = Q(due_on__gt=slot.date or day, due_on__lt=day)
    tables.filter(Q(due_on=slot.date) | overtaken).update(due_on=day)


def name_table(event: Event, actor: Actor, number: int, name: str, game: str = "") -> None:
    """In every round. Its `game` applies to rounds that are not published yet."""
    with change(event, actor) as current:
        check_range(_("A table's number"), number, 1, limits.ENTRANTS)
        name, stays_on_it = clean_name(name), game_named(event, game)
        others = event.named_tables.exclude(number=number).values_list("name", flat=True)
        # Exports give a table by its name, so a name must not be mistaken for another table.
        if name.isdecimal() or (name and name_key(name) in map(name_key, others)):
            message = _("A table's name must be its own, and more than a number.")
            raise Refused(message, code="bad_table_name")
        event.named_tables.filter(number=number).delete()
        if name or stays_on_it:
            event.named_tables.create(number=number, name=name, game=stays_on_it)
        tables = Table.objects.filter(round__event=event, number=number)
        tables.update(name=name)
        for table in tables.filter(round__state=RoundState.DRAFT).select_related("round"):
            slot = Slot.objects.filter(stage=table.round.stage_id, position=table.round.position)
            table.game = stays_on_it or Game.objects.filter(slots__in=slot).first()
            table.save()
        current.log("table_named", table=number)


def set_table_game(event: Event, actor: Actor, number: int, table_number: int, game: str) -> None:
    """For one table of one round. An empty name means the event's game."""
    with change(event, actor) as current:
        table = find_table(find_round(event, number), table_number)
        table.game = game_named(event, game)
        table.save()
        current.log(
            "table_game", round=table.round, table=table_number, game=str(table.game or "–")
        )
        follow_table_games(current, Table.objects.filter(pk=table.pk))


def enter_heat(
    event: Event,
    actor: Actor,
    position: int,
    entrant_ids: Collection[int],
    signed_up: bool,
    confirmed: Confirmed = (),
) -> None:
    """From the desk, which may overfill a heat or allow a clash."""
    with change(event, actor, Role.SCORER) as current:
        entrants = find_entrants(event, entrant_ids)
        _sign(current, position, entrants, signed_up, confirmed)


def enter_own_heat(
    event: Event, actor: Actor, position: int, signed_up: bool, confirmed: Confirmed = ()
) -> None:
    with change(event, actor, role=None) as current:
        entrant = own_entrant(event, actor)
        if entrant is None or entrant.status in (EntrantStatus.WAITING, EntrantStatus.DROPPED):
            raise Forbidden(_("Only a player with a place can do that."))
        _sign(current, position, [entrant], signed_up, confirmed, by=entrant)


def _sign(
    current: Change,
    position: int,
    entrants: Sequence[Entrant],
    signed_up: bool,
    confirmed: Confirmed,
    by: Entrant | None = None,
) -> None:
    event = current.event
    refuse_if_finished(event)
    stage = current_stage(event)
    heats = heats_of(stage)
    heat, field = find_heat(heats, position), set(field_of(stage).values_list("pk", flat=True))
    refuse_if_cancelled(heat)
    if not heat.takes_sign_ups or (by and heat.round):
        raise Conflict(_("This heat is seated already."), code="heat_seated")
    if outsider := next((each for each in entrants if each.pk not in field), None):
        message = _("%(player)s is not in this stage.") % {"player": label_of(outsider)}
        raise Refused(message, code="not_qualified")
    listed = set(heat.slot.signed_up.values_list("pk", flat=True)) if heat.slot.pk else set()
    if not (moving := [each for each in entrants if (each.pk in listed) != signed_up]):
        return
    heat.slot.save()
    if signed_up:
        _check_room(heat, len(moving), confirmed, by)
        _confirm_clashes(event, heat, heats, moving, confirmed)
        heat.slot.signed_up.add(*moving)
        confirm_entrants_free(current, heat.slot, moving, confirmed)
    else:
        heat.slot.signed_up.remove(*moving)
    action = "heat_joined" if signed_up else "heat_left"
    current.log(action, by, name=heat.name, players=labels_of(moving))


def refuse_if_cancelled(heat: Line) -> None:
    if heat.slot.cancelled:
        raise Conflict(_("%(heat)s is cancelled.") % {"heat": heat.name}, code="heat_cancelled")


def _check_room(heat: Line, more: int, confirmed: Confirmed, by: Entrant | None) -> None:
    capacity = heat.slot.capacity
    if capacity is not None and len(heat.signed_up) + more > capacity:
        message = _("%(heat)s has room for only %(count)s.") % {
            "heat": heat.name,
            "count": capacity,
        }
        if by:
            raise Conflict(message, code="heat_full")
        confirm(confirmed, "heat_full", message)


def _confirm_clashes(
    event: Event,
    heat: Line,
    heats: Sequence[Line],
    entrants: Sequence[Entrant],
    confirmed: Confirmed,
) -> None:
    labelled = list(zip(entrants, labels_of(entrants), strict=True))
    clashes = [
        f"{label}: {other.name}"
        for other in heats
        if other is not heat and not other.slot.cancelled and overlap(event, heat.slot, other.slot)
        for entrant, label in labelled
        if entrant.pk in other.signed_up
    ]
    if clashes:
        message = _("%(heat)s overlaps a heat that is signed up for already.") % {"heat": heat.name}
        confirm(confirmed, "heats_overlap", message, clashes[:12])
