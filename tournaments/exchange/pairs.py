"""Fixed pairs in results files, so that each game is still credited to the two who played it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from tournaments.db.bulk import batches, insert_objects
from tournaments.db.holding import Hold
from tournaments.events.entrants.entering import Person, find_players, new_member
from tournaments.events.entrants.lineups import Lineups
from tournaments.events.entrants.members import members_by_pair
from tournaments.events.hidden_names import without_hidden_names
from tournaments.files import ResultsFile
from tournaments.files.pair_columns import MEMBER_COLUMNS
from tournaments.models import Entrant, Event, PairMember

Record = dict[str, Any]


def with_pairs(event: Event, records: list[Record]) -> list[Record]:
    """Each seat or bye of an export, with its pair's name and that round's members."""
    if not event.pairs:
        return records
    named = without_hidden_names(event, event.entrants.exclude(pair_name=""), "pair_name")
    lineups, names = Lineups.read(event), {each.pk: each.pair_name for each in named}

    def columns(pk: int, number: int) -> Record:
        members = (each.name for each in lineups.in_round(pk, number))
        return dict(zip(MEMBER_COLUMNS, members, strict=False), pair_name=names.get(pk))

    return [each | columns(each["player_id"], each["round"]) for each in records]


class ImportedPairs:
    """The people of a results file in pairs. Those whom the club hides come in hidden."""

    def __init__(self, event: Event, results: ResultsFile) -> None:
        self._pairs = results.pairs
        names = [name for pair in self._pairs.values() for name in pair.people]
        aliases = (player.alias for player in find_players(event, names))
        self._people = {
            key: [Person(name, next(aliases)) for name in pair.people]
            for key, pair in self._pairs.items()
        }

    def as_entered(self, key: str) -> Person:
        """The two who played last."""
        first, second = (self._people[key][index] for index in self._present(key))
        return replace(first, partner=second, pair_name=self._pairs[key].name)

    def _present(self, key: str) -> list[int]:
        return [*self._pairs[key].lineups.values()][-1]

    def write_lineups(self, hold: Hold, entrants: Mapping[str, Entrant]) -> list[PairMember]:
        """Once the rounds are written. Returns everyone, in the order that they were looked for."""
        event = next(iter(entrants.values())).event
        present, everyone = members_by_pair(event), list[PairMember]()
        played: list[tuple[PairMember, int]] = []
        for key, pair in self._pairs.items():
            members = [new_member(event, person, None) for person in self._people[key]]
            for index, member in zip(self._present(key), present[entrants[key].pk], strict=True):
                members[index] = member
            for member in members:
                member.entrant = entrants[key]
            if len(members) > 2:
                played += [(members[i], n) for n, two in pair.lineups.items() for i in two]
            everyone += members
        for some in batches([each for each in everyone if each.pk is None]):
            with hold.step():
                insert_objects(some)
        rounds = dict(event.rounds.values_list("number", "pk"))
        rows = [(member.pk, rounds[number]) for member, number in played if number in rounds]
        hold.insert(PairMember.rounds.through, ["pairmember", "round"], rows)
        return everyone
