"""ServeStatic's middleware is asynchronous, so only requests for files are sent through it."""

from functools import cache

from asgiref.sync import async_to_sync, sync_to_async
from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from servestatic.middleware import ServeStaticMiddleware

from frontend.common.headers import Responder


def static_files(get_response: Responder) -> Responder:
    @cache
    def file_server() -> Responder:
        """Made when first needed, since it lists every file."""
        return async_to_sync(ServeStaticMiddleware(sync_to_async(get_response)))

    def respond(request: HttpRequest) -> HttpResponseBase:
        is_for_a_file = request.path.startswith(settings.STATIC_URL)
        return file_server()(request) if is_for_a_file else get_response(request)

    return respond
