"""Pig, as Roundhouse hosts it."""

from frontend.online.forms import OptionsForm, whole
from tournaments.models import Match
from tournaments.online.hosted_game import Context, HostedGame


class PigOptionsForm(OptionsForm):
    target = whole("Points to win", 100, 10, 1000)


class Pig(HostedGame):
    name, title = "pig", "Pig"
    summary = "Roll as often as you dare. A 1 loses what your turn has won."
    first_options, first_bots = {"target": 50}, 2
    options_form = PigOptionsForm

    def table_context(self, match: Match) -> Context:
        words = {
            "player": "Player {number}",
            "bot": "Bot {number}",
            "your_turn": "Your turn",
            "turn_of": "It is the turn of {name}.",
            "paused": "The game is paused.",
            "over": "The game is over.",
            "target": "Round {round}. The target is {target}.",
            "last_round": "This is the last round.",
            "rolled": "{name} rolled {die}.",
            "held": "{name} held {points}.",
            "roll": "Roll",
            "hold": "Hold {points}",
        }
        return {"words": words}


GAME = Pig()
