"""What is kept out of the log: secrets, and needless alarm."""

import logging
import re

# As it is, or escaped once or more, as in the address of a sign-in page that will lead back to it.
_SLASH = r"(?:/|%(?:25)*2F)"
_SECRET = r"[\w%+=./-]+"
_BEFORE_A_SECRET = (
    rf"({_SLASH}link{_SLASH}+(?:[a-z-]{{1,12}}/)?){_SECRET}",
    rf"({_SLASH}(?:r|matches){_SLASH}+){_SECRET}",
    # Any query: a room code is one, and a script may wrongly put its token in another.
    r'(/[^\s/?]*\?)[^\s"]+',
    r"(\bToken )\w{20,}",
    r"(\w://[^\s/:@]*:)[^\s/]+(?=@)",
    # PostgreSQL quotes the row that it refuses.
    r"((?:DETAIL|CONTEXT):  ).+",
)
_SECRETS = [re.compile(pattern, re.IGNORECASE) for pattern in _BEFORE_A_SECRET]


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in _SECRETS:
            text = secret.sub(r"\1[redacted]", text)
        return text


def without_traceback(record: logging.LogRecord) -> bool:
    """A filter for messages that say all there is to say."""
    record.exc_info = None
    return True
