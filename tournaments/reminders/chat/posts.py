"""A chat's news as a few messages, in which nothing that a user typed can act."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from django.conf import settings
from django.utils.translation import gettext_lazy, ngettext

from tournaments.common.text import tidy
from tournaments.reminders.news import Kind, News, Topic, in_sections

HEADINGS = {Kind.RESULT: gettext_lazy("Results"), Kind.PAIRED: gettext_lazy("Pairings")}
# Discord takes 2,000 characters, and Slack more. The rest is room for saying what was left out.
_ROOM, _LONGEST_LINE = 1900, 600
MOST_POSTS = 3

# Slack has no way to escape its marks, and the two services' differ. So each is replaced by a
# character that looks like it and means nothing to either.
_LOOK_ALIKES = str.maketrans("@*_~`|\\<>[]", "＠∗＿∼ˋ∣⧵‹›［］")
# Those that make an emoji, a channel or a link, when they are joined to what follows.
_JOINED = {r":(?=\S)": "∶", r"#(?=[^\d\s])": "＃", r"\.(?=[^\d\s),.])": "․"}


def inert(text: str) -> str:
    """One line that mentions nobody, links nowhere and has no formatting."""
    line = tidy(text).translate(_LOOK_ALIKES)
    for pattern, look_alike in _JOINED.items():
        line = re.sub(pattern, look_alike, line)
    return line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE] + "…"


@dataclass
class Post:
    text: str = ""
    keys: list[str] = field(default_factory=list)

    def add(self, text: str, key: str) -> bool:
        """False if there is no room."""
        joined = (self.text + text).lstrip("\n")
        # An emoji may be counted as two.
        if self.text and len(joined.encode("utf-16-le")) // 2 > _ROOM:
            return False
        self.text = joined
        self.keys.append(key)
        return True


def posts_for(news: Sequence[News]) -> list[Post]:
    """What does not fit in `MOST_POSTS` is only counted. No line begins with a user's text."""
    posts = [Post()]
    for done, (heading, is_first, each) in enumerate(_in_order(news)):
        line = f"\n• {inert(each.line())}"
        if posts[-1].add(heading * is_first + line, each.key):
            continue
        if len(posts) == MOST_POSTS:
            _count_the_rest(posts[-1], [each for *_place, each in _in_order(news)][done:])
            break
        posts.append(Post())
        posts[-1].add(heading + line, each.key)
    return posts if news else []


def _in_order(news: Sequence[News]) -> Iterator[tuple[str, bool, News]]:
    for (kind, topic), listed in in_sections(news).items():
        for index, each in enumerate(listed):
            yield _heading(kind, topic), index == 0, each


def _heading(kind: Kind, topic: Topic) -> str:
    link = f"\n{settings.PUBLIC_URL}{topic.path}" if settings.PUBLIC_URL and topic.path else ""
    return f"\n\n{HEADINGS[kind]} · {inert(topic.name)}{link}"


def _count_the_rest(post: Post, rest: Sequence[News]) -> None:
    more = ngettext("…and %(count)s more.", "…and %(count)s more.", len(rest))
    post.text += "\n" + more % {"count": len(rest)}
    post.keys += [each.key for each in rest]
