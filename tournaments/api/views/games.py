"""Games played online."""

from typing import Any

from django.urls import reverse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.authentication import SessionAuthentication
from rest_framework.request import Request
from rest_framework.response import Response

from games import registry
from games.engine import BOT_LEVELS
from tournaments.accounts.actor import remember_link
from tournaments.api import outputs
from tournaments.api.fields import BoundedList, ConfirmableInput, Input, OptionsField
from tournaments.api.views.base import Data, EventView, View, paged, takes
from tournaments.events.entrants.entering import add_bots
from tournaments.events.standings.visibility import refuse_if_hidden
from tournaments.models import Match, MatchStatus, Pace, StandInRule
from tournaments.online import control, guided, history, matches, settings, tables
from tournaments.online.access import access_to_match
from tournaments.online.frames import table_state
from tournaments.online.hosted_game import GAMES, HostedGame
from tournaments.online.hosting import GameSettings, Hosting
from tournaments.online.replay import replay


class TableHostingInput(Input):
    hints = s.BooleanField(required=False)
    bank_minutes = s.IntegerField(required=False, help_text="For each person. 0 is no limit.")
    bonus_seconds = s.IntegerField(required=False, help_text="Added to a bank after each turn.")
    away_minutes = s.IntegerField(required=False, help_text="Until a bot stands in. 0 is never.")


class GameSettingsInput(Input):
    online = s.BooleanField(required=False)
    options = OptionsField(required=False)
    pace = s.ChoiceField(Pace.values, required=False)
    stand_in_rule = s.ChoiceField(StandInRule.values, required=False)
    no_show_minutes = s.IntegerField(required=False)
    voice_url = s.CharField(required=False, allow_blank=True)


class NewBotsInput(Input):
    count = s.IntegerField()
    level = s.ChoiceField(BOT_LEVELS, default="normal")


class QuickGameInput(Input):
    game = s.ChoiceField(list(GAMES))
    hosting = TableHostingInput(required=False, help_text="For a game that takes turns.")
    options = OptionsField(default=dict)
    seats = BoundedList(child=s.ChoiceField(matches.SEAT_KINDS), max_length=16)
    pace = s.ChoiceField(Pace.values, default=Pace.HUMAN, help_text="Instant is for organisers.")


class GuidedGameInput(Input):
    game = s.ChoiceField(list(GAMES))


class TableOrderInput(Input):
    order = s.ChoiceField(control.ORDERS)
    seat = s.IntegerField(default=None, help_text="From 0, for `bot_in` and `bot_out`.")


class SeatNameInput(Input):
    name = s.CharField(default="", allow_blank=True)


class OnlineChoiceInput(ConfirmableInput):
    online = s.BooleanField()


class ReplayStartInput(outputs.Output):
    start = s.IntegerField(min_value=0, max_value=2**31, default=0)


class LogEndInput(outputs.Output):
    until = s.IntegerField(min_value=0, max_value=2**31, default=None)


class MatchSummaryOutput(outputs.Output):
    id = s.CharField()
    url = s.CharField(help_text="The path of its page.")
    game = s.CharField()
    table = s.IntegerField(allow_null=True)
    status = s.ChoiceField(MatchStatus.values)
    actions = s.IntegerField()
    places = s.ListField(child=s.IntegerField(), allow_null=True)
    scores = s.ListField(child=s.IntegerField(), allow_null=True)
    calling = s.BooleanField()
    seats = s.ListField(child=s.DictField())


def summary(match: Match) -> dict[str, Any]:
    state = table_state(match)
    return {
        "id": match.key,
        "url": reverse("match", args=[match.key]),
        "game": match.engine,
        "table": match.table_number,
        "actions": match.action_count,
        "scores": match.outcome["scores"] if match.outcome else None,
        **{key: state[key] for key in ("status", "places", "calling", "seats")},
    }


class MatchesView(View):
    @takes(QuickGameInput, responses={201: MatchSummaryOutput})
    def post(self, data: Data) -> Response:
        """Make a quick game. One of bots alone starts at once."""
        hosting = Hosting(**data["hosting"]) if "hosting" in data else None
        match = matches.create_quick_game(
            self.actor, data["game"], data["options"], data["seats"], data["pace"], hosting
        )
        return Response(summary(match), 201)


class OneMatchView(View):
    @extend_schema(responses=MatchSummaryOutput)
    def get(self, request: Request, key: str) -> Response:
        """How a match stands. Places are by seat, once it has finished."""
        return Response(summary(access_to_match(key, self.actor).match))


