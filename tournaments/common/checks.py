"""Checks on input that several services share."""

from collections.abc import Collection, Sequence

from django.utils.translation import gettext as _

from tournaments.common import limits
from tournaments.common.text import clean_name, tidy
from tournaments.errors import NeedsConfirming, Refused

# The codes of the questions that a person has already said yes to.
Confirmed = Collection[str]


def required_name(text: str) -> str:
    if name := clean_name(text):
        return name
    raise Refused(_("A name is needed."), code="name_missing")


def required_reason(text: str) -> str:
    if reason := short_text(text):
        return reason
    raise Refused(_("Give a reason."), code="reason_missing")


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


def confirm(confirmed: Confirmed, code: str, message: str, details: Sequence[str] = ()) -> None:
    """Stop to ask, unless the person has already said yes to `code`."""
    if code not in confirmed:
        raise NeedsConfirming(message, code=code, details=details)
