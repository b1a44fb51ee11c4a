"""Checks on input that several services share."""

from collections.abc import Collection, Sequence

from django.utils.text import slugify
from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.errors import NeedsConfirming, Refused
from tournaments.models import Club, Event, Format, Season, Stage
from tournaments.selectors.results import RESULT_COLUMNS
from tournaments.text import clean_name, name_key, tidy


def required_name(text: str) -> str:
    if name := clean_name(text):
        return name
    raise Refused(_("A name is needed."), code="name_missing")


def extra_name(text: str) -> str:
    """An extra number becomes a column of the results export, so it needs a heading of its own."""
    name = required_name(text)
    if name_key(name) in (*RESULT_COLUMNS, "winner", "stage", "game"):
        raise Refused(
            _("An extra number cannot be called “%(name)s”.") % {"name": name}, code="reserved_name"
        )
    return name


def short_text(text: str, limit: int = limits.TEXT_LENGTH) -> str:
    line = tidy(text[: limit * 10])
    if len(line) > limit or len(text) > limit * 10:
        raise Refused(
            _("That text is too long: it may have %(limit)s characters.") % {"limit": limit},
            code="text_too_long",
        )
    return line


def check_range(label: str, value: int | None, low: int, high: int) -> None:
    if value is not None and not low <= value <= high:
        raise Refused(
            _("%(label)s must be from %(low)s to %(high)s.")
            % {"label": label, "low": low, "high": high},
            code="out_of_range",
        )


def confirm(
    confirmed: Collection[str], code: str, message: str, details: Sequence[str] = ()
) -> None:
    """Stop to ask, unless the person has already said yes to `code`."""
    if code not in confirmed:
        raise NeedsConfirming(message, code=code, details=details)


def refuse_if_finished(event: Event) -> None:
    if event.finished_at:
        raise Refused(_("This event has finished. Reopen it first."), code="event_finished")


def refuse_if_switching(stage: Stage) -> None:
    if stage.format == Format.SWITCHING:
        message = _("In a switching event, seats, scores and the end all follow the score sheet.")
        raise Refused(message, code="switching")


def free_slug(model: type[Club | Event | Season], name: str, fallback: str) -> str:
    stem = slugify(name)[: limits.SLUG_LENGTH - 8].strip("-") or fallback
    taken = set(model.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    slug, copy = stem, 1
    while slug in taken:
        copy += 1
        slug = f"{stem}-{copy}"
    return slug
