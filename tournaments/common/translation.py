"""Translation for the pure packages, which may not import Django.

Text stays English until the Django app hands over its translator.
"""

from collections.abc import Callable, Iterable

_translate: Callable[[str], str] = str


def use_translator(translate: Callable[[str], str]) -> None:
    global _translate
    _translate = translate


def gettext(message: str) -> str:
    return _translate(message)


def list_of(items: Iterable[str]) -> str:
    # Translators: what stands between the items of a list.
    return gettext(", ").join(items)


def gettext_noop(message: str) -> str:
    """Mark a constant for the catalogue; pass it to `gettext` when it is shown."""
    return message
