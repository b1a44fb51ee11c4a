"""How every game checks untrusted input, and names the rule that refuses it."""

from enum import Enum

from pydantic import BaseModel, ConfigDict, ValidationError

from games.engine import Refusal


class Strict(BaseModel):
    """Untrusted input: no unknown fields, and no `"4"` or `true` for a number."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, allow_inf_nan=False)


class Rulebook(Enum):
    """A member's value is what the player is told. Its name, in lower case, is the refusal's."""

    def refusal(self, **params: object) -> Refusal:
        return Refusal(self.name.lower(), self.value, **params)

    def invalid(self, error: ValidationError) -> Refusal:
        """A refusal for input of the wrong shape, naming its first fault."""
        fault = error.errors(include_input=False)[0]
        field = ".".join(map(str, fault["loc"]))
        problem = f"{field}: {fault['msg']}" if field else fault["msg"]
        return self.refusal(problem=problem[:200])


def gettext_noop(message: str) -> str:
    """Marks a message for the catalogue. The host translates it when it is shown."""
    return message
