"""Headers for every response. This middleware comes first, so that errors and files get them."""

from collections.abc import Callable
from typing import Any

from asgiref.sync import iscoroutinefunction
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.decorators import sync_and_async_middleware

from frontend.network import lan

_POLICY = (
    "default-src 'self'; connect-src 'self'{sockets}; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


@sync_and_async_middleware
def strict_headers(get_response: Callable[[HttpRequest], Any]) -> Callable[[HttpRequest], Any]:
    """No inline script or style runs, so users' text stays text even if a template slips."""

    def blocking(request: HttpRequest) -> HttpResponseBase:
        return _finish(request, get_response(request))

    async def awaiting(request: HttpRequest) -> HttpResponseBase:
        return _finish(request, await get_response(request))

    return awaiting if iscoroutinefunction(get_response) else blocking


def policy_for(host: str | None) -> str:
    # Older Safari does not count sockets as 'self'.
    return _POLICY.format(sockets=f" ws://{host} wss://{host}" if host else "")


def _finish(request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
    try:
        host = request.get_host()
        lan.note_visit(request.META.get("REMOTE_ADDR", ""))
    except DisallowedHost:
        host = None
    response.headers["Content-Security-Policy"] = policy_for(host)
    response.headers.setdefault("Cache-Control", "private, no-cache")
    return response
