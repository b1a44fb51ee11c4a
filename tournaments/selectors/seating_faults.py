"""Seatings that would break their stage's format. A draft may pass through one; play may not."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.i18n import list_of
from tournaments.models import Round, RoundState, Stage
from tournaments.selectors.draws import expected_tables, history_of, tables_again
from tournaments.selectors.entrants import names
from tournaments.selectors.stages import next_stage, players_to_seat

Tables = Mapping[int, Sequence[int]]
_NAMES_SHOWN = 12


class Fault(NamedTuple):
    code: str
    reason: str


def seating_faults(round_: Round, tables: Tables, byes: Sequence[int]) -> list[Fault]:
    tables = {number: players for number, players in tables.items() if players}
    if round_.stage.is_round_robin:
        return _round_robin_faults(round_, tables)
    if round_.stage.is_knockout:
        reasons = _knockout_faults(round_, tables, byes)
        return [Fault("knockout_shape", reason) for reason in reasons]
    return []


def _round_robin_faults(round_: Round, tables: Tables) -> list[Fault]:
    stage, known = round_.stage, names(round_.event_id)
    others = history_of(stage.rounds.exclude(pk=round_.pk).exclude(state=RoundState.DRAFT))
    earlier = (at for past in others for at in past.tables)
    met = Counter(pair for at in earlier for pair in combinations(sorted(at), 2))
    rematch = (
        _("%(first)s and %(second)s have met twice already, which is all that a return leg allows.")
        if stage.return_leg
        else _("%(first)s and %(second)s meet in another round. A round robin has no rematches.")
    )
    crowded = _("A round robin is two at a table, but table %(table)s has more.")
    faults = []
    for number, players in tables.items():
        if len(players) > 2:
            faults.append(Fault("bad_table_sizes", crowded % {"table": number}))
        elif len(players) == 2 and met[min(players), max(players)] >= stage.legs:
            first, second = (known[player].label for player in sorted(players))
            faults.append(Fault("rematch", rematch % {"first": first, "second": second}))
    return faults


def _knockout_faults(round_: Round, tables: Tables, byes: Sequence[int]) -> list[str]:
    stage, is_draft = round_.stage, round_.state == RoundState.DRAFT
    present = {*byes, *(player for players in tables.values() for player in players)}
    expected = set(players_to_seat(stage, round_.position))
    if again := tables_again(round_, present | expected):
        groups = {frozenset(players) for players in tables.values()}
        if groups == {*map(frozenset, again.tables)} and {*byes} == {*again.byes}:
            return []
        message = _(
            "In a knock-out stage, every round has the same players at the same tables. "
            "Settle a tie with a toss or a ruling, which can give a decider's result as its reason."
        )
        return [message]
    qualified = stage.entries.filter(withdrawn=False).exclude(alternate=True, seed=None)
    holders, groups_seated = (
        set(qualified.values_list("entrant_id", flat=True)),
        len(tables) + len(byes),
    )
    if present - holders and groups_seated > _groups(stage, len(holders)):
        message = _(
            "Players who are out cannot have a table of their own in a knock-out stage, such as "
            "for third place: its winner would rank with the other tables' winners."
        )
        return [message]
    if not is_draft and len(tables) > 1 and next_stage(stage) is None:
        message = _(
            "A final is one table, since a second would have a second winner. "
            "To play it as two, unpublish the round and seat it again."
        )
        return [message]
    left_out = sorted(expected & holders - present)
    if is_draft and left_out and groups_seated < _groups(stage, len(expected & holders)):
        known = names(round_.event_id)
        message = _(
            "A knock-out seats all its tables in one round, or these would be out without playing: "
            "%(players)s. Seat them, or mark them as dropped or sitting out."
        )
        return [message % {"players": list_of(known[p].label for p in left_out[:_NAMES_SHOWN])}]
    return []


def _groups(stage: Stage, count: int) -> int:
    """How many tables and byes so many players make."""
    sizes, byes = expected_tables(stage, count)
    return len(sizes) + byes
