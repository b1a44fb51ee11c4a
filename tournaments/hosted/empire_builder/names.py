"""Empire Builder's own names for things."""

from django.utils.translation import gettext_noop as _

EMPIRE_BUILDER = "empire-builder"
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
