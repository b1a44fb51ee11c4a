from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from tournaments.seating.group_split import group_for_newcomer, split_into_groups


def test_a_snake_gives_the_extra_players_to_the_earlier_groups():
    assert split_into_groups(range(1, 9), 4, {}) == [[1, 8], [2, 7], [3, 6], [4, 5]]
    assert split_into_groups(range(1, 12), 3, {}) == [[1, 6, 7, 11], [2, 5, 8, 10], [3, 4, 9]]


def test_team_mates_are_parted_by_the_nearest_swap_in_seed():
    assert split_into_groups(range(1, 7), 2, {1: 9, 4: 9}) == [[1, 3, 5], [2, 4, 6]]


@given(st.lists(st.integers(0, 5), min_size=2, max_size=40), st.integers(2, 8))
def test_every_team_is_spread_as_evenly_as_it_can_be(teams, count):
    team_of = {player: team for player, team in enumerate(teams) if team}
    groups = split_into_groups(range(len(teams)), count, team_of)
    sizes = [*map(len, groups)]
    assert sorted(player for group in groups for player in group) == [*range(len(teams))]
    assert sizes == sorted(sizes, reverse=True)
    assert sizes[0] - sizes[-1] <= 1
    for team in set(team_of.values()):
        counts = [Counter(map(team_of.get, group))[team] for group in groups]
        assert max(counts) - min(counts) <= 1


def test_a_newcomer_joins_the_smallest_group_and_there_avoids_team_mates():
    groups = {1: [1, 2, 3], 2: [4, 5], 3: [6, 7]}
    assert group_for_newcomer(groups, 8, {}) == 2
    assert group_for_newcomer(groups, 8, {4: 1, 8: 1}) == 3
