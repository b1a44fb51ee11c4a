"""Knock-outs and finals: who is still in, which edits would break them, ties and forfeits."""

import pytest

from tests.support.evening import refused
from tests.support.stages import Cup, players
from tournaments.errors import NeedsConfirming
from tournaments.events.cuts import advancing
from tournaments.events.rounds import lifecycle
from tournaments.events.seating import seats
from tournaments.events.setup.settings import finish_event
from tournaments.events.stages.editing import remove_stage
from tournaments.events.stages.queries import field_of, find_stage, stages_of


def pairs(count, **settings):
    """A knock-out at tables of two, in which P1 is the top seed."""
    cup = Cup("knockout", count, smallest_table=2, largest_table=2, **settings)
    for entry in find_stage(cup.event, 1).entries.all():
        entry.seed = entry.entrant.number
        entry.save()
    return cup


@pytest.fixture
def semis(db):
    """P1 v P4 and P2 v P3 are in play."""
    cup = pairs(4)
    cup.draw()
    return cup


@pytest.fixture
def final(semis):
    """P1 v P2 is in play, as round 2."""
    semis.score(1)
    semis.cut()
    semis.draw()
    return semis


def ids(cup, *numbers):
    return [*map(cup.id, players(*numbers))]


def ranks(cup):
    return cup.column("rank")


def test_whoever_is_still_in_ranks_above_whoever_is_out(db):
    cup = pairs(6)
    cup.draw()
    assert cup.plan() == ({1: players(3, 6), 2: players(4, 5)}, players(1, 2))
    cup.record(1, [5, 1])
    assert ranks(cup) == {"P1": 1, "P2": 1, "P3": 3, "P4": 4, "P5": 4, "P6": 6}
    cup.record(2, [5, 1])
    table = {"P1": 1, "P2": 1, "P3": 3, "P4": 3, "P5": 5, "P6": 5}
    assert ranks(cup) == table
    cup.cut()
    assert {row["label"]: row["rank"] for row in cup.table_of(1)} == table
    cup.draw()
    cup.record(1, [5, 1], 2)
    assert cup.order() == players(1, 2, 3, 4, 5, 6)


def test_a_bye_does_not_lift_someone_who_has_dropped(db):
    cup = pairs(3)
    cup.round()
    cup.mark("dropped", "P1")
    assert cup.order() == players(2, 3, 1)


def test_a_semi_final_takes_no_round_for_a_decider(semis):
    semis.score(1, {"P4": 99})
    with refused("knockout_shape") as caught:
        semis.draw(by_hand=True)
    assert "decider" in caught.value.message
    assert len(stages_of(semis.event)) == 2


def test_a_stage_of_several_rounds_keeps_its_tables(db):
    cup = Cup("knockout", 8, smallest_table=2, largest_table=2)
    cup.change_stage(1, planned_rounds=2)
    cup.round()
    first = cup.plan()[0]
    lifecycle.draw_round(*cup.desk, by_hand=True)
    seats.set_seating(*cup.desk, 2, [[*map(cup.id, first[1])]])
    with refused("knockout_shape"):
        lifecycle.publish_round(*cup.desk, 2, ["stragglers"])
    cup.mark("dropped", first[4][0])
    lifecycle.redraw_round(*cup.desk, 2, seed=7)
    lifecycle.publish_round(*cup.desk, 2)
    assert cup.plan(2) == ({n: first[n][::-1] for n in (1, 2, 3)}, [first[4][1]])
    with refused("knockout_shape"):
        seats.swap_players(*cup.desk, 2, cup.id(first[1][0]), cup.id(first[2][0]))
    assert len(stages_of(cup.event)) == 3


def test_a_semi_final_cannot_be_published_one_table_at_a_time(semis):
    with refused("knockout_shape"):
        seats.move_players(*semis.desk, 1, ids(semis, 2, 3), "out")
    lifecycle.unpublish_round(*semis.desk, 1)
    seats.move_players(*semis.desk, 1, ids(semis, 2, 3), "out")
    with refused("knockout_shape") as caught:
        lifecycle.publish_round(*semis.desk, 1, ["stragglers"])
    assert "P2, P3" in caught.value.message
    assert len(stages_of(semis.event)) == 2


def test_a_final_takes_no_table_for_third_place(final):
    third_place = (*final.desk, 2, ids(final, 3, 4), "new", ["not_qualified"])
    with refused("knockout_shape"):
        seats.move_players(*third_place)
    lifecycle.unpublish_round(*final.desk, 2)
    seats.move_players(*third_place)
    with refused("knockout_shape") as caught:
        lifecycle.publish_round(*final.desk, 2)
    assert "third place" in caught.value.message
    seats.move_players(*final.desk, 2, ids(final, 3, 4), "out")
    assert sorted(map(str, field_of(find_stage(final.event, 2)))) == players(1, 2)
    lifecycle.publish_round(*final.desk, 2)
    final.score(2)
    lifecycle.draw_round(*final.desk, by_hand=True)
    seats.set_seating(*final.desk, 3, [ids(final, 3, 4)], confirmed=["not_qualified"])
    with refused("knockout_shape"):
        lifecycle.publish_round(*final.desk, 3, ["stragglers"])
    lifecycle.discard_round(*final.desk, 3)
    assert [row["stage"] for row in final.rows()] == [2, 2, 1, 1]


