"""What a chat or a social site shows of a link to an event, by Open Graph's tags."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.events.standings.current import StageStandings
from tournaments.events.standings.podium import Step, names_on, podium
from tournaments.events.standings.recaps import GamesPlayed, recap
from tournaments.events.standings.visibility import as_shown
from tournaments.models import Event


class LinkPreview(NamedTuple):
    title: str
    description: str
    is_result: bool


def event_preview(event: Event, standings: StageStandings) -> LinkPreview | None:
    """A preview is kept and passed on, so it has only what outsiders see, and only when final."""
    if not event.public:
        return None
    steps = podium(as_shown(event, standings))
    if not steps:
        about = "" if event.finished_at else _("Follow the standings and tables live.")
        return LinkPreview(event.name, " · ".join(filter(None, [event.club.name, about])), False)
    ranks = [f"{step['group']}{step['rank']}. {names_on(step)}" for step in steps]
    return LinkPreview(_headline(event, steps), " · ".join([*ranks, event.club.name]), True)


def player_preview(
    event: Event, standings: StageStandings, played: GamesPlayed, player: int
) -> LinkPreview | None:
    shown = as_shown(event, standings)
    if not (event.public and event.finished_at and (row := shown.rows.find(player))):
        return None
    return LinkPreview(
        f"{row['label']} · {event.name}", " ".join(recap(shown, played, player)), True
    )


def _headline(event: Event, steps: Sequence[Step]) -> str:
    first = steps[0]
    if first["group"] or first["rank"] > 1:
        return _("%(event)s: final standings") % {"event": event.name}
    return _("%(event)s: won by %(names)s") % {"event": event.name, "names": names_on(first)}
