"""The desk's actions on who is in which group."""

from django.utils.translation import gettext as _

from frontend.events.dispatch import EventPost, action
from tournaments.events.seating import grouping
from tournaments.models import Role


@action(Role.ORGANISER)
def split_groups(post: EventPost) -> str:
    order, how = post.integer("stage"), post.text("split")
    grouping.split_stage(post.event, post.actor, order, how, post.confirmed)
    return _("The players are in their groups.")


@action(Role.ORGANISER)
def move_to_group(post: EventPost) -> str:
    order, players, group = post.integer("stage"), post.integers("player"), post.integer("group")
    grouping.move_to_group(post.event, post.actor, order, players, group, post.confirmed)
    return _("Moved.")
