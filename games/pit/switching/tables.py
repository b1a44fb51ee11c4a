"""How players divide into tables, at the start and as they come and go."""

from collections.abc import Collection, Sequence
from itertools import islice

from games.chance import Chance
from games.pit.cards import FEWEST_SEATS, Commodity
from games.pit.refusals import Rule
from games.pit.switching.ledger import Layout
from games.pit.switching.options import EventOptions


def table_sizes(options: EventOptions, players: int) -> list[int]:
    """The fewest tables, as even as possible, larger first."""
    most = options.most_seats
    if most < FEWEST_SEATS:
        raise Rule.COMMODITY_COUNT.refusal(seats=FEWEST_SEATS)
    tables = max(-(-players // most), 1)
    size, larger = divmod(players, tables)
    if size < FEWEST_SEATS:
        raise Rule.NO_SEATING.refusal(players=players, most=most)
    return [size + 1] * larger + [size] * (tables - larger)


def draw_tables(options: EventOptions, players: Collection[int], seed: int) -> list[list[int]]:
    drawn = iter(Chance(seed, "tables").shuffled(sorted(players)))
    return [[*islice(drawn, size)] for size in table_sizes(options, len(players))]


def commodities_for(options: EventOptions, seats: int, largest_table: int) -> tuple[Commodity, ...]:
    """A seat at a smaller table corners more often, so it does without the dearest commodities."""
    skipped = largest_table - seats if options.handicap_small_tables else 0
    return options.stock()[skipped : skipped + seats]


def reseat(
    options: EventOptions,
    layout: Layout,
    arriving: Sequence[int],
    leaving: Collection[int],
    unused_number: int,
) -> Layout:
    """Seat arrivals and close up behind departures, disturbing few of the other players."""
    tables = {number: [p for p in seats if p not in leaving] for number, seats in layout.items()}
    standing = [*arriving]
    players = len(standing) + sum(map(len, tables.values()))
    most = options.most_seats

    def size(number: int) -> int:
        return len(tables[number])

    for number in sorted(tables, key=size):
        others_have_room = players <= (len(tables) - 1) * most
        too_few_to_keep = players < len(tables) * FEWEST_SEATS
        if too_few_to_keep or (size(number) + len(standing) < FEWEST_SEATS and others_have_room):
            standing += tables.pop(number)
    while players > len(tables) * most and players >= (len(tables) + 1) * FEWEST_SEATS:
        tables[unused_number] = []
        unused_number += 1
    # A table may pass `table_max` when a further one could not be filled, but never the deck.
    if not tables or players > len(tables) * len(options.stock()):
        raise Rule.NO_SEATING.refusal(players=players, most=most)

    for player in standing:
        tables[min(tables, key=size)].append(player)
    short = [number for number in tables if size(number) < FEWEST_SEATS]
    while short:
        smallest, largest = min(short, key=size), max(tables, key=size)
        if size(largest) - size(smallest) <= 1:
            break
        tables[smallest].append(tables[largest].pop())
    return {number: tuple(seats) for number, seats in tables.items()}
