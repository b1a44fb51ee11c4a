"""The shapes of replies."""

from functools import cache
from typing import Any, get_args

from drf_spectacular.utils import extend_schema_field, inline_serializer
from rest_framework import serializers as s

from tournaments.api.fields import NumberField
from tournaments.api.format_settings import format_fields
from tournaments.events import audit
from tournaments.events.entrants.members import rounds_noted
from tournaments.events.stages.queries import stages_of
from tournaments.models import (
    AuditEntry,
    Decision,
    EntrantStatus,
    ResultSource,
    ResultStatus,
    RoundState,
)
from tournaments.scoring import Outcome

Output = s.Serializer[Any]


def _labelled(name: str, fields: dict[str, Any], base: type[Output] = s.Serializer) -> type[Output]:
    """`label` is also an attribute of every serializer, so a class body cannot declare it."""
    label = s.CharField(help_text="The name, with an entry number if two players share it.")
    return type(name, (base,), {"label": label, **fields})


@cache
def page_of(item: type[Output]) -> Output:
    """One for each item, since the schema cannot have two shapes of one name."""
    fields: dict[str, Any] = {
        "version": s.IntegerField(required=False),
        "top": s.IntegerField(
            required=False,
            allow_null=True,
            help_text="Standings: the last rank shown, or 0 if hidden.",
        ),
        "count": s.IntegerField(),
        "next": s.URLField(allow_null=True),
        "results": item(many=True),
    }
    return inline_serializer(item.__name__.removesuffix("Output") + "Page", fields)


class VersionOutput(Output):
    version = s.IntegerField(help_text="The event's version, which every change raises.")


class ClubOutput(Output):
    slug = s.CharField()
    name = s.CharField()


class EventSummaryOutput(VersionOutput):
    slug = s.CharField()
    name = s.CharField()
    club = ClubOutput()
    game = s.CharField(allow_null=True)
    date = s.DateField(allow_null=True)
    public = s.BooleanField()
    finished_at = s.DateTimeField(allow_null=True)


class StageOutput(Output):
    order = s.IntegerField()
    name = s.CharField(help_text="Empty unless the organiser gave one.")
    started = s.BooleanField()
    format = s.CharField()
    smallest_table = s.IntegerField()
    largest_table = s.IntegerField()
    preferred_table = s.IntegerField(allow_null=True)
    max_tables = s.IntegerField(allow_null=True)
    planned_rounds = s.IntegerField(allow_null=True)
    choose_seats = s.BooleanField()
    sides = s.CharField()
    games_to_win = s.IntegerField()
    closing_games_to_win = s.ListField(child=s.IntegerField())
    seat_names = s.ListField(child=s.CharField())
    factions = s.ListField(child=s.CharField())
    advance_per_table = s.IntegerField(allow_null=True)
    groups = s.IntegerField(allow_null=True)
    advance_per_group = s.IntegerField(allow_null=True)
    advance_top = s.IntegerField(allow_null=True)
    scoring = s.DictField()
    engine = s.CharField()
    options = s.DictField()
    online = s.BooleanField()
    stand_in_rule = s.CharField()

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | format_fields(stored=True)


class EventOutput(EventSummaryOutput):
    time_zone = s.CharField()
    reporting = s.CharField()
    round_minutes = s.IntegerField()
    signup_open = s.BooleanField()
    capacity = s.IntegerField(allow_null=True)
    pairs = s.BooleanField()
    teams_apart = s.BooleanField()
    standings_top = s.IntegerField(allow_null=True)
    standings_hidden = s.BooleanField()
    show_chances = s.BooleanField()
    stages = s.SerializerMethodField()

    @extend_schema_field(StageOutput(many=True))
    def get_stages(self, event: Any) -> Any:
        return StageOutput(stages_of(event), many=True).data


class PresetOutput(Output):
    name = s.CharField()
    title = s.CharField()
    summary = s.CharField()
    rules = s.DictField()


class LinksOutput(VersionOutput):
    screen = s.CharField(help_text="The path that opens the projector's page.")
    room = s.CharField(help_text="The path in the room's QR code.")
    signup = s.CharField()


