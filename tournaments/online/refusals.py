"""A game's refusals, as the rest of Roundhouse raises them."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext

from games.engine import Refusal
from tournaments.common.translation import list_of
from tournaments.errors import Refused
from tournaments.online.game_names import shown

_NAMES = ("city", "commodities", "commodity", "deck", "good", "river")


@contextmanager
def game_rules() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        params = {
            key: list_of(map(shown, str(value).split(", "))) if key in _NAMES else value
            for key, value in refusal.params.items()
        }
        raise Refused(gettext(refusal.template) % params, code=refusal.rule) from None
