"""Pages for refusals and errors."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from frontend.views.common import is_enhanced
from tournaments.errors import (
    Conflict,
    Forbidden,
    NeedsConfirming,
    NotFound,
    Refused,
    http_headers,
    http_status,
)
from tournaments.exchange.files import Ambiguous


def refusal_page(request: HttpRequest, refusal: Refused) -> HttpResponse:
    response = _explain(request, refusal)
    for name, value in http_headers(refusal).items():
        response.headers[name] = value
    return response


def _explain(request: HttpRequest, refusal: Refused) -> HttpResponse:
    """Each of `answers` is a button that sends the same form again, with one more field."""
    status = http_status(refusal)
    if request.path.startswith("/api/"):
        body = {"code": refusal.code, "detail": refusal.message, "details": refusal.details}
        return JsonResponse(body, status=status)
    answers = []
    if isinstance(refusal, NeedsConfirming):
        answers = [("confirm", refusal.code, _("Yes, go ahead"))]
    elif isinstance(refusal, Ambiguous):
        answers = [(refusal.option, value, label) for value, label in refusal.choices]
    elif isinstance(refusal, Conflict) and refusal.revision is not None:
        answers = [("revision", str(refusal.revision), _("Replace it with mine"))]
    context = {"refusal": refusal, "answers": answers, "status": status}
    if is_enhanced(request):
        return render(request, "refusals/fragment.html", context, status=status)
    sent = request.POST.lists() if answers else ()
    context["sent"] = [(name, value) for name, values in sent for value in values]
    return render(request, "refusals/page.html", context, status=status)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal_page(request, NotFound(_("There is no such page."), code="not_found"))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal_page(request, Forbidden(_("You may not do that."), code="forbidden"))


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = _("This page is out of date, or cookies are blocked. Reload it and try again.")
    return refusal_page(request, Forbidden(message, code="stale_form"))


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _bare(400, _("That request was too large, or came to an address that is not set up."))


def server_error(request: HttpRequest) -> HttpResponse:
    return _bare(500, _("Something went wrong in Roundhouse. The server's log has the details."))


def _bare(status: int, message: str) -> HttpResponse:
    """Without the request, whose session or database may be the very thing that failed."""
    context = {"refusal": Refused(message), "status": status}
    return HttpResponse(render_to_string("refusals/page.html", context), status=status)
