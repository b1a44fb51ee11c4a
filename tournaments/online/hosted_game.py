"""What a hosted game is, beside its engine. `docs/development/adding-a-game.md` is the guide."""

from collections.abc import Callable, Collection, Mapping, Sequence
from decimal import Decimal
from typing import Any, ClassVar, NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games import registry
from games.engine import BotLevel, Json
from tournaments.common.checks import Confirmed
from tournaments.events import audit
from tournaments.events.access import Access
from tournaments.events.format import Format, register_formats
from tournaments.files.writing import Sheet
from tournaments.models import Event, Match, MatchStatus, Round, Stage
from tournaments.online.hosting import GameSettings
from tournaments.scoring import Line
from tournaments.scoring.names import TRANSLATED_COLUMNS

Context = dict[str, Any]
# With more, most games are much longer.
_USUAL_TABLE = 4


class Export(NamedTuple):
    """One that `has_scores` is refused while the standings are hidden."""

    sheet: Callable[[Event], Sheet]
    has_scores: bool


class Lesson(NamedTuple):
    """The match of a guided first game. The learner has the first seat, and bots the others."""

    options: Json
    seed: int
    bots: Sequence[BotLevel]


class HostedGame:
    """A game needs a name, a title, an options form and a table's template. The rest is optional.

    Its templates are in a folder of its name. As it stands, this is the game of an event that has
    none, or whose game is no longer installed.
    """

    # The name that the registry has for it, and its title in English.
    name: ClassVar[str] = ""
    title: ClassVar[str] = ""
    # Its card on the front page, and the game that one tap there starts.
    summary: ClassVar[str | Promise] = ""
    start_label: ClassVar[str | Promise] = gettext_lazy("Play against bots")
    options_label: ClassVar[str | Promise] = gettext_lazy("With friends, or other rules")
    first_options: ClassVar[Json] = {}
    first_bots: ClassVar[int] = 1
    lesson: ClassVar[Lesson | None] = None
    # Subclasses of `frontend.online.forms.OptionsForm`. An event may have a form of its own.
    options_form: ClassVar[Any] = None
    event_form: ClassVar[Any] = None
    settings_class: ClassVar[type[GameSettings]] = GameSettings

    # Names that its rules use, such as those of cards. They are translated wherever they show.
    words: ClassVar[Collection[str]] = ()
    # A module with its own `urlpatterns`, for pages and the API.
    urls: ClassVar[str] = ""
    formats: ClassVar[Sequence[type[Format]]] = ()
    exports: ClassVar[Mapping[str, Export]] = {}
    # By action, for what its own code writes to an event's log.
    log_sentences: ClassVar[Mapping[str, str]] = {}
    # Extra numbers of a result: those that it names for standings, and those with own fields.
    columns: ClassVar[Collection[str]] = ()
    own_numbers: ClassVar[Collection[str]] = ()

    def templates(self, shared: str) -> list[str]:
        """Its own version of a shared template, which may extend that, comes first."""
        return [f"{self.name}/{shared.rpartition('/')[2]}", shared] if self.name else [shared]

    # In an event

    def check_settings(self, stage: Stage, settings: Any) -> tuple[int, int, int]:
        """Refuse bad ones. Returns the smallest, the preferred and the largest table for them."""
        engine = registry.engine(self.name)
        fewest, most = engine.seat_counts[0], engine.seat_counts[-1]
        engine.setup(settings.options, fewest, seed=0)
        return fewest, min(max(_USUAL_TABLE, fewest), most), most

    def apply_settings(self, stage: Stage, settings: Any) -> None:
        """Set whatever `settings_class` adds. The stage is saved afterwards."""

    def table_options(self, options: Json, seats: int) -> Json:
        """An event's options, as they apply to a table of this size."""
        return options

    def call_time_question(self, match: Match) -> str:
        return _("Call time? The game ends with this round.")

    def can_replay(self, match: Match) -> bool:
        """A game with turns has a replay that shows nothing hidden, so it need not be over."""
        if registry.engine(self.name).tempo.takes_turns:
            return match.status != MatchStatus.WAITING
        return match.status == MatchStatus.FINISHED

    # What its templates are given

    def table_context(self, match: Match) -> Context:
        return {}

    def desk_context(self, stage: Stage, checked_in: int) -> Context:
        return self.public_context(stage)

    def public_context(self, stage: Stage) -> Context:
        """With `own_tables`, its `tables.html` is shown in place of the round's tables."""
        return {}

    def phone_context(self, access: Access, round_: Round, table_number: int) -> Context:
        """With `own_form`, its `phone_table.html` is shown in place of the result form."""
        return {}

    # Results that are entered for a table played on cardboard

    def read_numbers(
        self, posted: Mapping[str, Any], player: str, number: Callable[[str], Decimal | None]
    ) -> dict[str, Decimal | None]:
        """A seat's `own_numbers`, if the form had their fields. `number` reads one field."""
        return {}

    def check_result(self, lines: Sequence[Line], stage: Stage, confirmed: Confirmed) -> None:
        """Refuse, or ask about, a result that its rules could not have given."""

    def with_places(self, lines: Sequence[Line], stage: Stage) -> list[Line]:
        """For a game whose places do not simply follow the scores."""
        return list(lines)

    # Only a game that keeps a `ScoreSheet` has these called.

    def record_hand(self, match: Match) -> None:
        """A match that was one hand of the sheet has finished. This may be called twice."""

    def meet_deadline(self, sheet_id: int) -> None:
        """The sheet's `due_at` has come."""

    def sheet_without_secrets(self, state: Json) -> Json:
        """For an archive. Only the game knows what is secret, so by default nothing is given."""
        return {}

    def sheet_with_new_ids(self, state: Json, new_id: Callable[[int], int]) -> Json:
        """For a sheet from an archive. Raises `ValueError` if it is not one of this game's."""
        raise ValueError("This game keeps no score sheets")


# Filled as Django starts, in the registry's order.
GAMES: dict[str, HostedGame] = {}


def register_game(game: HostedGame) -> None:
    GAMES[game.name] = game
    register_formats(*game.formats)
    audit.SENTENCES.update(game.log_sentences)
    TRANSLATED_COLUMNS.update(game.columns)


def hosted_game(name: str) -> HostedGame:
    return GAMES.get(name) or HostedGame()
