"""Heats: players sign up for the ones they want, and several may be in play at once."""

from collections.abc import Sequence
from dataclasses import replace

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from tournaments.common import limits
from tournaments.common.checks import Confirmed, check_range, confirm
from tournaments.common.text import name_order
from tournaments.errors import Conflict, Refused
from tournaments.events.format import Format, ReadyMade, confirm_rounds_played
from tournaments.events.formats.ready_made import then_final, then_semi_final
from tournaments.events.lookups import open_tables
from tournaments.events.names import labels_for
from tournaments.events.stages.queries import players_to_seat
from tournaments.events.timetable.queries import Timetable, find_heat, heats_of
from tournaments.events.timetable.scheduling import refuse_if_cancelled
from tournaments.models import Entrant, ResultStatus, Round, RoundState, Seat, Stage
from tournaments.seating import PastRound, TableSizes
from tournaments.seating.draws import Draw, Search, avoiding_repeats


class Heats(Format):
    name, title = "heats", gettext_lazy("Heats: players sign up for the ones they want")
    ready_made = {
        "heats-final": ReadyMade(
            gettext_lazy("Heats, then a final table"),
            gettext_lazy("Players sign up for any of the heats, and the best fill one table."),
            then_final(name),
        ),
        "heats-knockout": ReadyMade(
            gettext_lazy("Heats, semi-final and final"),
            gettext_lazy(
                "As at conventions: open heats, a cut with alternates, and table winners go on."
            ),
            then_semi_final(name),
        ),
    }
    has_heats = side_by_side = True
    too_few_players = gettext_lazy(
        "A table needs %(smallest)s players. Signed up and checked in: %(count)s."
    )

    def check_settings(self) -> None:
        if not self.stage.planned_rounds:
            raise Refused(
                _("Say how many heats there are, as the planned rounds."), code="no_heats"
            )
        check_range(_("The number of rounds"), self.stage.planned_rounds, 1, limits.HEATS)

    def usual_title(self, stages: int) -> str:
        return pgettext("a stage", "Heats")

    def next_position(self, asked: int | None, by_hand: bool, confirmed: Confirmed) -> int:
        if asked is None and (asked := next(iter(self._to_come()), None)) is None:
            message = _("Every heat is seated. To play another, raise the stage's planned rounds.")
            raise Conflict(message, code="heat_seated")
        refuse_if_cancelled(heat := find_heat(heats_of(self.stage), asked))
        if heat.round:
            raise Conflict(_("This heat is seated already."), code="heat_seated")
        _confirm_still_playing(self.stage, asked, confirmed)
        return asked

    def available(self, checked_in: QuerySet[Entrant], position: int) -> QuerySet[Entrant]:
        return checked_in.filter(heats__stage=self.stage, heats__position=position)

    def sizes_for(self, sizes: TableSizes, position: int, players: int) -> TableSizes:
        if sizes.max_tables and (busy := self.tables_in_use(position)):
            return replace(sizes, max_tables=max(1, sizes.max_tables - len(busy)))
        return sizes

    def tables_in_use(self, position: int) -> set[int]:
        """Those at which another heat in the same room is still playing."""
        stage, timetable = self.stage, Timetable(self.stage.event)
        room = timetable.slot(stage, position).room
        in_play = stage.rounds.filter(state=RoundState.PUBLISHED).exclude(position=position)
        beside = [each for each in in_play if timetable.slot(stage, each.position).room == room]
        return {table for _round, table in open_tables(beside)}

    def seat(self, round_: Round, draw: Draw) -> Search:
        return avoiding_repeats(draw)

    def is_complete(self, past: Sequence[PastRound]) -> bool:
        return not self._to_come()

    def rounds_to_draw(self) -> int | None:
        return self._rounds_short_of(self.stage.rounds.count() + len(self._to_come()))

    def confirm_played_out(self, confirmed: Confirmed) -> None:
        planned = self.stage.rounds.count() + len(self._to_come())
        confirm_rounds_played(self.stage, planned, confirmed)

    def _to_come(self) -> list[int]:
        heats = heats_of(self.stage)
        return [heat.slot.position for heat in heats if heat.is_to_come]


def _confirm_still_playing(stage: Stage, position: int, confirmed: Confirmed) -> None:
    """Heats may overlap, but one player cannot sit at two tables."""
    at_open_tables = Seat.objects.filter(round__stage=stage, round__state=RoundState.PUBLISHED)
    seats = at_open_tables.exclude(table__results__status=ResultStatus.ACCEPTED)
    wanted = set(players_to_seat(stage, position))
    if busy := wanted.intersection(seats.values_list("entrant_id", flat=True)):
        message = _("Some who signed up are at a table of another heat that has no result yet.")
        confirm(
            confirmed,
            "still_playing",
            message,
            sorted(labels_for(stage.event_id, busy), key=name_order)[:12],
        )
