"""What a member does from their own page, and handing out links."""

from django.utils.translation import gettext as _

from frontend.leagues.dispatch import ClubPost, club_action
from tournaments.accounts.actor import forget_link, remember_link
from tournaments.events.access import revoked_link
from tournaments.members import calendar, joining, links
from tournaments.models import EntrantStatus, Role


@club_action(None)
def join_event(post: ClubPost) -> str:
    member, slug = post.integer("member"), post.text("event")
    entrant = joining.join_event(post.club, post.actor, member, slug, post.confirmed)
    if entrant.status == EntrantStatus.WAITING:
        return _("The event is full, so you are on its waiting list.")
    return _("You have a place.")


@club_action(None)
def make_my_calendar(post: ClubPost) -> None:
    member = links.acting_member(post.club, post.actor, post.integer("member"))
    # A second tap, or another phone of theirs, must not end an address that is in use.
    if not member.calendar_link:
        calendar.set_own_calendar(post.club, post.actor, member.pk, wanted=True)


@club_action(None)
def revoke_my_calendar(post: ClubPost) -> str:
    member = links.acting_member(post.club, post.actor, post.integer("member"))
    post.confirm("revoke_calendar", _("Revoke this address? Calendars that use it will stop."))
    calendar.set_own_calendar(post.club, post.actor, member.pk, wanted=False)
    return _("The old link no longer works.")


@club_action(None)
def switch_member(post: ClubPost) -> None:
    held = {each.pk: each.link for each in links.members_on_phone(post.club, post.actor)}
    if (link := held.get(post.integer("member"))) is None:
        raise revoked_link()
    remember_link(post.request.session, link)


@club_action(None)
def forget_member(post: ClubPost) -> None:
    member = links.acting_member(post.club, post.actor, post.integer("member"))
    post.confirm("forget_member", forgetting_question())
    forget_link(post.request.session, member.link)
    post.go_to("home")


def forgetting_question() -> str:
    return _("Forget this member on this phone? Their link will still work, here or elsewhere.")


@club_action(Role.ORGANISER)
def issue_all_links(post: ClubPost) -> None:
    links.issue_missing_links(post.club, post.actor)
