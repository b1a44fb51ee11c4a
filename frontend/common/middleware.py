"""Refusals turned into something to read."""

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

from frontend.common.errors import refusal_page
from frontend.common.pages import is_enhanced
from tournaments.errors import Refused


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
