"""Everyone's chance of reaching a rank, or the cut."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.outputs import Output, VersionOutput
from tournaments.api.views.base import EventView
from tournaments.events.chances.keeping import current_answer
from tournaments.events.chances.showing import for_scripts
from tournaments.events.standings.visibility import last_rank_shown, visible_standings


class ChancesInput(s.Serializer[None]):
    top = s.IntegerField(
        default=None, min_value=1, max_value=2**31, help_text="By default the cut, or else 1."
    )


class ChanceOutput(Output):
    player = s.CharField()
    player_id = s.IntegerField()
    chance = s.CharField(help_text="From 0 to 1, with every order at a table equally likely.")
    status = s.ChoiceField(
        ["through", "open", "out"], help_text="`through` and `out` are proven for every result."
    )


class ChancesOutput(VersionOutput):
    exact = s.BooleanField(help_text="Every order was counted. If not, they were simulated.")
    results = ChanceOutput(many=True)


class ChancesView(EventView):
    @extend_schema(parameters=[ChancesInput], responses={200: ChancesOutput, 202: VersionOutput})
    def get(self, request: Request) -> Response:
        """Of ending the stage in play with a rank of `top` or better. After a 202, ask again."""
        top, staff = self.read(ChancesInput, request.query_params)["top"], self.access.is_staff
        limit = last_rank_shown(self.event, staff=staff)
        if limit == 0 and self.event.show_chances:
            return self.done(exact=False, results=[])
        if (answer := current_answer(self.event, top)) is None:
            return Response({"version": self.event.version}, 202, headers={"Retry-After": "1"})
        shown = None if limit is None else visible_standings(self.event, staff=staff).rows
        return self.done(exact=answer.exact, results=for_scripts(answer, shown))
