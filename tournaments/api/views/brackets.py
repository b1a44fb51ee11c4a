"""Seeds, a bracket's places, and ties at its tables."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import outputs
from tournaments.api.fields import BoundedList, ConfirmableInput, Input
from tournaments.api.views.base import Data, EventView, takes
from tournaments.api.views.results import ResultView
from tournaments.api.views.rounds import RoundView
from tournaments.common import limits
from tournaments.events.brackets import opening, places, ties
from tournaments.events.format import format_of
from tournaments.events.ladder import placing
from tournaments.events.stages.queries import find_stage
from tournaments.models import Decision


class SeedsInput(ConfirmableInput):
    players = BoundedList(child=s.IntegerField(), help_text="Ids, the best first.")


class SeedInput(Input):
    player = s.IntegerField()
    seed = s.IntegerField(allow_null=True)


class SeedChangesInput(ConfirmableInput):
    seeds = BoundedList(child=SeedInput())


class PlaceSwapInput(ConfirmableInput):
    players = BoundedList(child=s.IntegerField(), min_length=2, max_length=2)


class LatePlaceInput(ConfirmableInput):
    player = s.IntegerField()


class TableDecisionInput(Input):
    decision = s.ChoiceField(Decision.values)
    players = BoundedList(
        child=s.IntegerField(),
        max_length=limits.TABLE_SEATS,
        default=list,
        help_text="For a ruling: those who come out ahead, the best first.",
    )
    reason = s.CharField(default="", allow_blank=True, help_text="A ruling needs one.")
    revision = s.IntegerField(default=None, allow_null=True)


class SeedsView(EventView):
    output = outputs.VersionOutput

    @takes(SeedsInput)
    def put(self, data: Data, stage: int) -> Response:
        """Seed a stage. Those who are left out follow, as they qualified or else by lot.

        On a ladder these are the rungs, at any time, and those left out follow as they stood.
        """
        if self._is_ladder(stage):
            placing.set_rungs(self.event, self.actor, stage, data["players"])
        else:
            places.set_seeds(self.event, self.actor, stage, data["players"], data["confirm"])
        return self.done()

    @takes(SeedChangesInput)
    def patch(self, data: Data, stage: int) -> Response:
        """Change some players' seeds, or rungs. The others make room, and keep their order."""
        typed = {each["player"]: each["seed"] for each in data["seeds"]}
        if self._is_ladder(stage):
            placing.move_to_rungs(self.event, self.actor, stage, typed)
        else:
            places.change_seeds(self.event, self.actor, stage, typed, data["confirm"])
        return self.done()

    def _is_ladder(self, order: int) -> bool:
        return format_of(find_stage(self.event, order)).has_rungs


class OpenTablesView(RoundView):
    @extend_schema(request=None, responses={201: outputs.RoundOutput})
    def post(self, request: Request) -> Response:
        """Draw and publish, in one step, every table of a bracket whose players are known."""
        return self.show(opening.open_tables(self.event, self.actor).number, 201)


class PlaceSwapView(EventView):
    output = outputs.VersionOutput

    @takes(PlaceSwapInput)
    def post(self, data: Data, stage: int) -> Response:
        """Swap two players' places in a bracket's first round, and their seeds."""
        first, second = data["players"]
        places.swap_places(self.event, self.actor, stage, first, second, data["confirm"])
        return self.done()


class LatePlaceView(EventView):
    output = outputs.VersionOutput

    @takes(LatePlaceInput)
    def post(self, data: Data, stage: int) -> Response:
        """Give a place in a bracket to someone who came after its draw, or who has come back."""
        places.give_place(self.event, self.actor, stage, data["player"], data["confirm"])
        return self.done()


class TableDecisionView(ResultView):
    @takes(TableDecisionInput)
    def post(self, data: Data, round_number: int, table_number: int) -> Response:
        """Decide a bracket's tied table: for the higher seed, by a replay, or by a ruling."""
        decision = Decision(data.pop("decision"))
        ties.decide_table(self.event, self.actor, round_number, table_number, decision, **data)
        return self.show(round_number, table_number)
