"""A results file, one row a seat, gathered into rounds and tables."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from tournaments.common import limits
from tournaments.common.translation import gettext as _
from tournaments.errors import Refused
from tournaments.files.cells import whole_place
from tournaments.files.numbering import Label, number_labels
from tournaments.files.options import NO_OPTIONS, ReadOptions
from tournaments.files.pair_columns import gather_pairs
from tournaments.files.players import Players
from tournaments.files.problems import Problems
from tournaments.files.records import FileRound, FileSeat, FileTable, ResultsFile
from tournaments.files.result_rows import ResultRow, read_result_rows
from tournaments.files.result_stages import Seated, sort_into_stages
from tournaments.files.seat_labels import SeatOrder
from tournaments.files.stage_columns import A_BOT, A_GHOST, DROPPED, NO_GAME, NO_STAGE, UNRANKED
from tournaments.files.workbook_start import refuse_early


def read_results(data: bytes, options: ReadOptions = NO_OPTIONS) -> ResultsFile:
    refuse_early(data, lambda start: _read(start, options, whole=False))
    return _read(data, options, whole=True)


def _read(data: bytes, options: ReadOptions, *, whole: bool) -> ResultsFile:
    notes: list[str] = []
    rows, account = read_result_rows(data, options, notes)
    players = Players(((row.name, row.player_id) for row in rows), notes)
    problems, seated = Problems(), list[Seated]()
    for row in rows:
        with problems.at(row.row):
            seated.append(Seated(players.identify(row.name, row.player_id, row.team), row))
    if whole:
        seated, stages = sort_into_stages(seated, notes)
    else:
        # A file's start does not show what its stages and groups mean, and so which rows clash.
        seated, stages = [each for each in seated if each.row.staging == NO_STAGE], []
    sizes = Counter(row.round for row in rows)
    rounds: dict[Label, _Round] = defaultdict(_Round)
    for player, row in seated:
        with problems.at(row.row):
            if row.round not in rounds:
                # In a file's start, a round's other rows may be still to come.
                alone = whole and sizes[row.round] == 1
                _check_new_round(row.round, alone=alone, rounds_before=len(rounds))
            rounds[row.round].add(row, player)
    for round_ in rounds.values() if whole else ():
        round_.settle_shared_places(problems)
    problems.check()
    numbers = number_labels(rounds, limits.ROUNDS)
    order = SeatOrder(map(_seat_of, rows))
    if renumbered := [f"{old} → {new}" for old, new in numbers.items() if old != new]:
        shown = ", ".join(renumbered[:5]) + ("…" if renumbered[5:] else "")
        notes.append(_("Rounds were given numbers: %(rounds)s.") % {"rounds": shown})
    return ResultsFile(
        players=list(players.by_key.values()),
        rounds=[rounds[label].finish(number, order) for label, number in numbers.items()],
        notes=notes,
        columns=account,
        stages=stages,
        pairs=gather_pairs((key, numbers[row.round], row.pair) for key, row in seated if row.pair),
        dropped=frozenset(player for player, row in seated if DROPPED in row.staging.status),
        unranked=frozenset(player for player, row in seated if UNRANKED in row.staging.status),
        ghosts=frozenset(player for player, row in seated if A_GHOST in row.staging.status),
        bots=frozenset(player for player, row in seated if A_BOT in row.staging.status),
    )


def _check_new_round(label: Label, *, alone: bool, rounds_before: int) -> None:
    # "Final" names a round, but a word on one row alone is a slip.
    if isinstance(label, str) and alone:
        raise Refused(
            _("“%(text)s” is not a round's number, and no other row has it.") % {"text": label},
            code="not_a_count",
        )
    if rounds_before == limits.ROUNDS:
        raise Refused(
            _("An event may have %(limit)s rounds.") % {"limit": f"{limits.ROUNDS:,}"},
            code="too_many_rounds",
        )


@dataclass
class _Round:
    tables: dict[Label, dict[str, ResultRow]] = field(default_factory=dict)
    byes: list[str] = field(default_factory=list)
    idle: list[str] = field(default_factory=list)
    row_by_player: dict[str, int] = field(default_factory=dict)

    def add(self, row: ResultRow, player: str) -> None:
        if (earlier := self.row_by_player.setdefault(player, row.row)) != row.row:
            raise Refused(
                _(
                    "%(name)s is already in round %(round)s, in row %(row)s. If they are two"
                    " people, give each a different name or player_id."
                )
                % {"name": row.name, "round": row.round, "row": earlier},
                code="player_twice",
            )
        if row.table is None:
            (self.idle if NO_GAME in row.staging.status else self.byes).append(player)
            return
        seats = self.tables.setdefault(row.table, {})
        if len(seats) == limits.TABLE_SEATS:
            raise Refused(
                _("A table may have %(limit)s seats. Is the “table” column missing?")
                % {"limit": limits.TABLE_SEATS},
                code="too_many_seats",
            )
        if row.seat is not None:
            for other in seats.values():
                if other.seat == row.seat:
                    raise Refused(
                        _("Seat %(seat)s at this table is already taken, in row %(row)s.")
                        % {"seat": row.seat, "row": other.row},
                        code="seat_twice",
                    )
        seats[player] = row

    def settle_shared_places(self, problems: Problems) -> None:
        for seats in self.tables.values():
            places = [row.place for row in seats.values()]
            for player, row in seats.items():
                if row.place and row.place % 1:
                    with problems.at(row.row):
                        seats[player] = replace(row, place=whole_place(row.place, places))

    def finish(self, number: int, order: SeatOrder) -> FileRound:
        numbers = number_labels(self.tables, limits.ENTRANTS)
        tables = [_table(n, label, self.tables[label], order) for label, n in numbers.items()]
        return FileRound(number, tables, self.byes, self.idle)


def _seat_of(row: ResultRow) -> Label | None:
    return (row.seat_name or None) if row.seat is None else row.seat


def _table(number: int, label: Label, rows: dict[str, ResultRow], order: SeatOrder) -> FileTable:
    in_order = sorted(rows.items(), key=lambda seat: order(_seat_of(seat[1])))
    sides = _side_numbers([row.side for _player, row in in_order])
    return FileTable(
        number=number,
        name="" if label == number else str(label),
        row=min(row.row for row in rows.values()),
        date=next((row.date for row in rows.values() if row.date), None),
        seats=[
            FileSeat(
                row.row,
                player,
                row.score,
                int(row.place or 0) or None,
                row.winner,
                row.extras,
                row.forfeit,
                side=sides.get(row.side),
                seat_name=row.seat_name,
                faction=row.faction,
            )
            for player, row in in_order
        ],
        game=next((row.game for row in rows.values() if row.game), ""),
        lowest_wins=max(
            (r.lowest_wins for r in rows.values() if r.lowest_wins is not None), default=None
        ),
    )


def _side_numbers(labels: Sequence[str]) -> dict[str, int]:
    """Sides that are numbered from 1 keep their numbers. Any others are numbered in seat order."""
    numbers = {label: n for n, label in enumerate(dict.fromkeys(filter(None, labels)), 1)}
    is_numbered = numbers.keys() == {*map(str, numbers.values())}
    return {label: int(label) for label in numbers} if is_numbered else numbers
