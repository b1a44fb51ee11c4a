"""The readable part of an address, which no two clubs, events or seasons share."""

from django.utils.text import slugify

from tournaments.common import limits
from tournaments.models import Club, Event, Season


def free_slug(model: type[Club | Event | Season], name: str, fallback: str) -> str:
    stem = slugify(name)[: limits.SLUG_LENGTH - 8].strip("-") or fallback
    taken = set(model.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    slug, copy = stem, 1
    while slug in taken:
        copy += 1
        slug = f"{stem}-{copy}"
    return slug
