"""What players and the desk do on a ladder. Each write checks whose it is to do."""

from django.utils.translation import gettext as _

from frontend.events.dispatch import EventPost, action
from tournaments.events.ladder import challenges, placing
from tournaments.models import Role


@action(None)
def challenge(post: EventPost) -> str:
    players = post.integer("challenger"), post.integer("defender")
    challenges.make_challenge(post.event, post.actor, *players)
    return _("Challenge made.")


@action(None)
def withdraw_challenge(post: EventPost) -> str:
    table = post.integer("table")
    challenges.withdraw_challenge(post.event, post.actor, post.round, table, post.confirmed)
    if post.text("then") == "desk":
        post.go_to("desk", post.event.slug)
    return _("Challenge withdrawn.")


@action(None)
def set_away(post: EventPost) -> None:
    away = post.text("away") == "1"
    challenges.set_away(post.event, post.actor, post.integer("player"), away=away)


@action(Role.ORGANISER)
def move_to_rung(post: EventPost) -> str:
    typed = {post.integer("player"): post.integer("rung")}
    placing.move_to_rungs(post.event, post.actor, post.integer("stage"), typed)
    return _("Moved.")


@action(Role.ORGANISER)
def replay_ladder(post: EventPost) -> str:
    placing.replay_by_present_rule(post.event, post.actor, post.confirmed)
    return _("The ladder has been replayed.")
