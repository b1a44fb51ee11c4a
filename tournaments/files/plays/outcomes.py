"""Results that a spreadsheet gives in words or signs, and not as scores or places."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache

from tournaments.common.play_outcomes import Outcome
from tournaments.common.text import name_key
from tournaments.files.cells import is_tick, read_tick
from tournaments.files.grid import Cell, as_text
from tournaments.files.headers import heading_key
from tournaments.files.numbers import is_number

_DRAWS = ("draw", "tie", "tied", "drawn", "remis", "unentschieden", "平手", "和局", "平局")
_WINS = ("w", "win", "won", "勝", "胜")
_LOSSES = ("l", "loss", "lost", "lose", "負", "负", "敗", "败")
_TOGETHER = re.compile(
    r"\b(?:co-?op(?:erative)?|solo|together|all|every(?:one|body))\b|合作|單人|单人"
)
_EVERYONE = ("everyone", "everybody", "all", "the players", "players", "全員", "全员", "大家")
_THE_GAME = ("the game", "game", "the board", "遊戲", "游戏")
_ABSENT = ("abs", "absent", "away", "dnp", "/", "缺", "缺席")
_PRESENT = ("x", "✓", "✔")
_DUELS = {
    **dict.fromkeys(("1/2-1/2", "0.5-0.5", "0,5-0,5"), (1, 1)),
    "1-0": (1, 2),
    "0-1": (2, 1),
}
_SHARES = {"1": 1.0, "0": 0.0, "0.5": 0.5, ".5": 0.5, "1/2": 0.5, "+": 1.0, "-": 0.0, "=": 0.5}
_FIGURE = r"\d{1,12}(?:\.\d{1,6})?"
_SET = re.compile(rf"({_FIGURE}) ?[-:/x] ?({_FIGURE})(?: ?\(\d+(?:[-:]\d+)?\))?")
_SETS = re.compile(rf"{_SET.pattern}(?:(?:[,;/] ?| ){_SET.pattern})*")
_SCORES = re.compile(rf"[+-]?{_FIGURE}(?: ?[-,;:/|] ?[+-]?{_FIGURE}| [+-]?{_FIGURE})+")
# A dash straight after a digit parts two scores, and any other is a minus.
_LISTED = re.compile(rf"(?<!\d)-{_FIGURE}|{_FIGURE}")
_DATE = re.compile(r"\d{4}([-/])\d\d?\1\d|\d\d?([-/])\d\d?\2\d{4}")
_LONGEST_RESULT = 500


def names_a_draw(text: str) -> bool:
    """Where a winner's name belongs, so a lone letter could be someone's initial."""
    return heading_key(text) in _DRAWS


# Each cell is tried as several kinds of result, and tidying it is most of the work.
@lru_cache(maxsize=4096)
def _tidied(text: str) -> str:
    return name_key(text)


def _word(cell: Cell) -> str:
    return _tidied(as_text(cell)[: _LONGEST_RESULT + 1])


def is_draw(cell: Cell) -> bool:
    return _word(cell) in (*_DRAWS, "d", "和")


def is_win(cell: Cell) -> bool:
    return _word(cell) in _WINS


def is_verdict(cell: Cell) -> bool:
    return is_win(cell) or is_draw(cell) or _word(cell) in _LOSSES or bool(shared_verdict(cell))


def own_verdict(cell: Cell) -> str:
    """The outcome in a plain “won” or “lost”, or else empty."""
    return _outcome_of(_word(cell))


def shared_verdict(cell: Cell) -> str:
    """The outcome in words that say that nobody was ranked, such as “co-op won” or “all lost”."""
    return _shared_verdict(_word(cell)) if isinstance(cell, str) else ""


@lru_cache(maxsize=4096)
def _shared_verdict(text: str) -> str:
    rest, marks = _TOGETHER.subn("", text)
    rest = rest.strip(" :,-()")
    # A lone letter beside such a word could be the initial of someone called Solo.
    if not marks or (len(rest) == 1 and rest.isascii()):
        return ""
    return Outcome.PLAYED if rest == "played" else _outcome_of(rest)


def _outcome_of(word: str) -> str:
    return Outcome.WON if word in _WINS else Outcome.LOST if word in _LOSSES else ""


def shared_winner(cell: Cell) -> str:
    """The outcome when a winner's cell names no one player, but “everyone” or “the game”."""
    word = _word(cell)
    named = Outcome.WON if word in _EVERYONE else Outcome.LOST if word in _THE_GAME else ""
    return named or shared_verdict(cell)


def is_mark(cell: Cell) -> bool:
    """A verdict, or a tick that says only who played."""
    return is_verdict(cell) or _word(cell) in _PRESENT


def duel_places(cell: Cell) -> tuple[int, int] | None:
    """The places in 1-0, 0-1 or ½-½."""
    return _DUELS.get(_plain(cell).replace(" ", "").replace(":", "-"))


def share_of_win(cell: Cell) -> float | None:
    """1, ½ or 0, for W, D or L and for any other way to say how one side did."""
    if is_verdict(cell):
        return 1.0 if is_win(cell) else 0.5 * is_draw(cell)
    text = re.sub(r"(?<=\d)\.0*$", "", _plain(cell).replace(",", "."))
    if text in _SHARES:
        return _SHARES[text]
    return float(read_tick(cell, "")) if is_tick(cell) else None


def places_for(share: float) -> tuple[int, int]:
    return 1 + (share < 0.5), 1 + (share > 0.5)


def sets_in(cell: Cell) -> list[tuple[Decimal, Decimal]]:
    """The one pair of scores in 11-7, or the three in `6:2 6:7(5) 7:5`."""
    if not _SETS.fullmatch(text := _plain(cell)) or _DATE.match(text):
        return []
    return [(Decimal(first), Decimal(second)) for first, second in _SET.findall(text)]


def scores_in(cell: Cell) -> list[Decimal]:
    """Everyone's, in `10-8-6` or `10; -8; 6`. Of several sets, how many each side won."""
    if sets := sets_in(cell):
        return sets_won(sets)
    if not _SCORES.fullmatch(text := _plain(cell)) or _DATE.match(text):
        return []
    return [Decimal(number) for number in _LISTED.findall(text)]


def sets_won(sets: Sequence[tuple[Decimal, Decimal]]) -> list[Decimal]:
    if len(sets) == 1:
        return list(sets[0])
    return [Decimal(sum(a > b for a, b in sets)), Decimal(sum(a < b for a, b in sets))]


def _plain(cell: Cell) -> str:
    if len(as_text(cell)) > _LONGEST_RESULT:
        return ""
    text = _word(cell).replace("\N{FRACTION SLASH}", "/").strip("[]")
    return re.sub("[–—−]", "-", text)


def is_result(cell: Cell) -> bool:
    """Words and signs that tell of a game, and so are nobody's name."""
    return bool(is_verdict(cell) or duel_places(cell) or (not is_number(cell) and scores_in(cell)))


def says_absent(cell: Cell) -> bool:
    return isinstance(cell, str) and _word(cell).rstrip(".") in _ABSENT
