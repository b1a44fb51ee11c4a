"""What a match's sockets are sent. The game's own part comes only from `view` and `visible`."""

from typing import Any, TypedDict

from django.utils import timezone

from tournaments.live.encoding import encode
from tournaments.models import Match, MatchStatus
from tournaments.online.live_match import LiveMatch
from tournaments.online.replay import seen_by
from tournaments.online.seats import is_free


class MatchUpdate(TypedDict):
    """`frames` has one for each seat, then the spectators'."""

    type: str
    version: int
    frames: list[str]


def table_state(match: Match) -> dict[str, Any]:
    """What everyone may know of a match besides its game."""
    return {
        "status": match.status,
        "deserted": match.deserted,
        "calling": match.calling,
        "places": match.outcome["places"] if match.outcome else None,
        "start_by": round(match.start_by.timestamp() * 1000) if match.start_by else None,
        "seats": [
            {
                "name": seat["name"],
                "player_id": seat["entrant"],
                "bot": seat["bot"],
                "free": is_free(seat) and match.status != MatchStatus.FINISHED,
                "stand_in": seat["stand_in"] is not None,
                "stand_in_reason": seat["stand_in"],
                "connected": bool(seat["sockets"]),
                "ready": seat["ready"],
            }
            for seat in match.seats
        ],
    }


def _turn_taking(play: LiveMatch) -> dict[str, Any]:
    """The happenings are those after action number `since`. The banks stood so `at` that time."""
    return {
        "since": play.match.action_count - len(play.actions),
        "hints": play.hosting.hints,
        "banks": [seat["bank_ms"] for seat in play.seats],
        "at": round(play.now.timestamp() * 1000),
    }


def match_update(play: LiveMatch) -> MatchUpdate:
    match, engine = play.match, play.engine
    common = encode(
        {
            "type": "table",
            "version": match.version,
            "actions": match.action_count,
            "clock_ms": match.clock_ms,
            **(_turn_taking(play) if play.takes_turns else {}),
            **table_state(match),
        }
    )
    frames, waiting = [], match.status == MatchStatus.WAITING
    # In a game that takes turns, even a spectator's view may hold the cards.
    hidden = waiting and play.takes_turns
    for seat in (*range(len(play.seats)), None):
        # The cards are dealt with the match, but nobody sees theirs from the lobby.
        viewer = None if waiting else seat
        own = {
            "you": seat,
            "view": None if hidden else engine.view(play.state, viewer),
            "happenings": seen_by(engine, play.happenings, viewer),
        }
        frames.append(f"{common[:-1]},{encode(own)[1:]}")
    return {"type": "match.update", "version": match.version, "frames": frames}


def read_match_update(match_id: int) -> MatchUpdate | None:
    match = Match.objects.filter(pk=match_id).first()
    return match_update(LiveMatch(match, timezone.now())) if match else None
