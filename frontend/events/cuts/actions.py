"""The desk's actions on the cut between two stages."""

from django.utils.translation import gettext as _

from frontend.events.dispatch import EventPost, action
from tournaments.events.cuts import advancing
from tournaments.events.cuts.qualifiers import cut_from
from tournaments.events.names import label_of
from tournaments.events.stages.queries import find_stage, previous_stage
from tournaments.models import Role


@action(Role.ORGANISER)
def make_cut(post: EventPost) -> None:
    post.refuse_if_stale(cut_from(find_stage(post.event, post.integer("stage"))).through)
    advancing.start_next_stage(post.event, post.actor, post.integer("stage"), post.confirmed)
    post.go_to("desk", post.event.slug)


@action(Role.ORGANISER)
def undo_cut(post: EventPost) -> None:
    advancing.undo_cut(post.event, post.actor, post.integer("stage"))
    post.go_to("desk-cut", post.event.slug, post.integer("stage") - 1)


@action(Role.ORGANISER)
def settle_tie(post: EventPost) -> str:
    toss = bool(post.text("toss"))
    players = post.integers("toss" if toss else "player")
    stage, reason = post.integer("stage"), post.text("reason")
    advancing.settle_tie(post.event, post.actor, stage, players, toss=toss, reason=reason)
    return _("The tie is settled, and on record.")


@action(Role.ORGANISER)
def unsettle_ties(post: EventPost) -> None:
    advancing.unsettle_ties(post.event, post.actor, post.integer("stage"))


@action(Role.ORGANISER)
def replace_qualifier(post: EventPost) -> str:
    player, named = post.integer("player"), post.optional_integer("alternate")
    alternate = advancing.replace_qualifier(post.event, post.actor, player, named, post.confirmed)
    if alternate is None:
        return _("Withdrawn.")
    return _("%(player)s comes in.") % {"player": label_of(alternate)}


@action(Role.ORGANISER)
def keep_field(post: EventPost) -> str:
    _check_qualifiers_seen(post)
    advancing.keep_field(post.event, post.actor, post.integer("stage"))
    return _("The players stay as they are.")


@action(Role.ORGANISER)
def redo_cut(post: EventPost) -> str:
    _check_qualifiers_seen(post)
    advancing.redo_cut(post.event, post.actor, post.integer("stage"), post.confirmed)
    return _("The players now follow the corrected results.")


def _check_qualifiers_seen(post: EventPost) -> None:
    if source := previous_stage(find_stage(post.event, post.integer("stage"))):
        post.refuse_if_stale(cut_from(source).through)
