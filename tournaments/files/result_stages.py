"""Which stage each round of a results file belongs to, and who is in which of its groups.

A column may have the heading `stage` or `group` and mean something else, such as a map or a club.
Where the rows show that, the column is left out with a note.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from tournaments.common import limits
from tournaments.common.text import name_key
from tournaments.common.translation import gettext as _
from tournaments.errors import Refused
from tournaments.files.numbering import Label, number_labels
from tournaments.files.problems import Problems, in_row
from tournaments.files.records import FileEntry, FileStage
from tournaments.files.result_rows import ResultRow
from tournaments.files.stage_columns import NO_GAME, NO_STAGE, RETIRED

# "A" or "Group A", and likewise a number.
_GROUP_MARK = re.compile(r"(?:.* )?(?:([a-z]{1,2})|([0-9]{1,2}))")


class Seated(NamedTuple):
    """A row, with the key of its player."""

    player: str
    row: ResultRow


def sort_into_stages(rows: list[Seated], notes: list[str]) -> tuple[list[Seated], list[FileStage]]:
    """The rows, with rounds and tables that are told apart through the whole event; its stages."""
    if all(each.row.staging == NO_STAGE for each in rows):
        return rows, []
    parts = _by_stage(rows, notes)
    if len(parts) > limits.STAGES:
        message = _("An event may have %(limit)s stages. Leave out the “stage” column.")
        raise Refused(message % {"limit": limits.STAGES}, code="too_many_stages")
    numbers = number_labels((each.row.round for part in parts for each in part), limits.ROUNDS)
    stages: list[FileStage] = []
    arranged: list[Seated] = []
    for part in parts:
        part, group_of = _in_groups(part, notes)
        first_round = min(numbers[each.row.round] for each in part)
        stages.append(_stage(part, group_of, first_round, named=len(parts) > 1))
        arranged += part
    return arranged, stages


def _by_stage(rows: Sequence[Seated], notes: list[str]) -> list[list[Seated]]:
    """In the order of play. Rounds that start again in each stage are numbered on."""
    named = {each.row.round: each.row.staging.stage for each in rows if each.row.staging.stage}
    seats = [each for each in rows if NO_GAME not in each.row.staging.status]
    starts_again = len({(each.row.round, each.player) for each in seats}) < len(seats)
    parts: dict[str, list[Seated]] = defaultdict(list)
    for each in rows:
        name = each.row.staging.stage or ("" if starts_again else named.get(each.row.round, ""))
        parts[name_key(name)].append(each)
    if len(parts) == 1:
        return [list(rows)]
    numbers = number_labels((each.row.round for each in rows), limits.ROUNDS)
    in_order = sorted({(numbers[each.row.round], name) for name in parts for each in parts[name]})
    runs = [name for name, _rounds in groupby(in_order, lambda pair: pair[1])]
    if len(in_order) == len(numbers) and len(runs) == len(parts):
        return [parts[name] for name in runs]
    if starts_again:
        by_number = all(name.isdecimal() for name in parts)
        notes.append(_("Each stage's rounds were numbered on from those of the stage before."))
        return _numbered_on(
            parts[name] for name in (sorted(parts, key=int) if by_number else parts)
        )
    # A few rounds in two stages are a slip. An export's `stage_format` rules out any other meaning.
    if 2 * (len(in_order) - len(numbers)) <= len(numbers) or any(
        x.row.staging.format for x in rows
    ):
        _refuse_rounds_in_two_stages(rows)
    notes.append(_("The “stage” column was left out, since its stages do not follow one another."))
    return [list(rows)]


def _refuse_rounds_in_two_stages(rows: Sequence[Seated]) -> None:
    problems, stage_of = Problems(), dict[Label, str]()
    for row in (each.row for each in rows if each.row.staging.stage):
        with problems.at(row.row):
            was = stage_of.setdefault(row.round, row.staging.stage)
            if name_key(was) != name_key(row.staging.stage):
                message = _("Round %(round)s is in the stage %(stage)s here, but in %(was)s above.")
                fields = {"round": row.round, "stage": row.staging.stage, "was": was}
                raise Refused(message % fields, code="two_stages")
    problems.check()


def _numbered_on(parts: Iterable[Sequence[Seated]]) -> list[list[Seated]]:
    numbered, before = [], 0
    for part in parts:
        own = number_labels((each.row.round for each in part), highest=0)
        numbered.append([Seated(p, replace(row, round=before + own[row.round])) for p, row in part])
        before += len(own)
    return numbered


def _in_groups(rows: list[Seated], notes: list[str]) -> tuple[list[Seated], dict[str, int]]:
    """A stage's rows, and each player's group. An export's `stage_format` vouches for them."""
    marked = [each for each in rows if each.row.staging.group]
    vouched = any(each.row.staging.format for each in rows)
    names = {name_key(each.row.staging.group): each.row.staging.group for each in marked}
    if len(names) < (1 if vouched else 2):
        return rows, {}
    name_of = {each.player: name_key(each.row.staging.group) for each in reversed(marked)}
    strays = [each for each in marked if name_key(each.row.staging.group) != name_of[each.player]]
    tables: dict[tuple[Label, Label], list[Seated]] = defaultdict(list)
    for each in rows:
        if each.row.table is not None:
            tables[each.row.round, each.row.table].append(each)
    counts = {at: Counter(name_of.get(each.player) for each in tables[at]) for at in tables}
    mixed = [] if vouched else [at for at, count in counts.items() if len(count) > 1]
    # Each group may number its own tables, or be one table that has no number.
    numbered_apart = all(min(counts[at].values()) > 1 for at in mixed)
    if 2 * len({each.player for each in strays}) > len(name_of) or (
        not numbered_apart and 2 * len(mixed) > len(tables)
    ):
        notes.append(_("The “group” column was left out, since its groups do not play apart."))
        return rows, {}
    _refuse_strays(rows, strays, {player: names[name] for player, name in name_of.items()})
    if not numbered_apart:
        first = next(tables[at][0].row for at in mixed if min(counts[at].values()) == 1)
        message = _(
            "This table has players of different groups. "
            "If it comes after the groups, say so in a “stage” column."
        )
        raise Refused(in_row(first.row, message), code="mixed_groups")
    number_of = _number_groups(names, notes)
    if mixed:
        notes.append(_("Tables with the same number were told apart by their groups."))
        rows = [_at_own_table(each, names[name_of[each.player]]) for each in rows]
    return rows, {player: number_of[name] for player, name in name_of.items()}


