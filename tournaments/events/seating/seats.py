"""Seating by hand, in a draft or after publishing."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Literal

from django.db.models import F
from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor
from tournaments.common import limits
from tournaments.common.checks import Confirmed, check_range, confirm
from tournaments.errors import Refused
from tournaments.events import hooks
from tournaments.events.change import Change, change
from tournaments.events.entrants.members import refuse_without_partner
from tournaments.events.entrants.roster import find_entrant, find_entrants
from tournaments.events.format import Fault, format_of
from tournaments.events.groups.placing import place_players
from tournaments.events.lookups import find_round, locked_seats, seat_plan
from tournaments.events.names import label_of, labels_of
from tournaments.events.seating.in_groups import mixed_tables
from tournaments.events.seating.inputs import locked_byes
from tournaments.events.stages.queries import field_of
from tournaments.events.stages.rules import scoring_of
from tournaments.events.stages.sides import count_sides, sides_at
from tournaments.models import (
    LIVE_STATUSES,
    Attendance,
    EntrantStatus,
    Event,
    Presence,
    Result,
    ResultStatus,
    Round,
    RoundState,
    ScoreSheet,
    Seat,
    SeatingSearch,
    Slot,
    Stage,
    StageEntry,
    Table,
)
from tournaments.scoring import by_side

Destination = int | Literal["new", "bye", "out"]


def set_seating(
    event: Event,
    actor: Actor,
    number: int,
    tables: Sequence[Sequence[int]],
    byes: Sequence[int] = (),
    confirmed: Confirmed = (),
) -> None:
    with change(event, actor) as current:
        round_ = find_round(event, number)
        everyone = Counter([*byes, *(player for table in tables for player in table)])
        for entrant in find_entrants(event, everyone):
            if everyone[entrant.pk] > 1:
                raise Refused(
                    _("%(player)s is seated twice.") % {"player": label_of(entrant)},
                    code="seated_twice",
                )
        _seat_by_hand(current, round_, dict(enumerate(tables, 1)), byes, confirmed)
        current.log("seating_set", round=round_)


def move_players(
    event: Event,
    actor: Actor,
    number: int,
    entrant_ids: Sequence[int],
    to: Destination,
    confirmed: Confirmed = (),
) -> None:
    """Send players to a table's next seats, a new table, a bye, or out of the round."""
    with change(event, actor) as current:
        round_ = find_round(event, number)
        chosen = find_entrants(event, entrant_ids)
        moving = dict.fromkeys(entrant_ids)
        if not moving:
            raise Refused(_("Choose who to move."), code="nobody_chosen")
        tables, byes = seat_plan(round_)
        for group in (*tables.values(), byes):
            group[:] = [player for player in group if player not in moving]
        if to == "new":
            to = max(tables, default=0) + 1
        if isinstance(to, int):
            check_range(_("A table's number"), to, 1, limits.ENTRANTS)
            tables.setdefault(to, []).extend(moving)
        elif to == "bye":
            byes.extend(moving)
        _seat_by_hand(current, round_, tables, byes, confirmed)
        current.log("players_moved", round=round_, players=labels_of(chosen), to=to)


def swap_players(
    event: Event,
    actor: Actor,
    number: int,
    first_id: int,
    second_id: int,
    confirmed: Confirmed = (),
) -> None:
    """Each takes the other's seat or bye. Someone who has neither comes in as a substitute."""
    with change(event, actor) as current:
        round_ = find_round(event, number)
        first, second = find_entrant(event, first_id), find_entrant(event, second_id)
        tables, byes = seat_plan(round_)
        other = {first_id: second_id, second_id: first_id}
        groups = [*tables.values(), byes]
        if first_id == second_id or not any(other.keys() & group for group in groups):
            raise Refused(_("Choose two players, one of them in this round."), code="no_swap")
        at_one_table = any(other.keys() <= {*table} for table in tables.values())
        if at_one_table or not any(hooks.swapping(current, round_, first_id, second_id, confirmed)):
            for group in groups:
                group[:] = [other.get(player, player) for player in group]
            _seat_by_hand(current, round_, tables, byes, confirmed)
        current.log("players_swapped", round=round_, players=labels_of([first, second]))