class PlayerLinkOutput(VersionOutput):
    link = s.CharField(help_text="The path of the player's private link.")


class _PersonOutput(Output):
    contact = s.CharField(required=False, help_text="For organisers only.")

    def to_representation(self, instance: Any) -> dict[str, Any]:
        data = super().to_representation(instance)
        if not self.context.get("is_organiser"):
            del data["contact"]
        return data


class PairMemberOutput(_PersonOutput):
    id = s.IntegerField()
    name = s.CharField()
    nickname = s.CharField()
    position = s.IntegerField(allow_null=True, help_text="1 or 2; null once replaced.")
    claimed_at = s.DateTimeField(allow_null=True)
    rounds = s.SerializerMethodField(help_text="Those played up to the last substitution.")

    def get_rounds(self, member: Any) -> list[int]:
        return rounds_noted(member)


class PlayerOutput(_PersonOutput):
    id = s.IntegerField()
    number = s.IntegerField()
    name = s.CharField()
    nickname = s.CharField()
    team = s.CharField(allow_null=True)
    team_id = s.IntegerField(allow_null=True)
    status = s.ChoiceField(EntrantStatus.values)
    ranked = s.BooleanField()
    fixed_table = s.IntegerField(allow_null=True)
    bot = s.CharField(help_text="A bot's level, or `ghost`; empty for a person.")
    claimed_at = s.DateTimeField(allow_null=True)
    pair_name = s.CharField()
    members = s.SerializerMethodField(help_text="The people in a pair; otherwise empty.")
    waiting_place = s.SerializerMethodField(help_text="Their place on the waiting list, from 1.")

    def get_waiting_place(self, entrant: Any) -> int | None:
        queue: dict[int, int] = self.context["queue"]
        return queue.get(entrant.pk)

    @extend_schema_field(PairMemberOutput(many=True))
    def get_members(self, entrant: Any) -> Any:
        members = self.context["members"].get(entrant.pk)
        return PairMemberOutput(members, many=True, context=self.context).data if members else []


class PlayersOutput(VersionOutput):
    players = PlayerOutput(many=True)
    notes = s.ListField(child=s.CharField(), required=False)


class _RankingOutput(Output):
    rank = s.IntegerField(allow_null=True)
    points = s.CharField()
    games = s.IntegerField()
    penalty = s.CharField()
    behind_on = s.CharField(allow_null=True, help_text="The metric that puts it below the last.")
    no_rank_reason = s.ChoiceField(["unranked", "min_games", "no_place"], allow_null=True)
    forfeits = s.ListField(
        child=s.IntegerField(), required=False, help_text="The rounds forfeited, if there are any."
    )


class GameScoreOutput(Output):
    score = NumberField(allow_null=True)
    outcome = s.ChoiceField(get_args(Outcome))


def _who() -> dict[str, Any]:
    return {"player_id": s.IntegerField(), "player": s.CharField(), "team": s.CharField()}


StandingOutput = _labelled(
    "Standing",
    {
        **_who(),
        "bracket_state": s.ChoiceField(["in", "tied", "out", "won", "outside"], required=False),
        "bracket_table": s.CharField(required=False, help_text="The key of their latest table."),
        "group": s.CharField(required=False, help_text="Its letter, if the rank is within one."),
        "stage": s.IntegerField(
            required=False, help_text="In an overall placing, the last reached."
        ),
        "stage_name": s.CharField(required=False),
        "lead": s.CharField(
            required=False, allow_null=True, help_text="That stage's first metric."
        ),
    },
    _RankingOutput,
)
TeamStandingOutput = _labelled(
    "TeamStanding", {"team_id": s.IntegerField(), "team": s.CharField()}, _RankingOutput
)
BestAsOutput = _labelled(
    "BestAs",
    {
        "kind": s.ChoiceField(["seat", "faction"]),
        "name": s.CharField(help_text="Of the seat or the faction."),
        "rank": s.IntegerField(help_text="Among those who played as it."),
        "player_id": s.IntegerField(),
        "player": s.CharField(),
        "points": s.CharField(help_text="Of their best game as it, like the score and the place."),
        "score": s.CharField(allow_null=True),
        "place": s.IntegerField(allow_null=True),
        "round": s.IntegerField(),
        "games": s.IntegerField(help_text="How many they played as it."),
    },
)


