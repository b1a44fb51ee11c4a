"""What a stage calls its seats, and the factions that its players choose from."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.common import limits
from tournaments.common.checks import check_range
from tournaments.common.text import clean_name, name_key
from tournaments.errors import Refused
from tournaments.models import Stage


def usual_seat_names() -> dict[str, list[str]]:
    """Sets on offer, by their titles. A stage stores the words, in its organiser's language."""
    sets = {
        _("Winds"): pgettext("seats", "East, South, West, North"),
        _("Diplomacy's powers"): pgettext(
            "seats", "Austria, England, France, Germany, Italy, Russia, Turkey"
        ),
        _("Colours"): pgettext("seats", "Red, Blue, Green, Yellow, Black, White, Purple, Orange"),
    }
    return {title: split_names(names) for title, names in sets.items()}


def split_names(typed: str) -> list[str]:
    """As a person types a list, with the commas of either script."""
    parts = typed.replace("，", ",").replace("、", ",").split(",")
    return [part.strip() for part in parts if part.strip()]


def seat_name(stage: Stage, position: int) -> str:
    """Empty for a seat that has only its number, as those past the end of the list do."""
    return stage.seat_names[position - 1] if position <= len(stage.seat_names) else ""


def checked_seat_names(given: Sequence[str]) -> list[str]:
    check_range(_("The number of seat names"), len(given), 0, limits.TABLE_SEATS)
    names = _each_once(given)
    if number := next((name for name in names if name.isdecimal()), None):
        message = _("“%(name)s” would be taken for a seat's number. Give the seat a name in words.")
        raise Refused(message % {"name": number}, code="bad_names")
    return names


def checked_factions(given: Sequence[str]) -> list[str]:
    check_range(_("The number of factions"), len(given), 0, limits.FACTIONS)
    return _each_once(given)


# The stage's settings that are lists of names, and how each is checked.
NAME_LISTS = {"seat_names": checked_seat_names, "factions": checked_factions}


def _each_once(given: Sequence[str]) -> list[str]:
    names: dict[str, str] = {}
    for name in map(clean_name, given):
        if not name:
            raise Refused(_("A name in the list is empty. Take it out."), code="bad_names")
        if name_key(name) in names:
            message = _("“%(name)s” is in the list twice. Give each name once.")
            raise Refused(message % {"name": name}, code="bad_names")
        names[name_key(name)] = name
    return list(names.values())


def faction_as_listed(stage: Stage, given: str) -> str:
    """Any label will do. One that the stage lists takes the list's spelling."""
    if not (name := clean_name(given)):
        return ""
    key = name_key(name)
    return next((each for each in stage.factions if name_key(each) == key), name)
