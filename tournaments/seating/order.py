"""Who sits where at each table: a quick draft, first seats first, for `share_seats` to finish."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain, combinations

from tournaments.seating.history import History
from tournaments.seating.records import Seating
from tournaments.seating.seat_sharing import share_seats

Rounds = list[list[list[int]]]
Locks = Mapping[int, tuple[int, int]]


def order_seats(plan: Sequence[Seating], past: History, locks: Locks) -> list[Seating]:
    """`locks` bind the first round. Between equals, a table keeps the order that it came in."""
    rounds = [[list(table) for table in seating.tables] for seating in plan]
    rounds[0] = [with_locks(table, locks) for table in rounds[0]]
    width = max(map(len, rounds[0]))
    drafted = [[list(table) for table in tables] for tables in rounds]
    _share_first_seats(rounds, past, locks, width)
    if width == 2:
        rounds = min(drafted, rounds, key=lambda each: _unfairness(each, past))
        returned = _with_return_games(rounds, past, locks)
        rounds = min(returned, rounds, key=lambda each: _unfairness(each, past)[0])
    had = _seats_had(past, width)
    for index, tables in enumerate(rounds):
        for table in tables:
            _share_later_seats(table, had, {} if index else locks)
    ordered = [
        Seating(tables, sorted(seating.byes), seating.numbers)
        for tables, seating in zip(rounds, plan, strict=True)
    ]
    return share_seats(ordered, past.rounds, locks)


def with_locks(table: Sequence[int], locks: Locks) -> list[int]:
    """The table in the same order, but for locked players, who take their seats."""
    ordered = [player for player in table if player not in locks]
    for seat, player in sorted((locks[player][1], player) for player in table if player in locks):
        ordered.insert(seat - 1, player)
    return ordered


def _share_first_seats(rounds: Rounds, past: History, locks: Locks, width: int) -> None:
    firsts = past.firsts.copy()
    every: list[list[int]] = []
    cycle: list[list[int]] = []
    choices = []
    for index, tables in enumerate(rounds):
        for table in tables:
            free = [player for player in table if index or player not in locks]
            if table[0] not in free:
                firsts[table[0]] += 1
                continue
            _move_to_front(free, min(free, key=firsts.__getitem__))
            firsts[free[0]] += 1
            choices.append((table, free))
            every.append(free)
            cycle.append(free)
        # At tables of k, everyone can go first once in each cycle of k rounds.
        if (len(past.rounds) + index + 1) % width == 0 or index == len(rounds) - 1:
            _even_out(cycle, firsts)
            cycle = []
    _even_out(every, firsts)
    for table, free in choices:
        _move_to_front(table, free[0])


def _even_out(tables: list[list[int]], firsts: Counter[int]) -> None:
    """Pass first seats along chains of tables until no chain leads to someone with two fewer."""
    players = {player for table in tables for player in table}
    counts = [firsts[player] for player in players]
    if not counts or max(counts) - min(counts) < 2:
        return
    leads: dict[int, list[list[int]]] = defaultdict(list)
    for table in reversed(tables):
        leads[table[0]].append(table)
    for level in range(max(counts), min(counts) + 1, -1):
        dead_ends: set[int] = set()
        for player in sorted(players):
            if firsts[player] == level and player not in dead_ends:
                _pass_on(player, leads, firsts, dead_ends)


def _pass_on(
    giver: int, leads: dict[int, list[list[int]]], firsts: Counter[int], dead_ends: set[int]
) -> None:
    reached_at: dict[int, list[int]] = {giver: []}
    queue = [giver]
    for player in queue:
        for table in leads[player]:
            for taker in table:
                if taker in reached_at or taker in dead_ends:
                    continue
                reached_at[taker] = table
                queue.append(taker)
                if firsts[taker] <= firsts[giver] - 2:
                    firsts[taker] += 1
                    firsts[giver] -= 1
                    _hand_back(taker, reached_at, leads)
                    return
    dead_ends.update(queue)


def _hand_back(
    taker: int, reached_at: dict[int, list[int]], leads: dict[int, list[list[int]]]
) -> None:
    while table := reached_at[taker]:
        leader = table[0]
        leads[leader] = [other for other in leads[leader] if other is not table]
        leads[taker].append(table)
        _move_to_front(table, taker)
        taker = leader


def _move_to_front(table: list[int], player: int) -> None:
    """By a swap, which leaves any locked player in place."""
    seat = table.index(player)
    table[0], table[seat] = player, table[0]


def _with_return_games(rounds: Rounds, past: History, locks: Locks) -> Rounds:
    """When two players meet again, the other one goes first."""
    led = Counter(tuple(table) for round_ in past.rounds for table in round_.tables)
    returned: Rounds = []
    for index, tables in enumerate(rounds):
        returned.append([])
        for a, b in tables:
            is_locked = not index and (a in locks or b in locks)
            pair = (b, a) if led[a, b] > led[b, a] and not is_locked else (a, b)
            led[pair] += 1
            returned[-1].append(list(pair))
    return returned


def _unfairness(rounds: Rounds, past: History) -> tuple[int, int]:
    """How uneven first seats are in the end, and how often one is out of turn on the way."""
    firsts, out_of_turn = past.firsts.copy(), 0
    for first, second in chain.from_iterable(rounds):
        out_of_turn += firsts[first] > firsts[second]
        firsts[first] += 1
    return sum(times**2 for times in firsts.values()), out_of_turn


def _seats_had(past: History, width: int) -> dict[int, list[int]]:
    had = {player: [0] * width for player in past.players}
    for round_ in past.rounds:
        for table in round_.tables:
            for seat, player in enumerate(table[:width]):
                if player in had:
                    had[player][seat] += 1
    return had


def _share_later_seats(table: list[int], had: dict[int, list[int]], locks: Locks) -> None:
    free = [seat for seat in range(1, len(table)) if table[seat] not in locks]
    improved = True
    while improved:
        improved = False
        for i, j in combinations(free, 2):
            one, other = had[table[i]], had[table[j]]
            if one[j] + other[i] < one[i] + other[j]:
                table[i], table[j] = table[j], table[i]
                improved = True
    for seat, player in enumerate(table):
        had[player][seat] += 1
