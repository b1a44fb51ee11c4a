"""A club's logged plays."""

from collections.abc import Sequence

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.accounts.actor import require
from tournaments.accounts.club_time import club_today
from tournaments.api.leagues import inputs, outputs
from tournaments.api.leagues.base import LeagueView
from tournaments.api.views.base import Data, paged, takes
from tournaments.exchange.exports import CONTENT_TYPES
from tournaments.exchange.play_exports import download_plays
from tournaments.leagues.names import labels
from tournaments.leagues.plays import recording
from tournaments.leagues.plays.queries import find_play, play_ids, plays_data
from tournaments.models import Club, Role, Season
from tournaments.nights.playing import log_play_anywhere


def _confirmed(data: Data) -> list[str]:
    return [*data["confirm"], *recording.TYPING_SLIPS]


def entered_play(data: Data, club: Club) -> recording.EnteredPlay:
    seats = [recording.EnteredSeat(**seat) for seat in data["seats"]]
    day = data.get("played_on", club_today(club))
    return recording.EnteredPlay(
        data["game"], day, seats, data["note"], data["lowest_wins"], data["outcome"] or ""
    )


class _PlayView(LeagueView):
    output = outputs.PlayOutput

    write_role: Role | None = Role.SCORER

    def show(self, play_id: int, status: int = 200, missed: Sequence[Season] = ()) -> Response:
        names = labels(self.access.club.pk, self.access.audience)
        play = find_play(self.access.club, play_id)
        [data] = plays_data([play.pk], names, private=self.access.is_member)
        reply = self.reply(data, status)
        if missed:
            reply.data["too_late_for"] = [season.slug for season in missed]
        return reply


class PlaysView(_PlayView):
    write_role = None

    @paged(outputs.PlayOutput, inputs.PlayFilterInput)
    def get(self, request: Request) -> Response:
        """Logged plays, newest first. Pending and removed ones are for staff."""
        wanted, access = self.read(inputs.PlayFilterInput, request.query_params), self.access
        if wanted["status"] != "counted":
            require(access.role, Role.SCORER)
        page = self.page(play_ids(access.club, wanted["status"], wanted["game"]), int)
        listed = plays_data(page.data["results"], access.labels, private=access.is_member)
        page.data["results"] = outputs.PlayOutput(listed, many=True).data
        return page

    @takes(inputs.NewPlayInput, responses={201: outputs.PlayOutput})
    def post(self, data: Data) -> Response:
        """Log a play, as one of the staff or with a member's cookie."""
        play = log_play_anywhere(
            *self.club_and_actor,
            entered_play(data, self.access.club),
            client_id=data["client_id"],
            confirmed=_confirmed(data),
        )
        return self.show(play.pk, 201)


class OnePlayView(_PlayView):
    read_role = Role.SCORER

    @extend_schema("clubs_play_retrieve")
    def get(self, request: Request, play: int) -> Response:
        """One play, whatever its status. For staff."""
        return self.show(play)

    @takes(inputs.PlayCorrectionInput)
    def put(self, data: Data, play: int) -> Response:
        """Correct a play. Ratings become what they would have been had it always been right."""
        missed = recording.correct_play(
            *self.club_and_actor,
            play,
            entered_play(data, self.access.club),
            data["revision"],
            _confirmed(data),
        )
        return self.show(play, missed=missed)

    @extend_schema(responses={200: outputs.PlayOutput})
    def delete(self, request: Request, play: int) -> Response:
        """Stop counting a play. It can be restored."""
        recording.remove_play(*self.club_and_actor, play)
        return self.show(play)


class ApprovePlayView(_PlayView):
    def post(self, request: Request, play: int) -> Response:
        """Count a member's play."""
        return self.show(play, missed=recording.approve_play(*self.club_and_actor, play))


class RestorePlayView(_PlayView):
    def post(self, request: Request, play: int) -> Response:
        """Count a removed play again."""
        recording.restore_play(*self.club_and_actor, play)
        return self.show(play)


class PlaysExportView(LeagueView):
    read_role = Role.ORGANISER

    @extend_schema(
        parameters=[OpenApiParameter("extension", str, "path", enum=list(CONTENT_TYPES))],
        responses={(200, "application/octet-stream"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, extension: str) -> HttpResponse:
        """Download every play that counts, with a row for each player."""
        return download_plays(self.access, extension)
