"""The people in an event's pairs. Each answer has the pairs that changed, as `players`."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import inputs, outputs
from tournaments.api.views.base import Data, takes
from tournaments.api.views.players import PlayerLinkView, PlayersBase
from tournaments.events.entrants import pairs
from tournaments.events.entrants.entering import Person
from tournaments.events.entrants.members import Participant, find_member
from tournaments.models import Entrant


class _PairsView(PlayersBase):
    output = outputs.PlayersOutput

    def changed(self, *entrants: Entrant) -> Response:
        return self.done(players=self.show(entrants))


class PairUpView(_PairsView):
    @takes(inputs.PairUpInput)
    def post(self, data: Data) -> Response:
        """Make one pair of two who entered alone. It has the id of the earlier."""
        return self.changed(pairs.pair_up(self.event, self.actor, data["players"]))


class PartnerView(_PairsView):
    @takes(inputs.PairMemberInput)
    def post(self, data: Data, player: int) -> Response:
        """Give a partner to someone who entered alone."""
        confirmed = data.pop("confirm")
        desk = self.event, self.actor
        return self.changed(pairs.add_partner(*desk, player, Person(**data), confirmed))

    @extend_schema(responses={200: outputs.PlayersOutput})
    def delete(self, request: Request, player: int) -> Response:
        """Part a pair that is in no round. Each is then entered alone."""
        return self.changed(*pairs.split_pair(self.event, self.actor, player))


class PairMemberView(_PairsView):
    @takes(inputs.PairMemberInput, partial=True)
    def patch(self, data: Data, member: int) -> Response:
        """Correct the details of one of a pair."""
        confirmed = data.pop("confirm", ())
        return self.changed(pairs.update_member(self.event, self.actor, member, data, confirmed))


class SubstituteView(_PairsView):
    @takes(inputs.SubstituteInput)
    def post(self, data: Data, member: int) -> Response:
        """Replace one of a pair. The pair keeps its results."""
        how = {"from_round": data.pop("from_round"), "confirmed": data.pop("confirm")}
        return self.changed(pairs.substitute(self.event, self.actor, member, Person(**data), **how))


class PairMemberLinkView(PlayerLinkView):
    def get(self, request: Request, member: int) -> Response:
        """The private link of one of a pair."""
        return super().get(request, member)

    def post(self, request: Request, member: int) -> Response:
        """Reissue that link. This also undoes a claim."""
        return super().post(request, member)

    def _find(self, player: int) -> Participant:
        return find_member(self.event, player)
