"""ServeStatic finds the files and words their headers, and the request's own thread reads them.

Its middleware would stream each through several threads, at five times the cost, and a phone's
first visit asks for some thirty small files.
"""

from contextlib import closing
from functools import cache
from typing import Any

from asgiref.sync import sync_to_async
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from servestatic.middleware import ServeStaticMiddleware

from frontend.common.headers import Responder


def static_files(get_response: Responder) -> Responder:
    @cache
    def finder() -> Any:
        """Made when first needed, since it lists every file."""
        files = ServeStaticMiddleware(sync_to_async(get_response))
        return files.find_file if files.autorefresh else files.files.get

    def respond(request: HttpRequest) -> HttpResponseBase:
        is_for_a_file = request.path.startswith(settings.STATIC_URL)
        if is_for_a_file and (file := finder()(request.path_info)):
            return _whole(file.get_response(request.method, request.META))
        return get_response(request)

    return respond


def _whole(served: Any) -> HttpResponse:
    response = HttpResponse(status=served.status)
    if served.file:
        with closing(served.file):
            response.content = served.file.read()
    del response["Content-Type"]
    for name, value in served.headers:
        if value is not None:
            response[name] = value
    return response
