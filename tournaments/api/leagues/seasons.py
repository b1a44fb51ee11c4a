"""Seasons and their tables."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.inputs import Paging
from tournaments.api.leagues import inputs, outputs
from tournaments.api.leagues.base import LeagueView, SeasonView
from tournaments.api.outputs import page_of
from tournaments.api.views.base import CONFIRM
from tournaments.exchange.exports import CONTENT_TYPES
from tournaments.leagues.access import counted_events
from tournaments.leagues.plays.adding import no_player
from tournaments.leagues.seasons import closing, exports, parts
from tournaments.leagues.seasons.audit import entries_of, worded
from tournaments.leagues.seasons.editing import create_season, delete_season, update_season
from tournaments.leagues.seasons.standings import (
    SeasonTable,
    TeamRow,
    results_by_player,
    season_table,
)
from tournaments.models import Role, Season
from tournaments.scoring import format_number


def _show(season: Season, status: int = 200) -> Response:
    return Response(outputs.Season(season).data, status)


class Seasons(LeagueView):
    @extend_schema(parameters=[Paging], responses=page_of(outputs.SeasonSummary))
    def get(self, request: Request) -> Response:
        """The club's seasons, open ones first."""
        return self.page(self.access.seasons(), lambda each: outputs.SeasonSummary(each).data)

    @extend_schema(request=inputs.SeasonSettings, responses={201: outputs.Season})
    def post(self, request: Request) -> Response:
        """Create a season."""
        return _show(create_season(*self.office, self.read(inputs.SeasonSettings)), 201)


class OneSeason(SeasonView):
    @extend_schema(responses=outputs.Season)
    def get(self, request: Request) -> Response:
        """A season's rules."""
        return _show(self.season)

    @extend_schema(request=inputs.SeasonSettings, responses=outputs.Season)
    def patch(self, request: Request) -> Response:
        """Change a season's rules."""
        settings = self.read(inputs.SeasonSettings, partial=True)
        update_season(self.season, self.actor, settings)
        return _show(self.season)

    @extend_schema(parameters=[CONFIRM], responses={204: None})
    def delete(self, request: Request) -> Response:
        """Delete a season. Its events and plays stay. For owners."""
        delete_season(self.season, self.actor, self.confirmed)
        return Response(status=204)


class _TableView(SeasonView):
    def table(self) -> SeasonTable:
        return season_table(self.season, self.access.labels)


class Standings(_TableView):
    @extend_schema(parameters=[Paging], responses=page_of(outputs.SeasonRow))
    def get(self, request: Request) -> Response:
        """The table, a division at a time. Ranks are within the division."""
        return self.page(list(self.table().data()), dict, version=self.access.league.edition)


class Teams(_TableView):
    @extend_schema(parameters=[Paging], responses=page_of(outputs.SeasonTeam))
    def get(self, request: Request) -> Response:
        """The team table."""

        def show(row: TeamRow) -> dict[str, Any]:
            players = [player.player_id for player in row.players]
            value = format_number(row.value)
            return {"rank": row.rank, "team": row.team, "value": value, "players": players}

        return self.page(self.table().teams(), show, version=self.access.league.edition)


class Member(SeasonView):
    @extend_schema(parameters=[Paging], responses=page_of(outputs.SeasonResult))
    def get(self, request: Request, player: int) -> Response:
        """A player's results in the season, newest first, with those that are dropped."""
        if player not in self.access.labels:
            raise no_player(player)
        results = results_by_player(self.season, player)[player]
        return self.page(results, lambda each: outputs.SeasonResult(each).data)

    @extend_schema(request=inputs.MemberChange, responses={204: None})
    def patch(self, request: Request, player: int) -> Response:
        """Set a player's division, team or opening totals."""
        parts.set_members(self.season, self.actor, {player: self.read(inputs.MemberChange)})
        return Response(status=204)


class Events(SeasonView):
    @extend_schema(parameters=[Paging], responses=page_of(outputs.CountedEvent))
    def get(self, request: Request) -> Response:
        """The events that the season counts."""
        events = counted_events(self.access, self.season)
        return self.page(events, lambda each: outputs.CountedEvent(each).data)


class OneEvent(SeasonView):
    @extend_schema(request=inputs.Weight, responses={204: None})
    def put(self, request: Request, event: str) -> Response:
        """Count an event, or change its weight."""
        data = self.read(inputs.Weight)
        parts.count_event(self.season, self.actor, event, data["weight"], data["confirm"])
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, event: str) -> Response:
        """Stop counting an event."""
        parts.drop_event(self.season, self.actor, event)
        return Response(status=204)


class GameWeight(SeasonView):
    @extend_schema(request=inputs.Weight, responses=outputs.Season)
    def put(self, request: Request, game: int) -> Response:
        """Weight the plays of one game."""
        parts.weigh_game(self.season, self.actor, game, self.read(inputs.Weight)["weight"])
        return _show(self.season)

    @extend_schema(responses={200: outputs.Season})
    def delete(self, request: Request, game: int) -> Response:
        """Give a game the weight of all others."""
        parts.weigh_game(self.season, self.actor, game, None)
        return _show(self.season)


class Divisions(SeasonView):
    @extend_schema(request=inputs.Divisions, responses=outputs.Season)
    def put(self, request: Request) -> Response:
        """Name the divisions."""
        parts.set_divisions(self.season, self.actor, self.read(inputs.Divisions)["names"])
        return _show(self.season)


class Close(SeasonView):
    @extend_schema(request=inputs.LeagueConfirmation, responses=outputs.Season)
    def post(self, request: Request) -> Response:
        """Freeze the table."""
        confirmed = self.read(inputs.LeagueConfirmation)["confirm"]
        closing.close_season(self.season, self.actor, confirmed)
        return _show(self.season)


class Reopen(SeasonView):
    @extend_schema(request=None, responses=outputs.Season)
    def post(self, request: Request) -> Response:
        """Work the table out afresh."""
        closing.reopen_season(self.season, self.actor)
        return _show(self.season)


class Next(SeasonView):
    @extend_schema(request=inputs.SeasonSettings, responses={201: outputs.Season})
    def post(self, request: Request) -> Response:
        """Start the season after a closed one, with promotion and relegation."""
        settings = self.read(inputs.SeasonSettings)
        return _show(closing.start_next_season(self.season, self.actor, settings), 201)


class Log(SeasonView):
    read_role = Role.ORGANISER

    @extend_schema(parameters=[Paging], responses=page_of(outputs.SeasonLogEntry))
    def get(self, request: Request) -> Response:
        """Who changed what, newest first. For organisers."""
        entries, labels = entries_of(self.season), self.access.labels
        return self.page(entries, lambda e: outputs.SeasonLogEntry(worded(e, labels)).data)


class Export(_TableView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        return super().perform_content_negotiation(request, force=True)

    @extend_schema(
        parameters=[
            OpenApiParameter("kind", str, "path", enum=list(exports.SHEETS)),
            OpenApiParameter("extension", str, "path", enum=list(CONTENT_TYPES)),
        ],
        responses={(200, "application/octet-stream"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, kind: str, extension: str) -> HttpResponse:
        """Download the standings, the teams, or every result with its points."""
        return exports.download(self.table(), kind, extension)
