"""A play of the file, and what the club turns out to have of it."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from tournaments.common.text import name_key, plain_number
from tournaments.exchange.plays.reconciling.stored import StoredPlay
from tournaments.exchange.plays.reconciling.versions import Known, Seat, Version
from tournaments.files.plays import LoggedPlay, LoggedSeat
from tournaments.files.plays.unranked import among
from tournaments.leagues.players.import_traces import digest


@dataclass(frozen=True)
class People:
    """Who each person of the file is, by `Person.key`."""

    players: Mapping[str, Known]
    left_out: Collection[str]

    def seats(self, seats: Iterable[LoggedSeat]) -> frozenset[Seat]:
        return frozenset([Seat(self.players[s.person], s.score, s.place) for s in seats])

    def version(self, play: LoggedPlay, game: Known) -> Version:
        """Without those who are left out."""
        if self.left_out:
            play = among(play, [seat for seat in play.seats if seat.person not in self.left_out])
        return Version(play.played_on, game, self.seats(play.seats), play.outcome)

    def apart(self, row: "Row") -> Version | None:
        play = row.play._replace(seats=row.play.apart)
        return self.version(play, row.version.game or "") if play.seats else None


@dataclass(eq=False, slots=True)
class Row:
    """`given` is as the file has it, but for its keys, which are digests. `play` is to be added."""

    index: int
    given: LoggedPlay
    play: LoggedPlay
    version: Version
    stored: StoredPlay | None = None
    by_key: bool = False
    is_changed: bool = False
    # As a club that stored it without sides has it, if that is not `version`.
    apart: Version | None = None

    @property
    def has_sides(self) -> bool:
        return any(seat.side for seat in self.play.seats)

    @property
    def key(self) -> str:
        return self.given.keys[0]

    @property
    def content_key(self) -> str:
        """Unlike an app's id, it changes when the play is edited. Stored, so it must not change."""
        play = self.given
        seats = sorted(
            (s.person, "" if s.score is None else plain_number(s.score), s.place or 0)
            for s in play.seats
        )
        content = (self.key, str(play.played_on), name_key(play.game), seats)
        return digest(repr(content) + play.outcome)

    @property
    def is_placed_by_score(self) -> bool:
        """If so, which way up is a choice of the import's, and not something that the file says."""
        written = self.given.as_written
        return bool(written) and not any(seat.place or seat.winner for seat in written)
