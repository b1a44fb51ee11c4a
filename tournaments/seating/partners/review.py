"""The compromises in rounds of rotating partners, however they were made. It never searches."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tournaments.seating.draws import Verdict
from tournaments.seating.partners.bounds import spread_evenly, unavoidable_partners
from tournaments.seating.partners.tally import Pair, Tally, oppositions, partnerships
from tournaments.seating.records import PastRound, Seating
from tournaments.seating.review import quality_of


class Again(NamedTuple):
    """`round` counts from 0, and `table` is a number. `times` includes this one."""

    round: int
    table: int
    a: int
    b: int
    times: int


@dataclass(frozen=True)
class PartnerReview:
    """No plan of this shape has fewer `partners` again than `unavoidable`.

    `opponents` meet more often than they would if all met evenly. `out_of_turn` has a round and a
    player. The times are the fewest and the most of any two players, after the last round.
    """

    partners: list[Again]
    unavoidable: int
    opponents: list[Again]
    out_of_turn: list[tuple[int, int]]
    times_partnered: tuple[int, int]
    times_opposed: tuple[int, int]

    @property
    def repeats(self) -> int:
        return len(self.partners)

    @property
    def verdict(self) -> Verdict:
        quality = quality_of(self.repeats, self.unavoidable)
        return {"quality": quality, "repeats": self.repeats, "unavoidable": self.unavoidable}


def review_partners(
    plan: Sequence[Seating], history: Sequence[PastRound] = (), rounds_after: int = 0
) -> PartnerReview:
    """An even share of opponents allows for `rounds_after` more rounds like these."""
    past = Tally({player for each in plan for player in each.players}, history)
    tables = min(sum(bool(partnerships(at)) for at in each.tables) for each in plan)
    unavoidable = unavoidable_partners(past, tables, len(plan))
    meetings = past.opponents.total() + 4 * tables * (len(plan) + rounds_after)
    _cost, share = spread_evenly({}, past.pairs, meetings)
    partners, opponents, out_of_turn = list[Again](), list[Again](), list[tuple[int, int]]()
    for index, seating in enumerate(plan):
        out_of_turn += [(index, player) for player in past.out_of_turn(seating)]
        past.add(seating)
        for found, pairs_at, counts, most in (
            (partners, partnerships, past.partners, 1),
            (opponents, oppositions, past.opponents, share),
        ):
            found += [
                Again(index, number, *each, counts[each])
                for number, table in zip(seating.numbers, seating.tables, strict=True)
                for each in pairs_at(table)
                if counts[each] > most
            ]
    partnered, opposed = (_range(each, past.pairs) for each in (past.partners, past.opponents))
    return PartnerReview(partners, unavoidable, opponents, out_of_turn, partnered, opposed)


def _range(counts: Counter[Pair], pairs: int) -> tuple[int, int]:
    fewest = min(counts.values(), default=0) if len(counts) == pairs else 0
    return fewest, max(counts.values(), default=0)


def review_partners_by_group(
    plan: Sequence[Seating],
    history: Sequence[PastRound],
    rounds_after: int,
    group_of: Mapping[int, int],
) -> PartnerReview:
    """Each group is judged as if it were alone. With no groups, all are in one."""

    def part_of(seating: Seating, group: int | None) -> Seating:
        numbered = zip(seating.numbers, seating.tables, strict=True)
        tables = {number: at for number, at in numbered if group_of.get(at[0]) == group}
        byes = [player for player in seating.byes if group_of.get(player) == group]
        return Seating([*tables.values()], byes, [*tables])

    groups = dict.fromkeys(group_of.get(table[0]) for each in plan for table in each.tables)
    parts = [
        review_partners([part_of(each, group) for each in plan], history, rounds_after)
        for group in groups or [None]
    ]
    partnered = [times for part in parts for times in part.times_partnered]
    opposed = [times for part in parts for times in part.times_opposed]
    return PartnerReview(
        [each for part in parts for each in part.partners],
        sum(part.unavoidable for part in parts),
        [each for part in parts for each in part.opponents],
        [each for part in parts for each in part.out_of_turn],
        (min(partnered), max(partnered)),
        (min(opposed), max(opposed)),
    )
