from collections import Counter

from games.chance import Chance


def test_a_shuffle_is_the_same_on_every_python():
    assert Chance(7, "deal", 1).shuffled(range(10)) == [9, 6, 1, 3, 8, 2, 5, 4, 0, 7]


def test_each_purpose_has_its_own_stream():
    assert Chance(7, "deal", 1).shuffled(range(10)) != Chance(7, "deal", 2).shuffled(range(10))


def test_every_order_is_about_equally_likely():
    chance = Chance(1)
    orders = Counter(tuple(chance.shuffled("abc")) for _ in range(6000))
    assert len(orders) == 6
    assert all(900 < count < 1100 for count in orders.values())