def _refuse_strays(rows: Sequence[Seated], strays: Sequence[Seated], group: dict[str, str]) -> None:
    problems = Problems()
    for player, row in strays:
        with problems.at(row.row):
            message = _("%(name)s is in group %(group)s here, but in %(was)s above.")
            fields = {"name": row.name, "group": row.staging.group, "was": group[player]}
            raise Refused(message % fields, code="two_groups")
    for row in {player: row for player, row in reversed(rows) if player not in group}.values():
        with problems.at(row.row):
            message = _("%(name)s has no group, though others in this stage do.")
            raise Refused(message % {"name": row.name}, code="group_missing")
    problems.check()


def _at_own_table(each: Seated, group: str) -> Seated:
    if each.row.table is None:
        return each
    return Seated(each.player, replace(each.row, table=f"{group} · {each.row.table}"))


def _number_groups(names: dict[str, str], notes: list[str]) -> dict[str, int]:
    """By their own letters or numbers, or else in the order of the file."""
    if len(names) > limits.STAGE_GROUPS:
        message = _("A stage may have %(limit)s groups.")
        raise Refused(message % {"limit": limits.STAGE_GROUPS}, code="too_many_groups")
    own = {key: _own_number(name) for key, name in names.items()}
    if len({n for n in own.values() if 1 <= n <= limits.STAGE_GROUPS}) == len(names):
        return own
    shown = ", ".join([*names.values()][:5]) + ("…" if len(names) > 5 else "")
    notes.append(_("Groups were given letters in this order: %(groups)s.") % {"groups": shown})
    return {key: number for number, key in enumerate(names, 1)}


def _own_number(name: str) -> int:
    """0 if it has none."""
    if not (match := _GROUP_MARK.fullmatch(name.casefold())):
        return 0
    letters = reversed(match[1] or "")
    return int(match[2] or sum((ord(x) - ord("a") + 1) * 26**n for n, x in enumerate(letters)))


def _stage(
    rows: Sequence[Seated], group_of: dict[str, int], first_round: int, *, named: bool
) -> FileStage:
    """What is said of it, or of a player in it, need be in only one row."""
    entries: dict[str, FileEntry] = {}
    rulings: dict[str, dict[str, int]] = defaultdict(dict)
    for player, row in rows:
        known, cells = entries.get(player, FileEntry()), row.staging
        retired = known.retired or RETIRED in cells.status
        entries[player] = FileEntry(group_of.get(player), known.seed or cells.seed, retired)
        for ruling, tier in cells.rulings:
            rulings[ruling][player] = tier
    described = next((each.row for each in rows if each.row.staging.format), rows[0].row)
    name = next(filter(None, (each.row.staging.stage for each in rows)), "")
    return FileStage(
        name=name if named else "",
        row=described.row,
        format=described.staging.format,
        first_round=first_round,
        entries=entries,
        rulings=[_tiers(rulings[key]) for key in sorted(rulings, key=lambda key: (len(key), key))],
    )


def _tiers(tier_of: dict[str, int]) -> list[list[str]]:
    in_order = sorted(tier_of, key=tier_of.__getitem__)
    return [list(tier) for _number, tier in groupby(in_order, tier_of.__getitem__)]
