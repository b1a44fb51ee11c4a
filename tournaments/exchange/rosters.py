"""Adding the players of a file to an event, as an import that can be undone."""

from django.db import transaction

from tournaments.accounts.actor import Actor
from tournaments.common.checks import Confirmed
from tournaments.events.entrants.entering import Newcomers
from tournaments.exchange.history.records import newest_player, record_entry
from tournaments.exchange.uploads import people_in
from tournaments.files import Roster
from tournaments.models import Entrant, Event, ImportKind


def import_roster(
    event: Event,
    actor: Actor,
    roster: Roster,
    filename: str,
    *,
    checked_in: bool = False,
    confirmed: Confirmed = (),
) -> list[Entrant]:
    newcomers = Newcomers(people_in(roster))
    with transaction.atomic():
        known = newest_player(event.club)
        added = newcomers.add(event, actor, checked_in=checked_in, confirmed=confirmed)
        players = [entrant.player_id for entrant in added]
        paired = event.pair_members.filter(entrant__number__gte=added[0].number)
        players += paired.values_list("player", flat=True)
        record = record_entry(event, actor, ImportKind.ROSTER, filename, players, known)
        # Numbers rise by one, and the event is still locked.
        event.entrants.filter(number__gte=added[0].number).update(imported_by=record)
    return added