def test_a_final_cannot_be_split_into_two_tables(db):
    cup = Cup("rotation-final", 8)
    cup.round()
    cup.cut()
    cup.draw()
    with refused("knockout_shape"):
        seats.move_players(*cup.desk, 2, ids(cup, 3, 4), "new")
    lifecycle.unpublish_round(*cup.desk, 2)
    seats.move_players(*cup.desk, 2, ids(cup, 3, 4), "new")
    with refused("knockout_shape"):
        lifecycle.publish_round(*cup.desk, 2)
    cup.change_stage(2, largest_table=2)
    lifecycle.publish_round(*cup.desk, 2)
    assert len(stages_of(cup.event)) == 3


def test_the_final_that_a_semi_final_needs_cannot_be_removed(semis):
    with refused("knockout_shape"):
        remove_stage(*semis.desk, 2)


def test_a_tied_final_asks_before_the_title_is_shared(final):
    final.score(2, {"P2": 99})
    with refused("shared_title", NeedsConfirming) as caught:
        finish_event(*final.desk)
    assert "P1, P2" in caught.value.message
    finish_event(*final.desk, ["shared_title"])
    assert ranks(final) == {"P1": 1, "P2": 1, "P3": 3, "P4": 4}


def test_a_tied_final_is_settled_by_a_ruling_a_toss_or_a_replay(final):
    final.score(2, {"P2": 99})
    assert "The final is tied" in final.browser().get(final.url + "desk/").text
    ruling = {"players": ids(final, 2), "reason": "Won the decider"}
    assert (
        final.api().post(final.api_url + "stages/2/ties/", ruling, format="json").status_code == 200
    )
    assert ranks(final) == {"P2": 1, "P1": 2, "P3": 3, "P4": 4}
    assert "Won the decider" in final.phone_browser("P3").get(final.url).text
    advancing.unsettle_ties(*final.desk, 2)
    advancing.settle_tie(*final.desk, 2, ids(final, 1), toss=True)
    assert list(ranks(final).values()) == [1, 2, 3, 4]
    advancing.unsettle_ties(*final.desk, 2)
    final.round()
    finish_event(*final.desk)
    assert ranks(final) == {"P1": 1, "P2": 2, "P3": 3, "P4": 4}


@pytest.mark.parametrize(
    ("ready_made", "tops"), [("rotation-final", [2, None]), ("swiss-knockout", [4, 2, None])]
)
def test_later_stages_follow_the_first_to_tables_of_two(db, ready_made, tops):
    cup = Cup(ready_made, 8)
    cup.change_stage(1, largest_table=2)
    assert [(s.largest_table, s.advance_top) for s in stages_of(cup.event)] == [
        (2, n) for n in tops
    ]
    for _cut in tops[1:]:
        cup.round()
        cup.cut()
    assert cup.seated(cup.round()) == players(1, 2)


def test_a_final_with_sizes_of_its_own_keeps_them(db):
    cup = Cup("rotation-final", 8)
    cup.change_stage(2, smallest_table=4)
    cup.change_stage(1, largest_table=2)
    assert [(s.largest_table, s.advance_top) for s in stages_of(cup.event)] == [(2, 4), (4, None)]


def forfeit(cup, number, table, *who):
    lines = [
        {"player": name, "forfeit": True} if name in who else {"player": name, "score": seat}
        for seat, name in enumerate(cup.plan(number)[0][table])
    ]
    url = f"{cup.api_url}rounds/{number}/tables/{table}/result/"
    assert cup.api().put(url, {"seats": lines}, format="json").status_code == 200


def test_a_forfeit_never_goes_on_even_where_there_is_room(db):
    cup = Cup("knockout", 8)
    cup.round()
    present, *absent = cup.plan()[0][1]
    forfeit(cup, 1, 1, *absent)
    cut = cup.preview()
    assert (len(cut.through), cut.ties) == (3, [])
    assert present in cup.names(cut.through)
    assert not {*absent} & {*cup.names([*cut.through, *cut.alternates])}


def test_a_double_forfeit_leaves_the_other_winner_as_champion(semis):
    semis.score(1)
    forfeit(semis, 1, 1, "P1", "P4")
    semis.cut()
    assert "Too few players are left" in semis.browser().get(semis.url + "desk/").text
    finish_event(*semis.desk)
    assert (semis.field(), semis.order()[0]) == (["P2"], "P2")


def test_when_everyone_forfeits_the_event_ends_with_no_champion(semis):
    forfeit(semis, 1, 1, "P1", "P4")
    forfeit(semis, 1, 2, "P2", "P3")
    assert "Finish the event" in semis.browser().get(semis.url + "desk/cut/1/").text
    finish_event(*semis.desk, ["stages_left"])
    assert set(ranks(semis).values()) == {4}


def test_a_final_that_both_forfeit_has_no_champion_and_no_tie(final):
    forfeit(final, 2, 1, "P1", "P2")
    finish_event(*final.desk)
    assert ranks(final) == {"P1": 2, "P2": 2, "P3": 3, "P4": 4}


def test_nobody_climbs_the_ladder_from_a_table_that_all_forfeit(db):
    cup = Cup("up-and-down", 6, smallest_table=2, largest_table=2, planned_rounds=2)
    cup.seat_in_order(2)
    cup.score(1)
    forfeit(cup, 1, 2, "P3", "P4")
    cup.draw()
    top, middle, _bottom = cup.plan(2)[0].values()
    assert (sorted(top), "P5" in middle) == (players(1, 2), True)


def test_whoever_is_left_alone_at_a_table_goes_on(semis):
    semis.score(1)
    seats.move_players(*semis.desk, 1, ids(semis, 2), "bye", ["clears_result"])
    advancing.start_next_stage(*semis.desk, 1, ["results_missing"])
    assert {each.number for each in field_of(find_stage(semis.event, 2))} == {1, 2, 3}
