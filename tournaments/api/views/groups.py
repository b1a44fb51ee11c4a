"""A stage's groups."""

from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import stage_shapes as shapes
from tournaments.api.views.base import Data, EventView, takes
from tournaments.db.snapshot import snapshot
from tournaments.events.groups.queries import members_of
from tournaments.events.seating import grouping
from tournaments.events.stages.queries import find_stage
from tournaments.models import Role


class GroupsView(EventView):
    output = shapes.GroupsOutput
    read_role = Role.SCORER

    def get(self, request: Request, stage: int) -> Response:
        """Who is in each of a stage's groups."""
        with snapshot():
            found = find_stage(self.event, stage)
            members, numbers = members_of(found), range(1, (found.groups or 0) + 1)
            return self.done(groups=[members.get(number, []) for number in numbers])

    @takes(shapes.GroupsInput)
    def put(self, data: Data, stage: int) -> Response:
        """Set the groups by hand. Whoever is left out joins the smallest when they are drawn."""
        grouping.set_groups(self.event, self.actor, stage, data["groups"], data["confirm"])
        return self.get(self.request, stage)

    @takes(shapes.GroupSplitInput)
    def post(self, data: Data, stage: int) -> Response:
        """Split the players into the stage's groups, before play begins."""
        grouping.split_stage(self.event, self.actor, stage, data["split"], data["confirm"])
        return self.get(self.request, stage)

    @takes(shapes.GroupMoveInput)
    def patch(self, data: Data, stage: int) -> Response:
        """Move players to a group."""
        players, group = data["players"], data["group"]
        grouping.move_to_group(self.event, self.actor, stage, players, group, data["confirm"])
        return self.get(self.request, stage)
