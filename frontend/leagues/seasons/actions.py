"""Everything that a page can do to a season."""

from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from frontend.common.edit_form import EditForm
from frontend.common.forms import changes, posted
from frontend.common.pages import actor
from frontend.leagues import forms
from frontend.leagues.dispatch import Actions, LeaguePost
from frontend.leagues.seasons.members_form import read_members
from tournaments.common.checks import confirm
from tournaments.errors import NotFound
from tournaments.leagues.access import season_access
from tournaments.leagues.seasons import closing, parts
from tournaments.leagues.seasons.editing import delete_season, point_presets, update_season
from tournaments.leagues.settings import find_game, find_tournament
from tournaments.models import Role, Season
from tournaments.scoring import parse_scoring, preset

ACTIONS = Actions()
organiser, owner = ACTIONS.open_to(Role.ORGANISER), ACTIONS.open_to(Role.OWNER)


def perform(request: HttpRequest, slug: str, name: str) -> HttpResponse:
    access, season = season_access(slug, actor(request))
    return ACTIONS.perform(
        name, LeaguePost(request, access), reverse("season", args=[slug]), season
    )


def _changes(post: LeaguePost, season: Season, shape: type[EditForm]) -> dict[str, Any]:
    return changes(shape, post.request, initial=forms.season_values(season))


def _save(post: LeaguePost, season: Season, settings: dict[str, object]) -> str:
    update_season(season, post.access.actor, settings)
    return _("Settings saved.")


@organiser
def save_settings(post: LeaguePost, season: Season) -> str:
    shape = forms.SeasonForm if "method" in post.request.POST else forms.SeasonNameForm
    return _save(post, season, posted(shape, post.request, initial=forms.season_values(season)))


@organiser
def save_event_points(post: LeaguePost, season: Season) -> str:
    return _save(post, season, _changes(post, season, forms.EventPointsForm))


@organiser
def save_play_points(post: LeaguePost, season: Season) -> str:
    return _save(post, season, {"play_scoring": forms.read_play_scoring(post.request, season)})


@organiser
def use_preset(post: LeaguePost, season: Season) -> str:
    own = parse_scoring(season.play_scoring)
    chosen = preset(post.text("preset"))
    if own not in map(preset, point_presets()):
        confirm(post.confirmed, "use_preset", _("Replace the season's own points for a play?"))
    return _save(post, season, {"play_scoring": chosen})


@organiser
def weigh_other_games(post: LeaguePost, season: Season) -> str:
    return _save(post, season, _changes(post, season, forms.OtherGamesForm))


@organiser
@transaction.atomic
def save_divisions(post: LeaguePost, season: Season) -> str:
    data = _changes(post, season, forms.DivisionsForm)
    if "divisions" in data:
        placed = season.members.exclude(division=None)
        before = placed.count()
        parts.set_divisions(season, post.access.actor, data.pop("divisions"))
        if moved := before - placed.count():
            message = ngettext(
                "%(count)s player is in a division that would go, and would drop to the lowest.",
                "%(count)s players are in a division that would go, and would drop to the lowest.",
                moved,
            )
            confirm(post.confirmed, "drop_division", message % {"count": moved})
    return _save(post, season, data)


@organiser
def count_event(post: LeaguePost, season: Season) -> str:
    slug, weight = post.text("event"), post.number("weight")
    parts.count_event(season, post.access.actor, slug, weight, post.confirmed)
    return _("Saved.")


@organiser
def drop_event(post: LeaguePost, season: Season) -> None:
    event = find_tournament(season.club, post.text("event"))
    message = _("Stop counting “%(name)s” in this season? Its points leave the table.")
    confirm(post.confirmed, "drop_event", message % {"name": event.name})
    parts.drop_event(season, post.access.actor, event.slug)


@organiser
def weigh_game(post: LeaguePost, season: Season) -> str:
    weight = post.number("weight") if post.text("weight").strip() else None
    game = find_game(season.club, post.integer("game"))
    if weight is None:
        message = _("Give “%(name)s” the same weight as every other game?")
        confirm(post.confirmed, "drop_weight", message % {"name": game.name})
    parts.weigh_game(season, post.access.actor, game.pk, weight)
    return _("Saved.")


@organiser
def save_members(post: LeaguePost, season: Season) -> str:
    members, gone = read_members(post.request, season, post.access.labels)
    if gone and not members:
        message = _("Nothing was saved, as these were merged or deleted meanwhile: %(players)s.")
        raise NotFound(message % {"players": ", ".join(gone)}, code="no_player")
    parts.set_members(season, post.access.actor, members)
    if gone:
        message = _("Saved, except for those who were merged or deleted meanwhile: %(players)s.")
        return message % {"players": ", ".join(gone)}
    return _("Saved.")


@organiser
def enter_openings(post: LeaguePost, season: Season) -> str:
    openings = forms.read_openings(post.text("totals"))
    parts.enter_openings(season, post.access.actor, openings, post.confirmed)
    return _("Opening totals entered.")


@organiser
def close(post: LeaguePost, season: Season) -> str:
    closing.close_season(season, post.access.actor, post.confirmed)
    return _("Season closed. Its table is now final.")


@organiser
def reopen(post: LeaguePost, season: Season) -> str:
    message = _("Reopen the season? Its final table is discarded, and worked out afresh.")
    confirm(post.confirmed, "reopen", message)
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
    delete_season(season, post.access.actor, post.confirmed)
    post.go_to = reverse("club", args=[post.access.club.slug])
    return _("Season deleted.")
