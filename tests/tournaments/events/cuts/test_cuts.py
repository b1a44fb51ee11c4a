"""Cuts, alternates and corrections, with the faults that other managers have shipped."""

import csv
import io
from decimal import Decimal

import pytest

from tests.support.evening import refused
from tests.support.stages import Cup, players
from tournaments.errors import NeedsConfirming
from tournaments.events.cuts import advancing
from tournaments.events.cuts.qualifiers import tie_rulings
from tournaments.events.results import penalties
from tournaments.events.rounds import lifecycle
from tournaments.events.seating import constraints, seats
from tournaments.events.setup.settings import finish_event
from tournaments.events.stages.queries import find_stage
from tournaments.exchange.exports import Scope, export, export_kinds
from tournaments.seating import TableSizes


@pytest.fixture
def final(db):
    """Eight have played one round, and P1 to P4 have qualified."""
    cup = Cup("rotation-final", 8)
    cup.round()
    cup.cut()
    return cup


@pytest.fixture
def semis(db):
    """Twenty have played one round, and P1 to P16 have their semi-final tables."""
    cup = Cup("swiss-knockout", 20)
    cup.round()
    cup.cut()
    cup.draw()
    return cup


def exported(cup, kind, **scope):
    text = export(cup.event, kind, "csv", Scope(**scope)).decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def test_a_final_leads_the_overall_placing_and_leaves_the_qualifying_table_alone(db):
    cup = Cup("rotation-final", 8, planned_rounds=2)
    cup.score_by(score_weight=1, rank_by=["points", "strength_of_schedule", "head_to_head"])
    cup.round()
    cup.round()
    qualifying = cup.rows()
    cup.cut()
    assert [(row["rank"], row["label"]) for row in cup.rows()] == list(
        enumerate(players(*range(1, 9)), 1)
    )
    cup.round(scores={"P4": 200, "P3": 150})
    assert cup.order() == players(4, 3, 1, 2, 5, 6, 7, 8)
    assert [row["stage_name"] for row in cup.rows()][3:5] == ["Final", "Qualifying"]
    assert cup.table_of(1) == qualifying


def test_semi_finals_are_seeded_in_a_snake_and_their_winners_meet(semis):
    assert [
        sorted(table, key=lambda name: int(name[1:])) for table in semis.plan(2)[0].values()
    ] == [
        players(1, 8, 9, 16),
        players(2, 7, 10, 15),
        players(3, 6, 11, 14),
        players(4, 5, 12, 13),
    ]
    semis.score(2, {"P16": 200})
    semis.cut()
    assert semis.field() == players(2, 3, 4, 16)
    semis.round()
    assert semis.order()[:9] == players(2, 3, 4, 16, 1, 5, 6, 7, 8)
    assert [row["rank"] for row in semis.rows()] == list(range(1, 21))


def test_dropping_or_entering_later_does_not_rewrite_a_finished_stage(db):
    cup = Cup("rotation-final", 8)
    cup.round()
    cup.enter(["P9"])
    cup.cut()
    qualifying = cup.table_of(1)
    cup.round()
    cup.mark("dropped", "P2", "P7", "P9")
    cup.enter(["P10"])
    assert cup.table_of(1) == qualifying
    assert cup.order() == players(*range(1, 9))
    assert cup.changes() == []


@pytest.mark.parametrize("when", ["before the cut", "after the cut", "after the draw"])
def test_a_leader_who_drops_out_is_not_the_champion(db, when):
    cup = Cup("rotation-final", 8)
    cup.round()
    steps = {"before the cut": cup.cut, "after the cut": cup.draw, "after the draw": lambda: None}
    for moment, step in steps.items():
        if moment == when:
            cup.mark("dropped", "P1")
        step()
    finish_event(*cup.desk, ["results_missing"])
    assert cup.order()[0] == "P2"
    assert cup.order().index("P1") == (4 if when == "before the cut" else 3)


