"""The page on which a bracket's seeds are typed and its places swapped."""

from django.http import HttpResponse

from frontend.common.pages import EventVisit, event_page
from frontend.events.listings import list_players
from tournaments.events.brackets.desk import first_tables, seed_lines
from tournaments.events.stages.queries import field_of
from tournaments.events.stages.rules import current_stage
from tournaments.models import Role


@event_page(Role.ORGANISER)
def seeds(visit: EventVisit) -> HttpResponse:
    stage = current_stage(visit.event)
    lines = seed_lines(stage)
    players = list_players(visit, field_of(stage), last=[*lines])
    shown = [(entrant, label, lines[entrant.pk]) for entrant, label in players.rows]
    return visit.render(
        "desk/seeds.html", players=players, lines=shown, first_tables=first_tables(stage)
    )
