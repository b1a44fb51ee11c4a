"""The goods and the demand cards."""

import csv
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Final, NamedTuple

DATA: Final = Path(__file__).parent / "data"
HAND_SIZE: Final = 3


@dataclass(frozen=True)
class Good:
    chips: int
    sources: tuple[str, ...]


class Demand(NamedTuple):
    card: int
    city: str
    payout: int
    good: str


def read_table(name: str) -> list[dict[str, str]]:
    with (DATA / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _read_cards() -> dict[int, tuple[Demand, ...]]:
    cards: dict[int, tuple[Demand, ...]] = {}
    for row in read_table("demands.csv"):
        demand = Demand(int(row["card"]), row["city"], int(row["payout"]), row["good"])
        cards[demand.card] = (*cards.get(demand.card, ()), demand)
    return cards


GOODS: Final[Mapping[str, Good]] = {
    row["good"]: Good(int(row["chips"]), tuple(row["cities"].split(";")))
    for row in read_table("goods.csv")
}
DEMAND_CARDS: Final[Mapping[int, tuple[Demand, ...]]] = _read_cards()
ERRATA: Final = {(3, "Phoenix"): "Imports", (84, "Des Moines"): "Coal"}


def demands_on(card: int, *, errata: bool) -> tuple[Demand, ...]:
    printed = DEMAND_CARDS[card]
    if not errata:
        return printed
    return tuple(d._replace(good=ERRATA.get((card, d.city), d.good)) for d in printed)
