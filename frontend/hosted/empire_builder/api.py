"""The API of Empire Builder's board."""

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.views.base import View


class BoardView(View):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        """Empire Builder's mileposts, and the edges between them."""
        # Imported late, since most servers never need the board in memory.
        from games.empire_builder.board import public_board

        return Response(public_board())
