"""Online games in an archive. Whoever has a game's seed can see every card still to come."""

import secrets
from collections.abc import Callable

from games import registry
from tournaments.exchange.archive.document import Row
from tournaments.exchange.archive.values import require
from tournaments.models import MatchStatus
from tournaments.online.hosting import Hosting
from tournaments.online.seats import new_seat

# A result that a match handed in has the match's secret key as its `client_id`.
KEY_OF_MATCH = "match:"


def leaving(match: Row, *, with_secrets: bool) -> Row:
    """Without its secrets, an unfinished game is only its table, its seats and its settings."""
    seats = [seat | {"sockets": {}, "link": None} for seat in match["seats"]]
    if with_secrets or match["status"] == MatchStatus.FINISHED:
        return match | {"seats": seats}
    seats = [dict(new_seat(seat["name"], seat["bot"], seat["entrant"])) for seat in seats]
    unplayed = {"action_count": 0, "clock_ms": 0, "time_called": False, "deserted": False}
    return match | unplayed | {"seats": seats, "seed": None, "snapshot": None}


def arriving(stored: Row, new_id: Callable[[int], int]) -> Row:
    """An unfinished game waits for its players, who have yet to get their new links."""
    engine = registry.engine(stored["engine"])
    match: Row = stored | {"seats": [_seat(seat, new_id) for seat in stored["seats"]]}
    Hosting(**match.get("hosting", {})).check()
    if outcome := match.get("outcome"):
        require(len(outcome["places"]) == len(outcome["scores"]) == len(match["seats"]))
    if match["seed"] is None:
        seed = secrets.randbits(63)
        snapshot = engine.dump(engine.setup(match["options"], len(match["seats"]), seed))
        match |= {"seed": seed, "snapshot": snapshot, "rules_version": engine.rules_version}
        match["status"] = MatchStatus.WAITING.value
    elif match["rules_version"] == engine.rules_version:
        engine.load(match["snapshot"])
    if match["status"] == MatchStatus.PLAYING:
        match["status"] = MatchStatus.PAUSED.value
    if match["status"] != MatchStatus.FINISHED:
        match |= {"start_by": None, "time_up_at": None}
    return match


def _seat(stored: Row, new_id: Callable[[int], int]) -> Row:
    entrant = None if stored["entrant"] is None else new_id(stored["entrant"])
    return {**new_seat(), **stored, "entrant": entrant, "sockets": {}, "link": None}
