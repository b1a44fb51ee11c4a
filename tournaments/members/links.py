"""Members' own links: whose a phone is, and handing them out."""

from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor
from tournaments.common.text import name_order
from tournaments.errors import Forbidden
from tournaments.events.access import own_player
from tournaments.leagues.change import league_change
from tournaments.models import Club, Player
from tournaments.models.fields import new_link


def acting_member(club: Club, actor: Actor, player_id: int) -> Player:
    """`player_id` is whose page was on show, since the phone may have changed hands since."""
    player = own_player(club.pk, actor)
    if player is None or player.pk != player_id:
        message = _("This phone no longer belongs to that member. Open your own link again.")
        raise Forbidden(message, code="other_sender")
    return player


def members_on_phone(club: Club, actor: Actor) -> list[Player]:
    return _by_name(list(club.players.filter(link__in=actor.links).exclude(link="")))


def named_players(club: Club) -> list[Player]:
    """All who can have a link."""
    return _by_name(list(club.players.filter(anonymised=False)))


def _by_name(players: list[Player]) -> list[Player]:
    return sorted(players, key=lambda each: (name_order(each.name), each.pk))


def issue_missing_links(club: Club, actor: Actor) -> None:
    """Links that have been handed out stay as they are."""
    with league_change(club, actor):
        without = list(club.players.filter(anonymised=False, link=""))
        for player in without:
            player.link = new_link()
        Player.objects.bulk_update(without, ["link"], batch_size=500)
