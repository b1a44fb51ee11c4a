"""One shape for every error: `code`, `detail` and `details`."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _
from rest_framework.exceptions import APIException, NotAuthenticated, ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from tournaments.common import limits
from tournaments.common.text import excerpt
from tournaments.errors import Forbidden, Refused, http_headers, http_status
from tournaments.files import Ambiguous


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Forbidden) and not context["request"].user.is_authenticated:
        body = {"code": NotAuthenticated.default_code, "detail": error.message, "details": []}
        return Response(body, 401, headers={"WWW-Authenticate": "Token"})
    if isinstance(error, Refused):
        body = {"code": error.code, "detail": error.message, "details": list(error.details)}
        if isinstance(error, Ambiguous):
            body["details"] = [f"{error.option}={value}: {label}" for value, label in error.choices]
        return Response(body, http_status(error), headers=http_headers(error))
    response = exception_handler(error, context)
    if response is not None and isinstance(error, APIException):
        detail, details = str(error.detail), []
        if isinstance(error, ValidationError):
            detail = _("Some fields are wrong.")
            details = list(islice(_flatten(error.detail, ""), limits.ERRORS_LISTED))
        response.data = {"code": error.default_code, "detail": detail, "details": details}
    return response


def _flatten(detail: Any, path: str) -> Iterator[str]:
    if isinstance(detail, dict):
        for key, child in detail.items():
            step = "" if key == "non_field_errors" else f".{excerpt(str(key))}"
            yield from _flatten(child, path + step)
    elif isinstance(detail, list):
        for index, child in enumerate(detail):
            yield from _flatten(child, path if isinstance(child, str) else f"{path}.{index}")
    else:
        line = (f"{path.lstrip('.')}: {detail}" if path else str(detail))[: limits.TEXT_LENGTH]
        # It may quote what was sent, and JSON can carry half of a surrogate pair.
        yield line.encode(errors="replace").decode()
