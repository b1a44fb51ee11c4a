"""The lines of `simulate pit`: bots play one game, at one table or at many."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from typing import Any, Final, NamedTuple

from games.engine import BotLevel, Json
from games.pit import ENGINE, switching
from games.pit.options import MINUTE_MS
from games.pit.playout import play_out
from games.pit.refusals import Rule
from games.pit.scoring import Corner
from games.pit.switching import Event, SwitchingTable

# Paused tables are resumed, as an organiser would, but a hopeless `hand_minutes` must still end.
_VOIDS_TO_GIVE_UP: Final = 100


class _Played(NamedTuple):
    ends_ms: int
    table: int
    deal: int
    corner: Corner | None
    trades: int


def simulate(
    options: Mapping[str, Any], levels: Sequence[BotLevel], seed: int, clock: Callable[[], float]
) -> Iterator[Json]:
    """Pit reports playing time, which is simulated, so it has no use for the `clock`."""
    rules = dict(options)
    many_tables = rules.pop("switching", False)
    if not isinstance(many_tables, bool):
        raise Rule.BAD_OPTION.refusal(problem="switching: true or false")
    if not many_tables and len(levels) > max(ENGINE.seat_counts):
        raise Rule.NEEDS_SWITCHING.refusal()
    return _event(rules, levels, seed) if many_tables else _match(rules, levels, seed)


def _match(options: Json, levels: Sequence[BotLevel], seed: int) -> Iterator[Json]:
    state = ENGINE.setup(options, len(levels), seed)
    yield {"type": "start", "tables": [[*state.seats]]}
    voids: list[bool] = []
    for step in play_out(state, levels, seed):
        for happening in step.happenings:
            if happening["type"] in ("corner", "void"):
                corner = step.state.last_corner
                yield from _hand_line(0, corner, happening.get("trades", 0), voids)
            elif happening["type"] == "end":
                yield _end_line(seed, happening["places"], happening["totals"], voids, step.at_ms)


def _event(given: Json, levels: Sequence[BotLevel], seed: int) -> Iterator[Json]:
    options = switching.event_options(given)
    tables = switching.draw_tables(options, range(len(levels)), seed)
    event = switching.start(options, tables, seed, online=True)
    yield {"type": "start", "tables": tables}
    voids: list[bool] = []
    endings: list[_Played] = []
    begun: dict[int, int] = {}
    while event.status != "over":
        for table in event.in_play:
            if begun.get(table.number) != table.deal:
                begun[table.number] = table.deal
                heappush(endings, _play(event, table, levels))
        switches, deadline = len(event.ledger.switches), event.deadline_ms
        if paused := [table.number for table in event.tables if table.paused]:
            event = switching.resume(event, paused[0], at_ms=event.now_ms)
        elif deadline is not None and deadline <= endings[0].ends_ms:
            event = switching.tick(event, at_ms=deadline)
        else:
            ends_ms, number, deal, corner, trades = heappop(endings)
            if event.table(number).deal != deal or not event.table(number).in_play:
                continue  # A switch interrupted this hand.
            event = switching.record_hand(event, number, deal, corner, at_ms=ends_ms)
            yield from _hand_line(number, corner, trades, voids)
        for switch in event.ledger.switches[switches:]:
            moves = [
                {"player": m.player, "from": m.origin, "to": m.destination} for m in switch.moves
            ]
            yield {"type": "switch", "moves": moves}
    rows = sorted(event.standings(), key=lambda row: row.player)
    places, totals = [row.place for row in rows], [row.total for row in rows]
    yield _end_line(seed, places, totals, voids, event.now_ms)


def _play(event: Event, table: SwitchingTable, levels: Sequence[BotLevel]) -> _Played:
    """No other table can change a hand, so it is played through as soon as it is dealt."""
    seed = switching.match_seed(event, table)
    state = ENGINE.setup(switching.match_options(event, table), len(table.seats), seed)
    (last,) = deque(play_out(state, [levels[player] for player in table.seats], seed), maxlen=1)
    corner, trades = switching.corner_of(table, last.state), last.state.market.trades
    return _Played(event.now_ms + last.at_ms, table.number, table.deal, corner, trades)


def _hand_line(table: int, corner: Corner | None, trades: int, voids: list[bool]) -> Iterator[Json]:
    """A void hand has no line. `voids` gains whether this one was."""
    voids.append(corner is None)
    if voids[-_VOIDS_TO_GIVE_UP:].count(True) == _VOIDS_TO_GIVE_UP:
        raise Rule.STALLED.refusal(hands=_VOIDS_TO_GIVE_UP)
    if corner is not None:
        yield {
            "type": "hand",
            "table": table,
            "winner": corner.winner,
            "commodity": corner.commodity,
            "corner": corner.kind,
            "bull": corner.bull,
            "bear": corner.bear,
            "trades": trades,
        }


def _end_line(
    seed: int, places: list[int], totals: Sequence[switching.Points], voids: list[bool], ms: int
) -> Json:
    return {
        "type": "end",
        "seed": seed,
        "winner": places.index(1),
        "totals": totals,
        "places": places,
        "timed_out": sum(voids),
        "minutes": round(ms / MINUTE_MS, 1),
    }
