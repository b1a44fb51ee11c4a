"""The built-in games' own names for things. They are stored in English, and translated on show."""

from collections.abc import Iterable

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

TITLES = (_("Pit"), _("Empire Builder"))
PIT_CARDS = (
    *(_("Wheat"), _("Barley"), _("Coffee"), _("Corn"), _("Sugar"), _("Oats"), _("Soybeans")),
    *(_("Oranges"), _("Rye"), _("Hay"), _("Flax"), _("Bull"), _("Bear")),
)
GOODS = (
    *(_("Bauxite"), _("Cars"), _("Cattle"), _("Coal"), _("Coffee"), _("Copper"), _("Corn")),
    *(_("Cotton"), _("Fish"), _("Fruit"), _("Imports"), _("Iron"), _("Lead"), _("Machinery")),
    *(_("Nickel"), _("Oats"), _("Oil"), _("Rice"), _("Sheep"), _("Silver"), _("Steel")),
    *(_("Sugar"), _("Swine"), _("Textiles"), _("Tobacco"), _("Tourists"), _("Uranium")),
    *(_("Wheat"), _("Wood")),
)
CITIES = (
    *(_("Atlanta"), _("Billings"), _("Birmingham"), _("Boise"), _("Boston"), _("Buffalo")),
    *(_("Calgary"), _("Cheyenne"), _("Chicago"), _("Chihuahua"), _("Cincinnati")),
    *(_("Culiacan"), _("Dallas"), _("Denver"), _("Des Moines"), _("Detroit"), _("Duluth")),
    *(_("Durango"), _("Fargo"), _("Guadalajara"), _("Hermosillo"), _("Houston")),
    *(_("Jacksonville"), _("Juarez"), _("Kansas City"), _("Knoxville"), _("Las Vegas")),
    *(_("Los Angeles"), _("Memphis"), _("Mexico City"), _("Miami"), _("Minneapolis")),
    *(_("Monterrey"), _("Montreal"), _("New Orleans"), _("New York"), _("Norfolk")),
    *(_("Oklahoma City"), _("Omaha"), _("Philadelphia"), _("Phoenix"), _("Pittsburgh")),
    *(_("Portland ME"), _("Portland OR"), _("Raleigh"), _("Regina"), _("Salt Lake City")),
    *(_("San Diego"), _("San Francisco"), _("Santa Fe"), _("Savannah"), _("Seattle")),
    *(_("St. Louis"), _("Sudbury"), _("Tampa"), _("Tampico"), _("Toronto"), _("Torreon")),
    *(_("Vancouver"), _("Veracruz"), _("Washington DC"), _("Winnipeg")),
)
RIVERS = (
    *(_("Arkansas"), _("Colorado"), _("Columbia"), _("Mississippi"), _("Missouri"), _("Ohio")),
    *(_("Rio Grande"), _("Snake"), _("St. Lawrence"), _("Tennessee")),
)
_LEVELS = (_("easy"), _("normal"), _("hard"))
_DECKS = (_("modern"), _("classic"))
_ALL = frozenset((*TITLES, *PIT_CARDS, *GOODS, *CITIES, *RIVERS, *_LEVELS, *_DECKS))


def shown(name: str) -> str:
    """Any other name, such as a table's own commodity, stays as it was typed."""
    return gettext(name) if name in _ALL else name


def shown_title(game: object) -> str:
    """A club's own games keep their names, even one that is called Chicago."""
    name = str(game or "")
    return gettext(name) if name in TITLES else name


def titles_of(name: str) -> set[str]:
    """What a game of this name is shown as, in every language."""
    return {translation.override(code)(shown_title)(name) for code, _name in settings.LANGUAGES}


def stored(typed: str, among: Iterable[str]) -> str:
    """The English for a name that was typed in the page's language."""
    return next((name for name in among if gettext(name) == typed), typed)
