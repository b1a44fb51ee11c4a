"""The log that this process read last. A large one takes seconds, and each preview needs it."""

from hashlib import sha256
from typing import NamedTuple

from django.utils.translation import get_language

from tournaments.files.plays import LoggedPlays, PlayFile, PlayOptions


class Reading(NamedTuple):
    """`language` is that of the log's notes and reasons."""

    digest: bytes
    options: PlayOptions
    language: str | None
    file: PlayFile
    log: LoggedPlays


_last: Reading | None = None


def remember(data: bytes, options: PlayOptions, file: PlayFile, log: LoggedPlays) -> None:
    global _last
    _last = Reading(sha256(data).digest(), options, get_language(), file, log)


def recall(data: bytes, options: PlayOptions) -> Reading | None:
    last = _last
    return last if last and last[:2] == (sha256(data).digest(), options) else None


def forget() -> None:
    global _last
    _last = None
