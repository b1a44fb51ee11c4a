"""Letting go of the club's player whom an entry stood for."""

from tournaments.events.entrants.members import Participant
from tournaments.models import FormerName, ImportedName, Player, SeasonEntry

# These only mention a player. Any other row, of a kind that is added later too, keeps them.
_MENTIONS = (FormerName, ImportedName, SeasonEntry)


def release_player(person: Participant) -> None:
    """A mistyped name should not linger in the club's list of players."""
    player = person.player
    type(person).objects.filter(pk=person.pk).update(player=None)
    if player and not (player.link or player.alias or _is_in_use(player)):
        player.delete()


def _is_in_use(player: Player) -> bool:
    return any(
        each.field.model._default_manager.filter(**{each.field.name: player}).exists()
        for each in Player._meta.related_objects
        if each.field.model not in _MENTIONS
    )