def _who_is_drawn() -> dict[str, Any]:
    members = s.ListField(child=s.CharField(), required=False, help_text="Who is in a pair now.")
    return _who() | {"members": members}


ByeOutput = _labelled("Bye", _who_is_drawn())
SeatOutput = _labelled(
    "Seat",
    {
        "seat": s.IntegerField(),
        "seat_name": s.CharField(help_text="Empty unless the stage names this seat."),
        "faction": s.CharField(help_text="Empty unless the result has one."),
        **_who_is_drawn(),
        "score": s.CharField(allow_null=True),
        "place": s.IntegerField(allow_null=True),
        "side": s.IntegerField(allow_null=True, help_text="Partners have the same one."),
        "given_place": s.IntegerField(allow_null=True),
        "winner": s.BooleanField(),
        "forfeit": s.BooleanField(),
        "walkover": s.BooleanField(help_text="Won because everyone else forfeits."),
        "extras": s.DictField(child=s.CharField()),
        "games": GameScoreOutput(many=True, help_text="Of a series, if they were entered."),
    },
)


class DueOutput(Output):
    on = s.DateField()
    overdue_from = s.DateTimeField(help_text="The end of that day, in the event's time zone.")
    agreed_at = s.DateTimeField(allow_null=True)
    absent = s.ListField(child=s.IntegerField(), help_text="Players who are ruled to forfeit.")


class TableOutput(Output):
    number = s.IntegerField()
    name = s.CharField()
    group = s.CharField(help_text="Its letter. Empty in a stage that has no groups.")
    game = s.CharField(help_text="Empty for the event's game.")
    lowest_wins = s.BooleanField(help_text="By its game's rule, or by the scoring.")
    games_to_win = s.IntegerField(help_text="Above 1, the table plays a series.")
    date = s.DateField(allow_null=True)
    due = DueOutput(allow_null=True, help_text="For a table played in its players' own time.")
    extra_seconds = s.IntegerField()
    revision = s.IntegerField()
    status = s.ChoiceField(["open", "playing", "pending", "disputed", "accepted", "void"])
    key = s.CharField(help_text="Which of a bracket's tables it is. Otherwise empty.")
    tied = s.BooleanField(help_text="Its result sends nobody on until the desk decides it.")
    decision = s.ChoiceField(Decision.values, allow_blank=True, help_text="Of a tie.")
    reported_by = s.IntegerField(allow_null=True)
    seats = SeatOutput(many=True)


class VersionedTableOutput(TableOutput, VersionOutput):
    affects = s.ListField(
        child=s.CharField(), required=False, help_text="Cuts that the results no longer agree with."
    )


class ClockOutput(Output):
    started = s.BooleanField()
    left_ms = s.IntegerField(help_text="What it showed at `running_since`, or shows if stopped.")
    running_since = s.IntegerField(allow_null=True, help_text="Milliseconds since 1970.")


class SeatingReportOutput(Output):
    quality = s.ChoiceField(["no_repeats", "proven_minimum", "best_found"])
    repeats = s.IntegerField()
    summary = s.CharField()
    compromises = s.ListField(child=s.CharField())
    plan = s.CharField(help_text="The verdict on the rounds planned with this one, if any.")


class SearchOutput(Output):
    progress = s.FloatField()
    problem = s.CharField(help_text="Why it failed. Empty while it runs.")


class NextTableOutput(Output):
    player_id = s.IntegerField()
    label = s.CharField()  # type: ignore[assignment]
    table = s.IntegerField(allow_null=True, help_text="Null for a player who will have a bye.")
    partner_id = s.IntegerField(allow_null=True, help_text="Null until it is known.")
    partner = s.CharField(allow_null=True)


