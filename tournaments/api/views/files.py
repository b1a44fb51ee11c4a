"""Imports and exports."""

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.accounts.clubs import organised_club
from tournaments.api import inputs, outputs
from tournaments.api.views.base import Data, EventView, View, takes
from tournaments.exchange.exports import CONTENT_TYPES, Scope, download, export_kinds
from tournaments.exchange.imports import import_results
from tournaments.exchange.uploads import read_event_upload


class ImportsView(View):
    output = outputs.ImportedOutput
    parser_classes = [MultiPartParser]

    @takes(inputs.ResultsUploadInput, responses={200: output, 201: output})
    def post(self, data: Data) -> Response:
        """Create an event from a results file."""
        club = organised_club(self.actor, data.get("club"))
        imported = import_results(
            club, self.actor, read_event_upload(data), preview=data["preview"]
        )
        return self.reply(imported, 200 if data["preview"] else 201)


class ExportView(EventView):
    @extend_schema(
        parameters=[
            inputs.OfStageInput,
            OpenApiParameter("kind", str, "path", enum=export_kinds()),
            OpenApiParameter("extension", str, "path", enum=list(CONTENT_TYPES)),
        ],
        responses={(200, "application/octet-stream"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, kind: str, extension: str) -> HttpResponse:
        """Download standings, teams, results, seating, penalties, or one of a hosted game's own."""
        return download(self.event, kind, extension, Scope(self.access.is_staff, self.stage_asked))
