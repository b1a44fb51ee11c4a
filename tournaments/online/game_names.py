"""The hosted games' own names for things. They are stored in English, and translated on show."""

from collections.abc import Iterable

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from tournaments.online.hosted_game import GAMES

_LEVELS = (_("easy"), _("normal"), _("hard"))


def is_title(name: str) -> bool:
    return any(name == game.title for game in GAMES.values())


def is_known(name: str) -> bool:
    return name in _LEVELS or is_title(name) or any(name in game.words for game in GAMES.values())


def shown(name: str) -> str:
    """Any other name, such as a table's own commodity, stays as it was typed."""
    return gettext(name) if is_known(name) else name


def shown_title(game: object) -> str:
    """A club's own games keep their names, even one that is called Chicago."""
    name = str(game or "")
    return gettext(name) if is_title(name) else name


def titles_of(name: str) -> set[str]:
    """What a game of this name is shown as, in every language."""
    return {translation.override(code)(shown_title)(name) for code, _name in settings.LANGUAGES}


def stored(typed: str, among: Iterable[str]) -> str:
    """The English for a name that was typed in the page's language."""
    return next((name for name in among if gettext(name) == typed), typed)
