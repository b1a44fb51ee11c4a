"""Finding a person's name in text that someone typed, to put something else in its place."""

import re
from collections.abc import Callable, Collection, Iterable

Rewrite = Callable[[str], str]

# Chinese and Japanese put no spaces round a name, so only some letters can continue a word.
_SPACED_LETTER = r"[0-9A-Za-z\u00c0-\u052f]"
_WORD = re.compile(r"[^\W\d_]{2,}")
_UNSPACED_NAME = re.compile(r"[\u3400-\u9fff\uac00-\ud7a3]{3,4}")


def replacer(
    names: Collection[str], others: Iterable[str], stand_in: str, *, any_case: bool = True
) -> Rewrite:
    """Replaces `names` as whole words. Of `others`, it spares an Ana Maria when the name is Ana."""
    if not names:
        return str
    own = {name.casefold() for name in names}
    longer = {name for name in others if any(each in name.casefold() for each in own)}
    choices = sorted({*longer, *names}, key=len, reverse=True)
    pattern = re.compile("|".join(map(_as_whole_word, choices)), re.IGNORECASE if any_case else 0)
    return lambda text: pattern.sub(lambda m: stand_in if m[0].casefold() in own else m[0], text)


def _as_whole_word(name: str) -> str:
    before = f"(?<!{_SPACED_LETTER})" if re.match(_SPACED_LETTER, name[0]) else ""
    after = f"(?!{_SPACED_LETTER})" if re.match(_SPACED_LETTER, name[-1]) else ""
    return f"{before}{re.escape(name)}{after}"


def parts_of(names: Iterable[str]) -> set[str]:
    """What else these people may be called: a first name alone, or a family name."""
    parts = set()
    for name in names:
        parts.update(_WORD.findall(name))
        if _UNSPACED_NAME.fullmatch(name):
            parts.add(name[-2:])
    return parts
