"""OpenAPI: the names of components, and what a handler takes and gives unless it says."""

import re
from typing import Any

from drf_spectacular.openapi import AutoSchema


class Schema(AutoSchema):
    def get_serializer_name(self, serializer: Any, direction: str) -> str:
        """Generated clients depend on these names, which leave out a class's suffix."""
        name: str = type(serializer).__name__
        return name if name == "ConfirmableInput" else re.sub("(Input|Output)$", "", name)

    def get_request_serializer(self) -> None:
        return None

    def get_response_serializers(self) -> Any:
        return getattr(self.view, "output", None)
