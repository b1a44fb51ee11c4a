import json
from collections.abc import Mapping
from decimal import Decimal, InvalidOperation
from typing import IO, Any

from django.conf import settings
from django.utils.translation import gettext as _
from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser

from tournaments.common import limits


class ExactJSONParser(JSONParser):
    """Reads 0.1 as exactly one tenth."""

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        body = stream.read(settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)
        if len(body) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            raise ParseError(_("The request is too large."))
        # Each value but the first follows one of these, so they can be counted unparsed.
        if sum(map(body.count, b",[{")) > limits.REQUEST_VALUES:
            message = _("The request has too many values: the limit is %(limit)s.")
            raise ParseError(message % {"limit": f"{limits.REQUEST_VALUES:,}"})
        try:
            return json.loads(body, parse_float=Decimal, parse_constant=Decimal)
        except (ValueError, RecursionError, InvalidOperation) as error:
            raise ParseError(_("This is not JSON: %(why)s") % {"why": error}) from None
