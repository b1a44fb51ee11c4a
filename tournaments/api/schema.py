"""OpenAPI: the names of components, what a handler gives unless it says, and the errors."""

import re
from typing import Any

from drf_spectacular.openapi import AutoSchema
from rest_framework import serializers as s

_READ_ERRORS = {
    "400": "Bad input. Nothing has changed.",
    "401": "A token is needed, or this one is wrong.",
    "403": "This role may not do that.",
    "404": "No such thing, or it is private.",
    "409": "It is not in a state for that, or someone else changed it first.",
}
_WRITE_ERRORS = {
    "422": "Probably a slip. To go ahead, repeat the request with the `code` in `confirm`.",
    "429": "A limit has been reached. `Retry-After` has the seconds to wait.",
}


class ErrorOutput(s.Serializer[Any]):
    code = s.CharField()
    detail = s.CharField()
    details = s.ListField(child=s.CharField())


class Schema(AutoSchema):
    def get_serializer_name(self, serializer: Any, direction: str) -> str:
        """Generated clients depend on these names, which leave out a class's suffix."""
        name: str = type(serializer).__name__
        return name if name == "ConfirmableInput" else re.sub("(Input|Output)$", "", name)

    def get_request_serializer(self) -> None:
        return None

    def get_response_serializers(self) -> Any:
        output = getattr(self.view, "output", None)
        # Without a status, a DELETE would be described as having no reply.
        return {200: output} if self.method == "DELETE" else output

    def get_operation(self, *args: Any, **kwargs: Any) -> Any:
        if operation := super().get_operation(*args, **kwargs):
            body = {
                "application/json": {
                    "schema": self.resolve_serializer(ErrorOutput(), "response").ref
                }
            }
            errors = _READ_ERRORS if self.method == "GET" else _READ_ERRORS | _WRITE_ERRORS
            for status, meaning in errors.items():
                operation["responses"][status] = {"description": meaning, "content": body}
        return operation
