"""Files of plays and archives: upload, preview, choose, start and follow."""

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.accounts.clubs import find_club
from tournaments.api.imports import (
    HistoryUploadInput,
    ImportChoicesInput,
    ImportStatusOutput,
    status_of,
)
from tournaments.api.views.base import EventView, View, no_content
from tournaments.exchange import jobs
from tournaments.exchange.archive.exporting import download
from tournaments.models import FileImport, Role

_ARCHIVE = {
    (200, "application/json"): OpenApiTypes.OBJECT,
    (200, "application/gzip"): OpenApiTypes.BINARY,
}


class UploadsView(View):
    parser_classes = [MultiPartParser]

    @extend_schema(request=HistoryUploadInput, responses={201: ImportStatusOutput})
    def post(self, request: Request, club: str) -> Response:
        """Upload a file and get its preview. Nothing is imported until it is started."""
        found = find_club(self.actor, club)
        job = jobs.upload(found, self.actor, self.read(HistoryUploadInput)["file"])
        return Response(status_of(job, self.actor), 201)


class _UploadView(View):
    output = ImportStatusOutput

    def job(self, club: str, upload: int) -> FileImport:
        return jobs.find_import(find_club(self.actor, club), self.actor, upload)


class OneUploadView(_UploadView):
    def get(self, request: Request, club: str, upload: int) -> Response:
        """The preview of a draft, the progress of a running import, or what a finished one did."""
        return Response(status_of(self.job(club, upload), self.actor))

    @extend_schema(request=ImportChoicesInput)
    def patch(self, request: Request, club: str, upload: int) -> Response:
        """Change how the file is read."""
        job = self.job(club, upload)
        jobs.choose(job, self.read(ImportChoicesInput, partial=True))
        return Response(status_of(job, self.actor))

    @no_content
    def delete(self, request: Request, club: str, upload: int) -> None:
        """Forget the file. What it has added stays."""
        jobs.discard(self.job(club, upload))


class StartImportView(_UploadView):
    @extend_schema(responses={202: ImportStatusOutput})
    def post(self, request: Request, club: str, upload: int) -> Response:
        """Hand the import to the worker."""
        job = self.job(club, upload)
        jobs.start(job, self.actor)
        return Response(status_of(job, self.actor), 202)


class ClubArchiveView(View):
    @extend_schema(responses=_ARCHIVE)
    def get(self, request: Request, club: str) -> HttpResponse:
        """For owners. It comes compressed if it is over 10 MB."""
        return download(find_club(self.actor, club), self.actor)


class EventArchiveView(EventView):
    read_role = Role.ORGANISER

    @extend_schema(responses=_ARCHIVE)
    def get(self, request: Request) -> HttpResponse:
        """For organisers. It comes compressed if it is over 10 MB."""
        return download(self.event, self.actor)
