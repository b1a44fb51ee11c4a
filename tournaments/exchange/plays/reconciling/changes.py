"""A play that the file has differently from the club, and what is to be done about it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from tournaments.exchange.plays.choices import Answer, Choices
from tournaments.exchange.plays.reconciling.likeness import Disguises
from tournaments.exchange.plays.reconciling.rows import People, Row
from tournaments.exchange.plays.reconciling.stored import StoredPlay
from tournaments.exchange.plays.reconciling.versions import (
    Difference,
    Known,
    Version,
    differences,
)
from tournaments.leagues.players.import_traces import digest
from tournaments.scoring import by_side


@dataclass
class Change:
    """`proposed` is what correcting it would give. With no `answer`, it stays as it is."""

    row: Row
    stored: StoredPlay
    proposed: Version
    answer: Answer | None = None

    @property
    def key(self) -> str:
        """An answer lapses if the row, or the club's play, is no longer what was shown."""
        return digest(f"{self.row.content_key} {self.stored.table} {self.stored.revision}")[:16]

    @property
    def differences(self) -> list[Difference]:
        return list(differences(self.proposed, self.stored.now))

    @property
    def answers(self) -> list[Answer]:
        """An event's result is corrected at its desk, where its cuts and seats follow."""
        is_different = self.stored.is_removed or self.proposed != self.stored.now
        can_correct = self.stored.play is not None and is_different
        return [each for each in Answer if can_correct or each != Answer.CORRECT]

    def sides(self, people: People) -> Mapping[Known, int | None]:
        """Of `proposed`, by player: the file's if its result is taken, and otherwise the club's."""
        if self.proposed.outcome:
            return {}
        seats = self.proposed.ranked
        sides: dict[Known, int | None] = dict(self.stored.sides.items())
        if self.row.has_sides and self.proposed.seats != self.stored.now.seats:
            written = {people.players[seat.person]: seat for seat in self.row.play.seats}
            sides = {player: seat.side for player, seat in written.items()}
            # An anonymised player is in the seat that the file has under their name.
            spare = [seat for key, seat in written.items() if key not in self.proposed.players]
            for seat in (each for each in seats if each.player not in written):
                if alike := [each for each in spare if (each.score, each.place) == seat[1:]]:
                    sides[seat.player] = alike[0].side
                    spare.remove(alike[0])
        together = by_side(seats, [sides.get(seat.player) for seat in seats])
        fit = len(together) > 1 and all(len({x[1:] for x in side}) == 1 for side in together)
        return sides if fit else {}

    def take_answer(self, choices: Choices) -> None:
        """Only an answer of its own brings back a play that was removed."""
        answer = choices.changes.get(self.key)
        if answer is None and not (self.stored.is_removed and choices.other_changes == "correct"):
            answer = choices.other_changes
        self.answer = answer if answer in self.answers else None


def change_of(row: Row, stored: StoredPlay, disguises: Disguises) -> Change | None:
    """What the club has corrected, and the file has not, stays. None if the row is no play."""
    now, first = stored.now, stored.versions[-1]
    own = disguises.seated_like(row, now)
    proposed = Version(
        now.day if own.day in (first.day, None) else own.day,
        now.game if own.game == first.game or not row.play.game else own.game,
        *(now.result if own.result == first.result else own.result),
    )
    if proposed == now and stored.corrected_by:
        proposed = own._replace(
            day=own.day or now.day, game=own.game if row.play.game else now.game
        )
    has_winner = any(seat.place == 1 for seat in own.seats)
    has_result = bool(own.seats) if own.outcome else has_winner and len(own.seats) > 1
    is_play = has_result and len(own.players) == len(own.seats)
    return Change(row, stored, proposed) if is_play else None


class ShownSeat(NamedTuple):
    place: int | None
    player: str
    score: Decimal | None
    differs: bool


class Shown(NamedTuple):
    """One of a change's two versions, with names."""

    played_on: date | None
    game: str
    seats: list[ShownSeat]
    outcome: str


@dataclass(frozen=True)
class Names:
    players: Mapping[Known, str]
    games: Mapping[Known | None, str]

    def both(self, change: Change) -> tuple[Shown, Shown]:
        """The club's version, and the file's."""
        now, proposed = change.stored.now, change.proposed
        return self._shown(now, proposed), self._shown(proposed, now)

    def _shown(self, own: Version, other: Version) -> Shown:
        seats = [
            ShownSeat(s.place, self.players.get(s.player, "?"), s.score, s not in other.seats)
            for s in own.ranked
        ]
        return Shown(own.day, self.games.get(own.game, ""), seats, own.outcome)
