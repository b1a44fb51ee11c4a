import pytest

from tournaments.files.plays.similar_names import NameIndex


def alike(one, other):
    return [NameIndex([(1, a)]).near(b) == [1] for a, b in ((one, other), (other, one))]


@pytest.mark.parametrize(
    "pair",
    [
        "José Sample/Jose Sample",
        "Sample, Jo/Jo Sample",
        "Jon Sample/John Sample",
        "Maria/Mraia",
        "Ana/Anna",
        "Chris/Christopher Sample",
        "Chris S./Christopher Sample",
        "C. Sample/Christopher Sample",
        "Jo Sample/Jo B. Sample",
        "王 小明/王小明",
    ],
)
def test_names_that_may_be_one_person_are_offered(pair):
    assert alike(*pair.split("/")) == [True, True]


@pytest.mark.parametrize(
    "pair", ["P01/P02", "Player 11/Player 12", "Ana Sample/Bo Sample", "Jo/Bo", "王小明/王小華"]
)
def test_others_are_not(pair):
    assert alike(*pair.split("/")) == [False, False]
