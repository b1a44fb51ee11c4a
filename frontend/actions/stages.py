"""Actions on stages, and the cuts between them."""

from django.urls import reverse
from django.utils.translation import gettext as _

from frontend.actions.registry import Post, action
from frontend.actions.stale import refuse_if_stale
from frontend.forms.base import changes, posted
from frontend.forms.stages import CopyForm, StageForm
from tournaments.models import Role
from tournaments.selectors.cuts import cut_from
from tournaments.selectors.labels import label_of
from tournaments.selectors.stages import find_stage, previous_stage, title_of
from tournaments.services import copies, cuts, stages
from tournaments.services.checks import confirm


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


@action(Role.ORGANISER)
def copy_event(post: Post) -> str:
    copy = copies.copy_event(post.event, post.actor, **posted(CopyForm, post.request))
    post.go_to = reverse("desk", args=[copy.slug])
    return _("This is the copy.")


@action(Role.ORGANISER)
def make_cut(post: Post) -> None:
    refuse_if_stale(post, cut_from(find_stage(post.event, post.integer("stage"))).through)
    cuts.start_next_stage(post.event, post.actor, post.integer("stage"), post.confirmed)
    post.go_to = reverse("desk", args=[post.event.slug])


@action(Role.ORGANISER)
def undo_cut(post: Post) -> None:
    cuts.undo_cut(post.event, post.actor, post.integer("stage"))
    post.go_to = reverse("desk-cut", args=[post.event.slug, post.integer("stage") - 1])


@action(Role.ORGANISER)
def settle_tie(post: Post) -> str:
    toss = bool(post.text("toss"))
    players = post.integers("toss" if toss else "player")
    stage, reason = post.integer("stage"), post.text("reason")
    cuts.settle_tie(post.event, post.actor, stage, players, toss=toss, reason=reason)
    return _("The tie is settled, and on record.")


@action(Role.ORGANISER)
def unsettle_ties(post: Post) -> None:
    cuts.unsettle_ties(post.event, post.actor, post.integer("stage"))


@action(Role.ORGANISER)
def replace_qualifier(post: Post) -> str:
    player, named = post.integer("player"), post.optional_integer("alternate")
    alternate = cuts.replace_qualifier(post.event, post.actor, player, named, post.confirmed)
    if alternate is None:
        return _("Withdrawn.")
    return _("%(player)s comes in.") % {"player": label_of(alternate)}


@action(Role.ORGANISER)
def keep_field(post: Post) -> str:
    _check_qualifiers_seen(post)
    cuts.keep_field(post.event, post.actor, post.integer("stage"))
    return _("The players stay as they are.")


@action(Role.ORGANISER)
def redo_cut(post: Post) -> str:
    _check_qualifiers_seen(post)
    cuts.redo_cut(post.event, post.actor, post.integer("stage"), post.confirmed)
    return _("The players now follow the corrected results.")


def _check_qualifiers_seen(post: Post) -> None:
    if source := previous_stage(find_stage(post.event, post.integer("stage"))):
        refuse_if_stale(post, cut_from(source).through)
