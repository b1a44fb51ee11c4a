"""Single cells: blanks, ticks, places and the numbers of rounds, tables and seats."""

import re
from functools import lru_cache

from tournaments.common.text import excerpt, name_key, number_readings
from tournaments.common.translation import gettext as _
from tournaments.errors import Refused
from tournaments.files.grid import Cell, as_text

_BLANKS = frozenset(["", "-", "--", "–", "—", "−", "n/a", "na", "null", "none", "\\n"])
_UNPLACED = frozenset(["dnf", "dns", "dnq", "dq", "dsq", "nc", "ret", "unplaced"])
_FORFEITS = frozenset(["f", "ff", "forfeit", "forfeited", "no show", "no-show", "弃权", "棄權"])
_YES = frozenset(
    re.split(
        r"\s+", "1 y yes true t x * w won win winner bye ✓ ✔ ☑ ✅ ja j wahr oui vrai si sí 是 ○"
    )
)
_NO = frozenset(re.split(r"\s+", "0 n no false f l lost loss ☐ nein falsch non faux falso 否"))
_WHOLE = r"(\d{1,12})(?:[.,]0{0,2})?"
_PLACE = re.compile(rf"(?:[=t#第]-? ?)?{_WHOLE} ?(?:st|nd|rd|th|er|e|o|°|名|位)? ?(?:=|place)?")
_COUNTED = re.compile(
    r"(?:round|rnd|rd|r|runde|ronde|ronda|game|g|match|week|heat|table|tbl|t|tisch|mesa|board|seat"
    rf"|no|第)?[ .#]*{_WHOLE} ?(?:st|nd|rd|th|轮|輪|回合|回戦|局|桌|卓|号桌|號桌)?"
)
_LONGEST_WORD = 40


# A column has few different values, and tidying each one is most of the work of reading a file.
@lru_cache(maxsize=1024)
def _short_word(text: str) -> str:
    return name_key(text)


def _word(cell: Cell) -> str:
    text = as_text(cell)
    return text if len(text) > _LONGEST_WORD else _short_word(text)


def is_blank(cell: Cell) -> bool:
    """Empty, or one of the usual ways to write "nothing" where a number or date belongs."""
    return isinstance(cell, str) and (not cell or _word(cell) in _BLANKS)


def has_no_result(cell: Cell) -> bool:
    return isinstance(cell, str) and (is_blank(cell) or _word(cell) in _UNPLACED)


def says_bye(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.casefold() in {"bye", "freilos", "轮空", "輪空"}


def says_forfeit(cell: Cell) -> bool:
    return isinstance(cell, str) and _word(cell) in _FORFEITS


def read_tick(cell: Cell, heading: str) -> bool:
    if is_blank(cell):
        return False
    word = re.sub(r"[.,]0+$", "", _word(cell))
    if word in _YES or word in _NO:
        return word in _YES
    raise Refused(
        _("“%(text)s” under “%(heading)s” should be yes, no or empty.")
        % {"text": excerpt(as_text(cell)), "heading": heading},
        code="not_yes_or_no",
    )


def is_place(cell: Cell) -> bool:
    return bool(_PLACE.fullmatch(_word(cell)))


def read_place(cell: Cell) -> int | None:
    if has_no_result(cell):
        return None
    if (match := _PLACE.fullmatch(_word(cell))) and int(match[1]):
        return int(match[1])
    raise Refused(
        _("“%(text)s” is not a place. Write 1, 2, 3 and so on, or leave it empty.")
        % {"text": excerpt(as_text(cell))},
        code="not_a_place",
    )


def counted(cell: Cell) -> int | None:
    """The number in 3, 3.0, "Round 3", "T3" or 第3轮."""
    if match := _COUNTED.fullmatch(word := _word(cell)):
        return int(match[1])
    # Some programs write every number as 3E+00.
    number = number_readings(word).get(".") if "e" in word else None
    return int(number) if number and number > 0 and number == int(number) else None
