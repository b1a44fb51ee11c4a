"""Everything that a page can do to a club's plays, players and settings."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from frontend.common.forms import changes, posted, whole_number
from frontend.common.pages import actor
from frontend.leagues.dispatch import Actions, LeaguePost
from frontend.leagues.forms import LeagueForm, NewSeasonForm, league_values, read_play
from frontend.leagues.plays.correction_form import read_correction
from tournaments.common.checks import confirm
from tournaments.leagues import seeding
from tournaments.leagues import settings as league
from tournaments.leagues.access import league_access, season_access
from tournaments.leagues.players import anonymising
from tournaments.leagues.players import editing as players
from tournaments.leagues.plays import game_rules, recording
from tournaments.leagues.plays.queries import find_play, plays_data
from tournaments.leagues.seasons import editing as seasons
from tournaments.leagues.seasons import handover
from tournaments.models import Event, Role

ACTIONS = Actions()
member, scorer = ACTIONS.open_to(None), ACTIONS.open_to(Role.SCORER)
organiser, owner = ACTIONS.open_to(Role.ORGANISER), ACTIONS.open_to(Role.OWNER)


def perform(request: HttpRequest, slug: str, name: str) -> HttpResponse:
    post = LeaguePost(request, league_access(slug, actor(request)))
    return ACTIONS.perform(name, post, reverse("club", args=[slug]))


def _page(post: LeaguePost, name: str, *arguments: object) -> str:
    return reverse(name, args=[post.access.club.slug, *arguments])


@member
def log_play(post: LeaguePost) -> None:
    given, client_id = read_play(post.request), post.text("client_id")
    play = recording.log_play(*post.office, given, client_id=client_id, confirmed=post.confirmed)
    [data] = plays_data([play.pk], {}, private=False)
    reply: dict[str, str] = {"status": data.status}
    if handover.is_out_of_season(play):
        reply["note"] = _("No open season counts a play on this day.")
    post.reply = JsonResponse(reply)


@member
def take_back(post: LeaguePost) -> None:
    recording.take_back(*post.office, post.text("client_id"))


@scorer
def correct_play(post: LeaguePost) -> str:
    play = find_play(post.access.club, post.integer("play"))
    [stored] = plays_data([play.pk], {}, private=True)
    given, revision = read_correction(post.request, stored)
    recording.correct_play(*post.office, play.pk, given, revision, post.confirmed)
    post.go_to = _page(post, "plays")
    return _("Play corrected.")


@scorer
def approve_play(post: LeaguePost) -> None:
    for play in post.request.POST.getlist("play"):
        recording.approve_play(*post.office, whole_number(play))


@scorer
def remove_play(post: LeaguePost) -> str:
    recording.remove_play(*post.office, post.integer("play"))
    post.go_to = _page(post, "plays")
    return _("Play removed. It can be restored from the removed plays.")


@scorer
def restore_play(post: LeaguePost) -> str:
    recording.restore_play(*post.office, post.integer("play"))
    return _("Play restored.")


@organiser
def create_season(post: LeaguePost) -> str:
    season = seasons.create_season(*post.office, posted(NewSeasonForm, post.request))
    post.go_to = reverse("season", args=[season.slug])
    return _("Season created.")


@organiser
def save_settings(post: LeaguePost) -> str:
    stored = league_values(post.access.league)
    league.update_league(*post.office, changes(LeagueForm, post.request, initial=stored))
    return _("Settings saved.")


@organiser
def renew_member_link(post: LeaguePost) -> str:
    league.renew_link(*post.office, "member", post.confirmed)
    return _("The old link no longer works.")


@organiser
def renew_calendar_link(post: LeaguePost) -> str:
    league.renew_link(*post.office, "calendar", post.confirmed)
    return _("The old link no longer works.")


@organiser
def release(post: LeaguePost) -> None:
    slugs = [slug.replace("\0", "") for slug in post.request.POST.getlist("event")]
    league.release_events(*post.office, slugs)


@organiser
def hold_back(post: LeaguePost) -> None:
    league.release_events(*post.office, [post.text("event")], released=False)


@organiser
def rename_game(post: LeaguePost) -> str:
    league.rename_game(*post.office, post.integer("game"), post.text("name"), post.confirmed)
    return _("Game renamed.")


@organiser
def set_game_rule(post: LeaguePost) -> str:
    lowest_wins = post.text("wins") == "lowest"
    game_rules.set_game_rule(*post.office, post.integer("game"), lowest_wins, post.confirmed)
    return _("Saved.")


@organiser
def add_player(post: LeaguePost) -> str:
    player = players.add_player(*post.office, post.text("name"), post.confirmed)
    return _("Added %(player)s.") % {"player": player.name}


@organiser
def rename_player(post: LeaguePost) -> str:
    players.rename_player(*post.office, post.integer("player"), post.text("name"), post.confirmed)
    return _("Player saved.")


@organiser
def hide_player(post: LeaguePost) -> None:
    players.set_hidden(*post.office, post.integer("player"), True)


@organiser
def show_player(post: LeaguePost) -> None:
    players.set_hidden(*post.office, post.integer("player"), False)


@organiser
def issue_link(post: LeaguePost) -> None:
    player = players.find_player(post.access.club, post.integer("player"))
    # Someone else may have made one while the page was open, and handed it out.
    if not player.link:
        players.set_own_link(*post.office, player.pk, wanted=True)


@organiser
def revoke_link(post: LeaguePost) -> str:
    player = players.find_player(post.access.club, post.integer("player"))
    message = _("Revoke the link of %(player)s? They will need a new one to log plays.")
    confirm(post.confirmed, "revoke_link", message % {"player": player.name})
    players.set_own_link(*post.office, player.pk, wanted=False)
    return _("The old link no longer works.")


@organiser
def merge_players(post: LeaguePost) -> str:
    keep = post.integer("player")
    players.merge_players(*post.office, keep, post.integer("duplicate"), post.confirmed)
    post.go_to = _page(post, "profile", keep)
    return _("Players merged.")


@organiser
def delete_player(post: LeaguePost) -> str:
    players.delete_player(*post.office, post.integer("player"), post.confirmed)
    post.go_to = _page(post, "club-players")
    return _("Player removed.")


@owner
def anonymise_player(post: LeaguePost) -> str:
    player, clear = post.integer("player"), post.request.POST.getlist("clear")
    anonymising.anonymise_player(*post.office, player, post.confirmed, clear)
    post.go_to = _page(post, "manage-player", player)
    return _("Player anonymised.")


def _event(post: LeaguePost) -> Event:
    return league.find_tournament(post.access.club, post.text("event"))


@organiser
def seed_by_rating(post: LeaguePost) -> str:
    overall = post.text("by") == "overall"
    count = seeding.seed_by_rating(_event(post), post.access.actor, overall=overall)
    return ngettext("Seeded %(count)s player.", "Seeded %(count)s players.", count) % {
        "count": count
    }


@organiser
def seed_from_season(post: LeaguePost) -> str:
    season = season_access(post.text("season"), post.access.actor)[1]
    count = seeding.seed_from_season(_event(post), post.access.actor, season, post.integer("top"))
    message = ngettext(
        "Seeded, with %(count)s player newly entered.",
        "Seeded, with %(count)s players newly entered.",
        count,
    )
    return message % {"count": count}


@organiser
def clear_seeds(post: LeaguePost) -> None:
    event = _event(post)
    confirm(
        post.confirmed, "clear_seeds", _("Clear the seeds of “%(name)s”?") % {"name": event.name}
    )
    seeding.clear_seeds(event, post.access.actor)
