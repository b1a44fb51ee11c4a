"""What counting alone proves about the rounds to come."""

from collections import Counter
from collections.abc import Iterable, Mapping

from tournaments.seating.partners.tally import SEATS, Pair, Tally


def full_cycle(players: int) -> int:
    """The rounds that bring everyone to, or within one of, partnering everyone, with even rests."""
    return players if players % SEATS else players - 1


def spread_evenly(counts: Mapping[Pair, int], pairs: int, more: int) -> tuple[int, int]:
    """The least that `more` meetings can cost, and the count to which they then raise a pair.

    A meeting costs the times that its pair has met before. Pairs not in `counts` have not met.
    """
    at = Counter(counts.values())
    at[0] += pairs - len(counts)
    cost = level = 0
    while more and pairs:
        taken = min(at[level], more)
        cost, more, level = cost + taken * level, more - taken, level + 1
        at[level] += taken
    return cost, level


def unavoidable_partners(past: Tally, tables: int, rounds: int) -> int:
    """No plan of so many `rounds` has fewer partnerships that have played together before."""
    fewest = 2 * tables * rounds - (past.pairs - len(past.partners))
    if SEATS * tables == len(past.players):
        had = Counter(player for each in past.partners for player in each)
        short = (rounds - (len(past.players) - 1 - had[player]) for player in past.players)
        fewest = max(fewest, -(-sum(max(each, 0) for each in short) // 2))
    return max(fewest, 0)


def fresh_rounds(past: Tally, tables: int, apart: Iterable[Pair]) -> int:
    """At most so many rounds can be made of the partnerships that have played least."""
    count, barred = len(past.players), set(apart)
    counts = {each: times for each, times in past.partners.items() if each not in barred}
    least = min(counts.values(), default=0) if len(counts) + len(barred) == past.pairs else 0
    barred.update(each for each, times in counts.items() if times > least)
    rounds = (past.pairs - len(barred)) // (2 * tables)
    scarcest = count - 1 - max(Counter(p for each in barred for p in each).values(), default=0)
    resting = count - SEATS * tables
    # Whoever has the fewest partners left can be spared only their share of the rounds.
    while rounds - -(-rounds * resting // count) > scarcest:
        rounds -= 1
    return rounds
