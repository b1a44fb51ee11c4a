"""Setting an event up for one of the built-in games."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.utils.translation import gettext as _

from games import registry
from tournaments.accounts.actor import Actor
from tournaments.common import limits
from tournaments.common.checks import check_range, short_text
from tournaments.errors import Conflict, Refused
from tournaments.events.change import change
from tournaments.events.format import format_named, format_of
from tournaments.events.stages.editing import DEFAULT_FORMAT
from tournaments.events.stages.rules import current_stage
from tournaments.models import Event, Game, Pace, Stage, StandInRule
from tournaments.online.hosting import EMPIRE_BUILDER, HOSTED_GAMES, HOSTING_OPTION, Hosting
from tournaments.online.refusals import game_rules
from tournaments.online.tables import unfinished
from tournaments.scoring import DEFAULT_PRESET, preset

# With more, a game is much longer.
_BEST_TABLE = 4


@dataclass(frozen=True)
class GameSettings:
    online: bool = False
    options: Mapping[str, Any] = field(default_factory=dict)
    pace: str = Pace.HUMAN
    stand_in_rule: str = StandInRule.COUNTS
    no_show_minutes: int = 5
    voice_url: str = ""


def set_up_empire_builder(
    event: Event, actor: Actor, settings: GameSettings, hosting: Hosting | None = None
) -> None:
    """New options apply to tables that are opened from now on."""
    hosting, engine = hosting or Hosting(), registry.engine(EMPIRE_BUILDER)
    with change(event, actor) as current:
        stage, seats = current_stage(event), engine.seat_counts
        with game_rules():
            engine.setup(settings.options, seats[0], seed=0)
        hosting.check()
        use_game(event, stage, EMPIRE_BUILDER, settings, (seats[0], _BEST_TABLE, seats[-1]))
        if format_of(stage).runs_itself:
            stop_switching(stage)
        stage.options[HOSTING_OPTION] = asdict(hosting)
        stage.save()
        current.log("game_set_up")


def use_game(
    event: Event, stage: Stage, engine: str, settings: GameSettings, sizes: tuple[int, int, int]
) -> None:
    """`sizes` are the smallest, the preferred and the largest table. The caller saves the stage."""
    check_range(_("The wait for latecomers"), settings.no_show_minutes, 1, limits.CLOCK_MINUTES)
    if stage.engine != engine:
        begun, fixed = stage.rounds.exists(), format_named(stage.format).fixed
        if begun and stage.engine:
            raise Conflict(_("Play has begun, so the game cannot change."), code="already_started")
        if not begun and fixed.get("largest_table", 0) < sizes[0]:
            stage.smallest_table, stage.preferred_table, stage.largest_table = sizes
    if event.game is None or event.game.name == HOSTED_GAMES.get(stage.engine):
        event.game = Game.objects.get_or_create(club=event.club, name=HOSTED_GAMES[engine])[0]
    stage.engine, stage.options, stage.online = engine, dict(settings.options), settings.online
    stage.pace, stage.stand_in_rule = settings.pace, settings.stand_in_rule
    stage.no_show_minutes = settings.no_show_minutes
    unfinished(event=event).update(pace=settings.pace)
    event.voice_url = _web_address(settings.voice_url)


def stop_switching(stage: Stage) -> None:
    stage.format, stage.scoring = DEFAULT_FORMAT, preset(DEFAULT_PRESET).to_data()


def _web_address(text: str) -> str:
    address = short_text(text)
    try:
        if address:
            URLValidator(["http", "https"])(address)
    except ValidationError:
        raise Refused(_("The voice link must start with https://"), code="bad_url") from None
    return address
