"""Results that a spreadsheet gives in words or signs, and not as scores or places."""

import re

from tournaments.common.text import name_key
from tournaments.files.grid import Cell, as_text
from tournaments.files.headers import heading_key

_DRAWS = ("draw", "tie", "tied", "drawn", "remis", "unentschieden", "平手", "和局", "平局")
_WINS = ("w", "win", "won", "勝", "胜")
_LOSSES = ("l", "loss", "lost", "lose", "負", "负", "敗", "败")
_PRESENT = ("x", "✓", "✔")
_DUELS = {
    **dict.fromkeys(("1/2-1/2", "0.5-0.5", "0,5-0,5"), (1, 1)),
    "1-0": (1, 2),
    "0-1": (2, 1),
}


def names_a_draw(text: str) -> bool:
    """Where a winner's name belongs, so a lone letter could be someone's initial."""
    return heading_key(text) in _DRAWS


def _word(cell: Cell) -> str:
    return name_key(as_text(cell))


def is_draw(cell: Cell) -> bool:
    return _word(cell) in (*_DRAWS, "d", "和")


def is_win(cell: Cell) -> bool:
    return _word(cell) in _WINS


def is_verdict(cell: Cell) -> bool:
    return is_win(cell) or is_draw(cell) or _word(cell) in _LOSSES


def is_mark(cell: Cell) -> bool:
    """A verdict, or a tick that says only who played."""
    return is_verdict(cell) or _word(cell) in _PRESENT


def duel_places(cell: Cell) -> tuple[int, int] | None:
    """The places in 1-0, 0-1 or ½-½."""
    text = _word(cell).replace("\N{FRACTION SLASH}", "/").replace(" ", "")
    return _DUELS.get(re.sub("[–—:]", "-", text))
