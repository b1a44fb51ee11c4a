"""The shape of every action."""

from typing import Annotated, Final, Literal

from pydantic import AfterValidator, Field, TypeAdapter, ValidationError

from games.empire_builder.board import BOARD
from games.empire_builder.cards import GOODS
from games.empire_builder.refusals import Rule
from games.empire_builder.state import Colour
from games.empire_builder.trains import TrainKind
from games.rulebook import Strict


def _known_good(name: str) -> str:
    if name not in GOODS:
        raise ValueError("there is no such good")
    return name


MilepostId = Annotated[int, Field(ge=0, lt=len(BOARD.mileposts))]
GoodName = Annotated[str, AfterValidator(_known_good)]
Ends = Annotated[list[MilepostId], Field(min_length=2, max_length=2)]


class PickColour(Strict):
    type: Literal["colour"]
    colour: Colour


class Keep(Strict):
    type: Literal["keep"]
    cards: Annotated[list[int], Field(max_length=5)]


class Place(Strict):
    type: Literal["place"]
    milepost: MilepostId


class Move(Strict):
    """`path` lists the mileposts to enter. `defer_rent` has effect only with `late_rent`."""

    type: Literal["move"]
    path: Annotated[list[MilepostId], Field(min_length=1, max_length=64)]
    defer_rent: bool = False


class Cargo(Strict):
    type: Literal["load", "drop", "lose_load"]
    good: GoodName


class Deliver(Strict):
    type: Literal["deliver"]
    card: int
    good: GoodName


class Build(Strict):
    """Sections in the order of building, each as [from, to]."""

    type: Literal["build"]
    sections: Annotated[list[Ends], Field(min_length=1, max_length=64)]


class Upgrade(Strict):
    type: Literal["upgrade"]
    train: TrainKind


class Borrow(Strict):
    type: Literal["borrow"]
    amount: Annotated[int, Field(ge=1)]


class Resign(Strict):
    """The host's. The seat still takes its turns, but no longer competes."""

    type: Literal["resign"]
    seat: Annotated[int, Field(ge=0)]


class Plain(Strict):
    type: Literal["discard", "end_turn", "undo", "call_time", "take_back_time", "stop"]


Action = (
    PickColour | Keep | Place | Move | Cargo | Deliver | Build | Upgrade | Borrow | Resign | Plain
)
_ACTION: Final[TypeAdapter[Action]] = TypeAdapter(Annotated[Action, Field(discriminator="type")])


def read_action(untrusted: object) -> Action:
    try:
        return _ACTION.validate_python(untrusted)
    except ValidationError as error:
        raise Rule.BAD_ACTION.invalid(error) from None
