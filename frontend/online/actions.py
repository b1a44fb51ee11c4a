"""Actions of an event that has a hosted game."""

from django.utils.translation import gettext as _

from frontend.common.forms import posted
from frontend.events.dispatch import EventPost, action
from frontend.online.forms import BotsForm, event_form
from tournaments.events.entrants import entering
from tournaments.models import Role
from tournaments.online import tables
from tournaments.online.hosted_game import GAMES, HostedGame
from tournaments.online.settings import set_up_game


@action(Role.ORGANISER)
def add_bots(post: EventPost) -> None:
    entering.add_bots(post.event, post.actor, **posted(BotsForm, post.request))


@action(Role.ORGANISER)
def set_online(post: EventPost) -> None:
    table, online = post.integer("table"), post.text("online") == "1"
    tables.set_online(post.event, post.actor, post.round, table, online, post.confirmed)


def _register_saving(game: HostedGame) -> None:
    def save(post: EventPost) -> str:
        form = event_form(game)
        data = posted(form, post.request, initial=form.stored(post.event, game))
        set_up_game(post.event, post.actor, game.name, form.settings(data))
        post.go_to("desk", post.event.slug)
        return _("Settings saved.")

    save.__name__ = f"save_{game.name}"
    action(Role.ORGANISER)(save)


for _game in GAMES.values():
    _register_saving(_game)
