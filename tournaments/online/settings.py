"""Setting an event up for a hosted game."""

from dataclasses import asdict

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.utils.translation import gettext as _

from games import registry
from tournaments.accounts.actor import Actor
from tournaments.common import limits
from tournaments.common.checks import check_range, short_text
from tournaments.errors import Conflict, Refused
from tournaments.events.change import change
from tournaments.events.entrants.members import pairs_online
from tournaments.events.format import format_named, format_of
from tournaments.events.stages.editing import DEFAULT_FORMAT
from tournaments.events.stages.rules import current_stage
from tournaments.events.stages.sides import no_partnerships
from tournaments.models import Event, Game, Seat, Stage
from tournaments.online.hosted_game import hosted_game
from tournaments.online.hosting import HOSTING_OPTION, GameSettings
from tournaments.online.refusals import game_rules
from tournaments.online.tables import unfinished
from tournaments.scoring import DEFAULT_PRESET, preset


def set_up_game(event: Event, actor: Actor, name: str, settings: GameSettings) -> None:
    """`settings` is of the game's `settings_class`. They apply to tables opened from now on."""
    with change(event, actor) as current:
        game, stage = hosted_game(name), current_stage(event)
        if stage.sides or Seat.objects.filter(round__stage=stage, side__isnull=False).exists():
            raise no_partnerships()
        if settings.online and event.pairs:
            raise pairs_online()
        with game_rules():
            sizes = game.check_settings(stage, settings)
        settings.hosting.check()
        check_range(_("The wait for latecomers"), settings.no_show_minutes, 1, limits.CLOCK_MINUTES)
        if event.game is None or event.game.name == hosted_game(stage.engine).title:
            event.game = Game.objects.get_or_create(club=event.club, name=game.title)[0]
        if stage.engine != name:
            _change_game(stage, name, sizes)
        if format_of(stage).runs_itself:
            stage.format, stage.scoring = DEFAULT_FORMAT, preset(DEFAULT_PRESET).to_data()
        stage.options, stage.online = dict(settings.options), settings.online
        stage.pace, stage.stand_in_rule = settings.pace, settings.stand_in_rule
        stage.no_show_minutes = settings.no_show_minutes
        if registry.engine(name).tempo.takes_turns:
            stage.options[HOSTING_OPTION] = asdict(settings.hosting)
        game.apply_settings(stage, settings)
        if format_of(stage).has_rungs:
            format_of(stage).check_settings()
        stage.save()
        unfinished(event=event).update(pace=settings.pace)
        event.voice_url = _web_address(settings.voice_url)
        current.log("game_set_up")


def _change_game(stage: Stage, name: str, sizes: tuple[int, int, int]) -> None:
    begun = stage.rounds.exists()
    if begun and stage.engine:
        raise Conflict(_("Play has begun, so the game cannot change."), code="already_started")
    if not begun and format_named(stage.format).fixed.get("largest_table", 0) < sizes[0]:
        stage.smallest_table, stage.preferred_table, stage.largest_table = sizes
    stage.engine = name


def _web_address(text: str) -> str:
    address = short_text(text)
    try:
        if address:
            URLValidator(["http", "https"])(address)
    except ValidationError:
        raise Refused(_("The voice link must start with https://"), code="bad_url") from None
    return address
