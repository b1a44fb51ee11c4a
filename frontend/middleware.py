"""Headers for every page, and refusals turned into something to read."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

from frontend.network import lan
from frontend.views.common import is_enhanced
from frontend.views.errors import refusal_page
from tournaments.errors import Refused

_POLICY = (
    "default-src 'self'; connect-src 'self' ws://{host} wss://{host}; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


def content_security_policy(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """No inline script or style runs, so users' text stays text even if a template slips."""

    def middleware(request: HttpRequest) -> HttpResponse:
        # Older Safari does not count sockets as 'self'.
        policy = _POLICY.format(host=request.get_host())
        lan.note_visit(request.META.get("REMOTE_ADDR", ""))
        response = get_response(request)
        if request.resolver_match and request.resolver_match.url_name == "api-docs":
            policy += "; style-src 'self' 'unsafe-inline'"
        response.headers["Content-Security-Policy"] = policy
        response.headers.setdefault("Cache-Control", "private, no-cache")
        return response

    return middleware


class RefusalMiddleware(MiddlewareMixin):
    """The server's half of static/roundhouse/js/forms.js."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return refusal_page(request, error) if isinstance(error, Refused) else None

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if is_enhanced(request) and response.status_code == 302:
            # `fetch` would follow it unseen, and use up the page's one-time messages.
            response.status_code = 204
        return response
