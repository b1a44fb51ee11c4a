"""The names of time zones."""

from functools import cache
from zoneinfo import available_timezones

from django.utils.translation import gettext as _

from tournaments.common.text import excerpt
from tournaments.errors import Refused


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def check_time_zone(name: str) -> None:
    if name not in time_zones():
        raise Refused(
            _("“%(zone)s” is not a time zone. Use a name such as Europe/London.")
            % {"zone": excerpt(name)},
            code="bad_time_zone",
        )
