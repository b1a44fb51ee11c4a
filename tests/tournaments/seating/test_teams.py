import pytest

from benchmarks.team_championship import SIZES, field, recount
from tournaments.seating import Constraints, PastRound
from tournaments.seating.draws import Draw
from tournaments.seating.teams import repair
from tournaments.seating.teams.planner import plan_teams


@pytest.fixture(autouse=True)
def shorter_repairs(monkeypatch):
    monkeypatch.setattr(repair, "_MOST_MOVES", 6000)


def planned(players, seed=0, history=(), everyone=(), **more):
    draw = Draw(players, SIZES, seed, history, rounds_left=4 - len(history), **more)
    return plan_teams(draw, {p: p // 10 for p in sorted({*players, *everyone})}).plan


def test_every_rule_holds_from_five_teams_to_forty():
    for teams in range(5, 41):
        plan = planned(field(teams), seed=teams)
        assert all(sorted(each.players) == field(teams) for each in plan)
        assert recount(plan).keeps_the_rules(teams), teams


def test_the_seed_decides():
    assert planned(field(9), 1) == planned(field(9), 1) != planned(field(9), 2)


def test_fewer_teams_keep_the_seats_and_give_up_what_they_must():
    four, three = recount(planned(field(4))), recount(planned(field(3)))
    assert four[:3] == (0, 0, 0)
    # One pair of team-mates at each of the twelve tables.
    assert three[:3] == (12, 0, 0)


def test_a_substitute_takes_the_leavers_seats_even_if_the_plan_is_lost():
    first, *rest = planned(field(13))
    history, players = [PastRound(first.tables)], [4, *field(13)[1:]]
    kept = planned(players, 5, history, field(13), planned=rest)
    assert [each.tables for each in kept] == [
        tuple(tuple(p or 4 for p in table) for table in each.tables) for each in rest
    ]
    assert recount([first, *planned(players, 5, history, field(13))]).keeps_the_rules(13)


@pytest.mark.parametrize(("gone", "most_seats_again"), [(1, 3), (4, 0)])
def test_a_drop_or_a_withdrawal_leaves_the_other_teams_their_rules(gone, most_seats_again):
    first, *rest = planned(field(13))
    players = field(13)[gone:]
    plan = planned(players, 0, [PastRound(first.tables)], field(13), planned=rest)
    assert all(sorted(each.players) == players and not each.byes for each in plan)
    count = recount([first, *plan])
    assert (count.mates_meet, count.seats_doubled_in_a_team, count.rematches) == (0, 0, 0)
    assert count.seats_repeated <= most_seats_again


def test_locks_fixed_tables_and_other_groups_are_kept_at_no_cost():
    rules = Constraints([[0, 10], [21, 32]], {41: 20}, {50: (3, 2), 61: (3, 4)})
    plan = planned(field(12), constraints=rules)
    tables = [dict(zip(each.numbers, each.tables, strict=True)) for each in plan]
    assert tables[0][3][1::2] == (50, 61)
    assert all(41 in each[20] for each in tables)
    assert not any(rules.together(table) for each in plan for table in each.tables)
    assert recount(plan).keeps_the_rules(12)
