"""Actions on the timetable, heats and tables."""

from django.utils.translation import gettext as _

from frontend.common.forms import changes, posted
from frontend.events.dispatch import EventPost, action
from frontend.events.timetable.forms import NamedTableForm, SlotForm
from tournaments.events.entrants.roster import entrant_ids
from tournaments.events.lookups import places_held
from tournaments.events.stages.queries import find_stage
from tournaments.events.stages.rules import current_stage
from tournaments.events.timetable import scheduling
from tournaments.events.timetable.queries import Timetable, named_tables
from tournaments.models import EntrantStatus, Role


@action(Role.ORGANISER)
def save_slot(post: EventPost) -> str:
    stage, position = find_stage(post.event, post.integer("stage")), post.integer("position")
    post.refuse_if_stale(stage.pk)
    fields = changes(SlotForm, post.request, slot=Timetable(post.event).slot(stage, position))
    scheduling.schedule_round(post.event, post.actor, stage.order, position, fields)
    return _("Timetable saved.")


@action(Role.ORGANISER)
def name_table(post: EventPost) -> str:
    typed = posted(NamedTableForm, post.request)
    stored = named_tables(post.event).get(typed["number"])
    # The form starts blank, so one blank field says nothing. Both blank clears the table.
    if stored and (typed["name"] or typed["game"]):
        typed["name"] = typed["name"] or stored.name
        typed["game"] = typed["game"] or (stored.game.name if stored.game else "")
    scheduling.name_table(post.event, post.actor, **typed)
    return _("Table saved.")


@action(Role.ORGANISER)
def table_game(post: EventPost) -> str:
    table, game = post.integer("table"), post.text("game")
    scheduling.set_table_game(post.event, post.actor, post.round, table, game)
    return _("Table saved.")


@action(Role.SCORER)
def enter_heat(post: EventPost) -> None:
    players = post.integers("player")
    if post.text("everyone"):
        field = places_held(current_stage(post.event))
        players = [pk for pk in entrant_ids(post.event, EntrantStatus.PLAYING) if pk in field]
    heat, signed_up = post.integer("heat"), post.text("signed_up") == "1"
    scheduling.enter_heat(post.event, post.actor, heat, players, signed_up, post.confirmed)


@action(None)
def my_heat(post: EventPost) -> None:
    heat, signed_up = post.integer("heat"), post.text("signed_up") == "1"
    scheduling.enter_own_heat(post.event, post.actor, heat, signed_up, post.confirmed)