def _seat_by_hand(
    current: Change,
    round_: Round,
    tables: Mapping[int, Sequence[int]],
    byes: Sequence[int],
    confirmed: Confirmed,
) -> None:
    """A draft's faults wait until it is published. In play, only those already there may stay."""
    if round_.state != RoundState.DRAFT and (faults := seating_faults(round_, tables, byes)):
        old = seating_faults(round_, *seat_plan(round_))
        refuse_faults([fault for fault in faults if fault not in old])
    write_seating(round_, tables, byes, confirmed)
    dismiss_guests(round_.stage)
    hooks.results_revised(current, round_.stage, confirmed)


def seating_faults(
    round_: Round, tables: Mapping[int, Sequence[int]], byes: Sequence[int]
) -> list[Fault]:
    in_use = {number: players for number, players in tables.items() if players}
    return mixed_tables(round_.stage, in_use) + format_of(round_.stage).faults(round_, in_use, byes)


def refuse_faults(faults: Sequence[Fault]) -> None:
    if faults:
        first, *others = faults[:12]
        raise Refused(first.reason, code=first.code, details=[each.reason for each in others])


def dismiss_guests(stage: Stage) -> None:
    """Someone who did not qualify is in the stage only while one of its rounds has them."""
    present = Attendance.objects.filter(
        round__stage=stage, presence__in=(Presence.IN, Presence.BYE)
    )
    guests = stage.entries.filter(alternate=True, withdrawn=False, seed=None)
    guests.exclude(entrant__in=present.values("entrant")).delete()


def write_seating(
    round_: Round,
    tables: Mapping[int, Sequence[int]],
    byes: Sequence[int],
    confirmed: Confirmed,
) -> None:
    """Make the round's seating this one, touching only the tables that differ."""
    format_of(round_.stage).refuse_changes_by_hand()
    before, _byes = seat_plan(round_)
    after = {number: list(players) for number, players in tables.items() if players}
    changed = {n for n in before.keys() | after.keys() if before.get(n) != after.get(n)}
    for number in changed & after.keys():
        size = len(after[number])
        check_range(_("The number of seats at a table"), size, 1, limits.TABLE_SEATS)
        # A table may pass through an odd size while it is being emptied, or in a draft.
        if round_.state != RoundState.DRAFT and size > max(1, len(before.get(number, ()))):
            scoring_of(round_.stage).check_table_size(count_sides(round_.stage, size))
    seated = {player for players in after.values() for player in players}
    refuse_without_partner(round_.event, {*byes, *seated})
    _admit_guests(round_, {*byes, *seated}, confirmed)
    place_players(round_.stage, [*byes, *seated], after.values())
    # A search that ended later would undo this.
    SeatingSearch.objects.filter(round=round_).delete()
    locked = locked_seats(round_)
    regrouped = {n for n in changed if set(before.get(n, ())) != set(after.get(n, ()))}
    sides = _sides_after(round_, {n: len(after[n]) for n in changed & after.keys()})
    repartnered = {
        n
        for n in changed - regrouped
        if _partners(before[n], sides[n]) != _partners(after[n], sides[n])
    }
    _clear_results(round_, regrouped, repartnered, confirmed)
    _clear_sheets(round_, regrouped, confirmed)
    follow_ups = hooks.reseating(round_, changed, confirmed)

    # Deleted and made again, since SQLite cannot defer the constraints through a swap.
    round_.seats.filter(table__number__in=changed).delete()
    round_.tables.filter(number__in=changed - after.keys(), results=None).delete()
    rows = {table.number: table for table in round_.tables.all()}
    new = _new_tables(round_, sorted(after.keys() - rows.keys()))
    rows.update((table.number, table) for table in Table.objects.bulk_create(new))
    Seat.objects.bulk_create(
        Seat(
            table=rows[number],
            round=round_,
            entrant_id=player,
            position=position,
            side=sides[number][position - 1],
            locked=player in locked,
        )
        for number in sorted(changed & after.keys())
        for position, player in enumerate(after[number], 1)
    )
    _write_attendance(round_, seated, byes)
    format_of(round_.stage).note_seating(round_, after)
    for follow_up in follow_ups:
        follow_up()


