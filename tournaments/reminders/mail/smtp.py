"""Handing one mail to the server, step by step, to know whether it may have been delivered."""

import logging
from collections.abc import Callable
from contextlib import suppress
from email.utils import parseaddr
from smtplib import SMTP, SMTPDataError

from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend

from tournaments.models import SendOutcome
from tournaments.reminders.outbox import Attempt

_LONGEST_LINE = 998
logger = logging.getLogger(__name__)


def send_mail(letter: EmailMessage, claim: Callable[[], bool]) -> Attempt | None:
    """`claim` is asked once the server is ready for the text. None if it says no."""
    backend = EmailBackend()
    try:
        backend.open()
        assert backend.connection is not None
        return _converse(backend.connection, letter, claim)
    except OSError as error:
        logger.warning("Cannot send reminders through the mail server: %r", error)
        return Attempt(SendOutcome.UNREACHABLE)
    finally:
        with suppress(OSError):
            backend.close()


def _converse(server: SMTP, letter: EmailMessage, claim: Callable[[], bool]) -> Attempt | None:
    message = letter.message()
    # Or List-Unsubscribe would be folded, with nothing on its first line.
    message.policy = message.policy.clone(max_line_length=_LONGEST_LINE)
    text = message.as_bytes(linesep="\r\n")
    server.ehlo_or_helo_if_needed()
    code, reply = server.mail(parseaddr(letter.from_email)[1])
    if code != 250:
        # That is for whoever runs the server to mend, and the member's address may be good.
        raise ConnectionError(code, reply)
    if (code := server.rcpt(letter.to[0])[0]) not in (250, 251):
        return _refusal(code)
    if not claim():
        return None
    try:
        code = server.data(text)[0]
    except SMTPDataError as error:
        code = error.smtp_code
    except OSError:
        return Attempt(SendOutcome.UNANSWERED)
    return Attempt(SendOutcome.SENT) if code == 250 else _refusal(code)


def _refusal(code: int) -> Attempt:
    if not 400 <= code < 600:
        return Attempt(SendOutcome.UNANSWERED)
    return Attempt(SendOutcome.BUSY if code < 500 else SendOutcome.REFUSED, code)
