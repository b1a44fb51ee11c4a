"""Removing every trace of who a player was, while their results stand."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import chain

from django.db.models import Q
from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor
from tournaments.accounts.clubs import recheck_sockets
from tournaments.common.checks import Confirmed, confirm
from tournaments.common.mentions import Rewrite, parts_of, replacer
from tournaments.common.text import name_key
from tournaments.errors import Conflict
from tournaments.leagues.change import league_change
from tournaments.leagues.lookups import events_played_by, former_names
from tournaments.leagues.names import unnumbered
from tournaments.leagues.players import hooks, texts
from tournaments.leagues.players.editing import (
    entries_of,
    find_player,
    in_their_events,
    new_alias,
    rename_pairs,
)
from tournaments.leagues.players.import_traces import erase_import_traces, forget_left_out
from tournaments.models import (
    AuditEntry,
    Club,
    Entrant,
    League,
    PairMember,
    Player,
    Role,
    Standings,
)
from tournaments.models.fields import new_link

# A badge's number as a nickname, or a dash for no contact, would match scores and punctuation.
_NAMES_NOBODY = re.compile(r"[0-9]{0,4}|[-–—.,/?]+")
_MENTIONS_ASKED_ABOUT = 20


@dataclass(frozen=True)
class Mention:
    """A text with a part of a name, which only a person can tell to be about that player."""

    text: str
    cleared: str
    ambiguous: bool


def anonymise_player(
    club: Club,
    actor: Actor,
    player_id: int,
    confirmed: Confirmed = (),
    clear: Collection[str] = (),
) -> None:
    """`clear` has the texts of those `mentions_of` the player that are to lose the name too."""
    with league_change(club, actor, Role.OWNER) as league:
        player = find_player(club, player_id)
        if player.anonymised:
            return
        if club.imports.exclude(due_at=None).exists():
            message = _("A file is being imported, and may name them. Try again when it is done.")
            raise Conflict(message, code="import_running")
        identity, clear = _Identity(player, new_alias()), set(clear)
        _confirm(
            player, [each for each in identity.mentions() if each.text not in clear], confirmed
        )
        _erase(league, actor, identity, clear)


def anonymise_again(
    league: League, actor: Actor, player: Player, alias: str, left: Collection[str]
) -> None:
    """In restored data, inside a `league_change`. `left` has the texts as the first time left them,
    which shows where the owner chose to clear a part of the name.
    """
    identity = _Identity(player, alias)
    clear = {
        each.text
        for each in identity.mentions()
        if each.text not in left and (each.cleared in left or not each.ambiguous)
    }
    _erase(league, actor, identity, clear)


def _erase(league: League, actor: Actor, identity: "_Identity", clear: Collection[str]) -> None:
    club, player, alias = league.club, identity.player, identity.alias
    with in_their_events(player, actor, "player_anonymised"):
        identity.erase(clear)
        for entrant in chain(*entries_of(player)):
            entrant.name, entrant.nickname, entrant.contact = alias, "", ""
            entrant.link = new_link()
            entrant.save()
        Standings.objects.filter(stage__event__in=events_played_by(player)).delete()
    hooks.leaving(player, actor)
    player.former_names.all().delete()
    # An uploaded file may name them too.
    club.imports.all().delete()
    club.import_records.update(filename="")
    player.name, player.alias, player.link, player.anonymised = alias, alias, "", True
    player.calendar_link = ""
    player.save()
    rename_pairs(player)
    erase_import_traces(club)
    forget_left_out(club, identity.names | identity.contacts)
    recheck_sockets([club])
    league.access_version += 1


def mentions_of(player: Player) -> list[Mention]:
    return [] if player.anonymised else _Identity(player, "…").mentions()


def _confirm(player: Player, kept: list[Mention], confirmed: Confirmed) -> None:
    message = _(
        "Erase the name and contact details of %(player)s from every event, play and log? "
        "Their results stay, under a code. This cannot be undone."
    )
    details = [
        _("This keeps a part of the name: “%(text)s”") % {"text": each.text}
        for each in kept[:_MENTIONS_ASKED_ABOUT]
    ]
    confirm(confirmed, "anonymise", message % {"player": player.name}, details)


class _Identity:
    """All that a player has been called, and where it is written.

    Any event may mention them, but beyond their own a shared name may mean the namesake.
    """

    def __init__(self, player: Player, alias: str) -> None:
        self.player, self.alias = player, alias
        others = {*player.club.players.exclude(pk=player.pk).values_list("name", flat=True)}
        # A pair's names are made of its members', and one of those may be this player.
        for people in (Entrant.objects.filter(event__pairs=False), PairMember.objects.all()):
            listed = people.filter(event__club=player.club_id).exclude(player=player)
            others.update(*listed.values_list("name", "nickname"))
        taken = set(map(name_key, others))
        self.names = _telling(_names_of(player, taken))
        self.contacts = _telling({each.contact for each in chain(*entries_of(player))})
        whole = self.names | self.contacts
        unshared = {name for name in whole if name_key(name) not in taken}
        theirs = replacer(whole, others, alias)
        self._scrub = {
            texts.Where.THEIRS: theirs,
            texts.Where.LOG_OF_THEIR_PAIRS: theirs,
            texts.Where.ELSEWHERE: replacer(unshared, others, alias),
        }
        parts = self.names | parts_of(self.names - {player.alias})
        taken |= set(map(name_key, parts_of(others)))
        self._clear = replacer(parts, {n for n in others if n not in parts}, alias)
        self._clear_unshared = replacer(
            [p for p in parts if name_key(p) not in taken], others, alias
        )

    def mentions(self) -> list[Mention]:
        return list({each.text: each for each in self._each_mention()}.values())

    def _each_mention(self) -> Iterator[Mention]:
        for where, text in texts.typed_texts(self.player):
            left = self._scrub[where](text)
            if (cleared := self._clear_around_code(left)) != left:
                yield Mention(text, cleared, ambiguous=cleared != self._clear_unshared(left))

    def _clear_around_code(self, text: str, clear: Rewrite | None = None) -> str:
        """A code is letters too, and may have a short name in it."""
        return self.alias.join(map(clear or self._clear, text.split(self.alias)))

    def erase(self, clear: Collection[str]) -> None:
        def rewritten(where: texts.Where, text: str, typed: bool) -> str:
            left = self._scrub[where](text)
            if where is texts.Where.LOG_OF_THEIR_PAIRS and not typed:
                return self._clear_around_code(left, self._clear_unshared)
            return self._clear_around_code(left) if typed and text in clear else left

        texts.rewrite_texts(self.player, rewritten)


def _names_of(player: Player, taken: Collection[str]) -> set[str]:
    names = {player.name, player.alias, *former_names(player)}
    for entries in entries_of(player):
        names.update(*entries.values_list("name", "nickname"))
    log, own, left = (
        AuditEntry.objects.filter(event__club=player.club_id),
        {*map(name_key, names)},
        set(),
    )
    departures = log.filter(details__has_key="departed")
    for event, details in departures.values_list("event", "details"):
        if nicknames := {
            nickname for name, nickname in details["departed"] if name_key(name) in own
        }:
            names |= nicknames
            left.add(event)
    edits = log.filter(
        Q(event__in=events_played_by(player)) | Q(event__in=left), action="player_edited"
    )
    for details in edits.order_by("-pk").values_list("details", flat=True):
        before, now = (unnumbered(details[key]) for key in ("player", "now"))
        # The desk also edits a name to give one person's place to another.
        if {now, details["now"]} & names and name_key(before) not in taken:
            names.add(before)
    return names


def _telling(names: set[str]) -> set[str]:
    return {name for name in names if not _NAMES_NOBODY.fullmatch(name)}
