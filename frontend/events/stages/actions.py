"""Actions on stages, and the cuts between them."""

from django.utils.translation import gettext as _

from frontend.common.forms import changes
from frontend.events.dispatch import EventPost, action
from frontend.events.stages.forms import StageForm
from tournaments.events.stages import editing as stages
from tournaments.events.stages.queries import find_stage, title_of
from tournaments.models import Role


@action(Role.ORGANISER)
def choose_format(post: EventPost) -> str:
    stages.choose_format(post.event, post.actor, post.text("ready_made"), post.confirmed)
    return _("Format saved.")


@action(Role.ORGANISER)
def save_stage(post: EventPost) -> str:
    stage = find_stage(post.event, post.integer("stage"))
    post.refuse_if_stale(stage.pk)
    settings = changes(StageForm, post.request, stage=stage)
    stages.update_stage(post.event, post.actor, stage.order, settings)
    return _("Stage saved.")


@action(Role.ORGANISER)
def add_stage(post: EventPost) -> str:
    stages.add_stage(post.event, post.actor, {})
    return _("Stage added.")


@action(Role.ORGANISER)
def remove_stage(post: EventPost) -> str:
    stage = find_stage(post.event, post.integer("stage"))
    post.refuse_if_stale(stage.pk)
    message = _("Remove “%(stage)s”, with its settings, scoring and timetable?")
    post.confirm("remove_stage", message % {"stage": title_of(stage)})
    stages.remove_stage(post.event, post.actor, stage.order)
    return _("Stage removed.")
