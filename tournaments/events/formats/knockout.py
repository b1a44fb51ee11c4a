"""Knock-out: seeded tables whose best go on, a stage at a time, until one table is left."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from math import inf
from random import Random

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.common.checks import Confirmed
from tournaments.common.translation import list_of
from tournaments.errors import Conflict, Refused
from tournaments.events.format import Fault, Forecast, Format, ReadyMade, RowsByRank
from tournaments.events.formats.ready_made import final
from tournaments.events.lookups import draft_of, published_rounds, seat_plan, stage_history
from tournaments.events.names import labels_for
from tournaments.events.seating.inputs import expected_tables, sizes_to_draw
from tournaments.events.stages.editing import append_stage, settings_of
from tournaments.events.stages.queries import is_over, later_stages, next_stage, players_to_seat
from tournaments.events.stages.sides import in_whole_sides
from tournaments.events.standings.knockouts import is_final, places_had
from tournaments.models import EntrantStatus, Presence, Round, RoundState, Seat, Stage
from tournaments.seating import TableSizes, fewest_byes, seat_snake, split_players
from tournaments.seating.draws import Draw, Search, in_a_snake
from tournaments.seating.records import Seating

_NAMES_SHOWN = 12


class Knockout(Format):
    name, title = "knockout", gettext_lazy("Knock-out: seeded tables, whose best go on")
    ready_made = {
        "knockout": ReadyMade(
            gettext_lazy("Knock-out"),
            gettext_lazy("The better half of each table goes on, until one table is left."),
            lambda size: [final(size) | {"advance_per_table": size // 2, "choose_seats": False}],
        )
    }
    usual = {"planned_rounds": 1}
    eliminates = True
    asks_about_byes = False

    def usual_title(self, stages: int) -> str:
        if self.stage.order == stages and _is_drafted_wide(self.stage):
            return _("Knock-out")
        last, to_go = (_("Final"), _("Semi-final"), _("Quarter-final")), stages - self.stage.order
        return last[to_go] if to_go < len(last) else super().usual_title(stages=1)

    def seed_paths(self, count: int) -> list[tuple[int, ...]]:
        """Only the first table is fixed, since each stage after it is seeded afresh."""
        drawn = seat_snake(range(count), sizes_to_draw(self.stage, 1, count))
        table_of = {seed: index for index, table in enumerate(drawn.tables) for seed in table}
        return [(table_of[seed], 0) if seed in table_of else (0,) for seed in range(count)]

    def next_position(self, asked: int | None, by_hand: bool, confirmed: Confirmed) -> int:
        # Publishing would refuse it too, but only after the organiser had seated it.
        if by_hand and self._would_be_a_decider():
            message = _(
                "A knock-out cannot have an extra round for one table's decider. Play it, then "
                "settle the tie under “See who goes on”, with its result as the reason."
            )
            raise Conflict(message, code="knockout_shape")
        return super().next_position(asked, by_hand, confirmed)

    def _would_be_a_decider(self) -> bool:
        """Whether one more round would be past the plan of a stage before the final."""
        return self.is_complete(stage_history(self.stage)) and not is_final(self.stage)

    def sizes_for(self, sizes: TableSizes, position: int, players: int) -> TableSizes:
        if 2 <= players < sizes.smallest:
            return replace(sizes, smallest=players)
        if sizes.largest == 2 and players > 2:
            # A bracket's byes all fall in its first round, which leaves a power of two.
            games = players - 2 ** ((players - 1).bit_length() - 1)
            return replace(sizes, max_tables=min(games, sizes.max_tables or games))
        return sizes

    def forecast(self, players: Sequence[int], sizes: TableSizes) -> Forecast:
        if again := _tables_again(Round(stage=self.stage), set(players)):
            return Forecast([*map(len, again.tables)], by_hand=not self._would_be_a_decider())
        # At larger tables, byes are one way out among others.
        byes = fewest_byes(len(players), sizes) if sizes.largest == 2 else 0
        return Forecast(split_players(len(players) - byes, sizes) or None, byes)

    def check_draw(self, round_: Round, draw: Draw) -> set[int]:
        again = _tables_again(round_, set(draw.players))
        return {*map(len, again.tables)} if again else super().check_draw(round_, draw)

    def plan(self, round_: Round, draw: Draw) -> Search:
        if again := _tables_again(round_, set(draw.players)):
            return partial(Seating, again.tables, again.byes, again.numbers)
        return super().plan(round_, draw)

    def seat(self, round_: Round, draw: Draw) -> Search:
        by_lot = Random(draw.seed).sample(draw.players, len(draw.players))
        return in_a_snake(draw, draw.seeds or by_lot)

    def faults(
        self, round_: Round, tables: Mapping[int, Sequence[int]], byes: Sequence[int]
    ) -> list[Fault]:
        present = set(byes).union(*tables.values())
        expected, reason = set(players_to_seat(self.stage, round_.position)), ""
        if (again := _tables_again(round_, present | expected)) is None:
            reason = _first_round_fault(round_, len(tables), len(byes), present, expected)
        elif {*byes} != {*again.byes} or (
            {*map(frozenset, tables.values())} != {*map(frozenset, again.tables)}
        ):
            reason = _(
                "In a knock-out stage, every round has the same players at the same tables. Settle "
                "a tie with a toss or a ruling, which can give a decider's result as its reason."
            )
        return [Fault("knockout_shape", reason)] if reason else []

    def seating_rule(self) -> str:
        return _("A knock-out is seated by seed, whoever has met before.")

    def prepare_later_stages(self, tables: Sequence[int], byes: int) -> None:
        """Add the stages that bring these tables and byes down to one table."""
        stage = self.stage
        later = later_stages(stage)
        if later.filter(automatic=False).exists():
            return
        kept = list(later.order_by("order"))
        settings = settings_of(stage) | {"name": "", "advance_top": None}
        while tables and (groups := len(tables) + byes) > 1:
            if not stage.advance_per_table:
                each = max(1, stage.largest_table // groups)
                stage.advance_per_table = in_whole_sides(stage.sides, each)
                stage.save()
            count = sum(tables) + byes
            by_table = byes + sum(min(size, stage.advance_per_table) for size in tables)
            if (going_on := max(by_table, stage.advance_top or 0)) >= count:
                message = _(
                    "With so many going on from each table, this never comes down to one table."
                )
                raise Refused(message, code="endless_knockout")
            stage = kept.pop(0) if kept else append_stage(stage, settings, automatic=True)
            tables, byes = expected_tables(stage, going_on)
        later.filter(pk__in=[each.pk for each in kept]).delete()

    def reorder(self, tiers: RowsByRank) -> RowsByRank:
        return _still_in_first(self.stage, tiers)


def _is_drafted_wide(stage: Stage) -> bool:
    """Such a draft is no final, but the stages after it are only added when it is published."""
    if (draft := draft_of(stage)) is None:
        return False
    tables = draft.seats.values("table").distinct().count()
    return tables + draft.attendances.filter(presence=Presence.BYE).count() > 1


def _tables_again(round_: Round, players: Collection[int]) -> Seating | None:
    """A knock-out stage keeps its tables from round to round. Whoever is left alone has a bye."""
    if (first := published_rounds(round_.stage).exclude(pk=round_.pk).first()) is None:
        return None
    tables, byes = seat_plan(first)
    left = {number: [p for p in at if p in players] for number, at in tables.items()}
    kept = {number: at for number, at in left.items() if len(at) > 1}
    alone = [at[0] for at in left.values() if len(at) == 1]
    return Seating([*kept.values()], [p for p in byes if p in players] + alone, [*kept])


def _first_round_fault(
    round_: Round, tables: int, byes: int, present: set[int], expected: set[int]
) -> str:
    stage, in_play = round_.stage, round_.state != RoundState.DRAFT
    entries = stage.entries.filter(withdrawn=False).exclude(alternate=True, seed=None)
    qualified = set(entries.values_list("entrant_id", flat=True))
    usual = _groups(stage, len(qualified))
    if present - qualified and tables + byes > usual:
        return _(
            "Players who are out cannot have a table of their own in a knock-out stage, such as "
            "for third place: its winner would rank with the other tables' winners."
        )
    if tables > 1 and next_stage(stage) is None and (in_play or (stage.order > 1 and usual == 1)):
        return _(
            "A final is one table, since a second would have a second winner. For a semi-final "
            "first, make the tables smaller under Format and seat the round again."
        )
    due = expected & qualified
    if in_play:
        # Someone who came after it was published is not being put out.
        before, had_byes = seat_plan(round_)
        due &= set(had_byes).union(*before.values())
    if (left_out := sorted(due - present)) and tables + byes < _groups(stage, len(due)):
        message = _(
            "A knock-out seats all its tables in one round, or these would be out without playing: "
            "%(players)s. Seat them, or mark them as dropped or sitting out."
        )
        return message % {"players": list_of(labels_for(stage.event_id, left_out[:_NAMES_SHOWN]))}
    return ""


def _groups(stage: Stage, count: int) -> int:
    """How many tables and byes so many players make."""
    sizes, byes = expected_tables(stage, count)
    return len(sizes) + byes


def _still_in_first(stage: Stage, tiers: RowsByRank) -> RowsByRank:
    """Byes lead. Those whose table is still playing come before the first who is out."""
    over, rows = is_over(stage), [row for tier in tiers for row in tier]
    # A drop says nothing about a stage that is over.
    dropped = stage.entries.filter(entrant__status=EntrantStatus.DROPPED)
    gone = set() if over else set(dropped.values_list("entrant_id", flat=True))
    seats = Seat.objects.filter(round__stage=stage, round__state=RoundState.PUBLISHED)
    seated = set(seats.values_list("entrant_id", flat=True))
    unplayed = [row for row in rows if not places_had(row) and row["player_id"] not in gone]
    byes = [row for row in unplayed if row["rounds"]]
    playing = [row for row in unplayed if not row["rounds"] and row["player_id"] in seated]
    lifted = {row["player_id"] for row in (*byes, *playing)}
    rest = [kept for tier in tiers if (kept := [r for r in tier if r["player_id"] not in lifted])]
    going_on = stage.advance_per_table or 1
    out = (index for index, tier in enumerate(rest) if min(places_had(tier[0]) or [inf]) > going_on)
    line = next(out, len(rest))
    return [byes, *rest[:line], playing, *rest[line:]]
