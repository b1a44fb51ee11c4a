"""Seasons and their tables."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.leagues import inputs, outputs
from tournaments.api.leagues.base import LeagueView, SeasonView
from tournaments.api.views.base import CONFIRM, paged
from tournaments.exchange import season_exports
from tournaments.exchange.exports import CONTENT_TYPES
from tournaments.leagues.access import counted_events, no_player
from tournaments.leagues.audit import entries_of, worded
from tournaments.leagues.seasons import closing, parts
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
    return Response(outputs.SeasonOutput(season).data, status)


class SeasonsView(LeagueView):
    @paged(outputs.SeasonSummaryOutput)
    def get(self, request: Request) -> Response:
        """The club's seasons, open ones first."""
        return self.page(self.access.seasons(), lambda each: outputs.SeasonSummaryOutput(each).data)

    @extend_schema(request=inputs.SeasonSettingsInput, responses={201: outputs.SeasonOutput})
    def post(self, request: Request) -> Response:
        """Create a season."""
        settings = self.read(inputs.SeasonSettingsInput)
        return _show(create_season(*self.club_and_actor, settings), 201)


class OneSeasonView(SeasonView):
    @extend_schema(responses=outputs.SeasonOutput)
    def get(self, request: Request) -> Response:
        """A season's rules."""
        return _show(self.season)

    @extend_schema(request=inputs.SeasonSettingsInput, responses=outputs.SeasonOutput)
    def patch(self, request: Request) -> Response:
        """Change a season's rules."""
        settings = self.read(inputs.SeasonSettingsInput, partial=True)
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


class SeasonStandingsView(_TableView):
    @paged(outputs.SeasonRowOutput)
    def get(self, request: Request) -> Response:
        """The table, a division at a time. Ranks are within the division."""
        return self.page(list(self.table().data()), dict, version=self.access.league.edition)


class SeasonTeamsView(_TableView):
    @paged(outputs.SeasonTeamOutput)
    def get(self, request: Request) -> Response:
        """The team table."""

        def show(row: TeamRow) -> dict[str, Any]:
            players = [player.player_id for player in row.players]
            value = format_number(row.value)
            return {"rank": row.rank, "team": row.team, "value": value, "players": players}

        return self.page(self.table().teams(), show, version=self.access.league.edition)


class MemberView(SeasonView):
    @paged(outputs.SeasonResultOutput)
    def get(self, request: Request, player: int) -> Response:
        """A player's results in the season, newest first, with those that are dropped."""
        if player not in self.access.labels:
            raise no_player(player)
        results = results_by_player(self.season, player)[player]
        return self.page(results, lambda each: outputs.SeasonResultOutput(each).data)

    @extend_schema(request=inputs.MemberChangeInput, responses={204: None})
    def patch(self, request: Request, player: int) -> Response:
        """Set a player's division, team or opening totals."""
        parts.set_members(self.season, self.actor, {player: self.read(inputs.MemberChangeInput)})
        return Response(status=204)


class OpeningsView(SeasonView):
    @extend_schema(request=inputs.OpeningsInput, responses={204: None})
    def post(self, request: Request) -> Response:
        """Set players' opening totals by name. New names are added once that is confirmed."""
        data = self.read(inputs.OpeningsInput)
        openings = [parts.Opening(**each) for each in data["totals"]]
        parts.enter_openings(self.season, self.actor, openings, data["confirm"])
        return Response(status=204)


class SeasonEventsView(SeasonView):
    @paged(outputs.CountedEventOutput)
    def get(self, request: Request) -> Response:
        """The events that the season counts."""
        events = counted_events(self.access, self.season)
        return self.page(events, lambda each: outputs.CountedEventOutput(each).data)


class OneSeasonEventView(SeasonView):
    @extend_schema(request=inputs.WeightInput, responses={204: None})
    def put(self, request: Request, event: str) -> Response:
        """Count an event, or change its weight."""
        data = self.read(inputs.WeightInput)
        parts.count_event(self.season, self.actor, event, data["weight"], data["confirm"])
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, event: str) -> Response:
        """Stop counting an event."""
        parts.drop_event(self.season, self.actor, event)
        return Response(status=204)


class GameWeightView(SeasonView):
    @extend_schema(request=inputs.WeightInput, responses=outputs.SeasonOutput)
    def put(self, request: Request, game: int) -> Response:
        """Weight the plays of one game."""
        parts.weigh_game(self.season, self.actor, game, self.read(inputs.WeightInput)["weight"])
        return _show(self.season)

    @extend_schema(responses={200: outputs.SeasonOutput})
    def delete(self, request: Request, game: int) -> Response:
        """Give a game the weight of all others."""
        parts.weigh_game(self.season, self.actor, game, None)
        return _show(self.season)


class DivisionsView(SeasonView):
    @extend_schema(request=inputs.DivisionsInput, responses=outputs.SeasonOutput)
    def put(self, request: Request) -> Response:
        """Name the divisions."""
        parts.set_divisions(self.season, self.actor, self.read(inputs.DivisionsInput)["names"])
        return _show(self.season)


class CloseSeasonView(SeasonView):
    @extend_schema(request=inputs.LeagueConfirmationInput, responses=outputs.SeasonOutput)
    def post(self, request: Request) -> Response:
        """Freeze the table."""
        confirmed = self.read(inputs.LeagueConfirmationInput)["confirm"]
        closing.close_season(self.season, self.actor, confirmed)
        return _show(self.season)


class ReopenSeasonView(SeasonView):
    @extend_schema(request=None, responses=outputs.SeasonOutput)
    def post(self, request: Request) -> Response:
        """Work the table out afresh."""
        closing.reopen_season(self.season, self.actor)
        return _show(self.season)


class NextSeasonView(SeasonView):
    @extend_schema(request=inputs.SeasonSettingsInput, responses={201: outputs.SeasonOutput})
    def post(self, request: Request) -> Response:
        """Start the season after a closed one, with promotion and relegation."""
        settings = self.read(inputs.SeasonSettingsInput)
        return _show(closing.start_next_season(self.season, self.actor, settings), 201)


class SeasonLogView(SeasonView):
    read_role = Role.ORGANISER

    @paged(outputs.SeasonLogEntryOutput)
    def get(self, request: Request) -> Response:
        """Who changed what, newest first. For organisers."""
        entries, labels = entries_of(self.season), self.access.labels
        return self.page(entries, lambda e: outputs.SeasonLogEntryOutput(worded(e, labels)).data)


class SeasonExportView(_TableView):
    @extend_schema(
        parameters=[
            OpenApiParameter("kind", str, "path", enum=list(season_exports.SHEETS)),
            OpenApiParameter("extension", str, "path", enum=list(CONTENT_TYPES)),
        ],
        responses={(200, "application/octet-stream"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, kind: str, extension: str) -> HttpResponse:
        """Download the standings, the teams, or every result with its points."""
        return season_exports.download(self.table(), kind, extension)
