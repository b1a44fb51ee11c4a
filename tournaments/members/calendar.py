"""A member's own calendar. Its address only reads, so a calendar service may be given it."""

from collections.abc import Callable

from tournaments.accounts.actor import Actor
from tournaments.events.access import revoked_link
from tournaments.events.commitments import commitments_of
from tournaments.leagues.calendar import calendar_entry, feed_of
from tournaments.leagues.change import league_change
from tournaments.members.links import acting_member
from tournaments.models import Club, Player
from tournaments.models.fields import new_link


def set_own_calendar(club: Club, actor: Actor, player_id: int, *, wanted: bool) -> None:
    """Give a member a new address, or none. Either way the old one stops working."""
    # Under the lock, so that no address outlives a link that is being revoked just now.
    with league_change(club, actor, role=None):
        player = acting_member(club, actor, player_id)
        player.calendar_link = new_link() if wanted else ""
        player.save(update_fields=["calendar_link"])


def player_by_calendar_link(link: str) -> Player:
    with_one = Player.objects.exclude(calendar_link="").select_related("club")
    if player := with_one.filter(calendar_link=link).first():
        return player
    raise revoked_link()


def member_feed(player: Player, url_of: Callable[[str], str]) -> bytes:
    """It does not name its member, whom only the club may know by that name."""
    # A merge can leave someone with two entries in one event.
    distinct = {each.uid: each for each in commitments_of([player.pk])}
    entries = (
        calendar_entry(
            # So that it is not taken for the same entry in the club's calendar, or a partner's.
            f"{each.uid}-for-{player.pk}",
            each.sequence,
            each.title,
            each.span,
            url=url_of(each.path),
            location=each.place,
            status="TENTATIVE" if each.tentative else "",
            transp="" if each.busy else "TRANSPARENT",
        )
        for each in distinct.values()
    )
    return feed_of(player.club.name, entries)
