"""Buttons that decide on what a page showed, which may have changed since."""

from django.utils.translation import gettext as _

from frontend.common.actions import Post
from frontend.templatetags.roundhouse import checksum
from tournaments.errors import Conflict


def refuse_if_stale(post: Post, now: object) -> None:
    """The page sends `seen`, the `checksum` of what it showed in the place of `now`."""
    if post.text("seen") not in ("", str(checksum(now))):
        message = _("This was changed while the page was open. Look at it again first.")
        raise Conflict(message, code="changed_meanwhile")
