"""The rounds that are left of a team championship: the best of a few drafts, repaired."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from random import Random

from tournaments.seating.constraints import Constraints
from tournaments.seating.draws import Draw, Drawn, verdict_of
from tournaments.seating.layout import TableLayout
from tournaments.seating.order import with_locks
from tournaments.seating.records import Progress, Seating
from tournaments.seating.review import review_plan
from tournaments.seating.teams.differences import TEAM_SIZE, Member, Schedule, cyclic_schedule
from tournaments.seating.teams.repair import Board

# One round's, in seat order. None is an empty chair.
Tables = Sequence[Sequence[int | None]]
Draft = Sequence[Tables]

# Ways of naming a schedule's teams and members that are tried, to keep other groups apart too.
_NAMINGS = 40
_SEATS_NAMED = 40_000


def plan_teams(
    draw: Draw, team_of: Mapping[int, int], opening_seed: int = 0, progress: Progress | None = None
) -> Drawn:
    """`team_of` has all of `draw.players`, and whoever else has played.

    `opening_seed` drew the first round. It finds that round's schedule again, if the plan is lost.
    """
    rules, rounds = draw.constraints, draw.rounds_left or 1
    opening = TableLayout(draw.without_locked_byes().players, draw.sizes, rules)
    layouts = [opening, *[TableLayout(draw.players, draw.sizes, rules.unlocked())] * (rounds - 1)]
    boards = []
    for draft in _drafts(draw, team_of, opening_seed):
        draft = _with_substitutes(draft, draw.players, team_of)
        plan = [
            _fitted(_closed_up(tables, set(layout.players), team_of), layout)
            for tables, layout in zip(draft, layouts, strict=True)
        ]
        boards.append(Board(plan, draw.history, team_of, rules))
        if not boards[-1].faults:
            break
    plan = min(boards, key=lambda board: board.faults).repaired(Random(draw.seed), progress)
    return Drawn(plan, verdict_of(review_plan(plan, draw.history, rules)))


def _drafts(draw: Draw, team_of: Mapping[int, int], opening_seed: int) -> Iterator[Draft]:
    rounds, played = draw.rounds_left or 1, len(draw.history)
    if len(draw.planned) >= rounds:
        yield [seating.tables for seating in draw.planned[:rounds]]
    if played and (opened := _rosters(chain(*draw.history[0].tables), team_of)):
        seen = {frozenset(table) for past in draw.history for table in past.tables}
        for whole in _designs(opened, played + rounds, opening_seed, draw.constraints.unlocked()):
            # Its rounds may come in any order, so seating afresh has another to offer.
            shuffled = Random(draw.seed).sample(whole, len(whole))
            shuffled.sort(key=lambda tables: sum(frozenset(table) in seen for table in tables))
            yield shuffled[:rounds]
    yield from _designs(_rosters(draw.players, team_of), rounds, draw.seed, draw.constraints)


def _rosters(players: Iterable[int], team_of: Mapping[int, int]) -> list[list[int]]:
    """In the order of `team_of`, which unlike the ids is the same in a copy of the event."""
    here, rosters = set(players), defaultdict(list)
    for player, team in team_of.items():
        if player in here:
            rosters[team].append(player)
    return [roster[:TEAM_SIZE] for roster in rosters.values()]


def _designs(
    rosters: Sequence[list[int]], rounds: int, seed: int, rules: Constraints
) -> Iterator[Draft]:
    rng = Random(seed)
    schedule = cyclic_schedule(len(rosters), rounds, rng)
    affordable = _SEATS_NAMED // (len(rosters) * TEAM_SIZE * rounds)
    for _naming in range(max(min(_NAMINGS, affordable), 1) if rules.apart else 1):
        who = _named(schedule, rosters, rules, rng)
        yield [[[who.get(member) for member in table] for table in each] for each in schedule]


def _named(
    schedule: Schedule, rosters: Sequence[list[int]], rules: Constraints, rng: Random
) -> dict[Member, int]:
    """By lot, except that a player with a locked seat takes the part that opens in that seat."""
    opens_as = {
        player: schedule[0][table - 1][seat - 1]
        for player, (table, seat) in rules.locked_seats.items()
        if table <= len(rosters)
    }
    shuffled = [rng.sample(roster, len(roster)) for roster in rng.sample(rosters, len(rosters))]
    teams = {p: index for index, roster in enumerate(shuffled) for p in roster}
    wishes = {teams[p]: team for p, (team, _member) in opens_as.items() if p in teams}
    who: dict[Member, int] = {}
    for index, team in enumerate(_granted(wishes, len(rosters))):
        roster = shuffled[index]
        parts = {at: opens_as[player][1] for at, player in enumerate(roster) if player in opens_as}
        members = _granted(parts, TEAM_SIZE)
        who |= {(team, member): player for member, player in zip(members, roster, strict=False)}
    return who


def _granted(wishes: Mapping[int, int], count: int) -> list[int]:
    """An order of `range(count)` that has `wishes[i]` at i, unless two wish for the same."""
    granted = {index: wish for wish, index in {w: i for i, w in wishes.items()}.items()}
    rest = iter(sorted(set(range(count)).difference(granted.values())))
    return [granted[index] if index in granted else next(rest) for index in range(count)]


def _with_substitutes(draft: Draft, players: Sequence[int], team_of: Mapping[int, int]) -> Draft:
    """Whoever has joined a team takes over the seats of someone who has left it."""
    here, drafted = set(players), [player for table in draft[-1] for player in table]
    joined: dict[int | None, list[int]] = defaultdict(list)
    known = set(drafted)
    for player in players:
        if player not in known:
            joined[team_of[player]].append(player)
    taker: dict[int | None, int] = {
        player: waiting.pop()
        for player in drafted
        if player is not None and player not in here and (waiting := joined[team_of.get(player)])
    }
    return [[[taker.get(p, p) for p in table] for table in tables] for tables in draft]


def _closed_up(drafted: Tables, here: set[int], team_of: Mapping[int, int]) -> Tables:
    """A short team moves up to the first seats, since it is the last that a short table lacks."""
    chairs = [[player if player in here else None for player in table] for table in drafted]
    taken, empty = defaultdict(list), defaultdict(list)
    for row in chairs:
        for seat, player in enumerate(row):
            if player is None:
                empty[seat].append(row)
            else:
                taken[team_of[player]].append((seat, row))
    for own in taken.values():
        lacking = sorted(set(range(len(own))).difference(seat for seat, _row in own))
        for to, (seat, row) in zip(lacking, sorted(own, key=lambda at: -at[0]), strict=False):
            if empty[to]:
                empty[to].pop()[to], row[seat] = row[seat], None
                empty[seat].append(row)
    return chairs


def _fitted(drafted: Tables, layout: TableLayout) -> Seating:
    """The draft at the layout's tables. Whoever must move keeps their seat's number if they can."""
    here = set(layout.players)
    seat_of = {p: seat for table in drafted for seat, p in enumerate(table) if p in here}
    fullest = sorted(range(len(drafted)), key=lambda at: -len(here.intersection(drafted[at])))
    kept = [*sorted(fullest[: len(layout.split)]), *[None] * (len(layout.split) - len(drafted))]
    rows = [[] if at is None else drafted[at] for at in kept]
    sizes = layout.sizes_nearest([len(here.intersection(row)) for row in rows])
    chairs = [[*row, *[None] * size][:size] for row, size in zip(rows, sizes, strict=True)]
    waiting = sorted(here.difference(*chairs))
    tables = []
    for row in chairs:
        table = []
        for seat, player in enumerate(row):
            if player is None:
                player = next((each for each in waiting if seat_of.get(each) == seat), waiting[0])
                waiting.remove(player)
            seat_of[player] = seat
            table.append(player)
        tables.append(table)
    fitted, locks = layout.fit(Seating(tables, waiting)), layout.constraints.locked_seats
    ordered = (sorted(table, key=lambda p: seat_of.get(p, TEAM_SIZE)) for table in fitted.tables)
    return Seating([with_locks(table, locks) for table in ordered], fitted.byes, fitted.numbers)
