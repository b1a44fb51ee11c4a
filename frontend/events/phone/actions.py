"""What a player does from their phone."""

from django.utils.translation import gettext as _

from frontend.common.pages import is_enhanced
from frontend.events.dispatch import EventPost, action, from_outbox
from frontend.events.results.forms import read_seats
from frontend.members.actions import forgetting_question
from tournaments.accounts.actor import forget_link, remember_link
from tournaments.events.access import own_player
from tournaments.events.entrants import links
from tournaments.events.results.recording import answer_report, report_result


@action(None)
def claim(post: EventPost) -> None:
    person = links.claim(post.event, post.actor, post.integer("player"))
    remember_link(post.request.session, person.link)
    post.go_to("me", post.event.slug)


@action(None)
def not_me(post: EventPost) -> None:
    member = own_player(post.event.club_id, post.actor)
    own = post.access.member or post.access.entrant
    # Otherwise the phone would still be theirs, by the link that they have for the whole club.
    by_member = member if member and own and own.player_id == member.pk else None
    if by_member:
        post.confirm("forget_member", forgetting_question())
    links.give_up_claim(post.event, post.actor, post.confirmed)
    if by_member:
        forget_link(post.request.session, by_member.link)
    if post.event.room_code in post.actor.links:
        post.go_to("join", post.event.slug)
    else:
        post.go_to("home")


@action(None)
def withdraw(post: EventPost) -> str:
    companion = post.optional_integer("player")
    links.withdraw(post.event, post.actor, post.confirmed, companion)
    return _("Taken off the list.") if companion else _("You have given up your place.")


@action(None)
@from_outbox
def report(post: EventPost) -> str | None:
    report_result(
        post.event,
        post.actor,
        post.round,
        post.integer("table"),
        read_seats(post.request.POST),
        client_id=post.text("client_id"),
        revision=post.integer("revision"),
        confirmed=post.confirmed,
        time_called="time_called" in post.request.POST,
    )
    # A script says it by itself, and fetches no page that could.
    return None if is_enhanced(post.request) else _("Result sent.")


@action(None)
@from_outbox
def answer(post: EventPost) -> None:
    answer_report(
        post.event,
        post.actor,
        post.round,
        post.integer("table"),
        revision=post.integer("revision"),
        agree=post.text("agree") == "1",
    )
