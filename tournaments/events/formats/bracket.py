"""Brackets: every path is fixed at the draw, and each round is the tables that were ready."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import product
from typing import Any, ClassVar, Literal

from django.db.models import QuerySet
from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop, ngettext
from pydantic import Field

from tournaments.common import limits
from tournaments.common.checks import Confirmed, check_range, confirm
from tournaments.errors import Conflict, Refused
from tournaments.events.brackets import drawing, following, places, ranks, recognising
from tournaments.events.brackets.reading import is_fixed, read_bracket
from tournaments.events.estimates import Estimate, Occasion
from tournaments.events.format import Fault, Forecast, Format, ReadyMade, Settings, StageSettings
from tournaments.events.names import names
from tournaments.events.stages.queries import is_open
from tournaments.events.stages.rules import table_sizes
from tournaments.events.stages.sides import in_whole_sides
from tournaments.models import Entrant, Round, Stage, Table
from tournaments.seating import PastRound, Review, TableSizes
from tournaments.seating.bracket import Bracket, Graph, double_elimination, single_elimination
from tournaments.seating.bracket.steps import steps_before_final
from tournaments.seating.draws import Draw, Search
from tournaments.seating.records import Seating
from tournaments.seating.sides import SHAPES

Row = dict[str, Any]


class BracketSettings(Settings):
    open_at_once: bool = Field(
        default=False,
        title=gettext_noop("opening tables at once"),
        description=gettext_noop("Open each table by itself, as soon as its players are known"),
    )


class SingleSettings(BracketSettings):
    third_place: bool = Field(
        default=False,
        title=gettext_noop("third place"),
        description=gettext_noop("The beaten semi-finalists play for third place"),
    )


class DoubleSettings(BracketSettings):
    replay_final: bool = Field(
        default=True,
        title=gettext_noop("replayed final"),
        description=gettext_noop("If the lower bracket's winner takes the final, play it again"),
    )


def _estimate_single(occasion: Occasion) -> Iterator[Estimate]:
    if occasion.goal != "winner":
        return
    rounds = len(steps_before_final(occasion.players, occasion.sizes, occasion.seats // 2)) + 1
    if occasion.sizes.largest == 2:
        why = _("Each match is the best of three games, so one unlucky game puts nobody out.")
        yield Estimate(rounds, 2, why, {"games_to_win": 2})
    if occasion.sizes.largest == 2 or rounds > 1:
        yield Estimate(rounds, 1, _("A short road to one winner, but some play only one game."))


def _estimate_double(occasion: Occasion) -> Iterator[Estimate]:
    if occasion.goal == "winner" and occasion.sizes.largest == 2 and occasion.players > 2:
        # The lower bracket has two steps for each one above, and the final may be replayed.
        rounds = 2 * occasion.rounds_to_leave(1) + 1
        yield Estimate(rounds, 2, _("Everyone can lose once and still win the event."))


class SingleElimination(Format):
    name, title = "bracket", gettext_lazy("Bracket: a knock-out whose paths are fixed at the draw")
    settings_model: ClassVar[type[Settings]] = SingleSettings
    ready_made = {
        "bracket": ReadyMade(
            gettext_lazy("Bracket"),
            gettext_lazy("A seeded knock-out in which everyone can see their path to the final."),
            lambda _size: [{"format": "bracket", "third_place": False}],
            _estimate_single,
            table_size=2,
        )
    }
    fixed = {"planned_rounds": None}
    first_measure = "wins"
    eliminates = has_bracket = side_by_side = True
    asks_about_byes = allows_draws = False
    why_no_sides: ClassVar[str | Promise] = gettext_lazy(
        "As many go on from every table of a bracket, so its sides must be of one fixed size."
    )

    # The bracket

    def graph_for(self, players: int) -> Graph:
        sizes = replace(table_sizes(self.stage), max_tables=None)
        going_on = self.stage.advance_per_table or (sizes.preferred or sizes.largest) // 2
        # Choosing a hosted game can make the tables smaller.
        going_on = min(in_whole_sides(self.stage.sides, going_on), sizes.largest - 1)
        return single_elimination(players, sizes, going_on, third_place=self.settings.third_place)

    def bracket(self, *, drafts: bool = False) -> Bracket | None:
        return read_bracket(self.stage, self.graph_for, drafts=drafts)

    def picture(self) -> Literal["bracket"]:
        return "bracket"

    def _now(self, without: Round | None = None) -> Bracket:
        found = read_bracket(self.stage, self.graph_for, without=without)
        return found or Bracket(self.graph_for(0), None, {})

    @cached_property
    def _graph(self) -> Graph:
        return self.graph_for(self.stage.bracket_size or 0)

    def rounds_after(self, table: Table) -> int | None:
        node = self._graph.by_key.get(table.key)
        return node.to_final if node else None

    def knows_its_last_round(self) -> bool:
        return True

    def step_title(self, key: str) -> str:
        return self._graph.title(key) if key in self._graph.by_key else ""

    def is_tied(self, key: str, places: Sequence[int | None], sides: Sequence[int | None]) -> bool:
        return key in self._graph.by_key and self._graph.is_tied(key, places, sides)

    # Setting up

    @classmethod
    def takes_sides(cls, sides: str) -> bool:
        is_uneven = sides in SHAPES and not SHAPES[sides].seats
        return super().takes_sides(sides) and not is_uneven

    def check_settings(self) -> None:
        each = _("The number who go on from each table")
        check_range(each, self.stage.advance_per_table, 1, self.stage.largest_table - 1)
        if self.stage.bracket_size and self._now().stale:
            message = _("That would change tables that are drawn already. Discard them first.")
            raise Conflict(message, code="already_started")

    @classmethod
    def recognise(cls, stage: Stage) -> bool:
        return recognising.recognise(stage, _brackets_with)

    def usual_title(self, stages: int) -> str:
        return _("Bracket")

    def round_title(self, position: int) -> str:
        keys = self._keys_by_position.get(position, set())
        in_order = (node.key for node in self._graph.nodes if node.key in keys)
        return " · ".join(dict.fromkeys(map(self._graph.title, in_order)))

    @cached_property
    def _keys_by_position(self) -> dict[int, set[str]]:
        keys: dict[int, set[str]] = {}
        tables = Table.objects.filter(round__stage=self.stage, seats__position=1)
        for position, key in tables.values_list("round__position", "key"):
            keys.setdefault(position, set()).add(key)
        return keys

    def field_seeded(self, confirmed: Confirmed) -> None:
        if not is_open(self.stage):
            places.place_players(self.stage)
            following.follow_places(self.stage, [*confirmed, "changes_tables"])

    def hand_over_places(self, taker: Mapping[int, int | None], confirmed: Confirmed) -> bool:
        places.hand_over_places(self.stage, taker, confirmed)
        return True

    # Drawing a round

    def next_position(self, asked: int | None, by_hand: bool, confirmed: Confirmed) -> int:
        if by_hand:
            message = _("A bracket seats its own tables. Type seeds or swap places instead.")
            raise Refused(message, code="bracket_shape")
        self._refuse_if_nothing_to_open(self._now())
        return super().next_position(asked, by_hand, confirmed)

    def _refuse_if_nothing_to_open(self, bracket: Bracket) -> None:
        if drawing.tables_to_open(self.stage, bracket):
            return
        if not bracket.tables:
            fields = {"smallest": 2, "count": len(bracket.seeds)}
            raise Refused(str(self.too_few_players) % fields, code="too_few_players")
        if bracket.is_complete:
            raise Conflict(
                _("Every table of the bracket has been played."), code="bracket_complete"
            )
        tied = _("Round %(round)s, table %(table)s is tied, and must be decided.")
        details = [tied % {"round": t.round, "table": t.number} for t in bracket.having("tied")]
        message = _("No table can be opened until one that is in play is decided.")
        if not bracket.having("open", "tied"):
            message = _("No table can be opened until its players are checked in.")
        raise Conflict(message, code="bracket_waiting", details=[*details, *self.awaited()][:12])

    def opens_tables_itself(self) -> bool:
        return bool(self.settings.open_at_once)

    def prepare_draw(self, round_: Round, *, afresh: bool) -> None:
        is_first = not self.stage.rounds.exclude(pk=round_.pk).exists()
        if is_first and (is_open(self.stage) or not is_fixed(self.stage)):
            if afresh:
                places.draw_lots_again(self.stage)
            places.place_players(self.stage)
        if afresh:
            self._refuse_if_nothing_to_open(self._now(without=round_))

    def available(self, checked_in: QuerySet[Entrant], position: int) -> QuerySet[Entrant]:
        if position == 1:
            return checked_in
        bracket = self._now(without=self.stage.rounds.filter(position=position).first())
        tables = drawing.tables_to_open(self.stage, bracket)
        return checked_in.filter(pk__in=[player for each in tables for player in each.players])

    def owed_a_seat(self, round_: Round) -> Collection[int]:
        late = places.left_outside(self.stage) if round_.position == 1 else []
        return {entry.entrant_id for entry in late}

    def sizes_for(self, sizes: TableSizes, position: int, players: int) -> TableSizes:
        return replace(sizes, smallest=2)

    def forecast(self, players: Sequence[int], sizes: TableSizes) -> Forecast:
        bracket, is_first = self._now(), not self.stage.rounds.exists()
        tables = [each.players for each in drawing.tables_to_open(self.stage, bracket)]
        byes = drawing.first_byes(bracket, tables) if tables and is_first else []
        return Forecast([len(table) for table in tables], len(byes), by_hand=False)

    def check_draw(self, round_: Round, draw: Draw) -> set[int]:
        """Of every step, so that a size with no scoring does not come to light at the final."""
        return {len(node.sources) for node in self._graph.nodes}

    def plan(self, round_: Round, draw: Draw) -> Search:
        seating = drawing.next_seating(round_, self._now(round_), draw.constraints.fixed_tables)
        return partial(Seating, seating.tables, seating.byes, seating.numbers)

    def note_seating(self, round_: Round, tables: Mapping[int, Sequence[int]]) -> None:
        drawing.store_keys(round_, tables, self._now(without=round_))

    # Judging a seating

    def faults(
        self, round_: Round, tables: Mapping[int, Sequence[int]], byes: Sequence[int]
    ) -> list[Fault]:
        bracket = self._now(without=round_)
        wrong = _(
            "The bracket does not bring the players at table %(table)s together. To change who "
            "meets whom, swap places on the Seeds tab."
        )
        reasons = [
            wrong % {"table": number}
            for number, players in tables.items()
            if drawing.table_for(bracket, players) is None
        ]
        may_rest = {p for p, seed in bracket.seeds.items() if bracket.graph.has_bye(seed)}
        if not {*byes} <= (may_rest if round_.position == 1 else set()):
            reasons.append(_("A bracket's byes go to its top seeds, in the first round."))
        if not tables:
            reasons.append(_("A round needs a table. Unpublish it, and discard the draft."))
        return [Fault("bracket_shape", reason) for reason in reasons]

    def review(self, review: Review) -> Review:
        return replace(
            review,
            quality="no_repeats",
            repeats=0,
            unavoidable=0,
            rematches=[],
            repeat_byes=[],
            repeat_short=[],
            repeat_first=[],
        )

    def seating_rule(self) -> str:
        return _("The bracket decides who meets whom.")

    # Finishing

    def is_complete(self, past: Sequence[PastRound]) -> bool:
        return self._now().is_complete

    def rounds_to_draw(self) -> int:
        """Its chances go by its graph, which has every table."""
        return 0

    def awaited(self) -> list[str]:
        bracket, absent = self._now(), drawing.absent_players(self.stage)
        tables = bracket.having("ready", "open")
        missing = [
            (player, table) for table in tables for player in table.players if player in absent
        ]
        known = names(self.stage.event_id, [player for player, _table in missing])
        away = _("%(step)s: waiting for %(player)s, who is not checked in.")
        gone = _("%(player)s has dropped. Unless table %(table)s was played, enter their forfeit.")
        return [
            (gone if table.number else away)
            % {
                "step": self.step_title(table.node.key),
                "player": known[player].label,
                "table": table.number,
            }
            for player, table in missing
            if table.number is None or player in bracket.retired
        ]

    def confirm_played_out(self, confirmed: Confirmed) -> None:
        if not self.stage.rounds.exists():
            raise Refused(_("No round of this stage has been played."), code="no_round")
        self.confirm_finishing(confirmed)

    def confirm_finishing(self, confirmed: Confirmed) -> None:
        if left := self._now().having("waiting", "ready", "tied"):
            message = ngettext(
                "%(count)s table of the bracket is not decided, so those still in share a rank.",
                "%(count)s tables of the bracket are not decided, so those still in share a rank.",
                len(left),
            )
            confirm(confirmed, "rounds_left", message % {"count": len(left)})

    def own_ranks(self, rows: list[Row]) -> list[Row] | None:
        bracket = self.bracket()
        return ranks.ranked(rows, bracket) if bracket else rows

    def explain_rank(self, row: Mapping[str, Any]) -> str:
        return ranks.explain(row, self.step_title(row.get("bracket_table", "")))


class DoubleElimination(SingleElimination):
    name = "double_elimination"
    title = gettext_lazy("Double elimination: nobody is out before a second loss")
    settings_model = DoubleSettings
    ready_made = {
        "double-elimination": ReadyMade(
            gettext_lazy("Double elimination"),
            gettext_lazy("For two-player games: a first loss only sends you to the lower bracket."),
            lambda _size: [{"format": "double_elimination"}],
            _estimate_double,
            table_size=2,
        )
    }
    why_no_sides = Format.why_no_sides
    fixed = SingleElimination.fixed | {
        "smallest_table": 2,
        "largest_table": 2,
        "preferred_table": None,
        "advance_per_table": None,
    }

    @classmethod
    def for_stage(cls, stage: Stage) -> Format:
        """Choosing a game that two cannot play gives it larger tables, and so a single bracket."""
        return cls(stage) if stage.largest_table == 2 else SingleElimination(stage)

    def graph_for(self, players: int) -> Graph:
        return double_elimination(players, replay_final=self.settings.replay_final)

    def usual_title(self, stages: int) -> str:
        return _("Double elimination")


def _brackets_with(sizes: set[int]) -> Iterator[StageSettings]:
    """Those that could have tables of these sizes, the plainest first."""
    most = max(sizes)
    # With few enough players, no table is full.
    for largest, smallest, third_place in product(
        (most, most + 1) if 2 < most < limits.TABLE_SEATS else (most,),
        {min(sizes), 2},
        (False, True),
    ):
        for going_on in range(1, most):
            yield SingleElimination.fixed | {
                "format": SingleElimination.name,
                "smallest_table": smallest,
                "largest_table": largest,
                "preferred_table": None,
                "advance_per_table": going_on,
                "third_place": third_place,
            }
    for again in (True, False) if most == 2 else ():
        yield DoubleElimination.fixed | {"format": DoubleElimination.name, "replay_final": again}
