import pytest

from tests.support.brackets import Draw

pytestmark = pytest.mark.django_db


def test_a_table_opens_without_waiting_for_the_rest_of_its_step():
    cup = Draw(8, third_place=True)
    assert cup.open() == ["1-8", "4-5", "2-7", "3-6"]
    cup.finish(8, 1)
    cup.send("POST", "rounds/", "bracket_waiting")
    cup.finish(4, 5)
    assert cup.ranks() == {2: 1, 3: 1, 4: 1, 6: 1, 7: 1, 8: 1, 1: 7, 5: 7}
    assert cup.open() == ["4-8"]
    assert cup.send("GET", "rounds/2/")["name"] == "Semi-finals"
    assert cup.path(4, 8) == "rounds/2/tables/1/"
    cup.seeds_hold()
    assert cup.ranks() == {2: 1, 4: 2, 3: 3, 8: 4, 1: 5, 5: 5, 6: 5, 7: 5}
    cup.send("POST", "rounds/", "bracket_complete")
    cup.send("POST", "finish/")
