"""Django's handler, with all the middleware run on the view's own thread.

By default each middleware's hook is a trip from the event loop to a thread and back. That makes
some twenty for a request, which in a rush cost half as much again as the work itself.
"""

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest
from django.http.response import HttpResponseBase


class OneThreadHandler(ASGIHandler):
    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)
