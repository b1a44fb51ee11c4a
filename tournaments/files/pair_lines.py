"""A pair as people write it on one line: "Ana & Bo", or "The Aces: Ana and Bo"."""

import re
from dataclasses import replace

from tournaments.common import limits
from tournaments.common.text import clean_name, excerpt
from tournaments.common.translation import gettext as _
from tournaments.errors import Refused
from tournaments.files.pasted import BULLET, EMAIL
from tournaments.files.records import RosterRow
from tournaments.files.roster import clean_contact

_JOINER = re.compile(r"[&＆]|\s(?:and|und|with|[+/＋／和与與])(?:\s|$)", re.IGNORECASE)
# These part two names only where nothing above does, since "Lee, Jo" may be one.
_SEPARATOR = re.compile(r"[\t/／+＋,，;；、|]")
_NAME_FIRST = re.compile(r"(?P<name>[^\t:：]+)(?:[:：]|\t|\s[-–—]\s)(?P<both>.+)")
_IN_BRACKETS = re.compile(r"(.+)[(（]([^()（）]+)[)）]")
# Where an email stood.
_MARK = "\0"


def pairs_in_line(number: int, line: str) -> list[RosterRow]:
    """Usually one. A lone name is someone without a partner."""
    if len(line) > limits.ENTRANT_NAME_LENGTH * 100:
        raise _not_a_pair(line)
    line = BULLET.sub("", re.sub(r"^\d+\t", "", line.replace(_MARK, "").strip()))
    listed = [part for part in re.split("[,;，；]", line) if part.strip()]
    several = len(listed) > 1 and all(map(_JOINER.search, listed))
    return [pair for text in (listed if several else [line]) if (pair := pair_in(number, text))]


def has_joiner(text: str) -> bool:
    return bool(_JOINER.search(text))


def pair_in(number: int, text: str) -> RosterRow | None:
    if len(text) > limits.ENTRANT_NAME_LENGTH + 2 * limits.CONTACT_LENGTH:
        raise _not_a_pair(text)
    emails = iter(EMAIL.findall(text))
    marked = re.sub(rf"[\s,;:]*{_MARK}", _MARK, EMAIL.sub(_MARK, text)).strip()
    pair_name, both = _own_name(marked)
    parts = (_JOINER if _JOINER.search(both) else _SEPARATOR).split(both)
    people = []
    for part in parts:
        contacts = [next(emails) for _mark in range(part.count(_MARK))]
        name = part.replace(_MARK, " ").strip(' \t,;"') or "".join(contacts[:1])
        if "\t" in name:
            raise _not_a_pair(text)
        if clean_name(name):
            people.append((clean_name(name), contacts))
    if len(people) > 2:
        raise _not_a_pair(text)
    if len(people) == 2 and not people[0][1] and len(people[1][1]) == 2:
        # Both names came first, and then both emails.
        people[0][1].append(people[1][1].pop(0))
    rows = [RosterRow(number, x, contact=clean_contact("".join(c[:1]))) for x, c in people]
    if not rows:
        return None
    partner = rows[1] if rows[1:] else None
    return replace(rows[0], partner=partner, pair_name=clean_name(pair_name))


def _own_name(text: str) -> tuple[str, str]:
    """The pair's name, if it has one, and the rest."""
    first = _NAME_FIRST.fullmatch(text)
    if first and (_JOINER.search(first["both"]) or (text[first.end("name")] in ":：")):
        return first["name"], first["both"]
    if first and _JOINER.search(first["name"]):
        return first["both"], first["name"]
    if match := _IN_BRACKETS.fullmatch(text):
        outside, inside = match.groups()
        if _JOINER.search(inside):
            return outside, inside
        # In "Ana (Leeds) & Bo (York)" they belong to the names.
        if _JOINER.search(outside) and not re.search("[(（]", outside):
            return inside, outside
    return "", text


def _not_a_pair(text: str) -> Refused:
    message = _("“%(text)s” is not one pair. Write “Ana & Bo”, or “The Aces: Ana & Bo”.")
    return Refused(message % {"text": excerpt(text)}, code="not_a_pair")
