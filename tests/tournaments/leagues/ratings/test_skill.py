"""Sides are rated as teams."""

import pytest
from openskill.models import PlackettLuce

from tournaments.leagues.ratings.skill import NEWCOMER, PlayedSeat, Skill, rate, rate_sides


def seats(*sides):
    """Side 1 wins."""
    return [PlayedSeat(n, side, True, None, side) for n, side in enumerate(sides)]


def test_sides_of_one_size_are_openskills_teams():
    skills, model = [Skill(30, 3), Skill(20, 8), Skill(25, 6), Skill(28, 2)], PlackettLuce()
    a, b, c, d = (model.rating(*skill) for skill in skills)
    (a, c), (b, d) = model.rate([[a, c], [b, d]], ranks=[2, 1])
    assert rate_sides(skills, seats(2, 1, 2, 1)) == tuple((x.mu, x.sigma) for x in (a, b, c, d))
    assert rate_sides(skills, seats(2, 1, 4, 3)) == rate(skills, [2, 1, 4, 3])


@pytest.mark.parametrize("level", [NEWCOMER, Skill(40, 3)])
def test_a_larger_side_of_equal_players_is_not_the_favourite(level):
    alone_wins = rate_sides([level] * 4, seats(1, 2, 2, 2))
    alone_loses = rate_sides([level] * 4, seats(2, 1, 1, 1))
    for one, other in zip(alone_wins, alone_loses, strict=True):
        assert one.mu - level.mu == pytest.approx(level.mu - other.mu)
    assert alone_wins[0].mu > level.mu > alone_wins[1].mu
