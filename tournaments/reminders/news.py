"""What there is to tell. It is read from the club's data, so no write has to announce it."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import IntEnum, auto


class Kind(IntEnum):
    """In the order in which a message lists them."""

    RESULT = auto()
    PLACE = auto()
    CHALLENGED = auto()
    PAIRED = auto()
    TO_CONFIRM = auto()
    DUE = auto()
    # Never sent. Other news comes `after` it.
    MARK = auto()


@dataclass(frozen=True)
class Topic:
    """What a group of lines is about, such as an event. `path` is its page, if that is public."""

    name: str
    path: str = ""


@dataclass(frozen=True)
class News:
    """Something that is true now. A recipient hears of each `key` once at most."""

    key: str
    kind: Kind = Kind.MARK
    topic: Topic = Topic("")
    # Called only if it is sent, in the reader's language.
    line: Callable[[], str] = str
    # It is noted, so that it will not be sent later either.
    quiet: bool = False
    # It is quiet unless an earlier look found these keys.
    after: tuple[str, ...] = ()
    # It is no news at all until an earlier look has found this key.
    was: str = ""
    # Time for it to be taken back, or for more to join it. It goes sooner if other news does.
    wait: timedelta = timedelta()
    not_before: datetime | None = None
    # A message has one line about a table.
    table_id: int | None = None

    @property
    def is_sent(self) -> bool:
        return not self.quiet and self.kind != Kind.MARK


def in_sections(news: Iterable[News]) -> dict[tuple[Kind, Topic], list[News]]:
    sections = defaultdict(list)
    for each in sorted(news, key=lambda each: each.kind):
        sections[each.kind, each.topic].append(each)
    return sections
