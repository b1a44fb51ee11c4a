"""A pair's page at the desk."""

from itertools import chain

from django.http import HttpResponse

from frontend.common.pages import EventVisit
from frontend.events.entrants.forms import MemberForm, NewcomerForm, PairForm
from tournaments.events.entrants import pairs
from tournaments.events.entrants.members import (
    looking_for_partner,
    members_by_pair,
    replaced_members,
)
from tournaments.events.entrants.roster import has_sat
from tournaments.events.names import label_of
from tournaments.models import Entrant


def pair_page(visit: EventVisit, pair: Entrant) -> HttpResponse:
    members = members_by_pair(visit.event, [pair.pk]).get(pair.pk, [])
    replaced, rounds = replaced_members(pair), pairs.rounds_of_pair(pair)
    alone = [each.pk for each in looking_for_partner(visit.event) if each != pair]
    return visit.render(
        "desk/pair.html",
        entrant=pair,
        label=label_of(pair),
        form=PairForm(stored=pair),
        members=[(each, MemberForm(stored=each)) for each in members],
        replaced=replaced,
        free=[
            *(each for each, _rounds in replaced),
            *chain(*members_by_pair(visit.event, alone).values()),
        ],
        newcomer=NewcomerForm(),
        pair_rounds=[*rounds, rounds[-1] + 1] if rounds else [],
        has_sat=has_sat(pair),
    )
