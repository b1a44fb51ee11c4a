"""Removing every trace of who a player was, while their results stand."""

import re
from collections.abc import Callable, Collection
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.accounts.actor import Actor
from tournaments.accounts.clubs import recheck_sockets
from tournaments.leagues.change import league_change
from tournaments.leagues.players import find_player, in_their_events, new_alias
from tournaments.models import (
    Adjustment,
    Announcement,
    AuditEntry,
    Club,
    Entrant,
    Event,
    FinalRow,
    Play,
    Player,
    Role,
    SeasonMember,
    Standings,
    Team,
    TieBreak,
)
from tournaments.models.fields import new_link
from tournaments.services.checks import confirm
from tournaments.text import name_key

# Details of the log that hold codes or the names of other things.
_NOT_ABOUT_PEOPLE = frozenset({"before", "game", "season", "settings", "stage", "status", "to"})
# A badge's number as a nickname, or a dash for no contact, would match scores and punctuation.
_NAMES_NOBODY = re.compile(r"[0-9]{0,4}|[-–—.,/?]+")
_SPACED_LETTER = r"[0-9A-Za-z\u00c0-\u052f]"

Scrub = Callable[[str], str]


def anonymise_player(
    club: Club, actor: Actor, player_id: int, confirmed: Collection[str] = ()
) -> None:
    with league_change(club, actor, Role.OWNER) as league:
        player = find_player(club, player_id)
        if player.anonymised:
            return
        message = _(
            "Erase the name and contact details of %(player)s from every event, play and log? "
            "Their results stay, under a code. This cannot be undone."
        )
        confirm(confirmed, "anonymise", message % {"player": player.name})
        alias = new_alias()
        with in_their_events(player, actor, "player_anonymised"):
            _scrub_names(player, alias)
            for entrant in player.entries.all():
                entrant.name, entrant.nickname, entrant.contact = alias, "", ""
                entrant.link = new_link()
                entrant.save()
            Standings.objects.filter(stage__event__in=player.entries.values("event")).delete()
        player.former_names.all().delete()
        # An uploaded file may name them too.
        club.imports.filter(due_at=None).delete()
        player.name, player.alias, player.link, player.anonymised = alias, alias, "", True
        player.save()
        recheck_sockets(Club.objects.filter(pk=club.pk))
        league.access_version += 1


def _scrub_names(player: Player, alias: str) -> None:
    """Any event may mention them, but beyond their own a shared name means the namesake."""
    others = {*player.club.players.exclude(pk=player.pk).values_list("name", flat=True)}
    entrants = Entrant.objects.filter(event__club=player.club_id).exclude(player=player)
    for pair in entrants.values_list("name", "nickname"):
        others.update(pair)
    taken = set(map(name_key, others))
    names, events = _names_of(player, taken), player.entries.values("event")
    scrub = _scrubber(names, others, alias)
    _scrub_events(player.club.events.filter(pk__in=events), scrub)
    _scrub_teams(player, scrub)
    unshared = {name for name in names if name_key(name) not in taken}
    _scrub_events(player.club.events.exclude(pk__in=events), _scrubber(unshared, others, alias))


def _names_of(player: Player, taken: Collection[str]) -> set[str]:
    names = {player.name, player.alias, *player.former_names.values_list("name", flat=True)}
    for fields in player.entries.values_list("name", "nickname", "contact"):
        names.update(fields)
    edits = AuditEntry.objects.filter(
        event__in=player.entries.values("event"), action="player_edited"
    )
    for details in edits.order_by("-pk").values_list("details", flat=True):
        # The desk also edits a name to give one person's place to another.
        if details["now"] in names and name_key(details["player"]) not in taken:
            names.add(details["player"])
    return {name for name in names if not _NAMES_NOBODY.fullmatch(name)}


def _scrubber(names: set[str], others: set[str], alias: str) -> Scrub:
    """Replaces `names` as whole words, and spares an Ana Maria when the name is Ana."""
    if not names:
        return str
    own = {name.casefold() for name in names}
    longer = {name for name in others if any(each in name.casefold() for each in own)}
    choices = sorted(longer | names, key=len, reverse=True)
    # Chinese and Japanese put no spaces round a name, so only some letters can continue a word.
    pattern = re.compile("|".join(map(_as_whole_word, choices)), re.IGNORECASE)
    return lambda text: pattern.sub(lambda m: alias if m[0].casefold() in own else m[0], text)


def _as_whole_word(name: str) -> str:
    before = f"(?<!{_SPACED_LETTER})" if re.match(_SPACED_LETTER, name[0]) else ""
    after = f"(?!{_SPACED_LETTER})" if re.match(_SPACED_LETTER, name[-1]) else ""
    return f"{before}{re.escape(name)}{after}"


def _scrub_events(events: QuerySet[Event], scrub: Scrub) -> None:
    log = AuditEntry.objects.filter(event__in=events)
    _rewrite(log, "details", lambda details: _scrub_details(details, scrub))
    _rewrite(log.filter(user=None), "actor", scrub)
    _rewrite(Play.objects.filter(table__round__event__in=events).exclude(note=""), "note", scrub)
    _rewrite(Adjustment.objects.filter(stage__event__in=events), "reason", scrub)
    _rewrite(TieBreak.objects.filter(stage__event__in=events), "reason", scrub)
    _rewrite(Announcement.objects.filter(event__in=events), "text", scrub)


def _scrub_teams(player: Player, scrub: Scrub) -> None:
    """A pair or a team is often named after its players."""
    for team in Team.objects.filter(event__in=player.entries.values("event")):
        name = scrub(team.name)[: limits.NAME_LENGTH]
        if name != team.name and team.event.teams.filter(name=name).exists():
            name = new_alias()
        Team.objects.filter(pk=team.pk).update(name=name)
    for own in (player.season_places, player.final_rows):
        theirs = list(own.exclude(team="").values_list("team", flat=True))
        # The next season inherits a team, even one that the player has left.
        for model in (SeasonMember, FinalRow):
            rows = model.objects.filter(season__club=player.club_id, team__in=theirs)
            _rewrite(rows, "team", scrub)


def _scrub_details(value: Any, scrub: Scrub) -> Any:
    if isinstance(value, dict):
        return {
            key: item if key in _NOT_ABOUT_PEOPLE else _scrub_details(item, scrub)
            for key, item in value.items()
        }
    if isinstance(value, list):
        return [_scrub_details(item, scrub) for item in value]
    return scrub(value) if isinstance(value, str) else value


def _rewrite(rows: QuerySet[Any], field: str, rewritten: Callable[[Any], Any]) -> None:
    longest = rows.model._meta.get_field(field).max_length
    for pk, old in list(rows.values_list("pk", field)):
        if (new := rewritten(old)) != old:
            rows.model.objects.filter(pk=pk).update(**{field: new[:longest] if longest else new})
