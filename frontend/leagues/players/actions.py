"""Actions on a club's players."""

from django.utils.translation import gettext as _

from frontend.leagues.dispatch import ClubPost, club_action
from tournaments.leagues.players import anonymising
from tournaments.leagues.players import editing as players
from tournaments.models import Role


@club_action(Role.ORGANISER)
def add_player(post: ClubPost) -> str:
    player = players.add_player(post.club, post.actor, post.text("name"), post.confirmed)
    return _("Added %(player)s.") % {"player": player.name}


@club_action(Role.ORGANISER)
def rename_player(post: ClubPost) -> str:
    players.rename_player(
        post.club, post.actor, post.integer("player"), post.text("name"), post.confirmed
    )
    return _("Player saved.")


@club_action(Role.ORGANISER)
def hide_player(post: ClubPost) -> None:
    players.set_hidden(post.club, post.actor, post.integer("player"), True)


@club_action(Role.ORGANISER)
def show_player(post: ClubPost) -> None:
    players.set_hidden(post.club, post.actor, post.integer("player"), False)


@club_action(Role.ORGANISER)
def issue_link(post: ClubPost) -> None:
    player = players.find_player(post.club, post.integer("player"))
    # Someone else may have made one while the page was open, and handed it out.
    if not player.link:
        players.set_own_link(post.club, post.actor, player.pk, wanted=True)


@club_action(Role.ORGANISER)
def revoke_link(post: ClubPost) -> str:
    player = players.find_player(post.club, post.integer("player"))
    message = _("Revoke the link of %(player)s? Their page and their calendar will stop.")
    post.confirm("revoke_link", message % {"player": player.name})
    players.set_own_link(post.club, post.actor, player.pk, wanted=False)
    return _("The old link no longer works.")


@club_action(Role.ORGANISER)
def merge_players(post: ClubPost) -> str:
    keep = post.integer("player")
    players.merge_players(post.club, post.actor, keep, post.integer("duplicate"), post.confirmed)
    post.go_to("profile", post.club.slug, keep)
    return _("Players merged.")


@club_action(Role.ORGANISER)
def delete_player(post: ClubPost) -> str:
    players.delete_player(post.club, post.actor, post.integer("player"), post.confirmed)
    post.go_to("club-players", post.club.slug)
    return _("Player removed.")


@club_action(Role.OWNER)
def anonymise_player(post: ClubPost) -> str:
    player, clear = post.integer("player"), post.texts("clear")
    anonymising.anonymise_player(post.club, post.actor, player, post.confirmed, clear)
    post.go_to("manage-player", post.club.slug, player)
    return _("Player anonymised.")
