"""When a row is a stored play although the two are not equal."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from datetime import date
from itertools import combinations, islice

from tournaments.exchange.plays.reconciling.pairing import Distance
from tournaments.exchange.plays.reconciling.rows import People, Row
from tournaments.exchange.plays.reconciling.stored import StoredPlay, StoredPlays
from tournaments.exchange.plays.reconciling.versions import (
    Difference,
    Figure,
    Known,
    Version,
    agree,
    differences,
    figures,
    in_any_order,
    is_stranger,
    is_upside_down,
)
from tournaments.files.plays.unranked import among

# A table of many guests could be read in millions of ways.
_READINGS_TRIED = 100
# Further apart than this, two scores alone are likelier to have come up twice.
_SLIP_DAYS = 31
# The players who have names, and the size of the table.
_Cast = tuple[frozenset[Known], int]


class Disguises:
    """Any name can be in an anonymised player's seat, so no file can test a guess at who it was."""

    def __init__(self, stored: StoredPlays, plays: Iterable[StoredPlay], people: People) -> None:
        self._stored, self._people = stored, people
        # By day, and by one of the named players if there is any.
        self._casts: dict[tuple[date | None, Known | None], dict[_Cast, None]] = defaultdict(dict)
        for play in filter(stored.is_anonymous, plays):
            for version in play.versions:
                named = version.players - stored.anonymised
                self._casts[version.day, min(named, default=None)][named, len(version.seats)] = None

    def of_play(self, version: Version) -> list[Figure]:
        return figures(version.seats, self._stored.is_anonymised)

    def of_row(self, row: Row) -> Iterator[list[Figure]]:
        """As each cast of its day would have it. Someone left out now may have had a seat then."""
        if not self._casts:
            return
        people, play = self._people, row.play
        present = dict.fromkeys(people.players[seat.person] for seat in play.seats)
        seated = [seat for seat in play.seats if seat.person not in people.left_out]
        spare = [seat for seat in play.seats if seat.person in people.left_out]
        for anchor in (*present, None):
            for named, size in self._casts.get((play.played_on, anchor), ()):
                if present.keys() >= named and size >= len(seated):
                    for extra in islice(combinations(spare, size - len(seated)), _READINGS_TRIED):
                        seats = people.seats(among(play, [*seated, *extra]).seats)
                        yield figures(seats, (present.keys() - named).__contains__)

    def seated_like(self, row: Row, stored: Version) -> Version:
        """The row with the anonymised players in their seats, so that no correction names them."""
        own, cast = row.version, stored.players
        if not (hidden := [s.player for s in stored.ranked if s.player in self._stored.anonymised]):
            return own
        if len(own.seats) < len(stored.seats):
            own = own._replace(seats=self._people.seats(row.play.seats), outcome=row.play.outcome)
        others = [seat.player for seat in own.ranked if seat.player not in cast]
        others.sort(key=lambda player: not is_stranger(player))
        codes = dict(zip(others, hidden, strict=False))
        seats = (seat._replace(player=codes.get(seat.player, seat.player)) for seat in own.seats)
        return own._replace(seats=frozenset(seats))


def is_equal(row: Row, stored: Version) -> bool:
    own = row.version
    return stored in (own, row.apart) or (
        own[:2] == stored[:2] and row.is_placed_by_score and is_upside_down(own, stored)
    )


