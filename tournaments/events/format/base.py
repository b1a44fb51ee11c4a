"""All that a format can decide about its stage."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property, partial
from math import inf
from typing import Any, ClassVar, Literal, NamedTuple

from django.db.models import Max, QuerySet
from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.accounts.actor import Actor
from tournaments.common import limits
from tournaments.common.checks import Confirmed, check_range, confirm
from tournaments.errors import Conflict, Refused
from tournaments.events.format.offering import ReadyMade, Settings, StageSettings
from tournaments.models import Entrant, Round, RoundState, Stage, Table
from tournaments.scoring.cuts import Tiers
from tournaments.seating import (
    PastRound,
    Review,
    Seating,
    TableSizes,
    seat_at_random,
    split_players,
)
from tournaments.seating.bracket import Bracket, Graph
from tournaments.seating.draws import Draw, Search, Verdict
from tournaments.seating.group_seeds import paths_in
from tournaments.seating.partners.progressive import Onward

RowsByRank = list[list[dict[str, Any]]]


class Forecast(NamedTuple):
    """What the next round would be. `tables` is None if the players do not divide into any."""

    tables: Sequence[int] | None
    byes: int = 0
    # How many are still to play, in a format that has a list of games to get through.
    games: int | None = None
    by_hand: bool = True


class Fault(NamedTuple):
    code: str
    reason: str


class Format:
    """One stage's format. As it stands it is plain rounds: a format overrides what differs."""

    name: ClassVar[str] = ""
    title: ClassVar[str | Promise] = ""
    settings_model: ClassVar[type[Settings]] = Settings
    # Offered when an event is created, by the name that the API takes.
    ready_made: ClassVar[Mapping[str, ReadyMade]] = {}
    # Stage settings that it starts with, and those that it insists on.
    usual: ClassVar[StageSettings] = {}
    fixed: ClassVar[StageSettings] = {}

    # False if the organiser seats every round.
    is_drawn: ClassVar[bool] = True
    # Players go out table by table, so the stage ranks by place and by how far each got.
    eliminates: ClassVar[bool] = False
    # What its standings show first, if it eliminates.
    first_measure: ClassVar[str] = "mean_place"
    # It goes from its first tables to its final with no cut, and `bracket` says who is where.
    has_bracket: ClassVar[bool] = False
    # It is a ladder. Its tables are challenges, and its rounds only hold them and are never shown.
    has_rungs: ClassVar[bool] = False
    allows_draws: ClassVar[bool] = True
    # A draft lists those who have a seat again, as it does in any format if seats have names.
    reports_seats: ClassVar[bool] = False
    # Its pages put the teams' standings before the players'.
    teams_lead: ClassVar[bool] = False
    # Players sign up for its rounds, which go by their positions.
    has_heats: ClassVar[bool] = False
    # A round need not wait for those before it to finish.
    side_by_side: ClassVar[bool] = False
    # Its tables are played over days or weeks, each by its `due_on`. See events/due/.
    in_own_time: ClassVar[bool] = False
    # All its rounds are published at once, by `draw_schedule`, and are in play side by side.
    has_schedule: ClassVar[bool] = False
    # It makes its own rounds and results, and ends by itself. Only its game can choose it.
    runs_itself: ClassVar[bool] = False
    # Players have a new partner in each round, so its plan has a card for each of them.
    changes_partners: ClassVar[bool] = False
    # They find their next table by its `seating_rule`, which slips and the projector then give.
    players_move_on: ClassVar[bool] = False
    # False if sitting out is part of the format, so that the desk is not asked about it.
    asks_about_byes: ClassVar[bool] = True
    pays_byes: ClassVar[bool] = True
    # What to do instead, where `takes_sides` says no.
    why_no_sides: ClassVar[str | Promise] = gettext_lazy(
        "This format has no sides. Have everyone play alone, or play the event in fixed pairs."
    )
    too_few_players: ClassVar[str | Promise] = gettext_lazy(
        "A table needs %(smallest)s players. Checked in: %(count)s."
    )

    def __init__(self, stage: Stage) -> None:
        self.stage = stage

    @classmethod
    def for_stage(cls, stage: Stage) -> "Format":
        return cls(stage)

    # Setting up

    @cached_property
    def settings(self) -> Any:
        """An instance of `settings_model`."""
        return self.settings_model.model_validate(self.stage.format_settings)

    def check_settings(self) -> None:
        """Refuse stage settings that this format cannot run with."""
        check_range(_("The number of rounds"), self.stage.planned_rounds, 1, limits.ROUNDS)

    @classmethod
    def allows_groups(cls) -> bool:
        """Whether each group can be drawn by itself, round by round, and ranked by its scoring."""
        has_own_order = (cls.reorder, cls.own_ranks) != (Format.reorder, Format.own_ranks)
        return not (has_own_order or cls.eliminates or cls.has_heats or cls.runs_itself)

    def has_divisions(self) -> bool:
        """Whether its groups are one above another, with the best players in the first."""
        return False

    @classmethod
    def takes_sides(cls, sides: str) -> bool:
        """Whether its tables can be divided in that way, which is "" or one of `SHAPES`."""
        return not sides or not (cls.runs_itself or cls.fixed.get("largest_table") == 2)

    def seed_paths(self, count: int) -> list[tuple[int, ...]]:
        """For each of so many seeds, their tables if they keep winning. Empty if none is fixed.

        A table is known by its position among those of its step. Groups are seeded apart by this.
        """
        graph = self.graph_for(count)
        return paths_in(graph) if graph else []

    def usual_title(self, stages: int) -> str:
        """What the stage is called until the organiser names it, in an event of so many."""
        if self.stage.groups:
            return _("Groups")
        if self.stage.order == 1 and stages > 1:
            return _("Qualifying")
        return _("Stage %(stage)s") % {"stage": self.stage.order}

    def refuse_changes_by_hand(self) -> None:
        """Called before any change to its rounds, seats, results or scoring."""

    def check_ready_made(self, name: str) -> None:
        """Refuse, if this first stage cannot give way to that ready-made format."""

    @classmethod
    def recognise(cls, stage: Stage) -> bool:
        """Take over an imported stage, if its tables can only have come from this format."""
        return False

    def seeds_and_rulings(self) -> tuple[dict[int, int], list[Tiers]] | None:
        """What a results file must say of its players, if that is not what is stored."""
        return None

    def complete_import(self) -> None:
        """Called once a results file's tables, seeds and rulings have been written."""

    def round_title(self, position: int) -> str:
        """What one of its rounds is called, if that is more than its number."""
        return ""

    def field_seeded(self, confirmed: Confirmed) -> None:
        """Called when a cut has given the stage its players and seeds, before any has a result."""

    def hand_over_places(self, taker: Mapping[int, int | None], confirmed: Confirmed) -> bool:
        """Put each alternate in their leaver's place. False if taking over the seats is enough."""
        return False

    # Its bracket, if it has one. Only `bracket` makes queries. A `key` is a `Table`'s.

    def graph_for(self, players: int) -> Graph | None:
        return None

    def bracket(self, *, drafts: bool = False) -> Bracket | None:
        """Without `drafts`, only what players may see."""
        return None

    def step_title(self, key: str) -> str:
        return ""

    def is_tied(self, key: str, places: Sequence[int | None], sides: Sequence[int | None]) -> bool:
        """Whether the desk must decide the table. `places` and `sides` leave out forfeits."""
        return False

    # Drawing a round

    def next_position(self, asked: int | None, by_hand: bool, confirmed: Confirmed) -> int:
        """Which of the stage's rounds to draft now. Refuse if there should be none."""
        return (self.stage.rounds.aggregate(last=Max("position"))["last"] or 0) + 1

    def draw_schedule(self, actor: Actor, seed: int | None, confirmed: Confirmed) -> Round:
        """If it `has_schedule`, in place of a draft. Returns the first round that gains a table."""
        raise NotImplementedError

    def opens_tables_itself(self) -> bool:
        """Whether the next round is drawn and published as soon as there can be one."""
        return False

    def prepare_draw(self, round_: Round, *, afresh: bool) -> None:
        """Called under the event's lock, before a draft is seated."""

    def available(self, checked_in: QuerySet[Entrant], position: int) -> QuerySet[Entrant]:
        return checked_in

    def ghosts_wanted(self, people: int) -> int:
        """How many ghosts are to make up the tables for so many."""
        return 0

    def sizes_for(self, sizes: TableSizes, position: int, players: int) -> TableSizes:
        """The stage's table sizes, as they apply to this round."""
        return sizes

    def tables_in_use(self, position: int) -> set[int]:
        """The numbers of tables that this round cannot have."""
        return set()

    def forecast(self, players: Sequence[int], sizes: TableSizes) -> Forecast:
        return Forecast(split_players(len(players), sizes) or None)

    def has_games_left(self, draw: Draw) -> bool:
        """False for a group that has finished, and sits out while longer ones play on."""
        return True

    def check_draw(self, round_: Round, draw: Draw) -> set[int]:
        """Quickly raise whatever the search would refuse. Returns the sizes of its tables."""
        players = draw.without_locked_byes().players
        trial = seat_at_random(players, draw.sizes, (), 0, constraints=draw.constraints)
        return {*map(len, trial.tables)}

    def seat(self, round_: Round, draw: Draw) -> Search:
        """The call that seats `draw.players`. The worker makes it later, with no lock held."""
        rules = draw.constraints
        return partial(
            seat_at_random, draw.players, draw.sizes, draw.history, draw.seed, constraints=rules
        )

    def plan(self, round_: Round, draw: Draw) -> Search:
        """Like `seat`, for a format that must also know of those whose byes are locked."""
        return self.seat(round_, draw.without_locked_byes())

    def onward(self, round_: Round) -> Onward | None:
        """How its results lead to the next round's tables, if players can be told as they come."""
        return None

    def fixes_seats(self) -> bool:
        """Whether it says who has which seat. If not, they are shared out at its tables."""
        return False

    def note_seating(self, round_: Round, tables: Mapping[int, Sequence[int]]) -> None:
        """Called whenever a round's seats have been written."""

    # Judging a seating, which may have been changed by hand

    def owed_a_seat(self, round_: Round) -> Collection[int] | None:
        """Whom publishing asks about if they are left out. None for all who are available."""
        return None

    def faults(
        self, round_: Round, tables: Mapping[int, Sequence[int]], byes: Sequence[int]
    ) -> list[Fault]:
        """How it breaks the format. A draft may pass through such a seating; play may not."""
        return []

    def review(self, review: Review) -> Review:
        """Leave out what the format does not count as a compromise."""
        return review

    def own_compromises(self, round_: Round, seating: Seating) -> list[str]:
        """A sentence on each of its own aims that the seating falls short of."""
        return []

    def own_verdict(self, round_: Round, seating: Seating) -> tuple[Verdict, str] | None:
        """In figures and in words, if what it counts as a repeat is not a shared table."""
        return None

    def describe_plan(self, round_: Round, plan: Sequence[Seating]) -> str:
        """Likewise, on this round with those that are planned after it."""
        return ""

    def seating_rule(self) -> str:
        """A sentence in place of the verdict on repeat meetings, if they are beside the point."""
        return ""

    def idle_and_byes(self, round_: Round, unseated: Sequence[int]) -> tuple[list[int], list[int]]:
        """Who sits out for nothing, and who is paid for a bye."""
        return [], list(unseated)

    def prepare_later_stages(self, tables: Sequence[int], byes: int) -> None:
        """Called once it is known that the stage opens with tables of these sizes."""

    # Finishing

    def is_complete(self, past: Sequence[PastRound]) -> bool:
        return len(past) >= (self.stage.planned_rounds or inf)

    def knows_its_last_round(self) -> bool:
        return self.stage.planned_rounds is not None

    def rounds_after(self, table: Table) -> int | None:
        """How many rounds follow this table's: 0 in the final. It must not need a query."""
        planned = self.stage.planned_rounds
        return None if planned is None else max(planned - table.round.position, 0)

    def rounds_to_draw(self) -> int | None:
        """How many more it will publish, for its chances. None if it has no set end."""
        return self._rounds_short_of(self.stage.planned_rounds)

    def _rounds_short_of(self, planned: int | None) -> int | None:
        """A draft is to come even if it is beyond the plan."""
        states = list(self.stage.rounds.values_list("state", flat=True))
        drafts = states.count(RoundState.DRAFT)
        return None if planned is None else max(planned - len(states), 0) + drafts

    def pairings_to_draw(self) -> Iterator[tuple[int, int]] | None:
        """The games that those rounds will have, if that is known already."""
        return None

    def has_ended(self) -> bool:
        """For one that runs itself. Any other ends when the organiser says so."""
        return False

    def awaited(self) -> list[str]:
        """A sentence on each player whom the stage is still waiting for."""
        return []

    def way_to_play_on(self) -> str:
        """The setting that gives more games, once a list of them is played out."""
        return ""

    def confirm_played_out(self, confirmed: Confirmed) -> None:
        """Ask or refuse before the cut, if there is more to play."""
        confirm_rounds_played(self.stage, self.stage.planned_rounds or 0, confirmed)

    def confirm_finishing(self, confirmed: Confirmed) -> None:
        """Ask before the event is finished in this stage, if that leaves something undecided."""

    def resume(self) -> None:
        """Called when it is in play again, after its rounds were closed to finish or to cut."""

    def own_ranks(self, rows: list[dict[str, Any]]) -> list[dict[str, Any]] | None:
        """The standings' rows, ranked by the format alone. None to go by the scoring."""
        return None

    def explain_rank(self, row: Mapping[str, Any]) -> str:
        """The reason for one of its `own_ranks`. It makes no queries."""
        return ""

    def reorder(self, tiers: RowsByRank) -> RowsByRank:
        """Change the order of the standings' rows, which come grouped by rank."""
        return tiers

    def options_for_next_stage(self) -> dict[str, Any]:
        """The game's options, as the next stage takes them over."""
        return dict(self.stage.options)

    # Following it live

    def picture(self) -> Literal["bracket", "cross_table"] | None:
        """How pages, the projector and paper draw the stage. It must make no query."""
        return "cross_table" if self.stage.groups else None

    frame_types: ClassVar[tuple[str, ...]] = ()

    def frames(self) -> dict[str, dict[str, Any]]:
        """The bodies of its own `frame_types`. Every viewer of the event is sent them."""
        return {}


def no_rounds() -> Conflict:
    return Conflict(_("A ladder has no rounds to run. Make a challenge instead."), code="no_rounds")


def confirm_rounds_played(stage: Stage, planned: int, confirmed: Confirmed) -> None:
    if not (played := stage.rounds.count()):
        raise Refused(_("No round of this stage has been played."), code="no_round")
    if played < planned:
        message = _("Only %(played)s of %(planned)s planned rounds have been played.")
        confirm(confirmed, "rounds_left", message % {"played": played, "planned": planned})
