"""Finding the player whom a play's sender means.

Only names that the sender is shown can match, so a guess cannot unmask a nickname.
"""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from tournaments.common.checks import required_name
from tournaments.common.text import name_key
from tournaments.errors import Refused
from tournaments.leagues.access import LeagueAccess
from tournaments.leagues.names import labels, unnumbered
from tournaments.models import FormerName


def named_player(access: LeagueAccess, text: str) -> int:
    """A name that the club does not know adds a player."""
    name, shown = required_name(text), labels(access.club.pk, access.audience)
    matches = {pk for pk, label in shown.items() if name_key(label) == name_key(name)}
    matches = matches or _called(name, shown) or _once_called(access, name, shown)
    return _only(matches, name) if matches else access.club.players.create(name=name).pk


def successor_of(access: LeagueAccess, label: str) -> int:
    """For a player who has gone. A namesake's number may be someone else's by now."""
    name, shown = required_name(unnumbered(label)), labels(access.club.pk, access.audience)
    if matches := _called(name, shown) | _once_called(access, name, shown):
        return _only(matches, name)
    message = _("%(player)s is no longer among the club's players. Pick someone in their place.")
    raise Refused(message % {"player": name}, code="which_player")


def _called(name: str, shown: Mapping[int, str]) -> set[int]:
    return {pk for pk, label in shown.items() if name_key(unnumbered(label)) == name_key(name)}


def _once_called(access: LeagueAccess, name: str, shown: Mapping[int, str]) -> set[int]:
    former = FormerName.objects.filter(player__club=access.club).select_related("player")
    return {
        each.player_id
        for each in former
        if name_key(each.name) == name_key(name)
        and unnumbered(shown[each.player_id]) == each.player.name
    }


def _only(matches: set[int], name: str) -> int:
    if len(matches) > 1:
        message = _("Several players are called “%(name)s”. Pick one from the list.")
        raise Refused(message % {"name": name}, code="which_player")
    return matches.pop()