class Likeness:
    """A row may be a play from which it differs in one way: date, game, one player or result.

    Most such rows are only other games of the same people. So it takes more: the same day, or
    scores that no other play has, or a play that `is_missed` from this copy of its log. With
    scores, such a play may differ in two cells.
    """

    def __init__(
        self,
        stored: StoredPlays,
        rows: Sequence[Row],
        disguises: Disguises,
        is_missed: Callable[[StoredPlay], bool],
    ) -> None:
        self._disguises, self._is_missed = disguises, is_missed
        self._stored_scores = Counter(play.now.scores for play in stored.plays)
        self._file_scores = Counter(row.version.scores for row in rows)
        self._log_sizes = Counter(log for play in stored.plays for log in play.logs)
        self._neighbours = _neighbours(stored.plays, rows)

    def of_row(self, row: Row) -> Iterator[Hashable]:
        own = row.version
        for read in (figures(own.seats, is_stranger), *self._disguises.of_row(row)):
            yield from _signatures(own, read, widely=True)
            yield own.day, None, frozenset(player for player, _figure in read)

    def of_play(self, play: StoredPlay) -> Iterator[Hashable]:
        for version in play.versions:
            widely = self._is_missed(play) or self._is_telling(version)
            yield from _signatures(version, self._disguises.of_play(version), widely=widely)

    def distance(self, row: Row, play: StoredPlay) -> Distance | None:
        """The cells that differ, the days between them, and how far the row is from its place."""
        found = [each for v in play.versions if (each := self._gap(row, play, v)) is not None]
        if not found:
            return None
        return *min(found), sum(abs(row.index - each) for each in self._neighbours.get(play, ()))

    def is_same(self, row: Row, play: StoredPlay) -> bool:
        """Of a pair. Its own log would not record a play differently unless someone changed it."""
        return not self._is_missed(play) and any(self._tallies(row, v) for v in play.versions)

    def _tallies(self, row: Row, stored: Version) -> bool:
        own = self._disguises.seated_like(row, stored)
        is_turned = row.is_placed_by_score and is_upside_down(own, stored)
        return (
            (own.day == stored.day or (None in (own.day, stored.day) and self._is_telling(stored)))
            and stored.game in (own.game, None)
            and (is_turned or agree(own, stored))
        )

    def _gap(self, row: Row, play: StoredPlay, stored: Version) -> tuple[int, int] | None:
        if self._tallies(row, stored):
            return 0, 0
        own = self._disguises.seated_like(row, stored)
        if not (found := differences(own, stored)) or (play.is_removed and not play.logs):
            return None
        cells = sum(found.values())
        days = abs((own.day - stored.day).days) if own.day and stored.day else 0
        if len(found) > 1:
            is_enough = cells == 2 and _has_real_scores(own) and self._is_missed(play)
            return (cells, days) if is_enough else None
        [difference] = found
        if difference == Difference.RESULT:
            # A log of one play has no other by which a copy could be known.
            is_alone = cells == 1 and own.scores and any(self._log_sizes[x] == 1 for x in play.logs)
            is_enough = bool(own.day or is_alone)
        elif cells > 1 or (difference == Difference.GAME and not row.play.game):
            return None
        else:
            is_enough = self._is_telling(stored) and (len(stored.scores) > 2 or days <= _SLIP_DAYS)
        return (cells, days) if is_enough or self._is_missed(play) else None

    def _is_telling(self, version: Version) -> bool:
        scores = version.scores
        is_rare = self._stored_scores[scores] <= 1 and self._file_scores[scores] <= 1
        return is_rare and _has_real_scores(version)


def _has_real_scores(version: Version) -> bool:
    """Scores such as 1-0 or 3, 2, 1 are only places."""
    scores = version.scores
    return len(set(scores)) > 1 and max(map(abs, scores)) > len(version.seats)


def _signatures(version: Version, read: list[Figure], *, widely: bool) -> Iterator[Hashable]:
    """The same people that day; the same result on any; and the result but for each seat."""
    yield version.day, version.game, frozenset(player for player, _figure in read)
    if widely:
        yield in_any_order(read)
        # A sum lets each seat be taken out at no cost, however large the table.
        whole = sum(seats := [hash(figure) for figure in read])
        day = None if version.scores else version.day
        for seat in (0, *seats):
            yield day, version.game, whole - seat


def _neighbours(plays: Sequence[StoredPlay], rows: Sequence[Row]) -> dict[StoredPlay, list[int]]:
    """Where the file has the plays that were stored just before and after each that it lacks."""
    at, found = {row.stored: row.index for row in rows if row.stored}, defaultdict(list)
    for order in (plays, reversed(plays)):
        last = None
        for play in order:
            if play in at:
                last = at[play]
            elif last is not None:
                found[play].append(last)
    return found
