"""Every stored text of a club that may name one of its players. A new such field belongs here."""

from collections.abc import Callable, Iterator
from enum import Enum
from functools import partial
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from tournaments.leagues.lookups import events_played_by
from tournaments.leagues.players.editing import new_alias
from tournaments.models import (
    Adjustment,
    Announcement,
    AuditEntry,
    Entrant,
    FinalRow,
    OpenTable,
    Play,
    Player,
    SeasonEntry,
    SeasonMember,
    StandingTable,
    Team,
    TieBreak,
)

# Details of an event's log that hold codes or the names of other things.
_NOT_ABOUT_PEOPLE = frozenset({"before", "game", "settings", "stage", "status", "to"})
# Those that someone typed. The others are made of whole names.
_TYPED_DETAILS = frozenset({"reason", "season", "team", "text"})


class Where(Enum):
    """In the player's own events and teams, or in the club's others."""

    THEIRS = "theirs"
    ELSEWHERE = "elsewhere"
    # It calls a pair by whatever name it then had, which may have had a part of theirs in it.
    LOG_OF_THEIR_PAIRS = "log_of_their_pairs"


# Takes a text and whether a person typed it, and gives what it should be.
_Visit = Callable[[str, bool], str]


def _typed(value: str, visit: _Visit) -> str:
    return visit(value, True)


def _whole_name(value: str, visit: _Visit) -> str:
    return visit(value, False)


def _event_details(value: Any, visit: _Visit, typed: bool = False) -> Any:
    if isinstance(value, dict):
        return {
            key: item
            if key in _NOT_ABOUT_PEOPLE
            else _event_details(item, visit, key in _TYPED_DETAILS)
            for key, item in value.items()
        }
    if isinstance(value, list):
        return [_event_details(item, visit, typed) for item in value]
    return visit(value, typed) if isinstance(value, str) else value


def _logged_names(details: dict[str, Any], visit: _Visit) -> dict[str, Any]:
    """Of a team or a season, in a season's log."""
    names = {key: details.get(key) for key in ("before", "now", "season")}
    return details | {key: visit(name, True) for key, name in names.items() if type(name) is str}


class _Column(NamedTuple):
    where: Where
    rows: QuerySet[Any]
    field: str
    walk: Callable[[Any, _Visit], Any] = _typed


def _columns(player: Player) -> Iterator[_Column]:
    """A pair or a team is often named after its players, so teams are here too."""
    club, own = player.club, events_played_by(player).values("pk")
    for where, events in (
        (Where.THEIRS, club.events.filter(pk__in=own)),
        (Where.ELSEWHERE, club.events.exclude(pk__in=own)),
    ):
        log = AuditEntry.objects.filter(event__in=events)
        plays = Play.objects.filter(table__round__event__in=events)
        of_pairs = Where.LOG_OF_THEIR_PAIRS if where is Where.THEIRS else where
        for kind, in_pairs in ((where, False), (of_pairs, True)):
            logged = log.filter(event__pairs=in_pairs)
            yield _Column(kind, logged, "details", _event_details)
            yield _Column(kind, logged.filter(user=None), "actor", _whole_name)
        pairs = Entrant.objects.filter(event__in=events).exclude(pair_name="")
        yield _Column(where, pairs, "pair_name")
        yield _Column(where, plays.exclude(note=""), "note")
        yield _Column(where, Adjustment.objects.filter(stage__event__in=events), "reason")
        yield _Column(where, TieBreak.objects.filter(stage__event__in=events), "reason")
        yield _Column(where, Announcement.objects.filter(event__in=events), "text")
        yield _Column(where, Team.objects.filter(event__in=events), "name")

    # The next season inherits a team, even one that the player has left.
    teams = {
        team
        for rows in (player.season_places, player.final_rows)
        for team in rows.values_list("team", flat=True)
    }
    for model in (SeasonMember, FinalRow):
        rows = model.objects.filter(season__club=club).exclude(team="")
        yield _Column(Where.THEIRS, rows.filter(team__in=teams), "team")
        yield _Column(Where.ELSEWHERE, rows.exclude(team__in=teams), "team")
    changes = SeasonEntry.objects.filter(season__club=club, details__setting="team")
    yield _Column(Where.THEIRS, changes.filter(player=player), "details", _logged_names)
    yield _Column(Where.ELSEWHERE, changes.exclude(player=player), "details", _logged_names)

    for nights in (club.nights.all(), club.night_series.all()):
        yield _Column(Where.ELSEWHERE, nights.exclude(name=""), "name")
        yield _Column(Where.ELSEWHERE, nights.exclude(place=""), "place")
    at_open_table = Q(pk__in=player.chairs.values("table")) | Q(offered_by=player)
    for offers, own_offer in (
        (OpenTable.objects.filter(night__club=club).exclude(note=""), at_open_table),
        (StandingTable.objects.filter(series__club=club).exclude(note=""), Q(host=player)),
    ):
        yield _Column(Where.THEIRS, offers.filter(own_offer), "note")
        yield _Column(Where.ELSEWHERE, offers.exclude(own_offer), "note")

    theirs = Q(members__player=player) | Q(final_rows__player=player)
    own_seasons = club.seasons.filter(theirs).values("pk")
    for where, seasons in (
        (Where.THEIRS, club.seasons.filter(pk__in=own_seasons)),
        (Where.ELSEWHERE, club.seasons.exclude(pk__in=own_seasons)),
    ):
        naming = Q(details__setting="name") | Q(details__has_key="season")
        yield _Column(where, seasons, "name")
        entries = SeasonEntry.objects.filter(naming, season__in=seasons)
        yield _Column(where, entries, "details", _logged_names)


def typed_texts(player: Player) -> list[tuple[Where, str]]:
    """Notes, reasons, announcements, and pairs', teams' and seasons' names, each once."""
    found: dict[tuple[Where, str], None] = {}

    def note(where: Where, text: str, typed: bool) -> str:
        if typed:
            found[where, text] = None
        return text

    for where, rows, field, walk in _columns(player):
        for value in rows.order_by("pk").values_list(field, flat=True):
            walk(value, partial(note, where))
    return list(found)


def rewrite_texts(player: Player, rewritten: Callable[[Where, str, bool], str]) -> None:
    """`rewritten` is also told whether a person typed the text."""
    for where, rows, field, walk in _columns(player):
        longest = rows.model._meta.get_field(field).max_length
        for pk, old in list(rows.values_list("pk", field)):
            if (new := walk(old, partial(rewritten, where))) == old:
                continue
            new = new[:longest] if longest else new
            if rows.model is Team and Team.objects.filter(event__teams=pk, name=new).exists():
                new = new_alias()
            rows.model.objects.filter(pk=pk).update(**{field: new})
