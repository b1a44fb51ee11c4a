"""Knowing again the imported plays of an anonymised player, whose keys have been erased.

Such a play is known by its day, its game, its result and its other players. Any name can be in the
anonymised player's seat, so no file can test a guess at who that was.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from itertools import combinations, islice
from typing import NamedTuple

from tournaments.exchange.plays.matching import LEAVE_OUT, Matching
from tournaments.files.plays import LoggedPlay, LoggedPlays, LoggedSeat
from tournaments.files.plays.places import close_up
from tournaments.leagues.players.import_traces import ANONYMOUS
from tournaments.leagues.plays.adding import GameFinder
from tournaments.models import Club, ResultLine

# A table of many guests could be read in millions of ways.
_READINGS_TRIED = 100


class _Cast(NamedTuple):
    """Who was at a table: its players who have names, and its size."""

    named: frozenset[int]
    size: int


class _Seat(NamedTuple):
    player: int | None
    score: Decimal | None
    place: int | None


_Outcome = frozenset[tuple[tuple[int | None, Decimal | int | None], int]]


def _outcome(seats: Sequence[_Seat]) -> _Outcome:
    """By score if there is any, since places also depend on which way the game was won."""
    scored = any(seat.score is not None for seat in seats)
    return frozenset(Counter((s.player, s.score if scored else s.place) for s in seats).items())


class AnonymousPlays:
    """The club's, as they were first imported. Each can account for one play of a file."""

    def __init__(self, club: Club) -> None:
        self._club = club
        self._games: dict[tuple[date | None, _Outcome], list[int | None]] = defaultdict(list)
        # By day, and by one of the named players if there is any.
        self._casts: dict[tuple[date | None, int | None], dict[_Cast, None]] = defaultdict(dict)
        for day, game, seats in _as_imported(club):
            named = frozenset(seat.player for seat in seats if seat.player)
            self._games[day, _outcome(seats)].append(game)
            self._casts[day, min(named, default=None)][_Cast(named, len(seats))] = None

    def without_them(
        self, log: LoggedPlays, fresh: Sequence[LoggedPlay], known: Sequence[LoggedPlay]
    ) -> list[LoggedPlay]:
        """`fresh` and `known` are the log's plays whose keys the club lacks, and has."""
        if not self._games or not fresh:
            return list(fresh)
        matches = Matching(self._club, log.people.values(), log.people, {}, apart=True).matches
        players = {key: match.player_id for key, match in matches.items()}
        left_out = {key for key, match in matches.items() if match.outcome == LEAVE_OUT}
        game_finder, found = GameFinder(self._club), defaultdict(list)

        def strangers(index: int) -> int:
            return sum(players[seat.person] is None for seat in fresh[index].seats)

        # Where two plays fit, it is the one with a name that the club no longer has.
        for index in sorted(range(len(fresh)), key=strangers, reverse=True):
            play, game = fresh[index], game_finder.find(fresh[index].game)
            for outcome in self._readings(play, players, left_out):
                games = self._games.get((play.played_on, outcome), [])
                if games and (game is None or game.pk in games):
                    games.remove(game.pk if game else games[0])
                    found[play.game].append(index)
                    break

        # A game that the club lacks is one that it has renamed, if the file is plainly a copy.
        copied, sizes = {play.game for play in known}, Counter(play.game for play in fresh)
        recognised = {
            index
            for name, indexes in found.items()
            if game_finder.find(name) or name in copied or 2 * len(indexes) > sizes[name]
            for index in indexes
        }
        return [play for index, play in enumerate(fresh) if index not in recognised]

    def _readings(
        self, play: LoggedPlay, players: dict[str, int | None], left_out: set[str]
    ) -> Iterator[_Outcome]:
        """Its outcome as each cast's. Someone left out now may have had a seat then."""
        present = dict.fromkeys(players[seat.person] for seat in play.seats)
        seated = [seat for seat in play.seats if seat.person not in left_out]
        spare = [seat for seat in play.seats if seat.person in left_out]
        for anchor in present | {None: None}:
            for named, size in self._casts.get((play.played_on, anchor), ()):
                if not present.keys() >= named or size < len(seated):
                    continue
                for extra in islice(combinations(spare, size - len(seated)), _READINGS_TRIED):
                    yield _outcome(_disguised(close_up([*seated, *extra]), players, named))


def _disguised(
    seats: Sequence[LoggedSeat], players: dict[str, int | None], named: frozenset[int]
) -> list[_Seat]:
    return [
        _Seat(
            players[seat.person] if players[seat.person] in named else None, seat.score, seat.place
        )
        for seat in seats
    ]


def _as_imported(club: Club) -> Iterator[tuple[date | None, int | None, list[_Seat]]]:
    plays = club.plays.filter(source_key__startswith=ANONYMOUS)
    lines = ResultLine.objects.filter(result__table__play__in=plays, result__revision=1)
    seats = defaultdict(list)
    for pk, player, anonymised, score, place in lines.values_list(
        "result__table", "entrant__player", "entrant__player__anonymised", "score", "place"
    ):
        seats[pk].append(_Seat(None if anonymised else player, score, place))
    for play in plays.select_related("table").order_by("pk"):
        table = play.table
        if play.first_game_id:
            yield play.first_played_on, play.first_game_id, seats[table.pk]
        else:
            yield table.played_on, table.game_id, seats[table.pk]
