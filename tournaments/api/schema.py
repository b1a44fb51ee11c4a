"""OpenAPI: the names of components, and the error responses that every route shares."""

import re
from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiResponse
from rest_framework import serializers


class ErrorOutput(serializers.Serializer[Any]):
    code = serializers.CharField()
    detail = serializers.CharField()
    details = serializers.ListField(child=serializers.CharField())


_READ_ERRORS = {
    400: "Bad input. Nothing has changed.",
    401: "A token is needed, or this one is wrong.",
    403: "This role may not do that.",
    404: "No such thing, or it is private.",
}
_WRITE_ERRORS = {
    409: "Someone else changed it first.",
    422: "Probably a slip. To go ahead, repeat the request with the `code` in `confirm`.",
    429: "A limit has been reached. `Retry-After` has the seconds to wait.",
}


class Schema(AutoSchema):
    def get_serializer_name(self, serializer: Any, direction: str) -> str:
        """Generated clients depend on these names, which leave out a class's suffix."""
        name: str = type(serializer).__name__
        return name if name == "ConfirmableInput" else re.sub("(Input|Output)$", "", name)

    def get_response_serializers(self) -> Any:
        declared: Any = super().get_response_serializers()
        responses = declared if isinstance(declared, dict) else {200: declared}
        errors = _READ_ERRORS if self.method == "GET" else _READ_ERRORS | _WRITE_ERRORS
        return responses | {
            status: OpenApiResponse(ErrorOutput, meaning) for status, meaning in errors.items()
        }
