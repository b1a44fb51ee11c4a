"""Who is in each seat of a match."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from games.engine import BotLevel
from tournaments.models import GHOST, Entrant

STAND_IN_LEVEL: BotLevel = "normal"
StandIn = Literal["away", "chosen", "out_of_time", "resigned"]


class MatchSeat(TypedDict):
    """Stored in `Match.seats`. Times are the match's playing time, except in `sockets`."""

    name: str
    entrant: int | None
    # The secret that a quick game's player holds, once someone has sat down.
    link: str | None
    host: bool
    bot: BotLevel | None
    # A bot that plays for a person. One for someone `away` hands the seat back by itself.
    stand_in: StandIn | None
    ready: bool
    # Each open socket, and when (seconds since 1970) it counts as lost unless it checks in.
    sockets: dict[str, float]
    away_since: int | None
    # When its bot next moves. While the bots' queue has the job, when to ask that again.
    bot_due: int | None
    # How often the bots' queue has been asked for this move.
    asked: int
    bank_ms: int | None
    # The number of the last action that was taken from this seat.
    acted: int
    # Nobody had taken this seat when its quick game began. Its `bot` keeps it for a late friend.
    no_show: NotRequired[bool]
    # Its page has the coach of a guided game.
    learner: NotRequired[bool]


def new_seat(name: str = "", bot: BotLevel | None = None, entrant: int | None = None) -> MatchSeat:
    return {
        "name": name,
        "entrant": entrant,
        "link": None,
        "host": False,
        "bot": bot,
        "stand_in": None,
        "ready": False,
        "sockets": {},
        "away_since": None,
        "bot_due": None,
        "asked": 0,
        "bank_ms": None,
        "acted": 0,
    }


def seat_for(entrant: Entrant, label: str) -> MatchSeat:
    level = "easy" if entrant.bot == GHOST else entrant.bot
    return new_seat(label, level or None, entrant.pk)  # type: ignore[arg-type]


def bot_level(seat: MatchSeat) -> BotLevel | None:
    return seat["bot"] or (STAND_IN_LEVEL if seat["stand_in"] else None)


def is_free(seat: MatchSeat) -> bool:
    bots_own = seat["bot"] and not seat.get("no_show")
    return not (bots_own or seat["entrant"] or seat["link"])


def placed_last(places: Sequence[int], last: Sequence[bool]) -> list[int]:
    """The places again, with some seats sharing the last."""
    order = [len(places) + 1 if demoted else p for p, demoted in zip(places, last, strict=True)]
    return [1 + sum(other < own for other in order) for own in order]
