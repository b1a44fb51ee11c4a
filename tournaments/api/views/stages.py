"""Stages, and the cuts between them."""

from dataclasses import asdict

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import outputs
from tournaments.api import stage_shapes as shapes
from tournaments.api.fields import ConfirmableInput
from tournaments.api.views.base import EventView, View
from tournaments.db.snapshot import snapshot
from tournaments.events.cuts import advancing
from tournaments.events.cuts.qualifiers import cut_from, field_changes, tie_rulings
from tournaments.events.format import ready_made_formats
from tournaments.events.lookups import entries_of
from tournaments.events.setup import copies
from tournaments.events.stages.editing import add_stage, choose_format, remove_stage, update_stage
from tournaments.events.stages.queries import find_stage
from tournaments.models import Role


class FormatsView(View):
    @extend_schema(responses=shapes.ReadyMadeFormatOutput(many=True))
    def get(self, request: Request) -> Response:
        """The ready-made formats."""
        listed = [{"name": name, **vars(each)} for name, each in ready_made_formats().items()]
        return Response(shapes.ReadyMadeFormatOutput(listed, many=True).data)


class CopyEventView(EventView):
    @extend_schema(request=shapes.EventCopyInput, responses={201: outputs.EventOutput})
    def post(self, request: Request) -> Response:
        """Make a new event with this one's set-up."""
        copy = copies.copy_event(self.event, self.actor, **self.read(shapes.EventCopyInput))
        return Response(outputs.EventOutput(copy).data, 201)


class StagesView(EventView):
    @extend_schema(
        "stages_add", request=shapes.StageSettingsInput, responses={201: outputs.EventOutput}
    )
    def post(self, request: Request) -> Response:
        """Add a stage after the last. By default it is a final table."""
        add_stage(self.event, self.actor, self.read(shapes.StageSettingsInput))
        return Response(outputs.EventOutput(self.event).data, 201)

    @extend_schema(request=shapes.FormatChoiceInput, responses=outputs.EventOutput)
    def put(self, request: Request) -> Response:
        """Replace the stages with a ready-made format, before play begins."""
        data = self.read(shapes.FormatChoiceInput)
        choose_format(self.event, self.actor, data["ready_made"], data["confirm"])
        return Response(outputs.EventOutput(self.event).data)


class OneStageView(EventView):
    @extend_schema(request=shapes.StageSettingsInput, responses=outputs.EventOutput)
    def patch(self, request: Request, stage: int) -> Response:
        """Change some of a stage's settings."""
        settings = self.read(shapes.StageSettingsInput, partial=True)
        update_stage(self.event, self.actor, stage, settings)
        return Response(outputs.EventOutput(self.event).data)

    @extend_schema(responses=outputs.EventOutput)
    def delete(self, request: Request, stage: int) -> Response:
        """Remove a stage that has not started."""
        remove_stage(self.event, self.actor, stage)
        return Response(outputs.EventOutput(self.event).data)


class _CutView(EventView):
    read_role = Role.SCORER

    def cut(self, order: int) -> Response:
        with snapshot():
            source = find_stage(self.event, order)
            return self.done(**asdict(cut_from(source)), rulings=tie_rulings(source))


class CutView(_CutView):
    @extend_schema(responses=shapes.CutOutput)
    def get(self, request: Request, stage: int) -> Response:
        """Who the stage's results send on, as they are now."""
        return self.cut(stage)

    @extend_schema(request=ConfirmableInput, responses=shapes.CutOutput)
    def post(self, request: Request, stage: int) -> Response:
        """Close the stage, make its cut and start the next."""
        confirmed = self.read(ConfirmableInput)["confirm"]
        advancing.start_next_stage(self.event, self.actor, stage, confirmed)
        return self.cut(stage)

    @extend_schema(responses=shapes.CutOutput)
    def delete(self, request: Request, stage: int) -> Response:
        """Undo the cut, while the next stage has no rounds."""
        advancing.undo_cut(self.event, self.actor, stage + 1)
        return self.cut(stage)


class TiesView(_CutView):
    @extend_schema(request=shapes.TieRulingInput, responses=shapes.CutOutput)
    def post(self, request: Request, stage: int) -> Response:
        """Settle a tie on the cut line, or for first place in a final."""
        advancing.settle_tie(self.event, self.actor, stage, **self.read(shapes.TieRulingInput))
        return self.cut(stage)

    @extend_schema(responses=shapes.CutOutput)
    def delete(self, request: Request, stage: int) -> Response:
        """Take back the rulings, before the cut is made."""
        advancing.unsettle_ties(self.event, self.actor, stage)
        return self.cut(stage)


class StageFieldView(EventView):
    read_role = Role.SCORER

    @extend_schema(responses=shapes.StageFieldOutput)
    def get(self, request: Request, stage: int) -> Response:
        """A stage's players, and what corrections to the stage before would change."""
        with snapshot():
            entries = entries_of(find_stage(self.event, stage))
            changes = [each for each in field_changes(self.event) if each.stage.order == stage]
            return self.done(
                players=shapes.QualifierOutput(entries, many=True).data,
                changes=[line for each in changes for line in each.lines],
            )

    @extend_schema(request=shapes.FieldDecisionInput, responses=shapes.StageFieldOutput)
    def post(self, request: Request, stage: int) -> Response:
        """Decide whether the stage's players follow a correction."""
        data = self.read(shapes.FieldDecisionInput)
        if data["follow_results"]:
            advancing.redo_cut(self.event, self.actor, stage, data["confirm"])
        else:
            advancing.keep_field(self.event, self.actor, stage)
        return self.get(request, stage)


class AlternatesView(EventView):
    @extend_schema(request=shapes.ReplacementInput, responses=shapes.ReplacedOutput)
    def post(self, request: Request) -> Response:
        """Give a qualifier's place in the stage in play to an alternate."""
        data = self.read(shapes.ReplacementInput)
        alternate = advancing.replace_qualifier(
            self.event, self.actor, data["player"], data["alternate"], data["confirm"]
        )
        return self.done(alternate=alternate and alternate.pk)
