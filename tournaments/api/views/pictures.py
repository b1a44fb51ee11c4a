"""The data behind a stage's bracket or cross-tables."""

from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.picture_shapes import PictureOutput
from tournaments.api.views.base import EventView
from tournaments.events.pictures.current import picture_of
from tournaments.events.stages.queries import find_stage


class PictureView(EventView):
    output = PictureOutput

    def get(self, request: Request, stage: int) -> Response:
        """A stage's bracket, or its cross-tables. Staff see a draft's tables in a bracket."""
        staff = self.access.is_staff
        picture = picture_of(find_stage(self.event, stage), staff=staff, drafts=staff)
        return self.done(**picture or {"kind": None})
