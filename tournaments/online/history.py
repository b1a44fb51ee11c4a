"""What has happened in a game that takes turns, as any spectator may know it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from django.utils.translation import gettext as _

from games import registry
from games.engine import SPECTATOR, Json
from tournaments.errors import Conflict
from tournaments.models import Match, MatchStatus
from tournaments.online.replay import engine_for_replay, replayed, seen_by

LOG_ACTIONS = 80


def recent_log(match: Match, last: int) -> list[Json]:
    """The happenings of the few actions up to number `last`, oldest first."""
    engine = registry.engine(match.engine)
    actions = match.actions.filter(seq__gt=last - LOG_ACTIONS, seq__lte=last).order_by("seq")
    stored = actions.values_list("happenings", flat=True)
    return [seen for happenings in stored for seen in seen_by(engine, happenings, SPECTATOR)]


def turn_by_turn(match: Match) -> list[Json]:
    """The deal, and then the table after each turn so far, each as its `changes` to the last."""
    if not registry.engine(match.engine).tempo.takes_turns:
        raise Conflict(_("This game has no turns."), code="no_turns")
    if match.status == MatchStatus.WAITING:
        raise Conflict(_("The game has not begun."), code="not_playing")
    return _turns(match.pk, match.key, match.action_count)


# Everyone at a table asks as soon as it ends.
@lru_cache(maxsize=4)
def _turns(pk: int, key: str, action_count: int) -> list[Json]:
    match = Match.objects.get(pk=pk, key=key)
    turns, shown = [], dict[str, Any]()
    for turn, view, happenings in _ends_of_turns(match, action_count):
        turns.append({"turn": turn, "changes": changes(shown, view), "happenings": happenings})
        shown = view
    return turns


def _ends_of_turns(match: Match, action_count: int) -> Iterator[tuple[Any, Json, list[Json]]]:
    engine = engine_for_replay(match)
    turn, happenings = None, list[Json]()
    for seq, _seat, applied in replayed(match, action_count):
        happenings += seen_by(engine, applied.happenings, SPECTATOR)
        following = engine.due(applied.state).turn
        if following != turn or seq == action_count:
            yield turn and turn._asdict(), engine.view(applied.state, SPECTATOR), happenings
            turn, happenings = following, []


def changes(old: Any, new: Any) -> Any:
    """`is` replaces a value, `add` extends a list, and `in` holds the changes to its parts."""
    if isinstance(old, list) and isinstance(new, list):
        if old and new[: len(old)] == old:
            return {"add": new[len(old) :]}
        if len(old) == len(new) and all(isinstance(item, dict) for item in new):
            return changes(dict(enumerate(old)), dict(enumerate(new)))
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        return {"in": {key: changes(old[key], new[key]) for key in new if old[key] != new[key]}}
    return {"is": new}
