"""Actions on a club's plays."""

from collections.abc import Sequence

from django.http import JsonResponse
from django.utils.translation import gettext as _

from frontend.leagues.dispatch import ClubPost, club_action
from frontend.leagues.plays.correction_form import read_correction
from frontend.leagues.plays.forms import read_play
from tournaments.common.translation import list_of
from tournaments.leagues import season_plays
from tournaments.leagues.plays import recording
from tournaments.leagues.plays.queries import find_play, plays_data
from tournaments.models import Play, Role, Season
from tournaments.nights.playing import log_play_anywhere


@club_action(None)
def log_play(post: ClubPost) -> None:
    given, client_id = read_play(post.request), post.text("client_id")
    play = log_play_anywhere(
        post.club, post.actor, given, client_id=client_id, confirmed=post.confirmed
    )
    post.reply = receipt(play)


def receipt(play: Play, *, theirs: bool = False) -> JsonResponse:
    """What static/roundhouse/js/leagues/receipts.js shows. `theirs` is another phone's play."""
    [data] = plays_data([play.pk], {}, private=False)
    reply: dict[str, str | bool] = {"status": data.status}
    if theirs:
        reply |= {"theirs": True, "note": _("Someone had sent the same result, so it counts once.")}
    elif data.outcome:
        reply["note"] = _("It counts for no rank or rating.")
    elif season_plays.is_out_of_season(play):
        reply["note"] = _("No open season counts a play on this day.")
    return JsonResponse(reply)


@club_action(None)
def take_back(post: ClubPost) -> None:
    recording.take_back(post.club, post.actor, post.text("client_id"))


@club_action(Role.SCORER)
def correct_play(post: ClubPost) -> str:
    play = find_play(post.club, post.integer("play"))
    [stored] = plays_data([play.pk], {}, private=True)
    given, revision = read_correction(post.request, stored)
    missed = recording.correct_play(post.club, post.actor, play.pk, given, revision, post.confirmed)
    post.go_to("plays", post.club.slug)
    return _too_late_for(missed) or _("Play corrected.")


@club_action(Role.SCORER)
def approve_play(post: ClubPost) -> str | None:
    missed = []
    for play in post.integers("play"):
        missed += recording.approve_play(post.club, post.actor, play)
    return _too_late_for(missed)


def _too_late_for(seasons: Sequence[Season]) -> str | None:
    message = _("Approved, but too late for %(seasons)s. Reopen the season to count it there.")
    names = dict.fromkeys(season.name for season in seasons)
    return message % {"seasons": list_of(names)} if seasons else None


@club_action(Role.SCORER)
def remove_play(post: ClubPost) -> str:
    recording.remove_play(post.club, post.actor, post.integer("play"))
    post.go_to("plays", post.club.slug)
    return _("Play removed. It can be restored from the removed plays.")


@club_action(Role.SCORER)
def restore_play(post: ClubPost) -> str:
    recording.restore_play(post.club, post.actor, post.integer("play"))
    return _("Play restored.")