class RoundSummaryOutput(Output):
    number = s.IntegerField()
    state = s.ChoiceField(RoundState.values)


class RoundOutput(RoundSummaryOutput, VersionOutput):
    stage = s.IntegerField()
    heat = s.IntegerField(allow_null=True)
    name = s.CharField()
    date = s.DateField(allow_null=True)
    time = s.CharField(allow_null=True)
    room = s.CharField()
    game = s.CharField()
    search = SearchOutput(required=False, help_text="While a draft is waiting for its seats.")
    clock = ClockOutput()
    tables = TableOutput(many=True)
    byes = ByeOutput(many=True)
    sitting_out = ByeOutput(many=True, help_text="In a round robin, those with no opponent.")
    report = SeatingReportOutput(required=False, help_text="For staff only.")


@extend_schema_field({"type": "string", "nullable": True})
class _LabelOf(s.ReadOnlyField):
    """For an entrant's id. The context has the event's `names`."""

    def to_representation(self, value: int) -> str:
        return str(self.context["names"][value].label)


class _StoredLineOutput(Output):
    player_id = s.IntegerField(source="entrant_id")
    player = s.CharField(source="entrant")
    score = NumberField(allow_null=True)
    place = s.IntegerField(allow_null=True)
    winner = s.BooleanField()
    forfeit = s.BooleanField()
    faction = s.CharField()
    extras = s.DictField(child=s.CharField(), allow_null=True)
    games = s.SerializerMethodField()

    @extend_schema_field(GameScoreOutput(many=True))
    def get_games(self, line: Any) -> Any:
        return [{"score": score, "outcome": outcome} for score, outcome in line.games or ()]


ResultLineOutput = _labelled(
    "ResultLine", {"label": _LabelOf(source="entrant_id")}, _StoredLineOutput
)


class ResultVersionOutput(Output):
    revision = s.IntegerField()
    status = s.ChoiceField(ResultStatus.values)
    origin = s.ChoiceField(ResultSource.values, source="source")
    entered_by = s.CharField(allow_null=True)
    reported_by = _LabelOf(source="reported_by_id")
    answered_by = _LabelOf(source="answered_by_id")
    lowest_wins = s.BooleanField(help_text="The game's rule when this version was entered.")
    games_to_win = s.IntegerField()
    created_at = s.DateTimeField()
    seats = ResultLineOutput(source="lines", many=True)


class _StoredPenaltyOutput(Output):
    id = s.IntegerField()
    player_id = s.IntegerField(source="entrant_id", allow_null=True)
    player = s.CharField(source="entrant", allow_null=True)
    team_id = s.IntegerField(allow_null=True)
    team = s.CharField(allow_null=True)
    amount = NumberField()
    reason = s.CharField()
    round = s.IntegerField(source="round.number", allow_null=True)


PenaltyOutput = _labelled("Penalty", {"label": _LabelOf(source="entrant_id")}, _StoredPenaltyOutput)


class AnnouncementOutput(Output):
    id = s.IntegerField()
    text = s.CharField()
    created_at = s.DateTimeField()


class CreatedOutput(VersionOutput):
    id = s.IntegerField()


class LogEntryOutput(VersionOutput):
    at = s.DateTimeField(source="created_at")
    who = s.SerializerMethodField()
    action = s.CharField()
    text = s.SerializerMethodField()

    def get_who(self, entry: AuditEntry) -> str:
        return audit.who(entry)

    def get_text(self, entry: AuditEntry) -> str:
        return audit.sentence(entry)


class ColumnOutput(Output):
    letter = s.CharField()
    heading = s.CharField()
    role = s.CharField()
    reason = s.CharField(help_text="Why it has that role, if its heading does not say.")


class ImportedOutput(Output):
    slug = s.CharField(source="event.slug")
    players = s.IntegerField()
    rounds = s.IntegerField()
    tables = s.IntegerField()
    notes = s.ListField(child=s.CharField())
    columns = ColumnOutput(many=True)
    standings = StandingOutput(source="standings.rows", many=True)
