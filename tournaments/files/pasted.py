"""A list of players pasted from a chat, an email or a spreadsheet."""

import re

from tournaments.common import limits
from tournaments.common.text import clean_name
from tournaments.common.translation import gettext as _
from tournaments.files.delimited import read_delimited
from tournaments.files.grid import check_bytes, check_extent
from tournaments.files.problems import Problems
from tournaments.files.records import Roster, RosterRow
from tournaments.files.roster import LAYOUT, clean_contact, finish_roster, roster_from_grid

_TITLE_LINES = 5
BULLET = re.compile(r"^(?:\d{1,5}(?:[.)](?!\d)|[、．）]|\s?[:-]\s)|[-*–]\s|[•·▪◦])\s*")
EMAIL = re.compile(r"[<(]?(?<![\w.+-])([\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+)[>)]?")
# Commas between quotes belong to a name, as in an email's "Lee, Jo" <jo@example.org>.
_LISTED = re.compile(r'(?:"[^"]{0,100}"|[^,;，；、"]++|")++')
_TEAM_LINE = re.compile(r"([^:：\t]+)[:：]\s*(.*)")


def read_pasted_roster(text: str, *, in_teams: bool = False) -> Roster:
    """One name a line, names parted by commas on one line, or cells with or without headings.

    With `in_teams`, a line may also be a team and its players, “Reds: Ana, Bo”, or “Reds:” alone
    above theirs.
    """
    check_bytes(len(text))
    numbered = enumerate(map(str.strip, text.splitlines()), 1)
    lines = [(number, line) for number, line in numbered if line and not line.startswith("```")]
    if lines:
        check_extent(lines[-1][0], rows=len(lines), columns=1)
    notes: list[str] = []
    if any(_headings(line) > 1 for _number, line in lines[:_TITLE_LINES]):
        return roster_from_grid(read_delimited(text, LAYOUT.fit), None, notes)
    if lines and _headings(lines[0][1]):
        del lines[0]
    team_of: dict[int, str] = {}
    if in_teams:
        lines, team_of = _split_teams(lines)
    if len(lines) == 1 and not any(team_of.values()) and "\t" not in lines[0][1]:
        lines = _split_line(*lines[0], notes)
    problems = Problems()
    people: list[RosterRow] = []
    has_more = False
    for number, line in lines:
        if len(people) > limits.ENTRANTS:
            break
        with problems.at(number):
            name, contact, rest = _parts(line)
            has_more |= bool(rest)
            if name:
                team = clean_name(team_of.get(number, ""))
                people.append(RosterRow(number, name, team=team, contact=contact))
    problems.check()
    if has_more:
        notes.append(
            _("Only names and emails were read. Paste headings too for teams or nicknames.")
        )
    return finish_roster(people, notes)


def _headings(line: str) -> int:
    """How many columns the line heads, if it is a header."""
    cells = re.split(r"[\t,;|]", line, maxsplit=limits.FILE_COLUMNS)
    return len(cells) if LAYOUT.is_complete(cells) else 0


def _split_teams(lines: list[tuple[int, str]]) -> tuple[list[tuple[int, str]], dict[int, str]]:
    """A line for each player, and the teams by the number of their line."""
    split: list[tuple[int, str]] = []
    team_of: dict[int, str] = {}
    heading = ""
    for number, line in lines:
        found = _TEAM_LINE.fullmatch(line)
        if found and not EMAIL.fullmatch(found[2]):
            team_of[number] = BULLET.sub("", found[1].strip())
            heading = "" if found[2] else team_of[number]
            listed = _LISTED.findall(found[2].replace("\t", ","))
            split += [(number, part.strip()) for part in listed if part.strip()]
        else:
            team_of[number] = heading
            split.append((number, line))
    return split, team_of


def _split_line(number: int, line: str, notes: list[str]) -> list[tuple[int, str]]:
    parts = [part.strip() for part in _LISTED.findall(BULLET.sub("", line)) if part.strip()]
    if len(parts) < 2 or (len(parts) == 2 and EMAIL.fullmatch(parts[1])):
        return [(number, line)]
    notes.append(_("The line was read as %(count)s names.") % {"count": len(parts)})
    return [(number, part) for part in parts]


def _parts(line: str) -> tuple[str, str, list[str]]:
    """A line's name, its email, and any other cells."""
    contact = ""
    if email := EMAIL.search(line[: limits.NAME_LENGTH * 10]):
        contact = clean_contact(email[1])
        line = line[: email.start()].rstrip(" ,;:-–") + "\t" + line[email.end() :].lstrip(" ,;")
    cells = [BULLET.sub("", cell.strip()) for cell in line.split("\t")]
    cells = [cell for cell in cells if cell]
    if len(cells) > 1 and cells[0].isdigit():
        del cells[0]
    name = re.sub(r'^"([^"]*)"$', r"\1", cells[0]) if cells else contact
    return clean_name(name), contact, cells[1:]