def _sides_after(round_: Round, sizes: Mapping[int, int]) -> dict[int, list[int | None]]:
    """By table and seat. A table that keeps its size keeps its sides, which a file may have set."""
    kept: dict[int, list[int | None]] = defaultdict(list)
    for number, side in round_.seats.order_by("position").values_list("table__number", "side"):
        kept[number].append(side)
    return {
        number: kept[number] if len(kept[number]) == size else sides_at(round_.stage, size)
        for number, size in sizes.items()
    }


def _partners(players: Sequence[int], sides: Sequence[int | None]) -> set[frozenset[int]]:
    return {*map(frozenset, by_side(players, sides))}


def _admit_guests(round_: Round, players: set[int], confirmed: Confirmed) -> None:
    """Someone who did not qualify may be seated by hand, and is then ranked in the stage."""
    stage = round_.stage
    present = round_.attendances.exclude(presence=Presence.OUT)
    guests = players.difference(
        field_of(stage).values_list("pk", flat=True), present.values_list("entrant_id", flat=True)
    )
    if guests:
        listed = labels_of(find_entrants(round_.event, sorted(guests)))
        message = _("These players did not qualify for this stage. Seat them anyway?")
        confirm(confirmed, "not_qualified", message, listed[:12])
        stage.entries.filter(entrant_id__in=guests).delete()
        StageEntry.objects.bulk_create(
            StageEntry(stage=stage, entrant_id=guest, alternate=True) for guest in guests
        )


def _new_tables(round_: Round, numbers: Sequence[int]) -> list[Table]:
    named = {table.number: table for table in round_.event.named_tables.all()}
    slot = Slot.objects.filter(stage=round_.stage, position=round_.position)
    game = slot.values_list("game_id", flat=True).first()
    tables = [Table(round=round_, number=n, game_id=game) for n in numbers]
    for table in tables:
        if usual := named.get(table.number):
            table.name, table.game_id = usual.name, usual.game_id or table.game_id
    return tables


def _clear_results(
    round_: Round, regrouped: set[int], repartnered: set[int], confirmed: Confirmed
) -> None:
    numbers = regrouped | repartnered
    results = Result.objects.filter(
        table__round=round_, table__number__in=numbers, status__in=LIVE_STATUSES
    )
    if affected := sorted(results.values_list("table__number", flat=True)):
        confirm(
            confirmed,
            "clears_result",
            _("Changing who sits at a table clears its result, which must then be entered again.")
            if regrouped.intersection(affected)
            else _(
                "Changing partners clears the table's result, which must then be entered again."
            ),
            [_("Table %(table)s") % {"table": number} for number in affected[:12]],
        )
        results.update(status=ResultStatus.CLEARED)
        round_.tables.filter(number__in=affected).update(revision=F("revision") + 1, decision="")


def _clear_sheets(round_: Round, numbers: Collection[int], confirmed: Confirmed) -> None:
    sheets = ScoreSheet.objects.filter(table__round=round_, table__number__in=numbers)
    if sheets.exists():
        confirm(confirmed, "clears_sheet", _("Changing who sits at a table deletes its hands."))
        sheets.delete()


def _write_attendance(round_: Round, seated: Collection[int], byes: Sequence[int]) -> None:
    known = round_.event.entrants.exclude(status=EntrantStatus.WAITING).values_list("pk", flat=True)
    idle, byes = format_of(round_.stage).idle_and_byes(round_, byes)
    presence = (
        dict.fromkeys(known, Presence.OUT)
        | dict.fromkeys(idle, Presence.IDLE)
        | dict.fromkeys(seated, Presence.IN)
        | dict.fromkeys(byes, Presence.BYE)
    )
    locked = set(locked_byes(round_)).intersection([*idle, *byes]).difference(seated)
    round_.attendances.all().delete()
    Attendance.objects.bulk_create(
        Attendance(round=round_, entrant_id=entrant, presence=each, locked=entrant in locked)
        for entrant, each in presence.items()
    )
