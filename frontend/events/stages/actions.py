"""Actions on stages, and the cuts between them."""

from django.utils.translation import gettext as _

from frontend.common.actions import Post, action
from frontend.common.forms import changes
from frontend.common.stale import refuse_if_stale
from frontend.events.stages.forms import StageForm
from tournaments.common.checks import confirm
from tournaments.events.stages import editing as stages
from tournaments.events.stages.queries import find_stage, title_of
from tournaments.models import Role


@action(Role.ORGANISER)
def choose_format(post: Post) -> str:
    stages.choose_format(post.event, post.actor, post.text("ready_made"), post.confirmed)
    return _("Format saved.")


@action(Role.ORGANISER)
def save_stage(post: Post) -> str:
    stage = find_stage(post.event, post.integer("stage"))
    refuse_if_stale(post, stage.pk)
    settings = changes(StageForm, post.request, stage=stage)
    stages.update_stage(post.event, post.actor, stage.order, settings)
    return _("Stage saved.")


@action(Role.ORGANISER)
def add_stage(post: Post) -> str:
    stages.add_stage(post.event, post.actor, {})
    return _("Stage added.")


@action(Role.ORGANISER)
def remove_stage(post: Post) -> str:
    stage = find_stage(post.event, post.integer("stage"))
    refuse_if_stale(post, stage.pk)
    message = _("Remove “%(stage)s”, with its settings, scoring and timetable?")
    confirm(post.confirmed, "remove_stage", message % {"stage": title_of(stage)})
    stages.remove_stage(post.event, post.actor, stage.order)
    return _("Stage removed.")
