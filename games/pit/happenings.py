"""Who may know what of a happening. Every secret travels under the one key that is cut here."""

from collections.abc import Mapping
from typing import Final

from games.engine import Json

_SECRETS: Final = "secrets"


def with_secrets(public: Json, by_seat: Mapping[int, Json]) -> Json:
    # Keys are text so that a happening survives being stored as JSON.
    return public | {_SECRETS: {str(seat): secret for seat, secret in by_seat.items()}}


def visible(happening: Json, seat: int | None) -> Json:
    seen = dict(happening)
    seen.update(seen.pop(_SECRETS, {}).get(str(seat), {}))
    return seen
