"""The desk's choice at a table that must be decided, and is tied."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf

from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor
from tournaments.common.checks import required_reason
from tournaments.db import direct_writes
from tournaments.errors import Conflict, Refused
from tournaments.events import hooks
from tournaments.events.brackets.following import put_back_in_play
from tournaments.events.change import Change, change
from tournaments.events.format import format_of
from tournaments.events.lookups import find_table
from tournaments.events.names import labels_for
from tournaments.events.results.queries import lines_of
from tournaments.events.results.recording import mark_cleared, stale_revision, store_result
from tournaments.events.stages.queries import round_to_change
from tournaments.models import Decision, Event, Result, ResultSource, ResultStatus, Role, Table
from tournaments.scoring import by_side
from tournaments.seating.bracket import Bracket, BracketTable


def decide_table(
    event: Event,
    actor: Actor,
    round_number: int,
    table_number: int,
    decision: Decision,
    *,
    players: Sequence[int] = (),
    reason: str = "",
    revision: int | None = None,
) -> None:
    """A ruling puts `players` ahead of those they are level with, the best first.

    A player brings their partners along.
    """
    with change(event, actor, Role.SCORER) as current:
        table = find_table(round_to_change(event, round_number), table_number)
        bracket = format_of(table.round.stage).bracket()
        tied = bracket.tables.get(table.key) if bracket else None
        if bracket is None or tied is None or tied.status != "tied":
            raise Conflict(_("This table is not tied."), code="no_tie")
        result = table.results.get(status=ResultStatus.ACCEPTED)
        result.table = table
        if revision is not None and revision != table.revision:
            message = _("Someone else changed this table's result just now, so nothing was saved.")
            raise stale_revision(message, result, None)
        if decision == Decision.REPLAY:
            _replay(current, table, result)
            return
        if decision == Decision.SEED:
            players = sorted(tied.players, key=bracket.seeds.__getitem__)
        reason = required_reason(reason) if decision == Decision.RULING else ""
        places = _places(bracket, tied, players)
        with current.touching(tables=[table]):
            _store(current, table, result, places)
            _note(table, decision)
        order = labels_for(event.pk, [*places])
        action = f"decided_by_{decision}"
        current.log(action, round=table.round, table=table.number, players=order, reason=reason)
        hooks.table_finished(current, table.round.stage)


def _places(bracket: Bracket, tied: BracketTable, ahead: Sequence[int]) -> dict[int, int]:
    """By player, in order. A tie that makes no difference to the bracket is left as it is."""
    if not {*ahead} <= {*tied.players}:
        raise Refused(_("Choose among the players at this table."), code="wrong_seats")
    played, level = tied.played, bracket.level_at(tied)
    keys: dict[int, tuple[float, float]] = {}
    sides = [seat.side for seat in played.values()]
    for side in by_side(played, sides):
        named = [ahead.index(player) for player in side if player in ahead and player in level]
        keys |= dict.fromkeys(side, (played[side[0]].place or inf, min(named, default=inf)))
    order = sorted(keys.values())
    places = {
        player: order.index(keys[player]) + 1 for player in sorted(keys, key=keys.__getitem__)
    }
    if bracket.graph.is_tied(tied.node.key, [places[player] for player in played], sides):
        raise Refused(_("That leaves the table tied. Say who is ahead."), code="tie_places")
    return places


def _store(current: Change, table: Table, old: Result, places: dict[int, int]) -> None:
    """As after penalties: the scores stay, and the places decide."""
    lines = [replace(line, place=places.get(line.entrant), winner=False) for line in lines_of(old)]
    store_result(
        table,
        lines,
        ResultStatus.ACCEPTED,
        source=ResultSource.DESK,
        entered_by=current.actor.user,
        lowest_wins=old.lowest_wins,
        games_to_win=old.games_to_win,
    )


def _replay(current: Change, table: Table, result: Result) -> None:
    with current.touching(tables=[table]):
        mark_cleared(result)
        _note(table, Decision.REPLAY)
    put_back_in_play(table.round)
    hooks.tables_to_replay(table.round, [table.number])
    current.log("table_replayed", round=table.round, table=table.number)


def _note(table: Table, decision: Decision) -> None:
    table.decision = decision
    direct_writes.update(table, "decision")
