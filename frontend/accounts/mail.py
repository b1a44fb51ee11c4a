"""The e-mail with a link for choosing a new password."""

import logging
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings
from django.core.mail import send_mail
from django.db import connection
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from tournaments.accounts.recovery import links_for

logger = logging.getLogger(__name__)
# Not the worker, where a slow mail server would hold up standings and the broker would see names.
_sender = ThreadPoolExecutor(1, thread_name_prefix="mail")


def is_set_up() -> bool:
    return bool(settings.EMAIL_HOST)


def send_reset_links(typed: str) -> None:
    """Returns at once, so that how long it takes does not show whether the account exists."""
    _sender.submit(translation.override(translation.get_language())(_send), typed)


def _send(typed: str) -> None:
    try:
        try:
            links = links_for(typed)
        finally:
            connection.close()
        for user, link in links:
            url = settings.PUBLIC_URL + reverse("sign-in-link", args=[link])
            paragraphs = (
                _("Open this link to choose a new password for %(name)s:")
                % {"name": user.username},
                url,
                _("It works once, within an hour. If you did not ask for it, ignore this message."),
            )
            send_mail(_("Your Roundhouse password"), "\n\n".join(paragraphs), None, [user.email])
    except Exception as error:
        logger.error("Cannot send a password link: %r", error)
