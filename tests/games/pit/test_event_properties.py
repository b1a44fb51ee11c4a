"""Events driven by random hands, corrections, arrivals and departures."""

import json
from collections import Counter
from functools import cache
from itertools import pairwise, permutations
from random import Random

import pytest

from games.engine import Refusal
from games.pit import switching
from games.pit.switching import Corner

each_event = pytest.mark.parametrize("seed", range(30))


def random_corner(random, players, commodities):
    winner, bear = random.sample(players, 2)
    bull = random.choice(players)
    kind = random.choice(["bull", "double"]) if bull == winner else "plain"
    return Corner(winner, random.choice(commodities).name, kind, bull, bear)


def random_step(random, event):
    at = {"at_ms": event.now_ms + random.randrange(60_000)}
    table, roll = random.choice(event.in_play or event.tables), random.random()
    hand = random.choice(event.ledger.hands[-6:] or [None])
    if roll < 0.08:
        seated = [player for each in event.tables for player in each.seats]
        arrive = random.sample(range(40), random.randrange(3))
        leave = random.sample(seated, random.randrange(4))
        return switching.change_roster(event, arrive=arrive, leave=leave, **at)
    if roll < 0.12 and hand:
        corner = random_corner(random, hand.players, hand.commodities)
        return switching.correct_hand(event, hand.number, corner, **at)
    if roll < 0.15 and hand:
        return switching.remove_hand(event, hand.number, **at)
    if roll < 0.17:
        return switching.force(event, **at)
    if table.paused:
        return switching.resume(event, table.number, **at)
    if roll < 0.25:
        return switching.no_hand_in_play(event, table.number, table.deal, **at)
    corner = random_corner(random, table.seats, table.commodities) if roll > 0.33 else None
    return switching.record_hand(event, table.number, table.deal, corner, **at)


@cache
def history(seed):
    random = Random(seed)
    options = switching.event_options(
        {
            "bull_and_bear": True,
            "table_max": random.choice([4, 6, 8]),
            "interrupt": random.random() < 0.3,
            "switch_gap_minutes": random.choice([0, 0, 5]),
        }
        | random.choice([{}, {"hands": 60}, {"minutes": 50}])
    )
    tables = switching.draw_tables(options, range(random.randint(9, 20)), seed)
    events = [switching.start(options, tables, seed, online=seed % 2 == 0)]
    for _ in range(2000):
        try:
            events.append(random_step(random, events[-1]))
        except Refusal:
            continue
        if events[-1].status == "over":
            break
    return events


@each_event
def test_tables_stay_legal_and_play_goes_on_to_an_end(seed):
    *running, last = history(seed)
    assert (last.status, last.in_play) == ("over", ())
    for event in running:
        assert event.in_play or any(table.paused for table in event.tables)
        assert event.layout == {table.number: table.seats for table in event.tables}
        seated = [player for table in event.tables for player in table.seats]
        assert len(set(seated)) == len(seated)
        assert all(3 <= len(table.seats) <= 8 for table in event.tables)
        assert all(len(table.commodities) == len(table.seats) for table in event.in_play)


@each_event
def test_an_online_hand_keeps_its_players_and_cards(seed):
    for before, after in pairwise(history(seed // 2 * 2)):
        hands = {(table.number, table.deal): table for table in before.in_play}
        assert all(hands.get((table.number, table.deal), table) == table for table in after.in_play)


@each_event
def test_every_switch_moves_one_player_a_table_to_meet_the_most_strangers(seed):
    ledger, met = history(seed)[-1].ledger, set()
    assert ledger.switches
    for before, after in pairwise(ledger.seatings):
        met |= {pair for seats in before.layout.values() for pair in permutations(seats, 2)}
        if after.reason != "switch":
            continue
        tables, movers = sorted(before.layout), {move.player for move in after.moves}
        assert sorted(move.origin for move in after.moves) == tables
        assert sorted(move.destination for move in after.moves) == tables
        assert all(before.layout[move.destination][move.seat] in movers for move in after.moves)
        strangers = {
            (move.player, table): sum(
                (move.player, other) not in met for other in set(seats) - movers
            )
            for move in after.moves
            for table, seats in before.layout.items()
            if table != move.origin
        }
        plans = ([*zip(order, tables, strict=True)] for order in permutations(movers))
        best = max(sum(map(strangers.get, plan)) for plan in plans if strangers.keys() >= set(plan))
        assert sum(strangers[move.player, move.destination] for move in after.moves) == best


@each_event
def test_totals_equal_the_ledger(seed):
    for event in history(seed)[::-5]:
        totals = Counter()
        for hand in (hand for hand in event.ledger.hands if hand.corner):
            corner = hand.corner
            (value,) = (each.value for each in hand.commodities if each.name == corner.commodity)
            totals[corner.winner] += value * (2 if corner.kind == "double" else 1)
            totals[corner.bear] -= 20
            totals[corner.bull] -= 20 * (corner.kind == "plain")
        assert Counter({row.player: row.total for row in event.standings()}) == totals


@each_event
def test_an_event_survives_storage(seed):
    for event in history(seed)[::-25]:
        loaded = switching.load(json.loads(json.dumps(switching.dump(event))))
        assert (loaded, loaded.standings()) == (event, event.standings())