def test_an_alternate_takes_the_empty_seat_and_standings_and_exports_hold(semis):
    [table] = [n for n, names in semis.plan(2)[0].items() if "P3" in names]
    seat = semis.plan(2)[0][table].index("P3")
    semis.mark("dropped", "P17")
    assert semis.replace("P3") == "P18"
    assert semis.plan(2)[0][table][seat] == "P18"
    semis.mark("playing", "P17")
    semis.score(2, {"P18": 200})
    semis.cut()
    semis.round(scores={"P18": 200})
    assert semis.changes() == []
    order = semis.order()
    assert (order[0], order[16], sorted(order)) == ("P18", "P3", sorted(players(*range(1, 21))))
    assert [row["player"] for row in exported(semis, "standings")] == order
    assert [row["player"] for row in exported(semis, "standings", stage=1)][:3] == players(1, 2, 3)
    assert {row["stage"] for row in exported(semis, "results")} == {
        "Qualifying",
        "Semi-final",
        "Final",
    }
    for kind in export_kinds():
        assert export(semis.event, kind, "xlsx")


def test_a_finalists_place_goes_to_the_runner_up_at_their_table(semis):
    semis.score(2)
    semis.cut()
    assert semis.replace("P2") == "P7"
    assert semis.field() == players(1, 3, 4, 7)


def test_the_organiser_may_name_an_alternate_or_bring_the_qualifier_back(final):
    assert final.replace("P1", "P7") == "P7"
    assert final.changes() == []
    with refused("not_alternate"):
        final.replace("P2", "P3")
    assert final.replace("P7", "P1") == "P1"
    assert (sorted(final.field()), final.changes()) == (players(1, 2, 3, 4), [])


def test_with_no_alternate_left_the_stage_goes_on_short(db):
    cup = Cup("rotation-final", 4)
    cup.round()
    cup.cut()
    cup.draw()
    with refused("no_alternate", NeedsConfirming):
        cup.replace("P1")
    cup.replace("P1", confirmed=["no_alternate"])
    assert sorted(cup.plan(2)[0][1]) == players(2, 3, 4)


def test_someone_with_a_result_in_the_stage_cannot_be_replaced(final):
    final.round()
    with refused("has_played"):
        final.replace("P1")
    with refused("not_qualified"):
        final.replace("P8")


@pytest.fixture
def tied(db):
    """P4, P5 and P6 are level for the last place in the final."""
    cup = Cup("rotation-final", 8)
    number = cup.draw()
    cup.score(number, {"P5": 96, "P6": 96})
    return cup


def test_a_tie_on_the_line_stops_the_cut_until_it_is_settled_on_record(tied):
    with refused("tie_on_cut") as caught:
        tied.cut()
    assert sorted(caught.value.details[0].split(" are ")[0].split(", ")) == players(4, 5, 6)
    assert tied.event.rounds.get().state == "published"
    for chosen, reason, code in (
        (["P1"], "Roll-off", "no_tie"),
        (["P4", "P5"], "Roll-off", "tie_places"),
        (["P5"], " ", "reason_missing"),
    ):
        with refused(code):
            advancing.settle_tie(*tied.desk, 1, [*map(tied.id, chosen)], toss=False, reason=reason)
    advancing.settle_tie(*tied.desk, 1, [tied.id("P5")], toss=False, reason="Roll-off")
    tied.cut()
    assert tied.field() == players(1, 2, 3, 5)
    assert "Roll-off" in tied.phone_browser("P4").get(tied.url + "?stage=1").text
    assert {row["rank"] for row in tied.table_of(1)[3:6]} == {4}
    with refused("toss", NeedsConfirming):
        tied.replace("P1")
    assert tied.replace("P1", confirmed=["toss"]) in ("P4", "P6")
    assert len(tie_rulings(find_stage(tied.event, 1))) == 2


def test_a_toss_comes_out_the_same_however_often_it_is_taken_back(tied):
    outcomes = set()
    for _ in range(5):
        advancing.settle_tie(*tied.desk, 1, [tied.id("P6")], toss=True)
        outcomes.add(tuple(tied.preview().through))
        advancing.unsettle_ties(*tied.desk, 1)
        assert tied.preview().ties
    assert [len(through) for through in outcomes] == [4]


