"""What is kept out of the log: the secrets of private links, and needless alarm."""

import logging
import re

_LINK = re.compile(r"(/(?:link/[a-z-]+|r|matches)/(?:\?code=)?)[\w%+-]+")


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _LINK.sub(r"\1[redacted]", super().format(record))


def without_traceback(record: logging.LogRecord) -> bool:
    """A filter for messages that say all there is to say."""
    record.exc_info = None
    return True
