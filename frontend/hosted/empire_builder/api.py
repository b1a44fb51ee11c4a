"""The API of Empire Builder's board and reviews."""

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.outputs import Output
from tournaments.api.views.base import View
from tournaments.hosted.empire_builder.review import review_of
from tournaments.online.access import access_to_match


class ReviewedSeatInput(Output):
    seat = s.IntegerField(min_value=0, default=None, help_text="From 0. By default, your own.")


class RoundFiguresOutput(Output):
    round = s.IntegerField(help_text="0 is the deal. The lists are by seat, as the round ended.")
    cash = s.ListField(child=s.IntegerField(), help_text="Less any debt.")
    track = s.ListField(child=s.IntegerField(), help_text="In sections.")
    major_cities = s.ListField(child=s.IntegerField())


class CostlyTurnOutput(Output):
    round = s.IntegerField()
    estimated_loss = s.IntegerField(help_text="The planner's estimate, in cash.")
    view = s.DictField(help_text="The table as the player saw it.")
    played = s.ListField(child=s.DictField(), help_text="Happenings, as in the log.")
    better = s.ListField(child=s.DictField(), help_text="Those of the planner's turn.")
    onward = s.DictField(allow_null=True, help_text="The planner's tour after that.")


class ReviewOutput(Output):
    seat = s.IntegerField()
    goal_cash = s.IntegerField()
    goal_cities = s.IntegerField()
    colours = s.ListField(child=s.CharField())
    rounds = RoundFiguresOutput(many=True)
    turns_played = s.IntegerField()
    turns_weighed = s.IntegerField()
    costliest = CostlyTurnOutput(many=True)


class ReviewView(View):
    @extend_schema(parameters=[ReviewedSeatInput], responses=ReviewOutput)
    def get(self, request: Request, key: str) -> Response:
        """A finished game of Empire Builder: figures by round, and a seat's costliest turns."""
        access = access_to_match(key, self.actor)
        seat = self.read(ReviewedSeatInput, request.query_params)["seat"]
        return Response(review_of(access, seat))


class BoardView(View):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        """Empire Builder's mileposts, and the edges between them."""
        # Imported late, since most servers never need the board in memory.
        from games.empire_builder.board import public_board

        return Response(public_board())
