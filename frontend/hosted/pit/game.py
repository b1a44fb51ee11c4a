"""Pit, as Roundhouse hosts it."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from frontend.hosted.pit import views
from frontend.hosted.pit.forms import PitEventForm, PitOptionsForm
from frontend.hosted.pit.guide import LESSON, guide_words
from frontend.hosted.pit.words import pit_words
from games.engine import Json
from games.pit import ENGINE
from tournaments.hosted.pit import archiving, exports, online, organising, replays
from tournaments.hosted.pit.format import Switching
from tournaments.hosted.pit.names import CORNERS, DECK_NAMES, LOG_SENTENCES, PIT, PIT_CARDS
from tournaments.hosted.pit.queries import SWITCHING
from tournaments.models import Match, MatchStatus, Stage
from tournaments.online.hosted_game import Context, Export, HostedGame


class Pit(HostedGame):
    name, title = PIT, gettext_noop("Pit")
    summary = gettext_lazy("The shouting, swapping card game. A minute to learn.")
    first_options, first_bots = {"target": 250}, 3
    lesson = LESSON
    options_form, event_form, settings_class = PitOptionsForm, PitEventForm, organising.PitSettings
    words = frozenset((*PIT_CARDS, *DECK_NAMES))
    urls = "frontend.hosted.pit.urls"
    formats = (Switching,)
    exports = {
        "hands": Export(exports.hands_sheet, has_scores=True),
        "moves": Export(exports.moves_sheet, has_scores=False),
    }
    log_sentences, columns = LOG_SENTENCES, (CORNERS,)

    check_settings = staticmethod(organising.check_settings)
    apply_settings = staticmethod(organising.apply_settings)
    public_context = staticmethod(views.race_context)
    phone_context = staticmethod(views.phone_context)
    record_hand = staticmethod(online.hand_in_hand)
    meet_deadline = staticmethod(online.meet_deadline)
    sheet_without_secrets = staticmethod(archiving.without_seed)
    sheet_with_new_ids = staticmethod(archiving.with_entrants)

    def table_options(self, options: Json, seats: int) -> Json:
        """An event lists commodities for its largest table. A smaller one uses the first few."""
        listed = options.get("commodities")
        return options | ({"commodities": listed[:seats]} if listed else {})

    def call_time_question(self, match: Match) -> str:
        if match.status == MatchStatus.PAUSED:
            return _("Make this the last hand? A game that void hands paused ends at once.")
        return _("Make this the last hand? The game ends with it.")

    def can_replay(self, match: Match) -> bool:
        return replays.hands_finished(match) > 0

    def table_context(self, match: Match) -> Context:
        rules = match.sheet.stage.options if match.sheet else match.options
        return {
            "words": pit_words() | (guide_words() if match.options.get("practice") else {}),
            "rules": rules,
            "commodities": [each.name for each in ENGINE.load(match.snapshot).commodities],
            "finished_hands": range(1, replays.hands_finished(match) + 1),
        }

    def desk_context(self, stage: Stage, checked_in: int) -> Context:
        if stage.format != SWITCHING:
            return {}
        race = views.race_context(stage, staff=True)
        return race or views.estimate_context(stage.options, checked_in)


GAME = Pit()
