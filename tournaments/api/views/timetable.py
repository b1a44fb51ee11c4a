"""The timetable, heats' sign-ups, tables, and the rules that seating must respect."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import outputs
from tournaments.api import stage_shapes as shapes
from tournaments.api.views.base import Data, EventView, takes
from tournaments.events.seating import constraints
from tournaments.events.seating.inputs import apart_groups
from tournaments.events.timetable import scheduling
from tournaments.events.timetable.queries import Timetable
from tournaments.models import Role


class TimetableView(EventView):
    @extend_schema(responses=shapes.TimetableLineOutput(many=True))
    def get(self, request: Request) -> Response:
        """Every round that is planned or played."""
        lines = Timetable(self.event).lines(drafts=self.access.is_staff)
        return Response(shapes.TimetableLineOutput(lines, many=True).data)


class OneSlotView(EventView):
    @takes(shapes.SlotSettingsInput, partial=True)
    def patch(self, data: Data, stage: int, position: int) -> Response:
        """Give a stage's round a name, date, time, room or game."""
        scheduling.schedule_round(self.event, self.actor, stage, position, data)
        return self.done()


class HeatSignUpsView(EventView):
    write_role = Role.SCORER

    @takes(shapes.HeatSignUpInput)
    def post(self, data: Data, position: int) -> Response:
        """Sign players up for a heat of the stage in play, or take them off."""
        scheduling.enter_heat(
            self.event, self.actor, position, data["players"], data["signed_up"], data["confirm"]
        )
        return self.done()


class NamedTableView(EventView):
    @takes(shapes.TableNameInput)
    def put(self, data: Data, table_number: int) -> Response:
        """Name a table for every round, and say which game stays on it."""
        scheduling.name_table(self.event, self.actor, table_number, **data)
        return self.done()


class TableGameView(EventView):
    @takes(shapes.TableGameInput)
    def put(self, data: Data, round_number: int, table_number: int) -> Response:
        """Set one table's game for one round."""
        scheduling.set_table_game(self.event, self.actor, round_number, table_number, data["game"])
        return self.done()


class ApartGroupsView(EventView):
    read_role = Role.ORGANISER

    @extend_schema(responses=shapes.ApartGroupOutput(many=True))
    def get(self, request: Request) -> Response:
        """The groups that are kept apart."""
        groups = apart_groups(self.event)
        return Response([{"id": pk, "players": players} for pk, players in groups.items()])

    @takes(shapes.ApartPlayersInput, responses={201: outputs.CreatedOutput})
    def post(self, data: Data) -> Response:
        """Keep some players apart."""
        return self.done(201, id=constraints.keep_apart(self.event, self.actor, data["players"]).pk)


class OneApartGroupView(EventView):
    def delete(self, request: Request, group: int) -> Response:
        """Let a group meet."""
        constraints.allow_together(self.event, self.actor, group)
        return self.done()


class FixedTableView(EventView):
    @takes(shapes.FixedTableInput)
    def put(self, data: Data, player: int) -> Response:
        """Hold a player to one table, or with null free them."""
        constraints.fix_table(self.event, self.actor, player, data["table"])
        return self.done()


class SeatLocksView(EventView):
    @takes(shapes.SeatLocksInput)
    def post(self, data: Data, round_number: int) -> Response:
        """Lock seats, so that they stay when the draft is seated afresh; or unlock them."""
        constraints.lock_seats(
            self.event, self.actor, round_number, data["players"], data["locked"]
        )
        return self.done()


class ChosenSeatView(EventView):
    @takes(shapes.ChosenSeatInput)
    def post(self, data: Data, round_number: int) -> Response:
        """Give the next player to choose the seat that they chose."""
        constraints.choose_seat(
            self.event, self.actor, round_number, data["player"], data["seat"], data["confirm"]
        )
        return self.done()
