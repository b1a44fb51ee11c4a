"""Keeping a spreadsheet from running a name in a CSV file as a formula."""

import re

# Text that already starts with the guard gets another, so that taking one off is always right.
_NEEDS_GUARD = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r\n])")
# Where Excel expects semicolons, it starts a cell at each one and a row at each line break. Quotes
# do not stop it, since they are then in the middle of a cell.
_FORMULA_AHEAD = r"""(?=(?:['"]|[^\S\t\r\n])*+[=+\-@＝＋－＠])"""
_INNER_FORMULA = re.compile(rf"(?<=[;\t\r\n]){_FORMULA_AHEAD}")
_INNER_GUARD = re.compile(rf"(?<=[;\t\r\n])'{_FORMULA_AHEAD}")
_PLAIN_NUMBER = re.compile(r"-[0-9]+(?:\.[0-9]+)?")


def guard(text: str) -> str:
    needed = _NEEDS_GUARD.match(text) and not _PLAIN_NUMBER.fullmatch(text)
    return ("'" if needed else "") + _INNER_FORMULA.sub("'", text)


def unguard(text: str) -> str:
    # Other programs write ="007" to keep the zeros.
    if text.startswith('="') and text.endswith('"') and text.count('"') == 2:
        return text[2:-1]
    if "'" not in text:
        return text
    text = _INNER_GUARD.sub("", text)
    return text[1:] if text.startswith("'") and _NEEDS_GUARD.match(text) else text