@pytest.fixture
def corrected(semis):
    """The final is seated, and then it turns out that P8 beat P1 in their semi-final."""
    semis.score(2)
    semis.cut()
    semis.draw()
    scores = [{"P8": 200}.get(name, 100 - int(name[1:])) for name in semis.plan(2)[0][1]]
    seats = [{"player": n, "score": s} for n, s in zip(semis.plan(2)[0][1], scores, strict=True)]
    url = semis.api_url + "rounds/2/tables/1/result/"
    semis.reply = semis.api().put(url, {"seats": seats}, format="json").json()
    return semis


def test_correcting_a_semi_final_moves_nobody_and_says_what_it_affects(corrected):
    affects = ["Final: P8 would now qualify.", "Final: P1 would no longer qualify."]
    assert corrected.reply["affects"] == affects
    assert affects[0] in corrected.browser().get(corrected.url + "desk/rounds/2/").text
    assert sorted(corrected.plan(3)[0][1]) == corrected.field() == players(1, 2, 3, 4)


def test_the_organiser_may_keep_the_field_until_another_correction(corrected):
    advancing.keep_field(*corrected.desk, 3)
    assert (corrected.field(), corrected.changes()) == (players(1, 2, 3, 4), [])
    corrected.score(2, {"P8": 200, "P7": 200})
    assert corrected.changes() == [
        "Final: P7 would now qualify.",
        "Final: P8 would now qualify.",
        "Final: P1 would no longer qualify.",
        "Final: P2 would no longer qualify.",
    ]


def test_following_a_correction_asks_before_it_clears_the_finals_result(corrected):
    corrected.score(3)
    with refused("clears_result", NeedsConfirming):
        advancing.redo_cut(*corrected.desk, 3)
    assert corrected.field() == players(1, 2, 3, 4)
    advancing.redo_cut(*corrected.desk, 3, ["clears_result"])
    assert sorted(corrected.plan(3)[0][1]) == corrected.field() == players(2, 3, 4, 8)
    assert (corrected.changes(), corrected.order()[:5]) == ([], players(2, 3, 4, 8, 1))


def test_a_penalty_counts_in_its_own_stage_and_can_change_a_cut(final):
    penalise = {"amount": Decimal(10), "reason": "Late", "entrant_id": final.id("P4")}
    final.draw()
    with refused("not_qualified"):
        penalties.add_penalty(
            *final.desk, **penalise | {"entrant_id": final.id("P8")}, round_number=2
        )
    penalties.add_penalty(*final.desk, **penalise, round_number=1)
    assert final.table_of(1)[-1]["label"] == "P4"
    assert final.changes() == ["Final: P5 would now qualify.", "Final: P4 would no longer qualify."]


def test_a_cut_can_be_undone_until_its_stage_has_a_round(final):
    final.draw(publish=False)
    with refused("already_started"):
        advancing.undo_cut(*final.desk, 2)
    lifecycle.discard_round(*final.desk, 2)
    with refused("stage_state"):
        advancing.start_next_stage(*final.desk, 1)
    advancing.undo_cut(*final.desk, 2)
    final.change_stage(1, advance_top=3)
    final.cut()
    assert final.field() == players(1, 2, 3)


def test_seating_someone_who_did_not_qualify_asks_first(final):
    final.draw()
    with refused("not_qualified", NeedsConfirming):
        seats.swap_players(*final.desk, 2, final.id("P4"), final.id("P8"))
    seats.swap_players(*final.desk, 2, final.id("P4"), final.id("P8"), ["not_qualified"])
    final.score(2, {"P8": 200})
    assert final.order()[:5] == players(8, 1, 2, 3, 4)


def test_an_unranked_player_does_not_qualify(db):
    cup = Cup("rotation-final", 8)
    cup.event.entrants.filter(name="P1").update(ranked=False)
    cup.round()
    cup.cut()
    assert (cup.field(), cup.order()[-1], cup.rows()[-1]["rank"]) == (
        players(2, 3, 4, 5),
        "P1",
        None,
    )


