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


class Lines(EventView):
    @extend_schema(responses=shapes.TimetableLine(many=True))
    def get(self, request: Request) -> Response:
        """Every round that is planned or played."""
        lines = Timetable(self.event).lines(drafts=self.access.is_staff)
        return Response(shapes.TimetableLine(lines, many=True).data)


class OneSlot(EventView):
    @extend_schema(request=shapes.SlotSettings, responses=outputs.Version)
    def patch(self, request: Request, stage: int, position: int) -> Response:
        """Give a stage's round a name, date, time, room or game."""
        fields = self.read(shapes.SlotSettings, partial=True)
        scheduling.schedule_round(self.event, self.actor, stage, position, fields)
        return self.done()


class HeatSignUps(EventView):
    write_role = Role.SCORER

    @extend_schema(request=shapes.HeatSignUp, responses=outputs.Version)
    def post(self, request: Request, position: int) -> Response:
        """Sign players up for a heat of the stage in play, or take them off."""
        data = self.read(shapes.HeatSignUp)
        scheduling.enter_heat(
            self.event, self.actor, position, data["players"], data["signed_up"], data["confirm"]
        )
        return self.done()


class NamedTable(EventView):
    @extend_schema(request=shapes.TableName, responses=outputs.Version)
    def put(self, request: Request, table_number: int) -> Response:
        """Name a table for every round, and say which game stays on it."""
        scheduling.name_table(self.event, self.actor, table_number, **self.read(shapes.TableName))
        return self.done()


class TableGame(EventView):
    @extend_schema(request=shapes.TableGame, responses=outputs.Version)
    def put(self, request: Request, round_number: int, table_number: int) -> Response:
        """Set one table's game for one round."""
        game = self.read(shapes.TableGame)["game"]
        scheduling.set_table_game(self.event, self.actor, round_number, table_number, game)
        return self.done()


class ApartGroups(EventView):
    read_role = Role.ORGANISER

    @extend_schema(responses=shapes.ApartGroup(many=True))
    def get(self, request: Request) -> Response:
        """The groups that are kept apart."""
        groups = apart_groups(self.event)
        return Response([{"id": pk, "players": players} for pk, players in groups.items()])

    @extend_schema(request=shapes.ApartPlayers, responses={201: outputs.Created})
    def post(self, request: Request) -> Response:
        """Keep some players apart."""
        players = self.read(shapes.ApartPlayers)["players"]
        return self.done(201, id=constraints.keep_apart(self.event, self.actor, players).pk)


class OneApartGroup(EventView):
    @extend_schema(responses=outputs.Version)
    def delete(self, request: Request, group: int) -> Response:
        """Let a group meet."""
        constraints.allow_together(self.event, self.actor, group)
        return self.done()


class FixedTable(EventView):
    @extend_schema(request=shapes.FixedTable, responses=outputs.Version)
    def put(self, request: Request, player: int) -> Response:
        """Hold a player to one table, or with null free them."""
        constraints.fix_table(self.event, self.actor, player, self.read(shapes.FixedTable)["table"])
        return self.done()


class SeatLocks(EventView):
    @extend_schema(request=shapes.SeatLocks, responses=outputs.Version)
    def post(self, request: Request, round_number: int) -> Response:
        """Lock seats, so that they stay when the draft is seated afresh; or unlock them."""
        data = self.read(shapes.SeatLocks)
        constraints.lock_seats(
            self.event, self.actor, round_number, data["players"], data["locked"]
        )
        return self.done()


class ChosenSeat(EventView):
    @extend_schema(request=shapes.ChosenSeat, responses=outputs.Version)
    def post(self, request: Request, round_number: int) -> Response:
        """Give the next player to choose the seat that they chose."""
        data = self.read(shapes.ChosenSeat)
        constraints.choose_seat(
            self.event, self.actor, round_number, data["player"], data["seat"], data["confirm"]
        )
        return self.done()
