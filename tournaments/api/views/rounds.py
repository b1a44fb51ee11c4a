"""Rounds, their seating and their clock."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import inputs, outputs
from tournaments.api.fields import ConfirmableInput
from tournaments.api.views.base import CONFIRM, Data, EventView, takes
from tournaments.db.snapshot import snapshot
from tournaments.events.access import access_to
from tournaments.events.lookups import find_round, search_for, visible_rounds
from tournaments.events.rounds import clock, lifecycle
from tournaments.events.rounds.data import round_data
from tournaments.events.rounds.next_tables import NextTables
from tournaments.events.seating import seats
from tournaments.events.seating.report import seating_report
from tournaments.events.seating.searches import wait_for_seats
from tournaments.events.stages.rules import sizes_for_one_round
from tournaments.models import Round

_WAIT_SECONDS = 30


class RoundView(EventView):
    output = outputs.RoundOutput

    def show(self, number: int, status: int = 200) -> Response:
        staff = self.access.is_staff
        with snapshot():
            round_ = find_round(self.event, number, drafts=staff)
            report: dict[str, Any] = {"report": seating_report(round_)} if staff else {}
            if search := search_for(round_):
                report["search"] = outputs.SearchOutput(search).data
            data = round_data(self.event, round_, unconfirmed=staff, scores=self.shows_scores)
            return self.done(status, **data, **report)

    def show_when_seated(self, round_: Round, wait: bool, status: int) -> Response:
        seated = wait_for_seats(round_, _WAIT_SECONDS if wait else 0)
        self.event = access_to(self.slug, self.actor).event
        return self.show(round_.number, status if seated else 202)

    def draw_options(self, data: Data) -> dict[str, Any]:
        smallest, largest = data.get("smallest_table"), data.get("largest_table")
        sizes = sizes_for_one_round(self.event, smallest, largest)
        return {
            "sizes": sizes,
            "seed": data["seed"],
            "background": True,
            "confirmed": data["confirm"],
        }


class RoundsView(RoundView):
    @extend_schema(responses=outputs.RoundSummaryOutput(many=True))
    def get(self, request: Request) -> Response:
        """The event's rounds. Staff see a draft too."""
        listed = visible_rounds(self.event, drafts=self.access.is_staff)
        return Response(outputs.RoundSummaryOutput(listed, many=True).data)

    @takes(inputs.NewRoundInput, responses={201: outputs.RoundOutput, 202: outputs.RoundOutput})
    def post(self, data: Data) -> Response:
        """Seat the checked-in players for the next round, as a draft."""
        options = self.draw_options(data)
        round_ = lifecycle.draw_round(
            self.event, self.actor, heat=data["heat"], by_hand=data["by_hand"], **options
        )
        return self.show_when_seated(round_, data["wait"], 201)


class OneRoundView(RoundView):
    def get(self, request: Request, round_number: int) -> Response:
        """A round's tables, seats and results."""
        return self.show(round_number)

    @extend_schema(parameters=[CONFIRM], responses={200: outputs.VersionOutput})
    def delete(self, request: Request, round_number: int) -> Response:
        """Discard a draft."""
        lifecycle.discard_round(self.event, self.actor, round_number, self.confirmed)
        return self.done()


class NextTablesView(EventView):
    @extend_schema(responses=outputs.NextTableOutput(many=True))
    def get(self, request: Request, round_number: int) -> Response:
        """Where this round's results send each player, as far as is known, in a progressive."""
        with snapshot():
            found = NextTables.read(find_round(self.event, round_number, drafts=False))
        moves = [each._asdict() for each in found.by_player.values()] if found else []
        return Response(outputs.NextTableOutput(moves, many=True).data)


class RedrawRoundView(RoundView):
    @takes(inputs.DrawInput, responses={200: outputs.RoundOutput, 202: outputs.RoundOutput})
    def post(self, data: Data, round_number: int) -> Response:
        """Seat a draft afresh."""
        round_ = lifecycle.redraw_round(
            self.event, self.actor, round_number, **self.draw_options(data)
        )
        return self.show_when_seated(round_, data["wait"], 200)


class PublishRoundView(RoundView):
    @takes(ConfirmableInput)
    def post(self, data: Data, round_number: int) -> Response:
        """Show a draft to everyone, and start taking its results."""
        lifecycle.publish_round(self.event, self.actor, round_number, data["confirm"])
        return self.show(round_number)


class UnpublishRoundView(RoundView):
    @takes(ConfirmableInput)
    def post(self, data: Data, round_number: int) -> Response:
        """Make the last round a draft again."""
        lifecycle.unpublish_round(self.event, self.actor, round_number, data["confirm"])
        return self.show(round_number)


class CloseRoundView(RoundView):
    @takes(ConfirmableInput)
    def post(self, data: Data, round_number: int) -> Response:
        """Stop the clock and players' reports."""
        lifecycle.close_round(self.event, self.actor, round_number, data["confirm"])
        return self.show(round_number)


class ReopenRoundView(RoundView):
    def post(self, request: Request, round_number: int) -> Response:
        """Put a closed round back in play."""
        lifecycle.reopen_round(self.event, self.actor, round_number)
        return self.show(round_number)


class SeatingView(RoundView):
    @takes(inputs.SeatPlanInput)
    def put(self, data: Data, round_number: int) -> Response:
        """Seat a whole round by hand."""
        seats.set_seating(
            self.event, self.actor, round_number, data["tables"], data["byes"], data["confirm"]
        )
        return self.show(round_number)


class MoveView(RoundView):
    @takes(inputs.MoveInput)
    def post(self, data: Data, round_number: int) -> Response:
        """Move players, and leave the other seats alone."""
        seats.move_players(
            self.event, self.actor, round_number, data["players"], data["to"], data["confirm"]
        )
        return self.show(round_number)


class SwapView(RoundView):
    @takes(inputs.SwapInput)
    def post(self, data: Data, round_number: int) -> Response:
        """Swap two players, or bring in a substitute."""
        first, second = data["players"]
        seats.swap_players(self.event, self.actor, round_number, first, second, data["confirm"])
        return self.show(round_number)


class ClockView(RoundView):
    @takes(inputs.ClockChangeInput)
    def post(self, data: Data, round_number: int) -> Response:
        """Start, pause, reset or add to the round's clock."""
        clock.run_clock(self.event, self.actor, round_number, data["action"], data["minutes"])
        return self.show(round_number)


class ExtraTimeView(RoundView):
    @takes(inputs.ExtraTimeInput)
    def put(self, data: Data, round_number: int, table_number: int) -> Response:
        """Set one table's extra time."""
        clock.set_extra_time(self.event, self.actor, round_number, table_number, data["minutes"])
        return self.show(round_number)
