"""Words for data that is made once, and goes to every viewer whatever they read."""

from collections.abc import Callable
from typing import TypeVar

from django.conf import settings
from django.utils import translation

Words = TypeVar("Words")


def in_each_language(words: Callable[[], Words]) -> dict[str, Words]:
    return {code: translation.override(code)(words)() for code, _name in settings.LANGUAGES}
