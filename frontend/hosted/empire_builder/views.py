"""What Empire Builder's pages need besides their frames."""

import gzip
import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.cache import patch_cache_control, patch_vary_headers

from frontend.hosted.empire_builder.forms import full_options
from frontend.hosted.empire_builder.words import empire_words
from tournaments.hosted.empire_builder.lesson import FIRST_DEMAND
from tournaments.live.encoding import encode
from tournaments.models import Match

_SCRIPTS = Path(__file__).resolve().parent / "static/empire-builder"
_A_YEAR = 365 * 24 * 3600


@cache
def _map() -> tuple[str, bytes, bytes]:
    """Its fingerprint, its text, and that compressed."""
    # Imported late, since most servers never need the board in memory.
    from games.empire_builder.table_map import table_map

    text = encode(table_map()).encode()
    return hashlib.sha256(text).hexdigest()[:12], text, gzip.compress(text)


def map_data(request: HttpRequest, fingerprint: str) -> HttpResponse:
    """The address changes with the content, so a phone fetches it once."""
    current, text, compressed = _map()
    packed = "gzip" in request.headers.get("Accept-Encoding", "")
    response = HttpResponse(compressed if packed else text, content_type="application/json")
    if packed:
        response.headers["Content-Encoding"] = "gzip"
    patch_vary_headers(response, ["Accept-Encoding"])
    if fingerprint == current:
        patch_cache_control(response, public=True, max_age=_A_YEAR, immutable=True)
    return response


@cache
def _modules() -> list[str]:
    """Named in the page, they are fetched together and not one import after another."""
    own = [path.name for path in _SCRIPTS.glob("*.js") if not path.stem.endswith("-page")]
    shared = ("dom", "forms", "page", "socket", "storage")
    online = ("coach", "markup", "turn-signal", "turn-socket", "turn-table", "words")
    return [
        *(f"empire-builder/{name}" for name in sorted(own)),
        *(f"roundhouse/js/{name}.js" for name in shared),
        *(f"roundhouse/js/online/{name}.js" for name in online),
    ]


def page_context(match: Match) -> dict[str, Any]:
    return {
        "modules": _modules(),
        "words": empire_words(),
        "first_demand": FIRST_DEMAND,
        "rules": full_options(match.options),
        "map_url": reverse("empire-map", args=[_map()[0]]),
    }
