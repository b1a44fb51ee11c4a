"""The API of Pit's score sheets and switching."""

from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import outputs
from tournaments.api.fields import BoundedDict, ConfirmableInput, Input
from tournaments.api.views.base import CONFIRM, EventView
from tournaments.events.standings.visibility import refuse_if_hidden
from tournaments.hosted.pit import hands, organising
from tournaments.hosted.pit.hands import Where
from tournaments.hosted.pit.queries import hands_data, sheet_data
from tournaments.models import Role


class RaceOrderInput(ConfirmableInput):
    order = s.ChoiceField(organising.RACE_ORDERS)
    table = s.IntegerField(default=0, help_text="For `resume`.")


class DealInput(Input):
    deal = s.IntegerField(help_text="The table's `deal`, which stops a hand counting twice.")


class CornerInput(Input):
    winner = s.IntegerField()
    commodity = s.CharField(max_length=100)
    corner = s.ChoiceField(["plain", "bull", "double"], default=None)
    bull = s.IntegerField(default=None, allow_null=True)
    bear = s.IntegerField(default=None, allow_null=True)


class NewHandInput(CornerInput, DealInput):
    pass


class CommoditiesInput(Input):
    values = BoundedDict(child=s.IntegerField(), help_text="By name. Empty for the event's own.")


def _corner(data: Any) -> Any:
    return hands.corner(
        data["winner"], data["commodity"], data["bull"], data["bear"], data["corner"]
    )


class _SheetView(EventView):
    write_role = Role.SCORER

    def show(self, where: Where) -> Response:
        refuse_if_hidden(self.event, staff=self.access.is_staff)
        sheet = hands.find_sheet(self.event, where)
        own = [hand for hand in hands_data(sheet) if hand["table"] == where.table]
        return self.done(**sheet_data(sheet, in_full=self.access.is_staff), hands=own)


class RaceView(EventView):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        """A switching event's tables, totals and latest moves."""
        sheet = hands.find_sheet(self.event, Where(0, 0))
        return self.done(**sheet_data(sheet, in_full=self.access.is_staff))

    @extend_schema(request=RaceOrderInput, responses=outputs.VersionOutput)
    def post(self, request: Request) -> Response:
        """Start a switching event, force its due switch, or call time."""
        data = self.read(RaceOrderInput)
        # That question guards against a stray tap, which a script does not make.
        confirmed = [*data["confirm"], "undo_start"]
        organising.order_race(self.event, self.actor, data["order"], data["table"], confirmed)
        return self.done()


class SheetView(_SheetView):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, round_number: int, table_number: int) -> Response:
        """A score sheet, with this table's hands. In a switching event any round will do."""
        return self.show(Where(round_number, table_number))


class HandsView(_SheetView):
    @extend_schema(request=NewHandInput, responses=OpenApiTypes.OBJECT)
    def post(self, request: Request, round_number: int, table_number: int) -> Response:
        """Record a hand played with real cards."""
        where, data = Where(round_number, table_number), self.read(NewHandInput)
        hands.record_hand(self.event, self.actor, where, data["deal"], _corner(data))
        return self.show(where)


class OneHandView(_SheetView):
    @extend_schema(request=CornerInput, responses=OpenApiTypes.OBJECT)
    def put(self, request: Request, round_number: int, table_number: int, hand: int) -> Response:
        """Correct a hand. Totals change, and moves already made stand."""
        where = Where(round_number, table_number)
        hands.correct_hand(self.event, self.actor, where, hand, _corner(self.read(CornerInput)))
        return self.show(where)

    @extend_schema(parameters=[CONFIRM], responses=OpenApiTypes.OBJECT)
    def delete(self, request: Request, round_number: int, table_number: int, hand: int) -> Response:
        """Remove a table's last hand."""
        where = Where(round_number, table_number)
        hands.remove_hand(self.event, self.actor, where, hand, self.confirmed)
        return self.show(where)


class NoHandView(_SheetView):
    @extend_schema(request=DealInput, responses=OpenApiTypes.OBJECT)
    def post(self, request: Request, round_number: int, table_number: int) -> Response:
        """Say that a table which is asked to stop has no hand in play."""
        where = Where(round_number, table_number)
        hands.no_hand_in_play(self.event, self.actor, where, self.read(DealInput)["deal"])
        return self.show(where)


class EndGameView(_SheetView):
    @extend_schema(request=ConfirmableInput, responses=OpenApiTypes.OBJECT)
    def post(self, request: Request, round_number: int, table_number: int) -> Response:
        """End an ordinary table's game with the totals as they stand."""
        where = Where(round_number, table_number)
        hands.end_game(self.event, self.actor, where, self.read(ConfirmableInput)["confirm"])
        return self.show(where)

    @extend_schema(responses=OpenApiTypes.OBJECT)
    def delete(self, request: Request, round_number: int, table_number: int) -> Response:
        """Undo ending the game."""
        where = Where(round_number, table_number)
        hands.play_on(self.event, self.actor, where)
        return self.show(where)


class OwnCardsView(_SheetView):
    @extend_schema(request=CommoditiesInput, responses=OpenApiTypes.OBJECT)
    def put(self, request: Request, round_number: int, table_number: int) -> Response:
        """Give a table its own edition's names and values."""
        where, values = Where(round_number, table_number), self.read(CommoditiesInput)["values"]
        hands.use_own_cards(self.event, self.actor, where, list(values.items()))
        return self.show(where)
