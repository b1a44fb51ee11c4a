"""A club's nights and their tables. Reading them is for members, even in a public league."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.leagues.base import LeagueView
from tournaments.api.leagues.outputs import PlayOutput, SeasonLogEntryOutput
from tournaments.api.leagues.plays import entered_play
from tournaments.api.nights import shapes
from tournaments.api.views.base import CONFIRM, Data, no_content, paged, takes
from tournaments.leagues.change import league_of
from tournaments.leagues.names import labels
from tournaments.leagues.plays.queries import plays_data
from tournaments.leagues.plays.recording import TYPING_SLIPS
from tournaments.models import Role
from tournaments.nights import allotting, audit, chairs, lookups, offers, planning, playing
from tournaments.nights.access import Sender
from tournaments.nights.board import board_of


class _SaysInput(serializers.Serializer[Any]):
    by = serializers.IntegerField(
        default=None, help_text="Who the sender is, if they hold only the club's link."
    )


_for_members = extend_schema(parameters=[_SaysInput])


class _NightView(LeagueView):
    output: Any = shapes.NightBoardOutput

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.access.require_member()

    def sender(self, confirmed: Iterable[str] = ()) -> Sender:
        says = self.read(_SaysInput, self.request.query_params)["by"]
        return Sender(*self.club_and_actor, says, [*confirmed, "new_player", *TYPING_SLIPS])

    @property
    def names(self) -> dict[int, str]:
        """Read afresh, since a write may have added a player."""
        return labels(self.access.club.pk, self.access.audience)

    def show(self, night_id: int, status: int = 200) -> Response:
        night = lookups.find_night(self.access.club, night_id)
        return self.reply(board_of(night, self.names), status)


class NightsView(_NightView):
    @paged(shapes.NightOutput, shapes.NightFilterInput)
    def get(self, request: Request) -> Response:
        """The nights to come, from tonight's on."""
        past = self.read(shapes.NightFilterInput, request.query_params)["past"]
        listed = lookups.past_nights if past else lookups.coming_nights
        return self.page(listed(self.access.club), shapes.NightOutput)

    @takes(shapes.NewNightInput, responses={201: shapes.NightBoardOutput})
    def post(self, data: Data) -> Response:
        """Set up a night, or the first of a series."""
        return self.show(planning.create_night(self.sender(data.pop("confirm")), **data).pk, 201)


class OneNightView(_NightView):
    @extend_schema("clubs_night_retrieve")
    def get(self, request: Request, night: int) -> Response:
        """A night, with its tables and people's choices."""
        return self.show(night)

    @takes(shapes.NightChangeInput, partial=True)
    def patch(self, data: Data, night: int) -> Response:
        """Move, rename or cancel a night, or put it back on."""
        sender, cancelled = self.sender(data.pop("confirm", ())), data.pop("cancelled", None)
        and_later = data.pop("and_later", False)
        with transaction.atomic():
            planning.change_night(sender, night, data, and_later=and_later)
            if cancelled is not None:
                planning.set_cancelled(sender, night, cancelled)
        return self.show(night)


class LastNightView(_NightView):
    @takes(shapes.NightConfirmationInput)
    def post(self, data: Data, night: int) -> Response:
        """Make this the last night of its series."""
        planning.stop_repeating(self.sender(data["confirm"]), night)
        return self.show(night)


class NightLogView(_NightView):
    read_role = Role.ORGANISER

    @paged(SeasonLogEntryOutput)
    def get(self, request: Request, night: int) -> Response:
        """Who did what, newest first."""
        entries = audit.entries_of(lookups.find_night(self.access.club, night))
        show, names = SeasonLogEntryOutput().to_representation, self.names
        return self.page(entries, lambda entry: show(audit.worded(entry, names)))


class NightScreenView(_NightView):
    output = shapes.NightScreenOutput
    read_role = Role.ORGANISER

    def get(self, request: Request) -> Response:
        """The projector's link."""
        link = league_of(self.access.club).screen_link
        url = link and request.build_absolute_uri(reverse("night-screen-link", args=[link]))
        return self.reply({"url": url or None})

    def post(self, request: Request) -> Response:
        """Replace the projector's link, shutting out all who have the old one."""
        planning.renew_screen_link(self.sender(["renew_link"]))
        return self.get(request)


