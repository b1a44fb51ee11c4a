"""Actions on a league's settings and games, and on an event's seeds."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from frontend.common.forms import changes
from frontend.leagues.dispatch import ClubPost, club_action
from frontend.leagues.forms import LeagueForm, league_values
from tournaments.leagues import seeding
from tournaments.leagues import settings as league
from tournaments.leagues.access import season_access
from tournaments.leagues.plays import game_rules
from tournaments.models import Event, Role


@club_action(Role.ORGANISER)
def save_settings(post: ClubPost) -> str:
    stored = league_values(post.access.league)
    changed = changes(LeagueForm, post.request, initial=stored)
    # The zone on show may have been a guess, which saving it settles.
    league.update_league(post.club, post.actor, {"time_zone": stored["time_zone"]} | changed)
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
    top = post.integer("top")
    count = seeding.seed_from_season(_event(post), post.actor, season, top, post.confirmed)
    message = ngettext(
        "Seeded, with %(count)s player newly entered.",
        "Seeded, with %(count)s players newly entered.",
        count,
    )
    return message % {"count": count}


@club_action(Role.ORGANISER)
def clear_seeds(post: ClubPost) -> None:
    event = _event(post)
    post.confirm("clear_seeds", _("Clear the seeds of “%(name)s”?") % {"name": event.name})
    seeding.clear_seeds(event, post.actor)
