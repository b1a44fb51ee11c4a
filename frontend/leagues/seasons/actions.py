"""Everything that a page can do to a season."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from frontend.common.edit_form import EditForm
from frontend.common.forms import changes, posted
from frontend.leagues.dispatch import ClubPost, SeasonPost, club_action, season_action
from frontend.leagues.seasons import forms
from frontend.leagues.seasons.members_form import read_members
from tournaments.errors import NotFound
from tournaments.leagues.seasons import closing, editing, parts
from tournaments.leagues.seasons.editing import point_presets
from tournaments.leagues.settings import find_game, find_tournament
from tournaments.models import Role
from tournaments.scoring import parse_scoring, preset


def _changes(post: SeasonPost, shape: type[EditForm]) -> dict[str, Any]:
    return changes(shape, post.request, initial=forms.season_values(post.season))


def _save(post: SeasonPost, settings: dict[str, object]) -> str:
    editing.update_season(post.season, post.actor, settings)
    return _("Settings saved.")


@season_action(Role.ORGANISER)
def save_settings(post: SeasonPost) -> str:
    shape = forms.SeasonForm if "method" in post.request.POST else forms.SeasonNameForm
    return _save(post, posted(shape, post.request, initial=forms.season_values(post.season)))


@season_action(Role.ORGANISER)
def save_event_points(post: SeasonPost) -> str:
    return _save(post, _changes(post, forms.EventPointsForm))


@season_action(Role.ORGANISER)
def save_play_points(post: SeasonPost) -> str:
    points = posted(forms.PlayPointsForm, post.request, initial=forms.season_values(post.season))
    return _save(post, {"play_scoring": parse_scoring(points)})


@season_action(Role.ORGANISER)
def use_preset(post: SeasonPost) -> str:
    own = parse_scoring(post.season.play_scoring)
    chosen = preset(post.text("preset"))
    if own not in map(preset, point_presets()):
        post.confirm("use_preset", _("Replace the season's own points for a play?"))
    return _save(post, {"play_scoring": chosen})


@season_action(Role.ORGANISER)
def weigh_other_games(post: SeasonPost) -> str:
    return _save(post, _changes(post, forms.OtherGamesForm))


@season_action(Role.ORGANISER)
@transaction.atomic
def save_divisions(post: SeasonPost) -> str:
    data = _changes(post, forms.DivisionsForm)
    names = data.pop("divisions", None)
    if names is not None and (moved := parts.set_divisions(post.season, post.actor, names)):
        message = ngettext(
            "%(count)s player is in a division that would go, and would drop to the lowest.",
            "%(count)s players are in a division that would go, and would drop to the lowest.",
            moved,
        )
        post.confirm("drop_division", message % {"count": moved})
    return _save(post, data)


@season_action(Role.ORGANISER)
def count_event(post: SeasonPost) -> str:
    slug, weight = post.text("event"), post.number("weight")
    parts.count_event(post.season, post.actor, slug, weight, post.confirmed)
    return _("Saved.")


@season_action(Role.ORGANISER)
def drop_event(post: SeasonPost) -> None:
    event = find_tournament(post.club, post.text("event"))
    message = _("Stop counting “%(name)s” in this season? Its points leave the table.")
    post.confirm("drop_event", message % {"name": event.name})
    parts.drop_event(post.season, post.actor, event.slug)


@season_action(Role.ORGANISER)
def weigh_game(post: SeasonPost) -> str:
    weight = post.number("weight") if post.text("weight").strip() else None
    game = find_game(post.club, post.integer("game"))
    if weight is None:
        message = _("Give “%(name)s” the same weight as every other game?")
        post.confirm("drop_weight", message % {"name": game.name})
    parts.weigh_game(post.season, post.actor, game.pk, weight)
    return _("Saved.")


@season_action(Role.ORGANISER)
def save_members(post: SeasonPost) -> str:
    members, gone = read_members(post.request, post.season, post.access.labels)
    if gone and not members:
        message = _("Nothing was saved, as these were merged or deleted meanwhile: %(players)s.")
        raise NotFound(message % {"players": ", ".join(gone)}, code="no_player")
    parts.set_members(post.season, post.actor, members)
    if gone:
        message = _("Saved, except for those who were merged or deleted meanwhile: %(players)s.")
        return message % {"players": ", ".join(gone)}
    return _("Saved.")


@season_action(Role.ORGANISER)
def enter_openings(post: SeasonPost) -> str:
    openings = forms.read_openings(post.text("totals"))
    parts.enter_openings(post.season, post.actor, openings, post.confirmed)
    return _("Opening totals entered.")


@season_action(Role.ORGANISER)
def close(post: SeasonPost) -> str:
    closing.close_season(post.season, post.actor, post.confirmed)
    return _("Season closed. Its table is now final.")


@season_action(Role.ORGANISER)
def reopen(post: SeasonPost) -> str:
    message = _("Reopen the season? Its final table is discarded, and worked out afresh.")
    post.confirm("reopen", message)
    closing.reopen_season(post.season, post.actor)
    return _("Season reopened.")


@season_action(Role.ORGANISER)
def start_next(post: SeasonPost) -> str:
    settings = posted(forms.NextSeasonForm, post.request)
    following = closing.start_next_season(post.season, post.actor, settings)
    post.go_to("season", following.slug)
    return _("Season created.")


@season_action(Role.OWNER)
def delete(post: SeasonPost) -> str:
    editing.delete_season(post.season, post.actor, post.confirmed)
    post.go_to("club", post.club.slug)
    return _("Season deleted.")


@club_action(Role.ORGANISER)
def create_season(post: ClubPost) -> str:
    season = editing.create_season(post.club, post.actor, posted(forms.NewSeasonForm, post.request))
    post.go_to("season", season.slug)
    return _("Season created.")
