"""What is left to play in a round robin."""

from collections import Counter
from collections.abc import Collection, Sequence

from django.utils.translation import ngettext

from tournaments.events.seating.inputs import constraints_of
from tournaments.events.stages.queries import field_of, players_to_seat
from tournaments.models import Attendance, EntrantStatus, Presence, Round, Stage
from tournaments.seating import PastRound, Unplayed


def unplayed(stage: Stage, past: Sequence[PastRound]) -> Unplayed:
    """Among those who are checked in."""
    return Unplayed(players_to_seat(stage, 1), past, stage.legs, constraints_of(stage.event))


def awaited(stage: Stage, past: Sequence[PastRound]) -> list[str]:
    """A sentence on each player who has stepped out with games to play."""
    here = field_of(stage).filter(status__in=(EntrantStatus.PLAYING, EntrantStatus.SITTING_OUT))
    status, rules = dict(here.values_list("pk", "status")), constraints_of(stage.event)
    owed = Unplayed(status, past, stage.legs, rules)
    return [
        ngettext(
            "%(player)s is sitting out, with %(count)s game to play.",
            "%(player)s is sitting out, with %(count)s games to play.",
            count,
        )
        % {"player": rules.names[player], "count": count}
        for player in owed.players
        if status[player] == EntrantStatus.SITTING_OUT and (count := owed.of(player))
    ]


def byes_owed(round_: Round, idle: Collection[int]) -> list[int]:
    """Sitting out earns nothing, unless others in the stage have been paid for it.

    That is so if the stage had byes before it became a round robin, or was stored with them.
    """
    byes = Attendance.objects.filter(round__stage=round_.stage_id, presence=Presence.BYE)
    given = list(byes.values_list("entrant_id", "round_id"))
    most = max(Counter(player for player, _round in given).values(), default=0)
    elsewhere = Counter(player for player, given_in in given if given_in != round_.pk)
    return [player for player in idle if elsewhere[player] < most]
