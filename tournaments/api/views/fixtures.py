"""A league of fixtures: its schedule, withdrawals and next season."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import outputs
from tournaments.api.fields import ConfirmableInput
from tournaments.api.views.base import CONFIRM, Data, EventView, paged, takes
from tournaments.api.views.due import DueTableOutput
from tournaments.events.due.queries import due_tables_of, fixtures_data
from tournaments.events.fixtures.drawing import draw_fixtures, stage_of_fixtures, undo_fixtures
from tournaments.events.fixtures.withdrawing import withdraw_player
from tournaments.events.setup.next_season import prospects, start_next_season
from tournaments.models import Role


class ScheduleInput(ConfirmableInput):
    first_due_on = s.DateField(default=None, allow_null=True)
    days_between_rounds = s.IntegerField(default=None, allow_null=True)
    seed = s.IntegerField(default=None, allow_null=True, min_value=0, max_value=2**53)


class WithdrawalInput(ConfirmableInput):
    strike = s.BooleanField(help_text="True strikes all their results. False gives walkovers.")


class FollowingSeasonInput(ConfirmableInput):
    name = s.CharField()
    date = s.DateField(default=None, allow_null=True)
    promoted = s.IntegerField(default=None, allow_null=True)
    relegated = s.IntegerField(default=None, allow_null=True)


class ProspectOutput(outputs.Output):
    player_id = s.IntegerField()
    player = s.CharField(source="label")
    rank = s.IntegerField(allow_null=True)
    group = s.CharField(source="division_name")
    move = s.CharField(help_text="`up`, `down` or empty.")
    has_left = s.BooleanField()


class ScheduleView(EventView):
    @paged(DueTableOutput)
    def get(self, request: Request) -> Response:
        """Every table that has a due date, the earliest first."""
        staff, tables = self.access.is_staff, due_tables_of(self.event)
        listed = fixtures_data(self.event, tables, unconfirmed=staff, scores=self.shows_scores)
        rows = [{"round": number, **table} for number, table in listed]
        return self.page(rows, dict, version=self.event.version)

    @takes(ScheduleInput, responses={201: outputs.VersionOutput})
    def post(self, data: Data) -> Response:
        """Publish the whole schedule, or add what it lacks, as for a late joiner."""
        data["confirmed"] = data.pop("confirm")
        draw_fixtures(self.event, self.actor, **data)
        return self.done(201)

    @extend_schema(parameters=[CONFIRM], responses={200: outputs.VersionOutput})
    def delete(self, request: Request) -> Response:
        """Take back the schedule, with all its results."""
        undo_fixtures(self.event, self.actor, self.confirmed)
        return self.done()


class WithdrawalView(EventView):
    @takes(WithdrawalInput)
    def put(self, data: Data, player: int) -> Response:
        """Withdraw a player from their fixtures. Checking them in again undoes it."""
        strike, confirmed = data["strike"], data["confirm"]
        withdraw_player(self.event, self.actor, player, strike=strike, confirmed=confirmed)
        return self.done()


class FollowingSeasonView(EventView):
    output = outputs.EventOutput
    read_role = Role.ORGANISER

    @paged(ProspectOutput)
    def get(self, request: Request) -> Response:
        """Who would go up and down a division, as the standings are now."""
        listed = prospects(stage_of_fixtures(self.event))
        return self.page(listed, ProspectOutput, version=self.event.version)

    @takes(FollowingSeasonInput, responses={201: output})
    def post(self, data: Data) -> Response:
        """Make the next season's event, with players moved up and down."""
        data["confirmed"] = data.pop("confirm")
        return self.reply(start_next_season(self.event, self.actor, **data), 201)
