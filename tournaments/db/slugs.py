"""The readable part of an address, which no two clubs, events or seasons share."""

from datetime import date
from zlib import crc32

from django.utils.text import slugify

from tournaments.common import limits
from tournaments.common.text import unaccented
from tournaments.models import Club, Event, Season

_FEWEST_LETTERS = 3


def free_slug(model: type[Club | Event | Season], name: str, day: date | None = None) -> str:
    """A name that ASCII cannot spell gives way to the `day`, or else to a short code."""
    stem = _spelt(name) or f"{model.__name__.lower()}-{day or _code(name)}"
    taken = set(model.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    slug, copy = stem, 1
    while slug in taken:
        copy += 1
        slug = f"{stem}-{copy}"
    return slug


def _spelt(name: str) -> str:
    """Empty if only a scrap would be left, such as the 3 of 第3屆."""
    plain = unaccented(name)
    slug = slugify(plain)
    kept, letters = (sum(map(str.isalpha, text)) for text in (slug, plain))
    if kept < min(letters, _FEWEST_LETTERS):
        return ""
    return slug[: limits.SLUG_LENGTH - 8].strip("-")


def _code(name: str) -> str:
    return f"{crc32(name.encode()):08x}"[:4]
