"""What an allotment is made from, and what comes of it. Tables are known by their index."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

# Each allotted player's table.
Plan = dict[int, int]


@dataclass(frozen=True)
class Offer:
    """Those `seated` keep their chairs, and count as seated only if the table opens."""

    fewest: int
    most: int
    seated: tuple[int, ...] = ()

    @property
    def needs(self) -> int:
        return max(self.fewest - len(self.seated), 0)

    @property
    def room(self) -> int:
        return max(self.most - len(self.seated), 0)


@dataclass(frozen=True)
class Problem:
    """`choices` has, for each player, the tables that they would take and the rank of each, from 0.

    `met` has the weight of each pair who played together lately, with the lower id first.
    """

    tables: Sequence[Offer]
    choices: Mapping[int, Mapping[int, int]]
    met: Mapping[tuple[int, int], int] = field(default_factory=dict)

    def company(self, player: int, others: Iterable[int]) -> int:
        return sum(self.met.get((min(player, each), max(player, each)), 0) for each in others)

    def cost(self, plan: Plan) -> tuple[int, int, int]:
        """The three aims in order, with less as better."""
        at = [list(table.seated) for table in self.tables]
        company = 0
        for player, table in plan.items():
            company += self.company(player, at[table])
            at[table].append(player)
        pairs = zip(at, self.tables, strict=True)
        seated = sum(len(people) for people, table in pairs if len(people) >= table.fewest)
        return -seated, sum(self.choices[player][t] for player, t in plan.items()), company


@dataclass(frozen=True)
class Allotment:
    """`proven` is how many of the three aims, from the first, are known to be met at their best."""

    plan: Plan
    proven: int
