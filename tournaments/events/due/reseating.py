"""What becomes of a table's agreed time and rulings when its seats are changed."""

from collections.abc import Callable, Collection

from tournaments.common.checks import Confirmed
from tournaments.events import hooks
from tournaments.events.due.rulings import withdrawals_at
from tournaments.models import SET_ASIDE_STATUSES, ResultStatus, Round, Table, Void


def _absences(table: Table) -> dict[int, str]:
    return dict(table.seats.values_list("entrant_id", "absence"))


@hooks.reseating.listen
def _carry_over(round_: Round, numbers: Collection[int], _: Confirmed) -> Callable[[], None]:
    """Whoever stays keeps their forfeit. Other players have agreed no time, and played no game."""
    due = round_.tables.filter(number__in=numbers, due_on__isnull=False)
    before = {table.pk: _absences(table) for table in due} if numbers else {}

    def afterwards() -> None:
        for table in round_.tables.filter(pk__in=before) if before else ():
            for pk, absence in (withdrawals_at(table) | _marked(before[table.pk])).items():
                table.seats.filter(entrant=pk).update(absence=absence)
            if _absences(table).keys() != before[table.pk].keys():
                set_aside = table.results.filter(status__in=SET_ASIDE_STATUSES)
                set_aside.update(status=ResultStatus.CLEARED)
                table.agreed_at = table.played_on = None
                table.void = "" if table.void == Void.STRUCK else table.void
                table.save(update_fields=["agreed_at", "played_on", "void"])

    return afterwards


def _marked(absences: dict[int, str]) -> dict[int, str]:
    return {pk: absence for pk, absence in absences.items() if absence}
