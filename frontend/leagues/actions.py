"""Everything that a page can do to a club's plays, players and settings."""

from django.http import JsonResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from frontend.common.forms import changes, posted
from frontend.leagues.dispatch import ClubPost, club_action
from frontend.leagues.forms import LeagueForm, NewSeasonForm, league_values, read_play
from frontend.leagues.plays.correction_form import read_correction
from tournaments.common.checks import confirm
from tournaments.leagues import seeding
from tournaments.leagues import settings as league
from tournaments.leagues.access import season_access
from tournaments.leagues.players import anonymising
from tournaments.leagues.players import editing as players
from tournaments.leagues.plays import game_rules, recording
from tournaments.leagues.plays.queries import find_play, plays_data
from tournaments.leagues.seasons import editing as seasons
from tournaments.leagues.seasons import handover
from tournaments.models import Event, Role


@club_action(None)
def log_play(post: ClubPost) -> None:
    given, client_id = read_play(post.request), post.text("client_id")
    play = recording.log_play(
        post.club, post.actor, given, client_id=client_id, confirmed=post.confirmed
    )
    [data] = plays_data([play.pk], {}, private=False)
    reply: dict[str, str] = {"status": data.status}
    if handover.is_out_of_season(play):
        reply["note"] = _("No open season counts a play on this day.")
    post.reply = JsonResponse(reply)


@club_action(None)
def take_back(post: ClubPost) -> None:
    recording.take_back(post.club, post.actor, post.text("client_id"))


@club_action(Role.SCORER)
def correct_play(post: ClubPost) -> str:
    play = find_play(post.club, post.integer("play"))
    [stored] = plays_data([play.pk], {}, private=True)
    given, revision = read_correction(post.request, stored)
    recording.correct_play(post.club, post.actor, play.pk, given, revision, post.confirmed)
    post.go_to = reverse("plays", args=[post.club.slug])
    return _("Play corrected.")


@club_action(Role.SCORER)
def approve_play(post: ClubPost) -> None:
    for play in post.integers("play"):
        recording.approve_play(post.club, post.actor, play)


@club_action(Role.SCORER)
def remove_play(post: ClubPost) -> str:
    recording.remove_play(post.club, post.actor, post.integer("play"))
    post.go_to = reverse("plays", args=[post.club.slug])
    return _("Play removed. It can be restored from the removed plays.")


@club_action(Role.SCORER)
def restore_play(post: ClubPost) -> str:
    recording.restore_play(post.club, post.actor, post.integer("play"))
    return _("Play restored.")


@club_action(Role.ORGANISER)
def create_season(post: ClubPost) -> str:
    season = seasons.create_season(post.club, post.actor, posted(NewSeasonForm, post.request))
    post.go_to = reverse("season", args=[season.slug])
    return _("Season created.")


@club_action(Role.ORGANISER)
def save_settings(post: ClubPost) -> str:
    stored = league_values(post.access.league)
    league.update_league(post.club, post.actor, changes(LeagueForm, post.request, initial=stored))
    return _("Settings saved.")


@club_action(Role.ORGANISER)
def renew_member_link(post: ClubPost) -> str:
    league.renew_link(post.club, post.actor, "member", post.confirmed)
    return _("The old link no longer works.")


@club_action(Role.ORGANISER)
def renew_calendar_link(post: ClubPost) -> str:
    league.renew_link(post.club, post.actor, "calendar", post.confirmed)
    return _("The old link no longer works.")


@club_action(Role.ORGANISER)
def release(post: ClubPost) -> None:
    league.release_events(post.club, post.actor, post.texts("event"))


@club_action(Role.ORGANISER)
def hold_back(post: ClubPost) -> None:
    league.release_events(post.club, post.actor, [post.text("event")], released=False)


@club_action(Role.ORGANISER)
def rename_game(post: ClubPost) -> str:
    league.rename_game(
        post.club, post.actor, post.integer("game"), post.text("name"), post.confirmed
    )
    return _("Game renamed.")


@club_action(Role.ORGANISER)
def set_game_rule(post: ClubPost) -> str:
    lowest_wins = post.text("wins") == "lowest"
    game_rules.set_game_rule(
        post.club, post.actor, post.integer("game"), lowest_wins, post.confirmed
    )
    return _("Saved.")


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
    message = _("Revoke the link of %(player)s? They will need a new one to log plays.")
    confirm(post.confirmed, "revoke_link", message % {"player": player.name})
    players.set_own_link(post.club, post.actor, player.pk, wanted=False)
    return _("The old link no longer works.")


@club_action(Role.ORGANISER)
def merge_players(post: ClubPost) -> str:
    keep = post.integer("player")
    players.merge_players(post.club, post.actor, keep, post.integer("duplicate"), post.confirmed)
    post.go_to = reverse("profile", args=[post.club.slug, keep])
    return _("Players merged.")


@club_action(Role.ORGANISER)
def delete_player(post: ClubPost) -> str:
    players.delete_player(post.club, post.actor, post.integer("player"), post.confirmed)
    post.go_to = reverse("club-players", args=[post.club.slug])
    return _("Player removed.")


@club_action(Role.OWNER)
def anonymise_player(post: ClubPost) -> str:
    player, clear = post.integer("player"), post.texts("clear")
    anonymising.anonymise_player(post.club, post.actor, player, post.confirmed, clear)
    post.go_to = reverse("manage-player", args=[post.club.slug, player])
    return _("Player anonymised.")


def _event(post: ClubPost) -> Event:
    return league.find_tournament(post.club, post.text("event"))


@club_action(Role.ORGANISER)
def seed_by_rating(post: ClubPost) -> str:
    overall = post.text("by") == "overall"
    count = seeding.seed_by_rating(_event(post), post.actor, overall=overall)
    return ngettext("Seeded %(count)s player.", "Seeded %(count)s players.", count) % {
        "count": count
    }


@club_action(Role.ORGANISER)
def seed_from_season(post: ClubPost) -> str:
    season = season_access(post.text("season"), post.actor)[1]
    count = seeding.seed_from_season(_event(post), post.actor, season, post.integer("top"))
    message = ngettext(
        "Seeded, with %(count)s player newly entered.",
        "Seeded, with %(count)s players newly entered.",
        count,
    )
    return message % {"count": count}


@club_action(Role.ORGANISER)
def clear_seeds(post: ClubPost) -> None:
    event = _event(post)
    confirm(
        post.confirmed, "clear_seeds", _("Clear the seeds of “%(name)s”?") % {"name": event.name}
    )
    seeding.clear_seeds(event, post.actor)