def test_finalists_choose_seats_in_rank_order(final):
    final.draw(publish=False)
    with refused("not_their_choice"):
        constraints.choose_seat(*final.desk, 2, final.id("P2"), 1)
    constraints.choose_seat(*final.desk, 2, final.id("P1"), 3)
    with refused("seat_taken"):
        constraints.choose_seat(*final.desk, 2, final.id("P2"), 3)
    constraints.choose_seat(*final.desk, 2, final.id("P2"), 4)
    constraints.choose_seat(*final.desk, 2, final.id("P3"), 2)
    assert final.plan(2)[0] == {1: players(4, 3, 1, 2)}


def test_finishing_before_the_final_asks_first(db):
    cup = Cup("rotation-final", 8)
    cup.round()
    with refused("stages_left", NeedsConfirming):
        finish_event(*cup.desk)


def test_a_bye_in_the_final_wins_nothing(final):
    final.draw()
    seats.move_players(*final.desk, 2, [final.id("P1")], "bye")
    final.score(2)
    assert final.order()[:4] == players(2, 3, 4, 1)


@pytest.mark.parametrize(("top", "finalists"), [(8, 4), (5, 3), (16, 4)])
def test_a_final_that_needs_several_tables_gains_a_stage(db, top, finalists):
    cup = Cup("rotation-final", 16)
    cup.change_stage(1, advance_top=top)
    cup.round()
    cup.cut()
    cup.round()
    cup.cut()
    cup.round()
    assert cup.seated(3) == players(*range(1, finalists + 1))
    assert [row["rank"] for row in cup.rows()][:3] == [1, 2, 3]


def test_a_final_seated_at_one_larger_table_is_the_last_stage(db):
    cup = Cup("rotation-final", 8)
    cup.change_stage(1, advance_top=5)
    cup.round()
    cup.cut()
    cup.round(sizes=TableSizes(3, 5))
    assert (cup.event.stages.count(), cup.rows()[4]["stage_name"]) == (2, "Final")


def test_following_a_second_correction_replaces_the_player_who_was_kept(final):
    final.score(1, {"P4": 1})
    advancing.keep_field(*final.desk, 2)
    final.score(1, {"P4": 1, "P5": 2})
    assert final.changes() == ["Final: P6 would now qualify.", "Final: P4 would no longer qualify."]
    advancing.redo_cut(*final.desk, 2)
    assert final.field() == players(1, 2, 3, 6)


def test_an_alternate_chosen_out_of_turn_keeps_the_place_and_the_queue_its_order(final):
    final.replace("P1", "P7")
    final.score(1, {"P4": 1, "P6": 96})
    assert final.changes() == ["Final: P6 would now qualify.", "Final: P4 would no longer qualify."]
    final.score(1)
    assert (final.changes(), final.replace("P2")) == ([], "P5")


def test_a_correction_that_changes_only_seeds_can_be_followed_until_there_is_a_result(final):
    final.score(1, {"P4": 200})
    assert final.changes() == ["Final: the same players qualify, but would be seeded differently."]
    advancing.redo_cut(*final.desk, 2)
    assert final.field() == players(4, 1, 2, 3)
    final.round()
    final.score(1)
    assert final.changes() == []


def test_a_tie_at_one_table_puts_no_best_runner_up_out(db):
    cup = Cup("swiss-knockout", 12)
    for _stage in (1, 2):
        cup.round()
        cup.cut()
    cup.score(2, {"P6": 99})
    assert cup.changes() == ["Final: P1, P6 are level, with room for 1."]


def test_the_toss_cannot_be_read_from_the_cut_beforehand(tied):
    for toss, name in enumerate(players(6, 4, 5)):
        tied.entrant(name).stage_entries.update(toss=toss)
    cut = tied.preview()
    assert tied.names(cut.ties[0].players) == tied.names(cut.alternates[:3]) == players(4, 5, 6)


def test_a_penalty_that_could_change_nothing_is_refused(final):
    with refused("ranks_by_place"):
        penalties.add_penalty(*final.desk, amount=Decimal(1), reason="x", entrant_id=final.id("P1"))


def test_a_final_with_one_player_left_can_be_finished(final):
    final.mark("dropped", *players(1, 2, 3))
    assert "Finish the event" in final.browser().get(final.url + "desk/").text
    finish_event(*final.desk)
    assert final.order()[0] == "P4"
