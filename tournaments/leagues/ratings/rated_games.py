"""Rated games as cache rows, and bringing them up to date from the first one that changed."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from django.db.models import Q, QuerySet

from tournaments.db.bulk import batches
from tournaments.leagues.ratings.skill import (
    PlayedGame,
    PlayedSeat,
    Rated,
    Skill,
    Step,
    Subject,
    replay,
)
from tournaments.leagues.tally_changes import Replacement
from tournaments.models import RatedSeat, Rating, Tally

_GAME = PlayedGame._fields[:-1]
_SEAT = len(PlayedSeat._fields)
_SKILLS = (
    *("mu_before", "sigma_before", "mu", "sigma"),
    *("game_mu_before", "game_sigma_before", "game_mu", "game_sigma"),
)
_RATING = ("player_id", "game_id", "mu", "sigma", "games", "wins")


def _by_game(seats: QuerySet[RatedSeat], *more: str) -> Iterator[tuple[PlayedGame, list[Any]]]:
    """Each game, with the `more` of each of its seats."""
    tables = defaultdict(list)
    for row in seats.values_list(*_GAME, *PlayedSeat._fields, *more):
        tables[row[:7]].append(row[7:])
    for game, rows in tables.items():
        rows.sort(key=lambda row: row[0])
        own = tuple([PlayedSeat._make(row[:_SEAT]) for row in rows])
        yield PlayedGame._make((*game, own)), [row[_SEAT:] for row in rows]


def stored_games(seats: QuerySet[RatedSeat]) -> list[PlayedGame]:
    return [game for game, _nothing in _by_game(seats)]


def _stored_ratings(seats: QuerySet[RatedSeat]) -> dict[PlayedGame, Rated]:
    def step(rows: list[Any], at: int) -> Step:
        before = tuple([Skill(row[at], row[at + 1]) for row in rows])
        return Step(before, tuple([Skill(row[at + 2], row[at + 3]) for row in rows]))

    return {game: Rated(step(rows, 0), step(rows, 4)) for game, rows in _by_game(seats, *_SKILLS)}


def _subjects(game: PlayedGame) -> Iterator[tuple[Subject, PlayedSeat]]:
    for seat in game.seats:
        for game_id in {None, game.game_id}:
            yield (seat.player_id, game_id), seat


@dataclass
class Rerating:
    """`read` in a snapshot, `work_out` with no lock held, and then store its `replacements`."""

    removed: Collection[PlayedGame]
    added: Collection[PlayedGame]
    _later: dict[PlayedGame, Rated] = field(default_factory=dict)
    _ratings: dict[Subject, tuple[Skill, int, Fraction]] = field(default_factory=dict)
    _changed: dict[PlayedGame, Rated] = field(default_factory=dict)
    _skills: dict[Subject, Skill] = field(default_factory=dict)

    def affected(self, tally: Tally | None) -> QuerySet[RatedSeat]:
        """All from the first change on."""
        if tally is None or not (self.removed or self.added):
            return RatedSeat.objects.none()
        day, event, round_ = min(game[:3] for game in (*self.removed, *self.added))
        later = Q(day__gt=day) | Q(event_id__gt=event) | Q(event_id=event, round__gte=round_)
        return tally.rated_seats.filter(later, day__gte=day)

    def read(self, tally: Tally | None) -> None:
        self._later = _stored_ratings(self.affected(tally))
        for some in batches(players_of([*self._later, *self.added])):
            rows = Rating.objects.filter(player_id__in=some).values_list(*_RATING)
            for player, game_id, mu, sigma, games, wins in rows:
                self._ratings[player, game_id] = Skill(mu, sigma), games, _exact(wins)

    def work_out(self) -> None:
        skills = {subject: rating[0] for subject, rating in self._ratings.items()}
        # Undone from the last back, which leaves everyone as they were before the first change.
        for game in sorted(self._later, key=lambda game: game[:4], reverse=True):
            overall, in_game = self._later[game]
            for index, seat in enumerate(game.seats):
                skills[seat.player_id, game.game_id] = in_game.before[index]
                skills[seat.player_id, None] = overall.before[index]
        games = [*(self._later.keys() - self.removed), *self.added]
        self._changed, self._skills = replay(games, skills, self._later)

    def replacements(self) -> list[Replacement]:
        stale = {*self.removed, *(self._changed.keys() & self._later.keys())}
        tables, players = (
            {game.table_id for game in stale},
            players_of([*self.removed, *self._changed]),
        )
        names = (*_GAME, "size", *PlayedSeat._fields, *_SKILLS)
        return [
            Replacement(RatedSeat, "table_id", tables, names, list(self._seat_rows())),
            Replacement(Rating, "player_id", players, _RATING, list(self._rating_rows(players))),
        ]

    def _seat_rows(self) -> Iterator[tuple[Any, ...]]:
        for game, (overall, in_game) in self._changed.items():
            shared = (game.day.isoformat(), *game[1:7], len(game.places))
            for seat, a, b, c, d in zip(game.seats, *overall, *in_game, strict=True):
                yield *shared, *seat, *a, *b, *c, *d

    def _rating_rows(self, players: set[int]) -> Iterator[tuple[Any, ...]]:
        games = Counter({subject: rating[1] for subject, rating in self._ratings.items()})
        wins = defaultdict(Fraction, {subject: each[2] for subject, each in self._ratings.items()})
        for sign, changes in ((-1, self.removed), (1, self.added)):
            for game in changes:
                share = Fraction(sign, game.places.count(1))
                for subject, seat in _subjects(game):
                    games[subject] += sign
                    if seat.place == 1:
                        wins[subject] += share
        for subject, count in games.items():
            if count and subject[0] in players:
                yield *subject, *self._skills[subject], count, float(wins[subject])


def _exact(wins: float) -> Fraction:
    """The sum of shares that a stored figure stands for, so that three thirds make one."""
    return Fraction(wins).limit_denominator()


def players_of(games: Collection[PlayedGame]) -> set[int]:
    return {seat.player_id for game in games for seat in game.seats}
