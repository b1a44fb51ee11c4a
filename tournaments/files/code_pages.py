"""Which legacy encoding makes words of a file's bytes.

General detectors judge by letter frequencies in prose. A results file is ASCII but for a handful of
names, too few for that, so this asks of each word whether its language could have spelled it.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from tournaments.common.translation import gettext_noop as _

_PLAUSIBLE = 0.8
_CLEAR_LEAD = 0.15
_PUNCTUATION = "\u00a0‘’“”„–—…€·«»"
# An opening quote doesn't end a word: Zo‘ is a Mac's Zoë.
_WORD = re.compile(rf"(?:[A-Za-z]|[^\x00-\x7f{_PUNCTUATION}]|(?<=[a-z])‘)+")
_LONE_SIGNS = frozenset("£¥°ºª§©®™×½•àÀéÉèÈ")
_WESTERN = (
    *("àâæçéèêëîïôœùûüÿ", "äöüßé", "áéíñóúüºª", "áàâãçéêíóôõú", "àèéìòùïç", "åæøé", "åäöé"),
    "áðéíóúýþæö",
)
_CENTRAL = ("ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíĺľňóôŕšťúýž", "áéíóöőúüű", "čćđšž", "ăâîşţ")


@dataclass(frozen=True)
class CodePage:
    label: str
    spells: Callable[[str], bool]


def _usual_case(word: str) -> bool:
    return word.isupper() or not any(c.isupper() and not c.isascii() for c in word[1:])


def _latin(*alphabets: str) -> Callable[[str], bool]:
    def spells(word: str) -> bool:
        accented = [c for c in word.lower() if not c.isascii()]
        if len(word) == 1:
            return word in _LONE_SIGNS
        return (
            len(accented) <= len(word) * 0.7
            and _usual_case(word)
            and any(set(accented) <= set(alphabet) for alphabet in alphabets)
        )

    return spells


def _script(letters: str) -> Callable[[str], bool]:
    whole_word = re.compile(f"[{letters}]{{2,}}", re.IGNORECASE)
    return lambda word: bool(whole_word.fullmatch(word)) and (word.istitle() or word.isupper())


def _everyday(encoding: str, *ranges: tuple[int, int]) -> Callable[[str], bool]:
    """Each East Asian standard keeps its everyday characters together, apart from rare ones."""

    def spells(word: str) -> bool:
        codes = [int.from_bytes(c.encode(encoding, "replace")) for c in word if not c.isascii()]
        # An accented letter and the one after it often pass for one character within a Latin word.
        if len(codes) < len(word) and not re.search(r"[^\x00-\x7f]{2}", word):
            return False
        everyday = sum(any(low <= code <= high for low, high in ranges) for code in codes)
        return min(codes) > 0xFF and everyday >= len(codes) * 2 / 3

    return spells


CODE_PAGES = {
    "windows-1252": CodePage(_("Western European (Windows-1252)"), _latin(*_WESTERN)),
    "cp950": CodePage(
        _("Traditional Chinese (Big5)"),
        _everyday("cp950", (0xA140, 0xA17E), (0xA440, 0xC67E)),
    ),
    "gb18030": CodePage(
        _("Simplified Chinese (GBK)"),
        _everyday("gb2312", (0xA1A1, 0xA1BF), (0xA3A1, 0xA3FE), (0xB0A1, 0xF7FE)),
    ),
    "cp932": CodePage(
        _("Japanese (Shift JIS)"),
        _everyday("cp932", (0x8140, 0x8396), (0x889F, 0x9872)),
    ),
    "cp949": CodePage(_("Korean (EUC-KR)"), _everyday("euc-kr", (0xB0A1, 0xC8FE))),
    "windows-1250": CodePage(_("Central European (Windows-1250)"), _latin(*_CENTRAL)),
    "windows-1251": CodePage(_("Cyrillic (Windows-1251)"), _script("а-яёєіїґў")),
    "windows-1253": CodePage(_("Greek (Windows-1253)"), _script("ά-ώ")),
    "windows-1254": CodePage(_("Turkish (Windows-1254)"), _latin("çğıöşüâ\u0307")),
    "mac-roman": CodePage(_("Western European (Mac)"), _latin(*_WESTERN)),
}


def likely_code_pages(data: bytes, sample: bytes) -> list[tuple[str, bool]]:
    """The encodings in the running, best first, each with whether `sample` is plausible in it."""
    scores: dict[str, float] = {}
    first_to_give: dict[int, str] = {}
    for name, page in CODE_PAGES.items():
        try:
            text = data.decode(name)
        except UnicodeDecodeError:
            continue
        words = {w for w in _WORD.findall(sample.decode(name, "ignore")) if not w.isascii()}
        score = sum(map(page.spells, words)) / len(words) if words else 1
        # Other Latin pages nearly always fit as well (è is č in one), so the commonest isn't
        # questioned, unless it has Icelandic letters where another has Turkish ones.
        if name == "windows-1252" and score == 1 and not re.search("[ðýþÐÝÞ]", text):
            return [(name, True)]
        same = first_to_give.setdefault(hash(text), name)
        scores[same] = max(score, scores.get(same, 0))
    ranked = sorted(scores, key=lambda name: -scores[name])
    if ranked and scores[ranked[0]] >= _PLAUSIBLE:
        ranked = [name for name in ranked if scores[ranked[0]] - scores[name] < _CLEAR_LEAD]
    return [(name, scores[name] >= _PLAUSIBLE) for name in ranked]
