"""The API of Pit's score sheets, switching and replays."""

from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.fields import BoundedDict, ConfirmableInput, Input
from tournaments.api.views.base import CONFIRM, Data, EventView, View, takes
from tournaments.events.standings.visibility import refuse_if_hidden
from tournaments.hosted.pit import hands, organising, replays
from tournaments.hosted.pit.hands import Where
from tournaments.hosted.pit.queries import hands_data, sheet_data
from tournaments.models import Role
from tournaments.online.access import access_to_match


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


def _corner(data: Data) -> Any:
    return hands.corner(
        data["winner"], data["commodity"], data["bull"], data["bear"], data["corner"]
    )


class _SheetView(EventView):
    output = OpenApiTypes.OBJECT
    write_role = Role.SCORER

    def dispatch(self, request: Any, *args: Any, **kwargs: Any) -> Any:
        self.where = Where(kwargs.pop("round_number"), kwargs.pop("table_number"))
        return super().dispatch(request, *args, **kwargs)

    def show(self) -> Response:
        refuse_if_hidden(self.event, staff=self.access.is_staff)
        sheet = hands.find_sheet(self.event, self.where)
        own = [hand for hand in hands_data(sheet) if hand["table"] == self.where.table]
        return self.done(**sheet_data(sheet, in_full=self.access.is_staff), hands=own)


class RaceView(EventView):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        """A switching event's tables, totals and latest moves."""
        sheet = hands.find_sheet(self.event, Where(0, 0))
        return self.done(**sheet_data(sheet, in_full=self.access.is_staff))

    @takes(RaceOrderInput)
    def post(self, data: Data) -> Response:
        """Start a switching event, force its due switch, or call time."""
        # That question guards against a stray tap, which a script does not make.
        confirmed = [*data["confirm"], "undo_start"]
        organising.order_race(self.event, self.actor, data["order"], data["table"], confirmed)
        return self.done()


class SheetView(_SheetView):
    def get(self, request: Request) -> Response:
        """A score sheet, with this table's hands. In a switching event any round will do."""
        return self.show()


class HandsView(_SheetView):
    @takes(NewHandInput)
    def post(self, data: Data) -> Response:
        """Record a hand played with real cards."""
        hands.record_hand(self.event, self.actor, self.where, data["deal"], _corner(data))
        return self.show()


class OneHandView(_SheetView):
    @takes(CornerInput)
    def put(self, data: Data, hand: int) -> Response:
        """Correct a hand. Totals change, and moves already made stand."""
        hands.correct_hand(self.event, self.actor, self.where, hand, _corner(data))
        return self.show()

    @extend_schema(parameters=[CONFIRM])
    def delete(self, request: Request, hand: int) -> Response:
        """Remove a table's last hand."""
        hands.remove_hand(self.event, self.actor, self.where, hand, self.confirmed)
        return self.show()


class NoHandView(_SheetView):
    @takes(DealInput)
    def post(self, data: Data) -> Response:
        """Say that a table which is asked to stop has no hand in play."""
        hands.no_hand_in_play(self.event, self.actor, self.where, data["deal"])
        return self.show()


class EndGameView(_SheetView):
    @takes(ConfirmableInput)
    def post(self, data: Data) -> Response:
        """End an ordinary table's game with the totals as they stand."""
        hands.end_game(self.event, self.actor, self.where, data["confirm"])
        return self.show()

    def delete(self, request: Request) -> Response:
        """Undo ending the game."""
        hands.play_on(self.event, self.actor, self.where)
        return self.show()


class OwnCardsView(_SheetView):
    @takes(CommoditiesInput)
    def put(self, data: Data) -> Response:
        """Give a table its own edition's names and values."""
        hands.use_own_cards(self.event, self.actor, self.where, list(data["values"].items()))
        return self.show()


class TradeOutput(s.Serializer[Any]):
    seats = s.ListField(child=s.IntegerField(), help_text="The taker, and then the offer's maker.")
    cards = s.ListField(child=s.ListField(child=s.CharField()), help_text="What each of them gave.")


class FinishedHandOutput(s.Serializer[Any]):
    number = s.IntegerField()
    dealer = s.IntegerField()
    dealt = s.ListField(child=s.ListField(child=s.CharField()), help_text="By seat.")
    trades = TradeOutput(many=True)
    ending = s.DictField(help_text="The `corner` or `void` happening.")


class FinishedHandView(View):
    @extend_schema(responses=FinishedHandOutput)
    def get(self, request: Request, key: str, hand: int) -> Response:
        """A hand of online Pit that has ended, with every card shown. The first is number 1."""
        return Response(replays.finished_hand(access_to_match(key, self.actor).match, hand))
