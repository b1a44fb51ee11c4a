"""A ladder's rungs and challenges. Its seeds, results and due dates use the usual routes."""

from typing import Any, get_args

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.fields import ConfirmableInput, Input
from tournaments.api.inputs import OfStageInput
from tournaments.api.outputs import Output, VersionOutput
from tournaments.api.views.base import CONFIRM, Data, EventView, paged, takes
from tournaments.events.event_time import event_today
from tournaments.events.ladder import challenges, placing
from tournaments.events.ladder.reading import ladder_stage
from tournaments.events.ladder.showing import ShownLadder
from tournaments.events.ladder.state import Outcome
from tournaments.models import Role


class ChallengeInput(Input):
    challenger = s.IntegerField()
    defender = s.IntegerField()


class ChallengeFilterInput(OfStageInput):
    player = s.IntegerField(default=None, help_text="Only this player's.")
    open = s.BooleanField(default=None, allow_null=True, help_text="Only open, or only played.")


class AwayInput(Input):
    away = s.BooleanField()


class NewChallengeOutput(VersionOutput):
    round = s.IntegerField()
    table = s.IntegerField()
    due_on = s.DateField()


class OpponentOutput(Output):
    player_id = s.IntegerField(source="id")
    label = s.CharField()  # type: ignore[assignment]
    score = s.CharField(allow_null=True)
    forfeit = s.BooleanField()


class RungMoveOutput(Output):
    before = s.IntegerField()
    after = s.IntegerField()


class ChallengeOutput(Output):
    round = s.IntegerField()
    table = s.IntegerField()
    challenger = OpponentOutput()
    defender = OpponentOutput()
    status = s.CharField(help_text="That of its table's result, or `open`.")
    due_on = s.DateField(allow_null=True)
    played_on = s.DateField(allow_null=True)
    outcome = s.ChoiceField(get_args(Outcome), allow_null=True, help_text="For the challenger.")
    move = RungMoveOutput(allow_null=True, help_text="The challenger's rungs, if they climbed.")


class RungOutput(Output):
    rung = s.IntegerField()
    player_id = s.IntegerField()
    label = s.CharField()  # type: ignore[assignment]
    away = s.BooleanField()
    won = s.IntegerField()
    drawn = s.IntegerField()
    lost = s.IntegerField()
    challenges = ChallengeOutput(many=True, help_text="Those that are open.")
    may_challenge = s.ListField(child=s.IntegerField(), help_text="Ids, the highest first.")


class _LadderView(EventView):
    def shown(self) -> ShownLadder:
        stage = ladder_stage(self.event, self.stage_asked)
        return ShownLadder.read(stage, staff=self.access.is_staff)


class RungsView(_LadderView):
    @paged(RungOutput, OfStageInput)
    def get(self, request: Request) -> Response:
        """A ladder from the top down, with whom each player can challenge today."""
        shown, today, output = self.shown(), event_today(self.event), RungOutput()

        def described(player: int) -> Any:
            targets = {"may_challenge": shown.ladder.may_challenge(player, today)}
            return output.to_representation(shown.rung(player)._asdict() | targets)

        return self.page(shown.order, described, version=self.event.version)


class ChallengesView(_LadderView):
    write_role = Role.SCORER

    @paged(ChallengeOutput, ChallengeFilterInput)
    def get(self, request: Request) -> Response:
        """Open challenges, the soonest due first, and then those played, the latest first."""
        asked, shown = self.read(ChallengeFilterInput, request.query_params), self.shown()
        player, is_open = asked["player"], asked["open"]
        waiting = shown.ladder.open if player is None else shown.ladder.open_for(player)
        listed = [
            *(() if is_open is False else waiting),
            *(() if is_open else shown.history(player)),
        ]
        return self.page(listed, ChallengeOutput, version=self.event.version)

    @takes(ChallengeInput, responses={201: NewChallengeOutput})
    def post(self, data: Data) -> Response:
        """Make a challenge. Its table is open for its result at once."""
        table = challenges.make_challenge(self.event, self.actor, **data)
        return self.done(201, round=table.round.number, table=table.number, due_on=table.due_on)


class OneChallengeView(EventView):
    write_role = Role.SCORER

    @extend_schema(parameters=[CONFIRM], responses={200: VersionOutput})
    def delete(self, request: Request, round_number: int, table_number: int) -> Response:
        """Withdraw a challenge that has no accepted result, as if it had never been made."""
        where = round_number, table_number
        challenges.withdraw_challenge(self.event, self.actor, *where, self.confirmed)
        return self.done()


class AwayView(EventView):
    write_role = Role.SCORER

    @takes(AwayInput)
    def put(self, data: Data, player: int) -> Response:
        """Mark a player of a ladder as away, or as back. They keep their rung."""
        challenges.set_away(self.event, self.actor, player, away=data["away"])
        return self.done()


class ReplayLadderView(EventView):
    @takes(ConfirmableInput)
    def post(self, data: Data) -> Response:
        """Apply `swap_rungs` to past challenges too. It asks first, if that moves anyone."""
        placing.replay_by_present_rule(self.event, self.actor, data["confirm"])
        return self.done()
