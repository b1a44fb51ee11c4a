"""The named presets. Their rules are the files in `presets/`."""

from functools import cache
from importlib.resources import files

from tournaments.common.text import excerpt
from tournaments.common.translation import gettext as _
from tournaments.common.translation import gettext_noop
from tournaments.errors import Refused
from tournaments.scoring.files import read_scoring
from tournaments.scoring.rules import Scoring

# Here rather than in the files, so that the translation tools find them.
_WORDS = {
    "club": (
        gettext_noop("Club night"),
        gettext_noop(
            "Points by place, worth the same on average at tables of 2 to 8. "
            "Ties go to countback, then score difference."
        ),
    ),
    "most-wins": (
        gettext_noop("Most wins"),
        gettext_noop(
            "Wins come first, then 1000, 100, 10 and 1 points by place, "
            "then share of the winner's score."
        ),
    ),
    "catan": (
        gettext_noop("Catan"),
        gettext_noop(
            "Wins come first, then victory points (at most 10 a game), "
            "then share of the table's victory points."
        ),
    ),
    "five-three-two-one": (
        gettext_noop("5, 3, 2, 1"),
        gettext_noop(
            "5, 3, 2 and 1 points by place, or 5, 2.5 and 1 at a table of three. "
            "Ties go to average place."
        ),
    ),
    "riichi": (
        gettext_noop("Riichi mahjong"),
        gettext_noop(
            "A point for each 1,000 above or below 30,000, plus 15, 5, −5 or −15 by place."
        ),
    ),
    "riichi-oka": (
        gettext_noop("Riichi mahjong with oka"),
        gettext_noop(
            "Players start on 25,000. A point for each 1,000 above or below 30,000, "
            "plus 35, 5, −5 or −15 by place."
        ),
    ),
    "sum-of-squares": (
        gettext_noop("Sum of squares"),
        gettext_noop(
            "For Diplomacy. A table shares 100 points by the squares of its scores, "
            "and a solo of 18 takes them all."
        ),
    ),
    "win-draw": (
        gettext_noop("Win or draw"),
        gettext_noop(
            "3 points for a win or a bye, and 1 for a draw. Ties go to strength of schedule."
        ),
    ),
    "total-score": (
        gettext_noop("Total score"),
        gettext_noop(
            "Scores are added up, and ties go to wins. A bye is worth the player's average score."
        ),
    ),
    "opponents-beaten": (
        gettext_noop("Opponents beaten"),
        gettext_noop("The share of opponents beaten. A player needs three games to be ranked."),
    ),
    "magic": (
        gettext_noop("Magic: The Gathering"),
        gettext_noop(
            "3 points for a win or a bye, and 1 for a draw. Ties go to opponents' win rate, "
            "game win rate and opponents' game win rate."
        ),
    ),
    "carcassonne": (
        gettext_noop("Carcassonne"),
        gettext_noop(
            "1 point for a win or a bye, and half for a draw. "
            "Ties go to Buchholz without the lowest, then score difference."
        ),
    ),
    "commander": (
        gettext_noop("Commander"),
        gettext_noop(
            "5 points for a win or a bye, and 1 for a draw. Ties go to opponents' win rate."
        ),
    ),
}

PRESET_NAMES = tuple(_WORDS)
DEFAULT_PRESET = "club"


@cache
def preset(name: str) -> Scoring:
    file = files("tournaments.scoring") / "presets" / f"{_known(name)}.toml"
    return read_scoring(file.read_text(encoding="utf-8"))


def preset_title(name: str) -> str:
    return _(_WORDS[_known(name)][0])


def preset_summary(name: str) -> str:
    return _(_WORDS[_known(name)][1])


def _known(name: str) -> str:
    if name not in _WORDS:
        raise Refused(
            _("“%(name)s” is not a scoring preset. Choose from: %(names)s.")
            % {"name": excerpt(name), "names": ", ".join(PRESET_NAMES)},
            code="unknown_preset",
        )
    return name