class _SeatView(View):
    output = MatchSummaryOutput

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        # A seat's cookie is a credential too, though it belongs to no user.
        if self.actor.links and "Origin" in request.headers:
            SessionAuthentication().enforce_csrf(request)


class GuidedMatchesView(_SeatView):
    @takes(GuidedGameInput, responses={201: MatchSummaryOutput})
    def post(self, data: Data) -> Response:
        """Start a guided first game. The reply's cookie holds the learner's seat."""
        match, link = guided.start_guided_game(self.actor, GAMES[data["game"]])
        remember_link(self.request.session, link)
        return Response(summary(access_to_match(match.key, self.actor).match), 201)


class SitDownView(_SeatView):
    @extend_schema(request=SeatNameInput)
    def post(self, request: Request, key: str) -> Response:
        """Take a quick game's first free seat, or one that a bot keeps for a latecomer.

        The reply's cookie holds it.
        """
        match = access_to_match(key, self.actor).match
        link = matches.sit_down(match, self.actor, self.read(SeatNameInput)["name"])
        remember_link(request.session, link)
        return Response(summary(access_to_match(key, self.actor).match))


class MatchOrdersView(_SeatView):
    @extend_schema(request=TableOrderInput)
    def post(self, request: Request, key: str) -> Response:
        """As organiser or host: start, pause, resume, call time, or put a bot in or out.

        `play_on` undoes `call_time`. A player can `resign`, or `call` the organiser.
        """
        access, data = access_to_match(key, self.actor), self.read(TableOrderInput)
        control.give_order(access, data["order"], data["seat"])
        return Response(summary(access_to_match(key, self.actor).match))


class ReplayView(View):
    @extend_schema(parameters=[ReplayStartInput], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, key: str) -> Response:
        """A hundred steps of a finished match, with every hand shown."""
        match = access_to_match(key, self.actor).match
        start = self.read(ReplayStartInput, request.query_params)["start"]
        return Response({"count": match.action_count + 1, "steps": replay(match, start)})


class MatchLogView(View):
    @extend_schema(parameters=[LogEndInput], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, key: str) -> Response:
        """What the last 80 actions of a game with turns brought about, or those up to `until`."""
        match = access_to_match(key, self.actor).match
        until = self.read(LogEndInput, request.query_params)["until"]
        last = match.action_count if until is None else min(until, match.action_count)
        return Response({"actions": last, "happenings": history.recent_log(match, last)})


class TurnsView(View):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, key: str) -> Response:
        """A game with turns so far: the deal, then what each turn changed in the view."""
        return Response({"turns": history.turn_by_turn(access_to_match(key, self.actor).match)})


def settings_view(game: HostedGame) -> type[EventView]:
    """`PUT events/SLUG/GAME/`. Each yes-or-no that its `settings_class` adds is a field."""
    label = game.name.title().replace("-", "")

    def get_fields(self: GameSettingsInput) -> dict[str, Any]:
        own = game.settings_class.__dataclass_fields__.keys() - GameSettings.__dataclass_fields__
        fields: dict[str, Any] = {name: s.BooleanField(required=False) for name in sorted(own)}
        if registry.engine(game.name).tempo.takes_turns:
            fields["hosting"] = TableHostingInput(required=False)
        return GameSettingsInput.get_fields(self) | fields

    shape = type(f"{label}SettingsInput", (GameSettingsInput,), {"get_fields": get_fields})

    class GameSettingsView(EventView):
        output = outputs.EventOutput

        @takes(shape)
        def put(self, data: Data) -> Response:
            """Make this an event of that game, played online or at real tables."""
            hosting = Hosting(**data.pop("hosting", {}))
            chosen = game.settings_class(**data, hosting=hosting)
            settings.set_up_game(self.event, self.actor, game.name, chosen)
            return self.reply(self.event)

    return GameSettingsView


class BotsView(EventView):
    @takes(NewBotsInput, responses={201: outputs.VersionOutput})
    def post(self, data: Data) -> Response:
        """Add bots to an online event."""
        add_bots(self.event, self.actor, **data)
        return self.done(201)


class EventMatchesView(EventView):
    @paged(MatchSummaryOutput)
    def get(self, request: Request) -> Response:
        """The event's online matches, newest first."""
        refuse_if_hidden(self.event, staff=self.access.is_staff)
        return self.page(tables.matches_of(self.event), summary)


class TableOnlineView(EventView):
    @takes(OnlineChoiceInput)
    def put(self, data: Data, round_number: int, table_number: int) -> Response:
        """Open an online lobby for one table, or end its online game."""
        tables.set_online(
            self.event, self.actor, round_number, table_number, data["online"], data["confirm"]
        )
        return self.done()
