"""A list of pairs, from a file or pasted: a row for each pair, or for each person in one."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from tournaments.common import limits
from tournaments.common.text import name_key
from tournaments.common.translation import gettext as _
from tournaments.errors import Refused
from tournaments.files.account import left_out_note
from tournaments.files.delimited import read_delimited
from tournaments.files.grid import Cell, Grid, Row, as_text, check_bytes, check_extent
from tournaments.files.headers import match_columns
from tournaments.files.listing import Layout, Listing, is_total, read_grid
from tournaments.files.options import NO_OPTIONS, ReadOptions
from tournaments.files.pair_lines import has_joiner, pair_in, pairs_in_line
from tournaments.files.problems import Problems, read_each
from tournaments.files.records import Roster, RosterRow
from tournaments.files.roster import LAYOUT, clean_contact, finish_roster, roster_from_grid
from tournaments.files.workbook_start import refuse_early

_TITLE_LINES = 5
_FIRST = re.compile(
    r"#?(?<![0-9])1(?![0-9])|\b(?:1st|one|a(?=$)|first(?= player))\b|(?<=[手家名])[一甲A]", re.I
)
_SECOND = re.compile(
    r"#?(?<![0-9])2(?![0-9])|\b(?:2nd|two|b(?=$)|second(?= player))\b|(?<=[手家名])[二乙B]"
    r"|\b(?:your |of )?(?:partner(?:in)?|team-?mate|partenaire|pareja)(?:['’]?s)?\b"
    r"|搭[档檔]|[队隊]友",
    re.I,
)
_OWN_FIELDS = ("player", "first_name", "last_name", "nickname", "contact")


def _headings_of_each(cells: Sequence[Cell]) -> tuple[list[Cell], list[Cell]]:
    """The header as it would be for either person alone, with the other's columns left blank."""
    first: list[Cell] = []
    second: list[Cell] = []
    for cell in cells:
        heading = as_text(cell)[: limits.NAME_LENGTH].replace("_", " ")
        marker = _SECOND if _SECOND.search(heading) else _FIRST
        bare = marker.sub("", heading).strip()
        if bare != heading.strip():
            # "Player 2 email" is an email, and "Partner" a name.
            bare = re.sub(r"(?i)^(?:pair member|player|spieler)\b", "", bare).strip()
            bare = bare or ("name" if re.search(r"[^\W\d]{2}", heading) else "")
        first.append("" if marker is _SECOND else bare)
        second.append(bare if marker is _SECOND else "")
    return first, second


class _PairLayout(Layout):
    def fit(self, cells: Sequence[Cell]) -> int:
        return sum(map(_ONE.fit, _headings_of_each(cells)))

    def is_complete(self, cells: Sequence[Cell]) -> bool:
        first = _headings_of_each(cells)[0]
        return _ONE.is_complete(first) or bool(match_columns(first, ["pair_name"]))


_ONE = replace(LAYOUT, fields=(*LAYOUT.fields, "pair_name"))
_LAYOUT = _PairLayout(_ONE.fields, _ONE.required)


def read_pair_roster(data: bytes, options: ReadOptions = NO_OPTIONS) -> Roster:
    refuse_early(data, lambda start: _read(start, options))
    return _read(data, options)


def _read(data: bytes, options: ReadOptions) -> Roster:
    notes: list[str] = []
    return _from_grid(read_grid(data, options, _LAYOUT, notes), options.name_column, notes)


def read_pasted_pairs(text: str) -> Roster:
    check_bytes(len(text))
    numbered = enumerate(map(str.strip, text.splitlines()), 1)
    lines = [(number, line) for number, line in numbered if line and not line.startswith("```")]
    if lines:
        check_extent(lines[-1][0], rows=len(lines), columns=1)
    tops = [
        re.split(r"[\t,;|]", line, maxsplit=limits.FILE_COLUMNS)
        for _n, line in lines[:_TITLE_LINES]
    ]
    if any(len(cells) > 1 and _is_header(cells) for cells in tops):
        return _from_grid(read_delimited(text, _LAYOUT.fit), None, [])
    return _finish(_from_lines(lines[1:] if tops and _is_header(tops[0]) else lines), [])


def _is_header(cells: Sequence[Cell]) -> bool:
    """In a list, "Player 1 & Player 2" are two people."""
    return _LAYOUT.is_complete(cells) and (len(cells) > 1 or not re.search(r"\d", str(cells[0])))


def _from_lines(lines: Iterable[tuple[int, str]]) -> list[RosterRow]:
    problems, pairs = Problems(), list[RosterRow]()
    for number, line in lines:
        if len(pairs) > limits.ENTRANTS:
            break
        with problems.at(number):
            pairs += pairs_in_line(number, line)
    problems.check()
    return pairs


