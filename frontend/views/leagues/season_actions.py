"""Everything that a page can do to a season."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from frontend.forms import leagues as forms
from frontend.forms.base import posted
from frontend.views.common import actor
from frontend.views.leagues.actions import Actions, LeaguePost
from tournaments.leagues import closing, season_parts, seasons
from tournaments.leagues.access import season_access
from tournaments.models import Role, Season
from tournaments.scoring import preset

ACTIONS = Actions()
organiser, owner = ACTIONS.open_to(Role.ORGANISER), ACTIONS.open_to(Role.OWNER)


def perform(request: HttpRequest, slug: str, name: str) -> HttpResponse:
    access, season = season_access(slug, actor(request))
    return ACTIONS.perform(
        name, LeaguePost(request, access), reverse("season", args=[slug]), season
    )


def _save(post: LeaguePost, season: Season, settings: dict[str, object]) -> str:
    seasons.update_season(season, post.access.actor, settings)
    return _("Settings saved.")


@organiser
def save_settings(post: LeaguePost, season: Season) -> str:
    shape = forms.SeasonForm if "method" in post.request.POST else forms.SeasonNameForm
    return _save(post, season, posted(shape, post.request))


@organiser
def save_event_points(post: LeaguePost, season: Season) -> str:
    return _save(post, season, posted(forms.EventPointsForm, post.request))


@organiser
def save_play_points(post: LeaguePost, season: Season) -> str:
    return _save(post, season, {"play_scoring": forms.read_play_scoring(post.request)})


@organiser
def use_preset(post: LeaguePost, season: Season) -> str:
    return _save(post, season, {"play_scoring": preset(post.text("preset"))})


@organiser
def weigh_other_games(post: LeaguePost, season: Season) -> str:
    return _save(post, season, posted(forms.OtherGamesForm, post.request))


@organiser
@transaction.atomic
def save_divisions(post: LeaguePost, season: Season) -> str:
    data = posted(forms.DivisionsForm, post.request)
    season_parts.set_divisions(season, post.access.actor, data.pop("divisions"))
    return _save(post, season, data)


@organiser
def count_event(post: LeaguePost, season: Season) -> str:
    slug, weight = post.text("event"), post.number("weight")
    season_parts.count_event(season, post.access.actor, slug, weight, post.confirmed)
    return _("Saved.")


@organiser
def drop_event(post: LeaguePost, season: Season) -> None:
    season_parts.drop_event(season, post.access.actor, post.text("event"))


@organiser
def weigh_game(post: LeaguePost, season: Season) -> str:
    weight = post.number("weight") if post.text("weight").strip() else None
    season_parts.weigh_game(season, post.access.actor, post.integer("game"), weight)
    return _("Saved.")


@organiser
def save_members(post: LeaguePost, season: Season) -> str:
    season_parts.set_members(season, post.access.actor, forms.read_members(post.request.POST))
    return _("Saved.")


@organiser
def enter_openings(post: LeaguePost, season: Season) -> str:
    openings = forms.read_openings(post.text("totals"))
    season_parts.enter_openings(season, post.access.actor, openings, post.confirmed)
    return _("Opening totals entered.")


@organiser
def close(post: LeaguePost, season: Season) -> str:
    closing.close_season(season, post.access.actor, post.confirmed)
    return _("Season closed. Its table is now final.")


@organiser
def reopen(post: LeaguePost, season: Season) -> str:
    closing.reopen_season(season, post.access.actor)
    return _("Season reopened.")


@organiser
def start_next(post: LeaguePost, season: Season) -> str:
    settings = posted(forms.NextSeasonForm, post.request)
    following = closing.start_next_season(season, post.access.actor, settings)
    post.go_to = reverse("season", args=[following.slug])
    return _("Season created.")


@owner
def delete(post: LeaguePost, season: Season) -> str:
    seasons.delete_season(season, post.access.actor, post.confirmed)
    post.go_to = reverse("club", args=[post.access.club.slug])
    return _("Season deleted.")
