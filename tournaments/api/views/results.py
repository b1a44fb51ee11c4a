"""Results, penalties and standings."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import inputs, outputs
from tournaments.api.fields import ConfirmableInput
from tournaments.api.views.base import Data, EventView, paged, takes
from tournaments.db.snapshot import snapshot
from tournaments.events.cuts.qualifiers import field_changes
from tournaments.events.lookups import find_round, find_table
from tournaments.events.names import names
from tournaments.events.results import penalties
from tournaments.events.results.lines import SeatEntry
from tournaments.events.results.queries import penalties_shown, versions
from tournaments.events.results.questions import TYPING_SLIPS
from tournaments.events.results.recording import clear_result, record_result, restore_result
from tournaments.events.results.tables import table_as_recorded, table_data
from tournaments.events.stages.queries import is_over
from tournaments.events.standings.best_as import best_as
from tournaments.events.standings.rows import without_rounds
from tournaments.events.standings.visibility import last_rank_shown, visible_standings
from tournaments.models import Result, Role, Table


class RestoreResultInput(ConfirmableInput):
    version = s.IntegerField(help_text="The `revision` that it has in the list of versions.")
    revision = s.IntegerField(help_text="The table's revision now.")


class ResultView(EventView):
    output = outputs.VersionedTableOutput
    write_role = Role.SCORER

    def show(self, round_number: int, table_number: int) -> Response:
        staff = self.access.is_staff
        with snapshot():
            table = find_table(find_round(self.event, round_number, drafts=staff), table_number)
            data = table_data(self.event, table, unconfirmed=staff, scores=self.shows_scores)
            return self.done(**data, **(self.affects(table) if staff else {}))

    def show_recorded(self, result: Result) -> Response:
        return self.done(**table_as_recorded(self.event, result), **self.affects(result.table))

    def affects(self, table: Table) -> Data:
        """What a result in a stage that is over does to the cut that was made."""
        if not is_over(table.round.stage):
            return {}
        with snapshot():
            changes = field_changes(self.event)
        return {"affects": [line for each in changes for line in each.lines]} if changes else {}


class TableResultView(ResultView):
    def get(self, request: Request, round_number: int, table_number: int) -> Response:
        """A table's seats, result and revision. Staff see an unconfirmed report too."""
        return self.show(round_number, table_number)

    @takes(inputs.TableResultInput)
    def put(self, data: Data, round_number: int, table_number: int) -> Response:
        """Record or correct a table's result."""
        result = record_result(
            self.event,
            self.actor,
            round_number,
            table_number,
            [SeatEntry(**seat) for seat in data["seats"]],
            revision=data["revision"],
            confirmed=[*data["confirm"], *TYPING_SLIPS],
            time_called=data["time_called"],
        )
        return self.show_recorded(result)

    @extend_schema(parameters=[inputs.RevisionInput])
    def delete(self, request: Request, round_number: int, table_number: int) -> Response:
        """Clear a table's result. It stays among the table's versions."""
        revision = self.read(inputs.RevisionInput, request.query_params)["revision"]
        clear_result(self.event, self.actor, round_number, table_number, revision, self.confirmed)
        return self.show(round_number, table_number)


class RestoreResultView(ResultView):
    @takes(RestoreResultInput)
    def post(self, data: Data, round_number: int, table_number: int) -> Response:
        """Enter an earlier version of a table's result again, as a new version."""
        data["confirmed"] = data.pop("confirm")
        result = restore_result(self.event, self.actor, round_number, table_number, **data)
        return self.show_recorded(result)


class ResultVersionsView(EventView):
    read_role = Role.SCORER

    @extend_schema(responses=outputs.ResultVersionOutput(many=True))
    def get(self, request: Request, round_number: int, table_number: int) -> Response:
        """Every result that a table has had, newest first."""
        listed = versions(find_table(find_round(self.event, round_number), table_number))
        context = {"names": names(self.event.pk)}
        return Response(outputs.ResultVersionOutput(listed, many=True, context=context).data)


class PenaltiesView(EventView):
    @extend_schema(responses=outputs.PenaltyOutput(many=True))
    def get(self, request: Request) -> Response:
        """Penalties and bonuses."""
        listed = penalties_shown(self.event, staff=self.access.is_staff)
        context = {"names": names(self.event.pk)}
        return Response(outputs.PenaltyOutput(listed, many=True, context=context).data)

    @takes(inputs.NewPenaltyInput, responses={201: outputs.CreatedOutput})
    def post(self, data: Data) -> Response:
        """Give a player or a team a penalty."""
        penalty = penalties.add_penalty(
            self.event,
            self.actor,
            amount=data["amount"],
            reason=data["reason"],
            entrant_id=data["player"],
            team_id=data["team"],
            round_number=data["round"],
        )
        return self.done(201, id=penalty.pk)


class OnePenaltyView(EventView):
    def delete(self, request: Request, penalty: int) -> Response:
        """Lift a penalty."""
        penalties.remove_penalty(self.event, self.actor, penalty)
        return self.done()


class StandingsView(EventView):
    @paged(outputs.StandingOutput, inputs.StandingsInput)
    def get(self, request: Request) -> Response:
        """The overall placing or a stage's, never stale. A row also has each ranking metric."""
        asked = self.read(inputs.StandingsInput, request.query_params)
        shown = visible_standings(self.event, staff=self.access.is_staff, **asked)
        return self.page(shown.rows, without_rounds, version=shown.version, top=shown.top)


class TeamStandingsView(EventView):
    @paged(outputs.TeamStandingOutput, inputs.OfStageInput)
    def get(self, request: Request) -> Response:
        """Teams' standings."""
        shown = visible_standings(self.event, staff=self.access.is_staff, stage=self.stage_asked)
        return self.page(shown.team_rows, without_rounds, version=shown.version, top=shown.top)


class BestAsView(EventView):
    @paged(outputs.BestAsOutput, inputs.OfStageInput)
    def get(self, request: Request) -> Response:
        """For each named seat and each faction, its players by their best game as it."""
        staff = self.access.is_staff
        rows = best_as(self.event, staff=staff, stage=self.stage_asked)
        top = last_rank_shown(self.event, staff=staff)
        return self.page(rows, dict, version=self.event.version, top=top)
