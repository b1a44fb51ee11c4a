"""Headers for every response. This middleware comes first, so that errors and files get them."""

from collections.abc import Callable

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from frontend.common.network import lan

Responder = Callable[[HttpRequest], HttpResponseBase]

_POLICY = (
    "default-src 'self'; connect-src 'self'{sockets}; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


def strict_headers(get_response: Responder) -> Responder:
    """No inline script or style runs, so users' text stays text even if a template slips."""
    return lambda request: _finish(request, get_response(request))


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
    # Scripts tell Roundhouse's answers by this from a Wi-Fi sign-in page's or a tunnel's.
    response.headers["Answered-By"] = "Roundhouse"
    response.headers.setdefault("Cache-Control", "private, no-cache")
    return response
