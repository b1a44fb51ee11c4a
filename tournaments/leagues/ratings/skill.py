"""Ratings from games in order. Pure, so that a long replay can run in a child process."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from decimal import Decimal
from math import exp, sqrt
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

from tournaments.scoring import by_side

# openskill's other models rate a table as every pair in it, which overshoots at large tables.
_MODEL = PlackettLuce()
SETTLED_AFTER = 5
_CENTRE, _SCALE = 1500, 40


class Skill(NamedTuple):
    mu: float
    sigma: float


NEWCOMER = Skill(_MODEL.mu, _MODEL.sigma)
# A player, and a game or None for overall.
Subject = tuple[int, int | None]


class PlayedSeat(NamedTuple):
    player_id: int
    place: int
    placed: bool
    score: Decimal | None
    side: int | None = None


class PlayedGame(NamedTuple):
    """Games sort into the order that they are rated in. Seats are in order of player."""

    day: date
    event_id: int
    round: int
    table_id: int
    play_id: int | None
    filed_under: int | None
    game_id: int | None
    seats: tuple[PlayedSeat, ...]

    @property
    def places(self) -> list[int]:
        """One for each side."""
        return [side[0].place for side in by_side(self.seats, [x.side for x in self.seats])]


class Step(NamedTuple):
    """The skills of a game's seats, before it and after."""

    before: tuple[Skill, ...]
    after: tuple[Skill, ...]


class Rated(NamedTuple):
    overall: Step
    in_game: Step


def rate(skills: Sequence[Skill], places: Sequence[int]) -> tuple[Skill, ...]:
    teams = [[_MODEL.rating(*skill)] for skill in skills]
    rated = _MODEL.rate(teams, ranks=[float(place) for place in places])
    return tuple(Skill(each.mu, each.sigma) for [each] in rated)


def rate_sides(skills: Sequence[Skill], seats: Sequence[PlayedSeat]) -> tuple[Skill, ...]:
    """Each side is one of openskill's teams.

    A team's strength there is the sum of its players', so three would always be expected to beat
    one. Games balance their sides, so each is first lifted or lowered to the strength that its
    players would have in a side of the mean size. Sides of one size are left as they are.
    """
    sides = by_side(range(len(seats)), [seat.side for seat in seats])
    size = len(seats) / len(sides)
    lifts = [fmean(skills[i].mu for i in side) * (size / len(side) - 1) for side in sides]
    teams = [
        [_MODEL.rating(skills[i].mu + lift, skills[i].sigma) for i in side]
        for side, lift in zip(sides, lifts, strict=True)
    ]
    rated = _MODEL.rate(teams, ranks=[float(seats[side[0]].place) for side in sides])
    after = {
        index: Skill(each.mu - lift, each.sigma)
        for side, lift, team in zip(sides, lifts, rated, strict=True)
        for index, each in zip(side, team, strict=True)
    }
    return tuple([after[index] for index in range(len(seats))])


def _rate_game(skills: Sequence[Skill], seats: Sequence[PlayedSeat]) -> tuple[Skill, ...]:
    if any(seat.side for seat in seats):
        return rate_sides(skills, seats)
    return rate(skills, [seat.place for seat in seats])


def win_chances(skills: Sequence[Skill]) -> list[float]:
    """By the model that `rate` learns with. openskill's `predict_win` averages pairs instead."""
    spread = sqrt(sum(skill.sigma**2 + _MODEL.beta**2 for skill in skills))
    strengths = [exp(skill.mu / spread) for skill in skills]
    return [strength / sum(strengths) for strength in strengths]


def replay(
    games: Iterable[PlayedGame],
    skills: Mapping[Subject, Skill],
    earlier: Mapping[PlayedGame, Rated],
) -> tuple[dict[PlayedGame, Rated], dict[Subject, Skill]]:
    """Rate `games` from `skills` on. Returns those that differ from `earlier`, and the end skills.

    A game whose players come to it as they did before is not worked out again.
    """
    now = dict(skills)

    def step(game: PlayedGame, game_id: int | None, known: Step | None) -> Step:
        subjects = [(seat.player_id, game_id) for seat in game.seats]
        before = tuple([now.get(subject, NEWCOMER) for subject in subjects])
        if known is None or known.before != before:
            known = Step(before, _rate_game(before, game.seats))
        now.update(zip(subjects, known.after, strict=True))
        return known

    changed = {}
    for game in sorted(games, key=lambda game: game[:4]):
        old = earlier.get(game)
        overall = step(game, None, old.overall if old else None)
        named = game.game_id is not None
        in_game = step(game, game.game_id, old.in_game if old else None) if named else overall
        if (overall, in_game) != old:
            changed[game] = Rated(overall, in_game)
    return changed, now


def shown_rating(mu: float) -> int:
    return round(_CENTRE + _SCALE * (mu - NEWCOMER.mu))


def shown_doubt(sigma: float) -> int:
    return round(_SCALE * sigma)
