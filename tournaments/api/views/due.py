"""Tables that have a due date: the overdue list, agreed times and the organiser's rulings."""

from datetime import datetime
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import inputs, outputs
from tournaments.api.fields import BoundedList, ConfirmableInput, Input
from tournaments.api.views.base import CONFIRM, Data, EventView, paged, takes
from tournaments.api.views.results import ResultView
from tournaments.common import limits
from tournaments.events.due import dates, rulings
from tournaments.events.due.queries import fixtures_data, overdue_tables
from tournaments.models import Role


class _LocalTime(s.DateTimeField):
    """Leaves a time with no offset as it is, to be read on the event's own clock."""

    def enforce_timezone(self, value: datetime) -> datetime:
        return value


class DueDateInput(Input):
    due_on = s.DateField()


class AgreedTimeInput(ConfirmableInput):
    agreed_at = _LocalTime(allow_null=True, help_text="With no offset, in the event's time zone.")


class RulingInput(ConfirmableInput):
    revision = s.IntegerField(default=None, help_text="If it is stale, the answer is 409.")


class WalkoverInput(RulingInput):
    forfeits = BoundedList(
        child=s.IntegerField(min_value=1, max_value=2**31), max_length=limits.TABLE_SEATS
    )


class DueTableOutput(outputs.TableOutput):
    round = s.IntegerField()


class OverdueView(EventView):
    read_role = Role.SCORER

    @paged(DueTableOutput)
    def get(self, request: Request) -> Response:
        """Tables that are past their due date with no accepted result, the oldest first."""
        listed = fixtures_data(self.event, overdue_tables(self.event), unconfirmed=True)
        rows = [{"round": number, **table} for number, table in listed]
        return self.page(rows, dict, version=self.event.version)


class AgreedTimeView(ResultView):
    @takes(AgreedTimeInput)
    def put(self, data: Data, round_number: int, table_number: int) -> Response:
        """Record the time that a table's players agreed, or clear it with null."""
        where = round_number, table_number
        dates.agree_time(self.event, self.actor, *where, data["agreed_at"], data["confirm"])
        return self.show(*where)


class RulingView(ResultView):
    write_role = Role.ORGANISER

    def checks(self, data: Data) -> dict[str, Any]:
        return {"revision": data["revision"], "confirmed": data["confirm"]}


class DueDateView(RulingView):
    @takes(DueDateInput)
    def put(self, data: Data, round_number: int, table_number: int) -> Response:
        """Give one table another due date."""
        dates.set_due_date(self.event, self.actor, round_number, table_number, data["due_on"])
        return self.show(round_number, table_number)


class WalkoverView(RulingView):
    @takes(WalkoverInput)
    def post(self, data: Data, round_number: int, table_number: int) -> Response:
        """Rule that players forfeit. If two or more are left, they still play."""
        where = round_number, table_number
        rulings.give_walkover(self.event, self.actor, *where, data["forfeits"], **self.checks(data))
        return self.show(*where)


class VoidView(RulingView):
    @takes(RulingInput)
    def post(self, data: Data, round_number: int, table_number: int) -> Response:
        """Make a table void, so that it counts for nobody."""
        rulings.void_table(self.event, self.actor, round_number, table_number, **self.checks(data))
        return self.show(round_number, table_number)


class UndoRulingView(RulingView):
    @extend_schema(parameters=[inputs.RevisionInput, CONFIRM])
    def delete(self, request: Request, round_number: int, table_number: int) -> Response:
        """Take back a table's void, or if it has none, its walkover."""
        revision = self.read(inputs.RevisionInput, request.query_params)["revision"]
        checks = self.checks({"revision": revision, "confirm": self.confirmed})
        rulings.undo_ruling(self.event, self.actor, round_number, table_number, **checks)
        return self.show(round_number, table_number)
