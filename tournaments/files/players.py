"""Who is who in a results file."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from tournaments.common import limits
from tournaments.common.text import name_key
from tournaments.common.translation import gettext as _
from tournaments.errors import Refused
from tournaments.files.records import FilePlayer


class Players:
    """Rows with one `player_id` are one player. Without it, equal names are."""

    def __init__(self, names_and_ids: Iterable[tuple[str, str]], notes: list[str]) -> None:
        self.by_key: dict[str, FilePlayer] = {}
        self._notes = notes
        self._key = cache(name_key)
        self._ids_by_name: dict[str, set[str]] = defaultdict(set)
        for name, player_id in names_and_ids:
            if player_id:
                self._ids_by_name[self._key(name)].add(player_id)
        self._ids = set[str]().union(*self._ids_by_name.values())
        self._teams: dict[str, str] = {}
        self._respelled: set[str] = set()

    def identify(self, name: str, player_id: str, team: str) -> str:
        """The key of a row's player."""
        key = player_id or self._key_without_id(name)
        team = self._teams.setdefault(self._key(team), team)
        known = self.by_key.get(key)
        if known is None:
            if len(self.by_key) == limits.ENTRANTS:
                raise too_many_players()
            self.by_key[key] = FilePlayer(key, name, team)
            return key
        fields = {"name": name, "known": known.name, "id": key, "team": team, "was": known.team}
        if self._key(name) != self._key(known.name):
            message = _("The player_id %(id)s is given to both %(known)s and %(name)s.")
            raise Refused(message % fields, code="player_id_reused")
        if team and team != known.team:
            if known.team:
                message = _("%(name)s is in the team %(team)s here, but in %(was)s above.")
                raise Refused(message % fields, code="two_teams")
            self.by_key[key] = replace(known, team=team)
        if name != known.name and key not in self._respelled:
            self._respelled.add(key)
            self._notes.append(_("“%(name)s” was read as %(known)s.") % fields)
        return key

    def _key_without_id(self, name: str) -> str:
        key = self._key(name)
        ids = self._ids_by_name.get(key, set())
        if len(ids) > 1:
            raise Refused(
                _("Several players are called %(name)s. Fill in the player_id.") % {"name": name},
                code="player_id_missing",
            )
        # No id starts with a space, so a player called "7" can't be taken for player 7.
        return next(iter(ids), " " + key if key in self._ids else key)


def too_many_players() -> Refused:
    return Refused(
        _("An event may have %(limit)s players.") % {"limit": f"{limits.ENTRANTS:,}"},
        code="too_many_players",
    )
