"""Sets up positions on the real board, and plays them through the engine's own interface."""

from itertools import pairwise

import pytest

from games.empire_builder import ENGINE
from games.empire_builder.board import BOARD
from games.empire_builder.cards import DEMAND_CARDS
from games.empire_builder.events import EVENTS
from games.empire_builder.planning.builds import Ground
from games.empire_builder.rules import turns
from games.empire_builder.state import State, Turn, WorkingState
from games.engine import Refusal

HEADINGS = {"N": (0, -1), "NE": (1, -1), "SE": (1, 0), "S": (0, 1), "SW": (-1, 1), "NW": (-1, 0)}
_AT = {(post.q, post.r): at for at, post in enumerate(BOARD.mileposts)}


def centre(city):
    return BOARD.cities[city].centre


def walk(start, headings):
    """The mileposts from a city's centre or a milepost along headings such as "N N NE"."""
    path = [centre(start) if isinstance(start, str) else start]
    for heading in headings.split():
        post, (east, south) = BOARD.mileposts[path[-1]], HEADINGS[heading]
        path.append(_AT[post.q + east, post.r + south])
    return path


def edges(path):
    return [BOARD.exits[a][b] for a, b in pairwise(path)]


def bridge(river):
    """The ends of a section across the river, between two clear mileposts."""
    return next(
        [edge.a, edge.b]
        for edge in BOARD.edges
        if edge.river == river and {BOARD.mileposts[at].terrain for at in edge[:2]} == {"clear"}
    )


class Scene:
    """A match at the start of seat 0's first running turn.

    Seat 0 holds cards 1 to 3, seat 1 cards 4 to 6, and so on. Trains stand in Kansas City, and the
    events are at the bottom of the deck until a test stacks one on top.
    """

    def __init__(self, seats=2, **options):
        self.state = ENGINE.setup(options, seats, seed=1)
        game = self.game
        for seat, player in enumerate(game.players):
            player.hand = (3 * seat + 1, 3 * seat + 2, 3 * seat + 3)
            player.at = centre("Kansas City")
        self.state.deck.cards = (*EVENTS, *(card for card in DEMAND_CARDS if card > 3 * seats))
        game.phase, game.starter = "playing", 0
        game.round = game.last_busy_round = game.options.building_rounds + 1
        game.turn = Turn(0, game.speed(0))

    @classmethod
    def dealt(cls, seats=2, seed=1, **options):
        """A match just as the engine deals it."""
        scene = cls.__new__(cls)
        scene.state = ENGINE.setup(options, seats, seed)
        return scene

    @property
    def game(self):
        return self.state.game

    @property
    def seat(self):
        return self.game.turn.seat

    def __getitem__(self, seat):
        return self.game.players[seat]

    def lay(self, seat, path):
        new = [edge for edge in edges(path) if not BOARD.edges[edge].inside]
        self[seat].track += tuple(edge for edge in new if edge not in self[seat].track)

    def join(self, seat, *cities):
        """Lay the cheapest track from the first city to each of the others."""
        for city in cities[1:]:
            reach = Ground(self.game, seat).reach_from([centre(cities[0])])
            self.lay(seat, reach.path([centre(city)]))

    def stack(self, *cards):
        """Put cards on the deck, to be drawn in this order."""
        deck = self.state.deck
        deck.cards = (*(card for card in deck.cards if card not in cards), *reversed(cards))

    def act(self, seat, kind, **fields):
        applied = ENGINE.apply(self.state, seat, {"type": kind, **fields})
        self.state = applied.state
        return applied.happenings

    def do(self, kind, **fields):
        return self.act(self.seat, kind, **fields)

    def move(self, path, **fields):
        """Along a path that begins where the train stands."""
        assert path[0] == self.game.player.at
        return self.do("move", path=path[1:], **fields)

    def build(self, path):
        return self.do("build", sections=[list(pair) for pair in pairwise(path)])

    def end_turns(self, count=1):
        return [happening for _ in range(count) for happening in self.do("end_turn")]

    def draw(self, *cards):
        """Have the player in turn draw these events, as if one card had just been used up."""
        self.stack(*cards)
        player, game = self.game.player, self.game
        game.discards += player.hand[:1]
        player.hand = player.hand[1:]
        play = WorkingState(game, self.state.deck)
        turns.settle(play)
        self.state = State(play.game, play.deck)
        return play.happenings

    def ask(self, kind, seat=0, **fields):
        return ENGINE.advise(ENGINE.view(self.state, seat), {"type": kind, **fields})

    def bot(self, level="hard", seat=None):
        return ENGINE.bot(ENGINE.view(self.state, self.seat if seat is None else seat), level, 0)


def refused(rule):
    """Expects a refusal by this rule, with a message that can be shown."""
    return pytest.raises(Refusal, check=lambda refusal: refusal.rule == rule and bool(str(refusal)))


PLAINS = walk("Kansas City", "NW " * 13)
"""The centre of Kansas City, its rim, and then twelve clear mileposts with no river between."""
