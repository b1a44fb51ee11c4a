"""What to call a club's players, which depends on who is looking."""

import re
from collections import Counter
from enum import Enum
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from tournaments.common.text import name_key
from tournaments.leagues.sources import COUNTED
from tournaments.models import (
    Entrant,
    Event,
    EventKind,
    PairMember,
    Player,
    ResultLine,
    ResultStatus,
)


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
    tournaments = Q(event__club_id=club_id, event__kind=EventKind.TOURNAMENT)
    counted = Q(event__in=Event.objects.filter(COUNTED, club_id=club_id))
    by_name = Q(Q(nickname="") | Q(nickname=F("player__alias")), player=OuterRef("player"))
    alone, paired = Entrant.objects.filter(by_name), PairMember.objects.filter(by_name)
    known_in_a_pair = Exists(paired.filter(event__lt=OuterRef("event")))
    # All of a club's logged plays are in one event, so its id does not say when they were.
    earlier = Q(event__kind=EventKind.TOURNAMENT, event__lt=OuterRef("event"))
    earlier |= Q(lines__result__created_at__lt=OuterRef("event__created_at"))

    def latest(people: QuerySet[Any], entrant: str, before: Q) -> dict[int, tuple[int, str]]:
        lines = ResultLine.objects.filter(entrant=OuterRef(entrant))
        played = Exists(lines.filter(result__status=ResultStatus.ACCEPTED))
        is_new = ~Exists(alone.filter(before)) & ~known_in_a_pair
        nicknamed = people.filter(tournaments).exclude(nickname="").exclude(player=None)
        used = nicknamed.filter((counted & played) | is_new).order_by("pk")
        rows = used.values_list("player_id", "event_id", "nickname", "player__alias")
        return {pk: (event, nickname) for pk, event, nickname, alias in rows if nickname != alias}

    found = latest(Entrant.objects.all(), "pk", Q(pk__lt=OuterRef("pk")))
    for pk, used in latest(PairMember.objects.all(), "entrant", earlier).items():
        found[pk] = max(used, found.get(pk, used))
    return {pk: nickname for pk, (_event, nickname) in found.items()}
