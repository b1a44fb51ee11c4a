"""A practice game's bots wait for the learner, and help whatever the learner collects."""

from itertools import count

import pytest

from games.engine import HOST, Refusal
from games.pit import ENGINE

OPTIONS = {"practice": True, "bull_and_bear": True, "hands": 1, "dealer": 2}


class Practice:
    def __init__(self, seed):
        self.state, self.seeds = ENGINE.setup(OPTIONS, 3, seed), count(seed)

    def act(self, seat, action):
        self.state = ENGINE.apply(self.state, seat, action).state

    def bots_look(self, times=1):
        for seat in (1, 2) * times:
            if action := ENGINE.bot(ENGINE.view(self.state, seat), "easy", next(self.seeds)):
                self.act(seat, action)

    def open_market(self):
        self.bots_look()
        self.act(0, {"type": "ready"})
        return self

    @property
    def hand(self):
        return ENGINE.view(self.state, 0)["hand"]


def test_nothing_moves_while_the_learner_reads():
    game = Practice(1)
    dealt = game.state.market.held
    game.bots_look()
    game.act(HOST, {"type": "tick", "at": 300_000})
    assert game.state.phase == "sorting"
    game.open_market().bots_look(2)
    offers = game.state.market.offers
    game.bots_look(50)
    assert offers
    assert (game.state.market.held, game.state.market.offers) == (dealt, offers)


def test_a_bot_with_a_corner_does_not_ring():
    view = ENGINE.view(Practice(1).open_market().state, 1)
    view["hand"] |= {"cards": ["Barley"] * 9, "corner": {"commodity": "Barley", "kind": "plain"}}
    assert ENGINE.bot(view, "easy", 0) is None


@pytest.mark.parametrize("wanted", ["Wheat", "Barley", "Coffee"])
def test_a_learner_who_offers_the_rest_corners_whatever_they_collect(wanted):
    for seed in range(20):
        game = Practice(seed).open_market()
        for _ in range(80):
            if game.hand["corner"]:
                break
            if not game.hand["offer"]:
                spare = [card for card in game.hand["cards"] if card not in (wanted, "Bull")]
                game.act(
                    0, {"type": "offer", "cards": [spare[game.state.market.trades % len(spare)]]}
                )
            game.bots_look()
        assert game.hand["corner"]["commodity"] == wanted, seed


def test_practice_is_not_silent():
    with pytest.raises(Refusal, match="practice"):
        ENGINE.setup(OPTIONS | {"silent": True}, 3, 0)
