"""Seatings that would break their stage's format. A draft may pass through one; play may not."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.common.translation import list_of
from tournaments.events.lookups import seat_plan
from tournaments.events.names import names
from tournaments.events.seating.inputs import expected_tables, history_of, tables_again
from tournaments.events.stages.queries import next_stage, players_to_seat
from tournaments.models import Round, RoundState, Stage

Tables = Mapping[int, Sequence[int]]
_NAMES_SHOWN = 12


class Fault(NamedTuple):
    code: str
    reason: str


def seating_faults(round_: Round, tables: Tables, byes: Sequence[int]) -> list[Fault]:
    tables = {number: players for number, players in tables.items() if players}
    if round_.stage.is_round_robin:
        return _round_robin_faults(round_, tables)
    if round_.stage.is_knockout and (reason := _knockout_fault(round_, tables, byes)):
        return [Fault("knockout_shape", reason)]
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


def _knockout_fault(round_: Round, tables: Tables, byes: Sequence[int]) -> str:
    present = set(byes).union(*tables.values())
    expected = set(players_to_seat(round_.stage, round_.position))
    if (again := tables_again(round_, present | expected)) is None:
        return _first_round_fault(round_, len(tables), len(byes), present, expected)
    same_tables = {*map(frozenset, tables.values())} == {*map(frozenset, again.tables)}
    if same_tables and {*byes} == {*again.byes}:
        return ""
    return _(
        "In a knock-out stage, every round has the same players at the same tables. "
        "Settle a tie with a toss or a ruling, which can give a decider's result as its reason."
    )


def _first_round_fault(
    round_: Round, tables: int, byes: int, present: set[int], expected: set[int]
) -> str:
    stage, in_play = round_.stage, round_.state != RoundState.DRAFT
    entries = stage.entries.filter(withdrawn=False).exclude(alternate=True, seed=None)
    qualified = set(entries.values_list("entrant_id", flat=True))
    usual = _groups(stage, len(qualified))
    if present - qualified and tables + byes > usual:
        return _(
            "Players who are out cannot have a table of their own in a knock-out stage, such as "
            "for third place: its winner would rank with the other tables' winners."
        )
    if tables > 1 and next_stage(stage) is None and (in_play or (stage.order > 1 and usual == 1)):
        return _(
            "A final is one table, since a second would have a second winner. For a semi-final "
            "first, make the tables smaller under Format and seat the round again."
        )
    due = expected & qualified
    if in_play:
        # Someone who came after it was published is not being put out.
        before, had_byes = seat_plan(round_)
        due &= set(had_byes).union(*before.values())
    if (left_out := sorted(due - present)) and tables + byes < _groups(stage, len(due)):
        known = names(round_.event_id)
        message = _(
            "A knock-out seats all its tables in one round, or these would be out without playing: "
            "%(players)s. Seat them, or mark them as dropped or sitting out."
        )
        return message % {"players": list_of(known[p].label for p in left_out[:_NAMES_SHOWN])}
    return ""


def _groups(stage: Stage, count: int) -> int:
    """How many tables and byes so many players make."""
    sizes, byes = expected_tables(stage, count)
    return len(sizes) + byes
