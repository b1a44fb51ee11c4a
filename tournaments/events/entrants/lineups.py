"""Who played for a pair in each round, which a substitute changes from then on."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from tournaments.models import Event, PairMember


class Member(NamedTuple):
    """`position` is None for someone who has been replaced. `name` is as everyone sees it."""

    pk: int
    player_id: int | None
    position: int | None
    name: str


class Lineups:
    """By the pair's entrant id. An entrant who is no pair has nobody."""

    def __init__(self) -> None:
        self._members: dict[int, list[Member]] = defaultdict(list)
        self._earlier: dict[tuple[int, int], list[Member]] = defaultdict(list)

    @classmethod
    def read(cls, event: Event, only: Collection[int] | None = None) -> "Lineups":
        """In one query, or none if the event is not in pairs."""
        found = cls()
        if not event.pairs:
            return found
        stored = PairMember.objects.filter(event=event).order_by("pk")
        for pk, pair, player, position, name, nickname, number in (
            stored if only is None else stored.filter(entrant__in=only)
        ).values_list("pk", "entrant", "player", "position", "name", "nickname", "rounds__number"):
            member = Member(pk, player, position, nickname or name)
            if member not in found._members[pair]:
                found._members[pair].append(member)
            if number is not None:
                found._earlier[pair, number].append(member)
        return found

    def present(self, entrant_id: int) -> list[Member]:
        playing = (each for each in self._members.get(entrant_id, ()) if each.position)
        return sorted(playing, key=lambda each: each.position or 0)

    def in_round(self, entrant_id: int, round_number: int) -> list[Member]:
        earlier, present = self._earlier.get((entrant_id, round_number)), self.present(entrant_id)
        return present if earlier is None or {*earlier} == {*present} else earlier

    def players(self, entrant_id: int, round_number: int) -> list[int]:
        """The club's players who played that round for the pair."""
        return _player_ids(self.in_round(entrant_id, round_number))

    def everyone(self, entrant_id: int) -> list[int]:
        """The club's players who have been in the pair, replaced or not."""
        return _player_ids(self._members.get(entrant_id, ()))


def _player_ids(members: Iterable[Member]) -> list[int]:
    return [each.player_id for each in members if each.player_id]
