"""Seasons and their tables."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.leagues import inputs, outputs
from tournaments.api.leagues.base import LeagueView, SeasonView
from tournaments.api.views.base import CONFIRM, Data, no_content, paged, takes
from tournaments.exchange import season_exports
from tournaments.exchange.exports import CONTENT_TYPES
from tournaments.leagues.access import counted_events, no_player
from tournaments.leagues.audit import entries_of, worded
from tournaments.leagues.seasons import closing, parts
from tournaments.leagues.seasons.company import results_with_company
from tournaments.leagues.seasons.editing import create_season, delete_season, update_season
from tournaments.leagues.seasons.standings import (
    SeasonTable,
    TeamRow,
    season_table,
)
from tournaments.models import Role
from tournaments.scoring import format_number


class SeasonsView(LeagueView):
    output = outputs.SeasonOutput

    @paged(outputs.SeasonSummaryOutput)
    def get(self, request: Request) -> Response:
        """The club's seasons, open ones first."""
        return self.page(self.access.seasons(), outputs.SeasonSummaryOutput)

    @takes(inputs.SeasonSettingsInput, responses={201: output})
    def post(self, data: Data) -> Response:
        """Create a season."""
        return self.reply(create_season(*self.club_and_actor, data), 201)


class OneSeasonView(SeasonView):
    def get(self, request: Request) -> Response:
        """A season's rules."""
        return self.reply(self.season)

    @takes(inputs.SeasonSettingsInput, partial=True)
    def patch(self, data: Data) -> Response:
        """Change a season's rules."""
        update_season(self.season, self.actor, data)
        return self.reply(self.season)

    @extend_schema(parameters=[CONFIRM])
    @no_content
    def delete(self, request: Request) -> None:
        """Delete a season. Its events and plays stay. For owners."""
        delete_season(self.season, self.actor, self.confirmed)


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
        results = results_with_company(self.season, self.access.labels, player)[player]
        return self.page(results, outputs.SeasonResultOutput)

    @takes(inputs.MemberChangeInput)
    @no_content
    def patch(self, data: Data, player: int) -> None:
        """Set a player's division, team or opening totals."""
        parts.set_members(self.season, self.actor, {player: data})


class OpeningsView(SeasonView):
    @takes(inputs.OpeningsInput)
    @no_content
    def post(self, data: Data) -> None:
        """Set players' opening totals by name. New names are added once that is confirmed."""
        openings = [parts.Opening(**each) for each in data["totals"]]
        parts.enter_openings(self.season, self.actor, openings, data["confirm"])


class SeasonEventsView(SeasonView):
    @paged(outputs.CountedEventOutput)
    def get(self, request: Request) -> Response:
        """The events that the season counts."""
        events = counted_events(self.access, self.season)
        return self.page(events, outputs.CountedEventOutput)


class OneSeasonEventView(SeasonView):
    @takes(inputs.WeightInput)
    @no_content
    def put(self, data: Data, event: str) -> None:
        """Count an event, or change its weight."""
        parts.count_event(self.season, self.actor, event, data["weight"], data["confirm"])

    @no_content
    def delete(self, request: Request, event: str) -> None:
        """Stop counting an event."""
        parts.drop_event(self.season, self.actor, event)


class GameWeightView(SeasonView):
    @takes(inputs.WeightInput)
    def put(self, data: Data, game: int) -> Response:
        """Weight the plays of one game."""
        parts.weigh_game(self.season, self.actor, game, data["weight"])
        return self.reply(self.season)

    @extend_schema(responses={200: outputs.SeasonOutput})
    def delete(self, request: Request, game: int) -> Response:
        """Give a game the weight of all others."""
        parts.weigh_game(self.season, self.actor, game, None)
        return self.reply(self.season)


class DivisionsView(SeasonView):
    @takes(inputs.DivisionsInput)
    def put(self, data: Data) -> Response:
        """Name the divisions."""
        parts.set_divisions(self.season, self.actor, data["names"])
        return self.reply(self.season)


class CloseSeasonView(SeasonView):
    @takes(inputs.LeagueConfirmationInput)
    def post(self, data: Data) -> Response:
        """Freeze the table."""
        closing.close_season(self.season, self.actor, data["confirm"])
        return self.reply(self.season)


class ReopenSeasonView(SeasonView):
    def post(self, request: Request) -> Response:
        """Work the table out afresh."""
        closing.reopen_season(self.season, self.actor)
        return self.reply(self.season)


class NextSeasonView(SeasonView):
    @takes(inputs.SeasonSettingsInput, responses={201: outputs.SeasonOutput})
    def post(self, data: Data) -> Response:
        """Start the season after a closed one, with promotion and relegation."""
        return self.reply(closing.start_next_season(self.season, self.actor, data), 201)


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
