"""Players who have been hidden or anonymised, whom a restore must not name again."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q

from tournaments.accounts.actor import COMMAND_LINE
from tournaments.common.text import name_key
from tournaments.leagues.change import league_change
from tournaments.leagues.players import anonymising, texts
from tournaments.leagues.players.editing import entries_of, new_alias, set_alias
from tournaments.models import AuditEntry, Entrant, Player, Result

# A club's id and slug, and a player's id.
_Key = tuple[int, str, int]


class _Unnamed(NamedTuple):
    """A hidden or anonymised player, and what they can be known by in an older database."""

    alias: str
    anonymised: bool
    names: set[str]
    # Each row that puts them in an event, by its model and id.
    entrants: set[tuple[type, int]]
    results: set[datetime]
    # False if their database and the backup are copies that have each given out the same ids.
    ids_agree: bool


class KeptPrivate(NamedTuple):
    hidden: list[str]
    anonymised: list[str]
    # Those who have the id of a hidden or anonymised player, but may be someone else.
    doubtful: list[str]


def log_moments() -> dict[int, datetime]:
    return dict(AuditEntry.objects.values_list("pk", "created_at"))


@dataclass
class Privacy:
    """The newest that is known of each player. `moments` are the backup's `log_moments`."""

    moments: dict[int, datetime]
    _players: dict[_Key, _Unnamed | None] = field(default_factory=dict)
    # By club: the texts as anonymising left them.
    _texts: dict[int, set[str]] = field(default_factory=dict)

    def learn(self) -> None:
        """From the current database, which must be older than those learnt from so far."""
        ids_agree = all(self.moments.get(pk, at) == at for pk, at in log_moments().items())
        for player in Player.objects.select_related("club"):
            if _key(player) in self._players:
                continue
            self._players[_key(player)] = _unnamed(player, ids_agree) if player.alias else None
            if player.anonymised and player.club_id not in self._texts:
                self._texts[player.club_id] = {text for _where, text in texts.typed_texts(player)}

    def impose(self) -> KeptPrivate:
        """On the current database, which is the backup's."""
        kept = KeptPrivate([], [], [])
        by_club: dict[tuple[int, str], list[_Unnamed]] = defaultdict(list)
        for key, each in self._players.items():
            if each:
                by_club[key[:2]].append(each)
        for player in list(Player.objects.filter(anonymised=False).select_related("club")):
            key = _key(player)
            own = key in self._players
            newer = self._players[key] if own else _merged_into(player, by_club[key[:2]])
            if newer is None or (player.alias and not newer.anonymised):
                continue
            if not _is_same_person(player, newer):
                kept.doubtful.append(player.name)
                continue
            # A duplicate is a second player again, and needs a code of their own.
            alias = newer.alias if own else new_alias()
            with league_change(player.club, COMMAND_LINE) as league:
                if newer.anonymised:
                    left = self._texts[player.club_id]
                    anonymising.anonymise_again(league, COMMAND_LINE, player, alias, left)
                    kept.anonymised.append(alias)
                else:
                    set_alias(player, COMMAND_LINE, alias)
                    kept.hidden.append(player.name)
        return kept


def _key(player: Player) -> _Key:
    return player.club_id, player.club.slug, player.pk


def _unnamed(player: Player, ids_agree: bool) -> _Unnamed:
    names = {player.name, *player.former_names.values_list("name", flat=True)}
    return _Unnamed(
        player.alias,
        player.anonymised,
        set(map(name_key, names)),
        _entrants(player),
        _results(player),
        ids_agree,
    )


def _entrants(player: Player) -> set[tuple[type, int]]:
    entries = entries_of(player)
    return {(rows.model, pk) for rows in entries for pk in rows.values_list("pk", flat=True)}


def _results(player: Player) -> set[datetime]:
    theirs = Entrant.objects.filter(Q(player=player) | Q(members__player=player))
    results = Result.objects.filter(lines__entrant__in=theirs)
    return set(results.values_list("created_at", flat=True))


def _merged_into(player: Player, unnamed: list[_Unnamed]) -> _Unnamed | None:
    entrants, name = _entrants(player) if unnamed else set(), name_key(player.name)
    return next((each for each in unnamed if entrants & each.entrants or name in each.names), None)


def _is_same_person(player: Player, newer: _Unnamed) -> bool:
    if newer.ids_agree or name_key(player.name) in newer.names:
        return True
    return bool(newer.results & _results(player))
