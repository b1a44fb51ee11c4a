"""What to call a club's players, which depends on who is looking."""

import re
from collections import Counter
from enum import Enum

from django.db.models import Exists, F, OuterRef, Q

from tournaments.common.text import name_key
from tournaments.leagues.sources import COUNTED
from tournaments.models import Entrant, Event, EventKind, Player, ResultLine, ResultStatus


class Audience(Enum):
    PUBLIC = "public"
    MEMBERS = "members"
    STAFF = "staff"


def labels(club_id: int, audience: Audience) -> dict[int, str]:
    """Staff see names. Others see a player's latest nickname, since an event that has one keeps
    the name to its desk. The public sees a hidden player's alias. Namesakes are numbered.
    """
    players = Player.objects.filter(club_id=club_id).order_by("pk")
    rows = list(players.values_list("pk", "name", "alias"))
    names = {pk: name for pk, name, _alias in rows}
    aliases = {pk: alias for pk, _name, alias in rows if alias}
    if audience != Audience.STAFF:
        names |= nicknames(club_id)
    if audience == Audience.PUBLIC:
        names |= aliases
    keys = {pk: name_key(name) for pk, name in names.items()}
    uses, seen = Counter(keys.values()), Counter[str]()
    for pk, key in keys.items():
        if uses[key] > 1:
            seen[key] += 1
            names[pk] = f"{names[pk]} #{seen[key]}"
    return names


def unnumbered(label: str) -> str:
    return re.sub(r" #\d+$", "", label)


def nicknames(club_id: int) -> dict[int, str]:
    """Each player's latest. One who is known by name takes a nickname only by playing under it
    in an event that the league counts, so neither a sign-up nor a private event renames them.
    """
    entrants = Entrant.objects.filter(event__club_id=club_id, event__kind=EventKind.TOURNAMENT)
    nicknamed = entrants.exclude(nickname="").exclude(player=None)
    played = ResultLine.objects.filter(entrant=OuterRef("pk"), result__status=ResultStatus.ACCEPTED)
    known = Entrant.objects.filter(
        Q(nickname="") | Q(nickname=F("player__alias")),
        player=OuterRef("player"),
        pk__lt=OuterRef("pk"),
    )
    counted = Q(event__in=Event.objects.filter(COUNTED, club_id=club_id))
    used = nicknamed.filter((counted & Exists(played)) | ~Exists(known)).order_by("pk")
    rows = used.values_list("player_id", "nickname", "player__alias")
    return {pk: nickname for pk, nickname, alias in rows if nickname != alias}