def _from_grid(grid: Grid, name_column: str | None, notes: list[str]) -> Roster:
    header = _LAYOUT.header(grid)
    if not name_column and not _LAYOUT.fit(header.cells):
        rows = ((row.number, filter(None, map(as_text, row.cells))) for row in grid.rows)
        return _finish(_from_lines((n, "\t".join(texts)) for n, texts in rows), notes)
    first, second = (Row(header.number, cells) for cells in _headings_of_each(header.cells))
    own = Listing(grid, header, (), notes)
    other = Listing(grid, header, (), [])
    for listing, cells, fields in (
        (own, first.cells, _ONE.fields),
        (other, second.cells, _OWN_FIELDS),
    ):
        listing.columns = {f: found[0] for f, found in match_columns(cells, fields).items()}
    if not own.columns.keys() & LAYOUT.required[0] and "pair_name" in own.columns:
        own.columns["player"] = own.columns.pop("pair_name")
    if name_column or not own.columns.keys() & LAYOUT.required[0]:
        people = roster_from_grid(grid, name_column, []).people
        return _finish(map(_as_written, people), notes)
    own.drop_remarks(has_data=lambda row: _names_someone(own, row) or _names_someone(other, row))
    theirs = {own.heading(column) for column in other.columns.values()}
    notes += left_out_note(heading for heading in own.left_out() if heading not in theirs)
    pairs = read_each(own.rows[: 2 * limits.ENTRANTS + 1], lambda row: _pair(own, other, row))
    return _finish(_joined(_teams_as_names(pairs, notes)), notes)


def _names_someone(listing: Listing, row: Row) -> bool:
    name = listing.full_name(row)
    return bool(name) and not is_total(name) and not name.startswith("# ")


def _pair(own: Listing, other: Listing, row: Row) -> RosterRow:
    own.check_width(row)
    people = [person for listing in (own, other) if (person := _person(listing, row))]
    if not people:
        raise Refused(_("The player's name is missing."), code="name_missing")
    pair = replace(people[0], partner=people[1]) if people[1:] else _as_written(people[0])
    named = own.name(row, "pair_name") or pair.pair_name
    return replace(pair, team=own.name(row, "team"), pair_name=named)


def _person(listing: Listing, row: Row) -> RosterRow | None:
    name, nickname = listing.full_name(row), listing.name(row, "nickname")
    if not (name or nickname):
        return None
    contact = clean_contact(as_text(listing.cell(row, "contact")))
    return RosterRow(row.number, name or nickname, nickname if name else "", contact=contact)


def _as_written(person: RosterRow) -> RosterRow:
    """One cell may hold both names, though a comma there is "Lee, Jo"."""
    if not has_joiner(person.name):
        return person
    pair = pair_in(person.row, person.name) or person
    # A nickname beside two names is the pair's.
    named = pair.pair_name or person.nickname
    return replace(pair, team=person.team, contact=person.contact or pair.contact, pair_name=named)


def _teams_as_names(rows: list[RosterRow], notes: list[str]) -> list[RosterRow]:
    """A "team" that is only ever two people is a pair, and not a team of pairs."""
    sizes = Counter[str]()
    for row in rows:
        sizes[name_key(row.team)] += 2 if row.partner else 1
    del sizes[""]
    if max(sizes.values(), default=0) != 2 or any(row.pair_name for row in rows):
        return rows
    notes.append(_("No team has more than two people, so teams were read as the pairs' names."))
    return [replace(row, team="", pair_name=row.team) for row in rows]


def _joined(rows: Iterable[RosterRow]) -> list[RosterRow]:
    """Two rows of one person each are a pair if they give it the same name or number."""
    pairs, waiting = list[RosterRow](), dict[str, int]()
    for row in rows:
        key = "" if row.partner else name_key(row.pair_name)
        if key in waiting:
            index = waiting.pop(key)
            pairs[index] = replace(pairs[index], partner=replace(row, team="", pair_name=""))
            continue
        if key:
            waiting[key] = len(pairs)
        pairs.append(row)
    return [replace(each, pair_name="") if each.pair_name.isdigit() else each for each in pairs]


def _finish(rows: Iterable[RosterRow], notes: list[str]) -> Roster:
    """On a sign-up form each of a pair often names the other, which is one pair."""
    pairs, places = list[RosterRow](), dict[tuple[str, str], int]()
    for row in rows:
        names = name_key(row.name), name_key(row.partner.name) if row.partner else ""
        if row.partner and (index := places.pop(names[::-1], None)) is not None:
            first, partner = pairs[index], replace(row, partner=None, team="", pair_name="")
            named = first.pair_name or row.pair_name
            pairs[index] = replace(first, partner=partner, pair_name=named)
            notes.append(
                _("%(one)s and %(other)s each name the other, and are entered once.")
                % {"one": first.name, "other": row.name}
            )
            continue
        places[names] = len(pairs)
        pairs.append(row)
    return finish_roster(pairs, notes)
