"""The timetable, heats' sign-ups, tables, and the rules that seating must respect."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import outputs
from tournaments.api import stage_shapes as shapes
from tournaments.api.views.base import EventView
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
    @extend_schema(request=shapes.SlotSettingsInput, responses=outputs.VersionOutput)
    def patch(self, request: Request, stage: int, position: int) -> Response:
        """Give a stage's round a name, date, time, room or game."""
        fields = self.read(shapes.SlotSettingsInput, partial=True)
        scheduling.schedule_round(self.event, self.actor, stage, position, fields)
        return self.done()


class HeatSignUpsView(EventView):
    write_role = Role.SCORER

    @extend_schema(request=shapes.HeatSignUpInput, responses=outputs.VersionOutput)
    def post(self, request: Request, position: int) -> Response:
        """Sign players up for a heat of the stage in play, or take them off."""
        data = self.read(shapes.HeatSignUpInput)
        scheduling.enter_heat(
            self.event, self.actor, position, data["players"], data["signed_up"], data["confirm"]
        )
        return self.done()


class NamedTableView(EventView):
    @extend_schema(request=shapes.TableNameInput, responses=outputs.VersionOutput)
    def put(self, request: Request, table_number: int) -> Response:
        """Name a table for every round, and say which game stays on it."""
        data = self.read(shapes.TableNameInput)
        scheduling.name_table(self.event, self.actor, table_number, **data)
        return self.done()


class TableGameView(EventView):
    @extend_schema(request=shapes.TableGameInput, responses=outputs.VersionOutput)
    def put(self, request: Request, round_number: int, table_number: int) -> Response:
        """Set one table's game for one round."""
        game = self.read(shapes.TableGameInput)["game"]
        scheduling.set_table_game(self.event, self.actor, round_number, table_number, game)
        return self.done()


class ApartGroupsView(EventView):
    read_role = Role.ORGANISER

    @extend_schema(responses=shapes.ApartGroupOutput(many=True))
    def get(self, request: Request) -> Response:
        """The groups that are kept apart."""
        groups = apart_groups(self.event)
        return Response([{"id": pk, "players": players} for pk, players in groups.items()])

    @extend_schema(request=shapes.ApartPlayersInput, responses={201: outputs.CreatedOutput})
    def post(self, request: Request) -> Response:
        """Keep some players apart."""
        players = self.read(shapes.ApartPlayersInput)["players"]
        return self.done(201, id=constraints.keep_apart(self.event, self.actor, players).pk)


class OneApartGroupView(EventView):
    @extend_schema(responses=outputs.VersionOutput)
    def delete(self, request: Request, group: int) -> Response:
        """Let a group meet."""
        constraints.allow_together(self.event, self.actor, group)
        return self.done()


class FixedTableView(EventView):
    @extend_schema(request=shapes.FixedTableInput, responses=outputs.VersionOutput)
    def put(self, request: Request, player: int) -> Response:
        """Hold a player to one table, or with null free them."""
        table = self.read(shapes.FixedTableInput)["table"]
        constraints.fix_table(self.event, self.actor, player, table)
        return self.done()


class SeatLocksView(EventView):
    @extend_schema(request=shapes.SeatLocksInput, responses=outputs.VersionOutput)
    def post(self, request: Request, round_number: int) -> Response:
        """Lock seats, so that they stay when the draft is seated afresh; or unlock them."""
        data = self.read(shapes.SeatLocksInput)
        constraints.lock_seats(
            self.event, self.actor, round_number, data["players"], data["locked"]
        )
        return self.done()


class ChosenSeatView(EventView):
    @extend_schema(request=shapes.ChosenSeatInput, responses=outputs.VersionOutput)
    def post(self, request: Request, round_number: int) -> Response:
        """Give the next player to choose the seat that they chose."""
        data = self.read(shapes.ChosenSeatInput)
        constraints.choose_seat(
            self.event, self.actor, round_number, data["player"], data["seat"], data["confirm"]
        )
        return self.done()
