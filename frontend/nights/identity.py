"""Who a phone has said that it belongs to, where it holds only the club's link."""

from django.http import HttpRequest

from frontend.leagues.dispatch import ClubPost
from tournaments.models import Club
from tournaments.nights.access import Sender


def _key(club: Club) -> str:
    return f"member:{club.pk}"


def claimed(request: HttpRequest, club: Club) -> int | None:
    player_id: int | None = request.session.get(_key(club))
    return player_id


def claim(request: HttpRequest, club: Club, player_id: int | None) -> None:
    request.session[_key(club)] = player_id


def sender_of(post: ClubPost) -> Sender:
    return Sender(post.club, post.actor, claimed(post.request, post.club), post.confirmed)
