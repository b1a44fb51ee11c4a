"""The hands that an online table has finished, for anyone who may see its match."""

from functools import lru_cache

from django.utils.translation import gettext as _

from games.pit import ENGINE
from games.pit.recap import Recap, finished_hands
from tournaments.errors import Conflict, NotFound
from tournaments.hosted.pit.names import PIT
from tournaments.models import Match
from tournaments.online.replay import replayed
from tournaments.workers.bulk_request import move_if_large

# Replaying this many actions costs about as much as one row of an export.
_ACTIONS_A_ROW = 10


def hands_finished(match: Match) -> int:
    """The latest deal counts only if no other has followed it, and nobody is playing it."""
    state = ENGINE.load(match.snapshot)
    return state.deals - (state.phase in ("sorting", "trading"))


def finished_hand(match: Match, number: int) -> Recap:
    if match.engine != PIT or number < 1:
        raise NotFound(_("There is no such page."), code="not_found")
    if number > hands_finished(match):
        raise Conflict(_("A hand can be replayed once it has ended."), code="not_finished")
    move_if_large(rows=match.action_count // _ACTIONS_A_ROW)
    return _recaps(match.pk, match.key, hands_finished(match))[number - 1]


# Everyone at a table asks at once, and then for one hand after another.
@lru_cache(maxsize=4)
def _recaps(pk: int, key: str, finished: int) -> list[Recap]:
    match = Match.objects.get(pk=pk, key=key)
    recaps = list(finished_hands(step for *_who, step in replayed(match, match.action_count)))
    if len(recaps) < finished:
        message = _("This game's log is damaged, so it cannot be replayed.")
        raise Conflict(message, code="damaged_log")
    return recaps