@_for_members
class ChoicesView(_NightView):
    write_role = None

    @takes(shapes.ChoicesInput)
    def put(self, data: Data, night: int) -> Response:
        """Rank the games on offer, in place of any earlier choices."""
        allotting.rank_games(self.sender(data["confirm"]), night, data["games"], data["player"])
        return self.show(night)


class AllotmentView(_NightView):
    output = shapes.AllotmentOutput
    write_role = Role.SCORER

    @takes(shapes.SittingInput)
    def post(self, data: Data, night: int) -> Response:
        """Allot those who ranked the games, by default to the earliest sitting with room."""
        return self.reply(allotting.allot_night(self.sender(), night, data["sitting"]))

    @extend_schema(parameters=[shapes.SittingInput])
    @no_content
    def delete(self, request: Request, night: int) -> None:
        """Take back allotted chairs at tables that have not started, by default all of them."""
        sitting = self.read(shapes.SittingInput, request.query_params.dict())["sitting"]
        allotting.undo_allotment(self.sender(), night, sitting)


class _TableView(_NightView):
    output: Any = shapes.OpenTableOutput
    write_role = None

    def show(self, table_id: int, status: int = 200) -> Response:
        table = lookups.find_table(self.access.club, table_id)
        return self.reply(board_of(table.night, self.names).card_of(table), status)


@_for_members
class OpenTablesView(_TableView):
    @takes(shapes.OpenTableInput, responses={201: shapes.OpenTableOutput})
    def post(self, data: Data, night: int) -> Response:
        """Offer a table."""
        return self.show(offers.offer_table(self.sender(data["confirm"]), night, data).pk, 201)


@_for_members
class OneOpenTableView(_TableView):
    def get(self, request: Request, table: int) -> Response:
        """A table, with who sits and who waits."""
        return self.show(table)

    @takes(shapes.OpenTableInput, partial=True)
    def patch(self, data: Data, table: int) -> Response:
        """Change a table, as its host, whoever offered it, or one of the staff."""
        offers.change_table(self.sender(data.get("confirm", ())), table, data)
        return self.show(table)

    @extend_schema(parameters=[CONFIRM])
    @no_content
    def delete(self, request: Request, table: int) -> None:
        """Remove a table that has not started, from this night alone."""
        offers.remove_table(self.sender(self.confirmed), table)


@_for_members
class ChairsView(_TableView):
    @takes(shapes.ChairInput)
    def post(self, data: Data, table: int) -> Response:
        """Join a table or, if it is full, its waiting list."""
        chairs.join(self.sender(data["confirm"]), table, data["player"])
        return self.show(table)


@_for_members
class OneChairView(_TableView):
    @extend_schema(responses={200: shapes.OpenTableOutput})
    def delete(self, request: Request, table: int, player: int) -> Response:
        """Leave a table or its waiting list. Whoever has waited longest gets the chair."""
        chairs.leave(self.sender(), table, player)
        return self.show(table)


@_for_members
class StartView(_TableView):
    @takes(shapes.NightConfirmationInput)
    def post(self, data: Data, table: int) -> Response:
        """Start a table that has its fewest players."""
        playing.start_table(self.sender(data["confirm"]), table)
        return self.show(table)

    @extend_schema(responses={200: shapes.OpenTableOutput})
    def delete(self, request: Request, table: int) -> Response:
        """Take back a start."""
        playing.take_back_start(self.sender(), table)
        return self.show(table)


@_for_members
class EndView(_TableView):
    def post(self, request: Request, table: int) -> Response:
        """End a table, with no result for now."""
        playing.end_table(self.sender(), table)
        return self.show(table)

    @extend_schema(responses={200: shapes.OpenTableOutput})
    def delete(self, request: Request, table: int) -> Response:
        """Take back an end."""
        playing.take_back_end(self.sender(), table)
        return self.show(table)


@_for_members
class OpenTableResultView(_TableView):
    output = PlayOutput

    @takes(shapes.OpenTableResultInput, responses={201: PlayOutput})
    def post(self, data: Data, table: int) -> Response:
        """End a table, and log its play. The same result again changes nothing; another is 409."""
        club = self.access.club
        given = entered_play({"game": lookups.find_table(club, table).game.name} | data, club)
        sender = self.sender(data["confirm"])
        play = playing.log_result(sender, table, given, client_id=data["client_id"])
        return self.reply(plays_data([play.pk], self.names, private=True)[0], 201)
