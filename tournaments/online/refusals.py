"""A game's refusals, as the rest of Roundhouse raises them."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext

from games.engine import Refusal
from tournaments.common.translation import list_of
from tournaments.errors import Refused
from tournaments.online.game_names import is_known, shown


@contextmanager
def game_rules() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        params = {key: _shown(value) for key, value in refusal.params.items()}
        raise Refused(gettext(refusal.template) % params, code=refusal.rule) from None


def _shown(value: object) -> object:
    """One of the game's names, or a list of them."""
    names = str(value).split(", ")
    return list_of(map(shown, names)) if any(map(is_known, names)) else value
