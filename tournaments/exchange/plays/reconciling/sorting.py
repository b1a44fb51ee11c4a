"""Sorting a file's plays into new, known and changed. The surest evidence is taken first."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from functools import cached_property

from tournaments.exchange.plays.reconciling.likeness import Disguises, Likeness, is_equal
from tournaments.exchange.plays.reconciling.pairing import OfPlay, Pair, first_come, nearest
from tournaments.exchange.plays.reconciling.renames import likely_players
from tournaments.exchange.plays.reconciling.rows import People, Row
from tournaments.exchange.plays.reconciling.stored import StoredPlay, StoredPlays
from tournaments.exchange.plays.reconciling.versions import (
    Known,
    agree,
    in_any_order,
    is_stranger,
    outcome,
)
from tournaments.files.plays import Source


class Sorting:
    """Sets each row's `stored`. `doubted` are games of which the file may be a renamed copy."""

    def __init__(
        self, rows: Sequence[Row], stored: StoredPlays, source: Source, doubted: Collection[int]
    ) -> None:
        self.rows, self._stored, self._source, self._doubted = rows, stored, source, doubted
        self._taken: set[StoredPlay] = set()
        # The logs that the file is a copy of, whole or for one game, with their plays in it.
        self._copied: dict[tuple[str, Known | None], int] = {}

    def by_keys(self, people: People) -> dict[Known, int]:
        """The first step. Returns the strangers who seem to be the club's players, renamed."""
        self._by_key(only_unchanged=True)
        self._find_copies()
        present = set(people.players.values())
        likely = likely_players(self._free_rows(), self._free_plays(), present, self.is_missed)
        return {
            name: pk for name, pk in likely.items() if pk > 0 and not self._stored.is_anonymised(pk)
        }

    def by_content(self, people: People) -> None:
        for row in self.rows:
            row.apart = people.apart(row)
        self._by_key(only_unchanged=True)
        if self._source != Source.SPREADSHEET:
            self._by_key(only_unchanged=False)
        self._by_equality()
        self.disguises = Disguises(self._stored, self._free_plays(), people)
        self._by_disguise()
        # Rows with the same scores have their keys in the order that the sheet now has them.
        self._by_key(only_unchanged=False)
        self._find_copies()
        if self._free_rows() and self._free_plays():
            likeness = Likeness(self._stored, self.rows, self.disguises, self.is_missed)
            self._by_likeness(likeness)
            # Changed plays are evidence of a copy too.
            if self._find_copies():
                self._by_likeness(likeness)

    def is_missed(self, play: StoredPlay) -> bool:
        """Whether the file should have it, as a copy of a log that had."""
        if play.dropped or play.is_removed or not play.logs:
            return False
        return play.now.game in self._doubted or any(x in self._copied for x in _groups(play))

    @property
    def copied_log(self) -> str:
        return max(self._copied, key=self._copied.__getitem__, default=("", None))[0]

    @property
    def copied_season(self) -> int | None:
        """The one that the newest plays of the copied log were filed under."""
        copied = (play for play in self._taken if play.season and self.is_missed(play))
        newest = max(copied, key=lambda play: play.table, default=None)
        return newest.season if newest else None

    def _free_rows(self) -> list[Row]:
        return [row for row in self.rows if row.stored is None]

    def _free_plays(self) -> list[StoredPlay]:
        return [play for play in self._stored.plays if play not in self._taken]

    def _take(self, row: Row, play: StoredPlay, *, is_changed: bool) -> None:
        row.stored, row.is_changed = play, is_changed
        self._taken.add(play)

    @cached_property
    def _sizes(self) -> Counter[tuple[str, Known | None]]:
        return Counter(group for play in self._stored.plays for group in _groups(play))

    def _find_copies(self) -> bool:
        """True if there are more than before."""
        before, found = len(self._copied), Counter(g for p in self._taken for g in _groups(p))
        self._copied = {g: count for g, count in found.items() if 2 * count >= self._sizes[g]}
        return len(self._copied) > before

    def _by_key(self, *, only_unchanged: bool) -> None:
        by_key, rows = self._stored.by_key, self._free_rows()
        claims = [(row, play) for row in rows for k in row.given.keys for play in by_key.get(k, ())]
        # A play that was corrected belongs to its new row. The old one, beside it, is a rematch.
        claims.sort(key=lambda claim: claim[0].version != claim[1].now)
        for row, play in claims:
            if row.stored or play in self._taken:
                continue
            # A sheet that names no game has the same keys whichever game it is of.
            if not row.given.game and all(row.version.game != v.game for v in play.versions):
                continue
            if (is_unchanged := self._is_unchanged(row, play)) or not only_unchanged:
                self._take(row, play, is_changed=not is_unchanged)
                row.by_key = True

    def _is_unchanged(self, row: Row, play: StoredPlay) -> bool:
        """Whether the row is as it was when it got its key, whatever the club has done since."""
        own, first = row.version, play.versions[-1]
        if play.corrected_by:
            # It was the file that changed, so the old row is a change back.
            return is_equal(row, play.now) or row.content_key in play.keys_since
        if any(is_equal(row, version) for version in play.versions):
            return True
        if play.lacks_first_day and own.result == first.result:
            return True
        if self._source == Source.SPREADSHEET:
            # The key holds all but who is placed where, if there are scores.
            is_same = not own.scores or own.players != first.players or own.result == first.result
        else:
            # One app's id in another's file. They have their own names, and record more or less.
            is_own = play in self._stored.by_key.get(row.key, ()) and {*play.apps} <= {
                self._source,
                "",
            }
            unnamed = {outcome(each.seats, lambda _player: True) for each in (own, first)}
            is_alike = agree(own, first) if own.players == first.players else len(unnamed) == 1
            is_same = not is_own and own.day == first.day and is_alike
        return is_same or play in self._stored.by_key.get(row.content_key, ())

    def _by_equality(self) -> None:
        """With what each play is now, and only then with what it was before the club changed it."""
        turns: list[OfPlay] = [
            lambda play: play.versions[:1],
            lambda play: [] if play.corrected_by else play.versions[1:],
        ]
        for of_play in turns:
            plays = sorted(self._free_plays(), key=self._is_in_doubt)
            self._take_equal(first_come(self._free_rows(), plays, lambda r: [r.version], of_play))

    def _by_disguise(self) -> None:
        def of_row(row: Row) -> Iterator[Hashable]:
            return ((*row.version[:2], in_any_order(each)) for each in self.disguises.of_row(row))

        def of_play(play: StoredPlay) -> Iterator[Hashable]:
            return ((*v[:2], in_any_order(self.disguises.of_play(v))) for v in play.versions)

        if plays := list(filter(self._stored.is_anonymous, self._free_plays())):
            # Where two rows fit, it is the one with a name that the club no longer has.
            rows = sorted(
                self._free_rows(), key=lambda r: -sum(map(is_stranger, r.version.players))
            )
            self._take_equal(first_come(rows, plays, of_row, of_play))

    def _take_equal(self, pairs: Iterable[Pair]) -> None:
        for row, play in pairs:
            self._take(row, play, is_changed=self._is_in_doubt(play))

    def _is_in_doubt(self, play: StoredPlay) -> bool:
        """Whether a row that is just like it may still be a play to add."""
        is_taken_back = play.is_removed and not play.logs
        return is_taken_back or (self._has_other_id(play) and not play.now.scores)

    def _has_other_id(self, play: StoredPlay) -> bool:
        """Then a like row is a rematch from another page, or else another member's record of it."""
        return self._source != Source.SPREADSHEET and self._source in play.apps

    def _by_likeness(self, likeness: Likeness) -> None:
        plays = [p for p in self._free_plays() if self.is_missed(p) or not self._has_other_id(p)]
        for row, play in nearest(
            self._free_rows(), plays, likeness.of_row, likeness.of_play, likeness.distance
        ):
            is_same = likeness.is_same(row, play) and not self._is_in_doubt(play)
            self._take(row, play, is_changed=not is_same)


def _groups(play: StoredPlay) -> Iterator[tuple[str, Known | None]]:
    for log in play.logs:
        yield log, None
        yield log, play.versions[-1].game
