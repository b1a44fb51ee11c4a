"""Progressive movement. Players are letters, and a table "ACBD" is A and B against C and D."""

from collections import Counter
from random import Random

import pytest

from tournaments.seating import Constraints, PastRound, TableSizes
from tournaments.seating.draws import Draw
from tournaments.seating.partners.progressive import Progression, seat_progressive
from tournaments.seating.partners.tally import partnerships

FOUR = TableSizes(4, 4)


def ids(letters):
    return [ord(letter) for letter in letters]


def after(movement, winners="ABEFIJ", here="ABCDEFGHIJKL", playing_on="", **rules):
    past = PastRound([ids(table) for table in ("ACBD", "GEHF", "IKJL")])
    draw = Draw(ids(here), FOUR, 0, [past], Constraints(**rules))
    seating = Progression(draw, movement).seating(ids(winners), ids(playing_on))
    groups = (*seating.tables, seating.byes)
    return " ".join("".join(chr(p) if p > 0 else "?" for p in each) for each in groups).strip()


def test_winners_climb_to_the_head_table_and_its_losers_go_to_the_last():
    assert after("head table") == "ABEF GHIJ KLCD"


def test_in_a_ring_winners_stay_and_the_losers_go_opposite_ways():
    assert after("ring") == "ABKH EFCL IJGD"


def test_with_no_winner_seats_1_and_3_move_as_winners():
    assert after("head table", winners="") == "ABGH EFIJ KLCD"


def test_a_newcomer_takes_over_the_move_of_someone_who_has_left():
    assert after("head table", here="ABCDFGHIJKLZ") == "ABZF GHIJ KLCD"


def test_after_a_drop_the_last_table_closes_and_three_sit_out():
    assert after("head table", here="BCDEFGHIJKL") == "CBEF GHID LJK"


def test_four_newcomers_open_a_last_table():
    assert after("head table", here="ABCDEFGHIJKLWXYZ") == "ABEF GHIJ KLCD WXYZ"


def test_a_fixed_table_and_a_keep_apart_rule_each_move_two_players():
    assert after("head table", fixed_tables={ord("C"): 1}) == "ABEC GHIJ KLFD"
    assert after("head table", apart=[ids("BF")]) == "ABEJ GHIF KLCD"


def test_only_the_chairs_that_wait_for_a_table_are_unknown():
    assert after("head table", playing_on="IJKL") == "ABEF GH?? ??CD"


def test_one_table_goes_through_all_three_partners():
    history = [PastRound([(1, 2, 3, 4)])]
    for _round in range(2):
        history.append(seat_progressive(Draw([1, 2, 3, 4], FOUR, 0, history), "ring", {1}))
    assert len({each for past in history for each in partnerships(past.tables[0])}) == 6


@pytest.mark.parametrize("movement", ["ring", "head table"])
@pytest.mark.parametrize("seed", range(20))
def test_partners_always_part_and_what_is_foretold_comes_true(movement, seed):
    dice, players = Random(seed), list(range(1, 5 + seed))
    seats = len(players) // 4 * 4
    history = [PastRound([players[n : n + 4] for n in range(0, seats, 4)], players[seats:])]
    rules = Constraints(apart=[(1, 2)], fixed_tables={3: 1}) if seed % 5 == 4 else Constraints()
    for _round in range(12):
        if seed % 2 and dice.random() < 0.5:
            players = sorted(dice.sample(range(1, 30), dice.randint(4, 20)))
        last = history[-1].tables
        winners = {player for table in last for player in table[dice.randrange(2) :: 2]}
        moves = Progression(Draw(players, FOUR, 0, history, rules), movement)
        seating = moves.seating(winners)
        early = moves.seating(winners - {*(slow := dice.choice(last))}, slow)
        assert sorted(seating.players) == players
        assert early.byes == seating.byes
        for foretold, table in zip(early.tables, seating.tables, strict=True):
            assert all(a < 0 or a == b for a, b in zip(foretold, table, strict=True))
            assert not {*partnerships(table)} & {each for at in last for each in partnerships(at)}
        history.append(seating)
        if not seed % 2:
            rests = Counter(player for past in history for player in past.byes)
            assert max(rests[p] for p in players) - min(rests[p] for p in players) <= 1
