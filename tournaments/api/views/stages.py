"""Stages, and the cuts between them."""

from dataclasses import asdict

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import outputs
from tournaments.api import stage_shapes as shapes
from tournaments.api.fields import ConfirmableInput
from tournaments.api.views.base import Data, EventView, View, takes
from tournaments.db.snapshot import snapshot
from tournaments.events.cuts import advancing
from tournaments.events.cuts.qualifiers import cut_from, field_changes, tie_rulings
from tournaments.events.format import ready_made_formats
from tournaments.events.lookups import entries_of
from tournaments.events.setup import copies
from tournaments.events.setup.advice import advise_on
from tournaments.events.stages.editing import add_stage, choose_format, remove_stage, update_stage
from tournaments.events.stages.queries import find_stage
from tournaments.models import Role


class FormatsView(View):
    @extend_schema(responses=shapes.ReadyMadeFormatOutput(many=True))
    def get(self, request: Request) -> Response:
        """The ready-made formats."""
        listed = [{"name": name, **vars(each)} for name, each in ready_made_formats().items()]
        return Response(shapes.ReadyMadeFormatOutput(listed, many=True).data)


class AdviceView(View):
    output = shapes.AdviceOutput

    @extend_schema(parameters=[shapes.AdviceInput], operation_id="formats_advice")
    def get(self, request: Request) -> Response:
        """The ready-made formats that suit so many players, seats and hours."""
        return self.reply(advise_on(**self.read(shapes.AdviceInput, request.query_params)))


class CopyEventView(EventView):
    output = outputs.EventOutput

    @takes(shapes.EventCopyInput, responses={201: output})
    def post(self, data: Data) -> Response:
        """Make a new event with this one's set-up."""
        copy = copies.copy_event(self.event, self.actor, **data)
        return self.reply(copy, 201)


class StagesView(EventView):
    output = outputs.EventOutput

    @takes(shapes.StageSettingsInput, responses={201: output}, operation_id="stages_add")
    def post(self, data: Data) -> Response:
        """Add a stage after the last. By default it is a final table."""
        add_stage(self.event, self.actor, data)
        return self.reply(self.event, 201)

    @takes(shapes.FormatChoiceInput)
    def put(self, data: Data) -> Response:
        """Replace the stages with a ready-made format, before play begins."""
        choose_format(self.event, self.actor, data["ready_made"], data["confirm"], data)
        return self.reply(self.event)


class OneStageView(EventView):
    output = outputs.EventOutput

    @takes(shapes.StageSettingsInput, partial=True)
    def patch(self, data: Data, stage: int) -> Response:
        """Change some of a stage's settings."""
        update_stage(self.event, self.actor, stage, data)
        return self.reply(self.event)

    def delete(self, request: Request, stage: int) -> Response:
        """Remove a stage that has not started."""
        remove_stage(self.event, self.actor, stage)
        return self.reply(self.event)


class _CutView(EventView):
    output = shapes.CutOutput
    read_role = Role.SCORER

    def cut(self, order: int) -> Response:
        with snapshot():
            source = find_stage(self.event, order)
            return self.done(**asdict(cut_from(source)), rulings=tie_rulings(source))


class CutView(_CutView):
    def get(self, request: Request, stage: int) -> Response:
        """Who the stage's results send on, as they are now."""
        return self.cut(stage)

    @takes(ConfirmableInput)
    def post(self, data: Data, stage: int) -> Response:
        """Close the stage, make its cut and start the next."""
        advancing.start_next_stage(self.event, self.actor, stage, data["confirm"])
        return self.cut(stage)

    def delete(self, request: Request, stage: int) -> Response:
        """Undo the cut, while the next stage has no rounds."""
        advancing.undo_cut(self.event, self.actor, stage + 1)
        return self.cut(stage)


class TiesView(_CutView):
    @takes(shapes.TieRulingInput)
    def post(self, data: Data, stage: int) -> Response:
        """Settle a tie on the cut line, or for first place in a final."""
        advancing.settle_tie(self.event, self.actor, stage, **data)
        return self.cut(stage)

    def delete(self, request: Request, stage: int) -> Response:
        """Take back the rulings, before the cut is made."""
        advancing.unsettle_ties(self.event, self.actor, stage)
        return self.cut(stage)


class StageFieldView(EventView):
    output = shapes.StageFieldOutput
    read_role = Role.SCORER

    def get(self, request: Request, stage: int) -> Response:
        """A stage's players, and what corrections to the stage before would change."""
        with snapshot():
            entries = entries_of(find_stage(self.event, stage))
            changes = [each for each in field_changes(self.event) if each.stage.order == stage]
            return self.done(
                players=shapes.QualifierOutput(entries, many=True).data,
                changes=[line for each in changes for line in each.lines],
            )

    @takes(shapes.FieldDecisionInput)
    def post(self, data: Data, stage: int) -> Response:
        """Decide whether the stage's players follow a correction."""
        if data["follow_results"]:
            advancing.redo_cut(self.event, self.actor, stage, data["confirm"])
        else:
            advancing.keep_field(self.event, self.actor, stage)
        return self.get(self.request, stage)


class AlternatesView(EventView):
    @takes(shapes.ReplacementInput, responses=shapes.ReplacedOutput)
    def post(self, data: Data) -> Response:
        """Give a qualifier's place in the stage in play to an alternate."""
        alternate = advancing.replace_qualifier(
            self.event, self.actor, data["player"], data["alternate"], data["confirm"]
        )
        return self.done(alternate=alternate and alternate.pk)
