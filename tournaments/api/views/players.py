"""An event's players."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import inputs, outputs
from tournaments.api.views.base import Data, EventView, paged, takes
from tournaments.errors import Refused
from tournaments.events.entrants import entering, links
from tournaments.events.entrants.members import Participant, all_members
from tournaments.events.entrants.roster import entrants_of, find_entrant
from tournaments.events.entrants.waiting_list import queue_places
from tournaments.exchange.rosters import import_roster
from tournaments.exchange.uploads import read_roster_upload
from tournaments.models import Entrant, PairMember, Role


class PlayersBase(EventView):
    read_role = Role.SCORER

    @cached_property
    def queue(self) -> dict[int, int]:
        return queue_places(self.event)

    @cached_property
    def members(self) -> dict[int, list[PairMember]]:
        return all_members(self.event)

    def show(self, players: Entrant | Sequence[Entrant]) -> Any:
        context = {
            "is_organiser": self.access.is_organiser,
            "queue": self.queue,
            "members": self.members,
        }
        return outputs.PlayerOutput(
            players, many=not isinstance(players, Entrant), context=context
        ).data


def _person(details: Data) -> entering.Person:
    partner = details.pop("partner", None)
    return entering.Person(**details, partner=partner and entering.Person(**partner))


class PlayersView(PlayersBase):
    @paged(outputs.PlayerOutput)
    def get(self, request: Request) -> Response:
        """Everyone entered, in order of entry. For staff."""
        return self.page(entrants_of(self.event), self.show, version=self.event.version)

    @takes(inputs.NewPlayersInput, responses={201: outputs.PlayersOutput})
    def post(self, data: Data) -> Response:
        """Add players."""
        people = [*map(_person, data["players"])]
        added = entering.add_entrants(
            self.event, self.actor, people, checked_in=data["checked_in"], confirmed=data["confirm"]
        )
        return self.done(201, players=self.show(added))


class PlayersImportView(PlayersBase):
    parser_classes = [MultiPartParser]

    @takes(inputs.RosterUploadInput, responses={201: outputs.PlayersOutput})
    def post(self, data: Data) -> Response:
        """Add the players of a CSV, XLSX, XLS or ODS file."""
        roster = read_roster_upload(self.event, data["file"], data)
        how = {"checked_in": data["checked_in"], "confirmed": data["confirm"]}
        added = import_roster(self.event, self.actor, roster, data["file"].name, **how)
        return self.done(201, players=self.show(added), notes=roster.notes)


class PlayersStatusView(EventView):
    write_role = Role.SCORER

    @takes(inputs.StatusChangeInput)
    def post(self, data: Data) -> Response:
        """Check players in (`playing`), sit them out, drop them, or put them back in the queue."""
        entering.set_status(
            self.event, self.actor, data["players"], data["status"], data["confirm"]
        )
        return self.done()


class OnePlayerView(PlayersBase):
    @extend_schema("events_player_retrieve", responses=outputs.PlayersOutput)
    def get(self, request: Request, player: int) -> Response:
        """One player's details. For staff."""
        return self.done(players=[self.show(find_entrant(self.event, player))])

    @takes(inputs.PlayerDetailsInput, partial=True, responses=outputs.PlayersOutput)
    def patch(self, data: Data, player: int) -> Response:
        """Change a player's details."""
        entrant = entering.update_entrant(self.event, self.actor, player, data)
        return self.done(players=[self.show(entrant)])

    def delete(self, request: Request, player: int) -> Response:
        """Remove a player who is part of no round."""
        entering.remove_entrant(self.event, self.actor, player)
        return self.done()


class PlayerLinkView(EventView):
    output = outputs.PlayerLinkOutput
    read_role = Role.ORGANISER

    def get(self, request: Request, player: int) -> Response:
        """A player's private link."""
        return self._link(self._find(player))

    def post(self, request: Request, player: int) -> Response:
        """Reissue the link. This also undoes a claim."""
        return self._link(links.reissue_link(self.event, self.actor, self._find(player).pk))

    def _find(self, player: int) -> Participant:
        entrant = find_entrant(self.event, player)
        if self.event.pairs:
            message = _("Each of a pair has a link of their own, at pair-members/ID/link/.")
            raise Refused(message, code="is_a_pair")
        return entrant

    def _link(self, person: Participant) -> Response:
        return self.done(link=reverse("player-link", args=[person.link]))
