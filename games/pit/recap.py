"""A match's finished hands with every card shown, read from its states and happenings."""

from collections.abc import Iterable, Iterator
from typing import TypedDict

from games.engine import Applied, Json
from games.pit.happenings import visible
from games.pit.state import State


class Trade(TypedDict):
    """`cards` are what each of the two `seats` gave. The first took the other's offer."""

    seats: list[int]
    cards: list[list[str]]


class Recap(TypedDict):
    """`dealt` is by seat. `ending` is the `corner` or `void` happening."""

    number: int
    dealer: int
    dealt: list[list[str]]
    trades: list[Trade]
    ending: Json


def finished_hands(steps: Iterable[Applied[State]]) -> Iterator[Recap]:
    """`steps` start with the set-up. Nothing of a hand is yielded until it has ended."""
    dealt: State | None = None
    trades: list[Trade] = []
    for step in steps:
        for happening in step.happenings:
            if happening["type"] == "trade":
                seats = happening["seats"]
                gave = [visible(happening, seat)["gave"] for seat in seats]
                trades.append({"seats": seats, "cards": gave})
            elif dealt and happening["type"] in ("corner", "void"):
                yield {
                    "number": dealt.deals,
                    "dealer": dealt.dealer,
                    "dealt": [[*cards] for cards in dealt.market.held],
                    "trades": trades,
                    "ending": visible(happening, None),
                }
        if dealt is None or dealt.deals != step.state.deals:
            dealt, trades = step.state, []
