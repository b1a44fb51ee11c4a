"""The shape of every action."""

from typing import Annotated, Final, Literal

from pydantic import Field, TypeAdapter, ValidationError

from games.pit.cards import LARGEST_TRADE
from games.pit.refusals import Rule
from games.rulebook import Strict

Parcel = Annotated[list[str], Field(min_length=1, max_length=LARGEST_TRADE)]


class MakeOffer(Strict):
    """Replaces the player's open offer. In silent trading it is the palm-out sign."""

    type: Literal["offer"]
    cards: Parcel


class Take(Strict):
    """Without `cards`, the player gives those of their own open offer."""

    type: Literal["take"]
    offer: int
    cards: Parcel | None = None


class Accept(Strict):
    """The palm-in sign of silent trading. `offer` is the one pointed at, if any."""

    type: Literal["accept"]
    cards: Parcel
    offer: int | None = None


class Plain(Strict):
    type: Literal["ready", "withdraw", "corner"]


class Tick(Strict):
    type: Literal["tick"]
    at: Annotated[int, Field(ge=0, lt=2**53)]


class Order(Strict):
    type: Literal["call_time", "take_back_time", "resume"]


PlayerAction = MakeOffer | Take | Accept | Plain
HostAction = Tick | Order
Action = PlayerAction | HostAction
_ACTION: Final[TypeAdapter[Action]] = TypeAdapter(Annotated[Action, Field(discriminator="type")])


def read_action(untrusted: object) -> Action:
    try:
        return _ACTION.validate_python(untrusted)
    except ValidationError as error:
        raise Rule.BAD_ACTION.invalid(error) from None
