from datetime import timedelta
from decimal import Decimal

import pytest
from django.utils import timezone

from tests.support.evening import refused
from tournaments.errors import NeedsConfirming
from tournaments.events.lookups import find_round
from tournaments.events.results import penalties
from tournaments.events.rounds import clock, lifecycle
from tournaments.events.rounds.data import clock_data
from tournaments.events.seating import seats
from tournaments.events.seating.report import seating_report
from tournaments.events.setup.settings import finish_event, reopen_event
from tournaments.models import Attendance, Result, Round, Seat, Table
from tournaments.seating import TableSizes


def states():
    return list(Round.objects.order_by("number").values_list("state", flat=True))


def seated(evening, number):
    return {name for table in evening.plan(number)[0].values() for name in table}


def test_twenty_three_players_make_five_tables_of_four_and_one_of_three(evening):
    evening.enter(23)
    evening.draw(publish=False)
    assert sorted(map(len, evening.plan()[0].values())) == [3, 4, 4, 4, 4, 4]
    assert states() == ["draft"]


def test_check_in_carries_forward_through_late_entry_sitting_out_and_dropping(evening):
    evening.enter(7)
    evening.enter(["No-show"], checked_in=False)
    evening.play(evening.draw())
    first = seated(evening, 1)
    evening.enter(["Late"])
    evening.mark("sitting_out", "Ana")
    evening.mark("dropped", "Bo")
    evening.play(evening.draw())
    assert seated(evening, 2) == first - {"Ana", "Bo"} | {"Late"}
    evening.mark("playing", "Ana")
    evening.draw()
    assert seated(evening, 3) == first - {"Bo"} | {"Late"}
    games = evening.column("games")
    assert (games["Bo"], games["Late"], "No-show" in games) == (1, 1, False)


def test_a_count_that_does_not_divide_names_the_ways_out(evening):
    evening.set(smallest_table=4, largest_table=5)
    evening.enter(11)
    with refused("byes", NeedsConfirming) as caught:
        evening.draw()
    assert str(caught.value).splitlines() == [
        "11 players do not divide into tables of 4 to 5.",
        "Give 1 bye.",
        "Allow tables of 3 to 5.",
        "Check in 1 standby player, who can be left unranked.",
    ]
    assert states() == []
    evening.draw(sizes=TableSizes(3, 5))
    assert sorted(map(len, evening.plan()[0].values())) == [3, 4, 4]


def test_an_odd_count_gives_everyone_one_bye_before_anyone_has_two(evening):
    evening.set(smallest_table=2, largest_table=2)
    evening.enter(5)
    for _ in range(5):
        evening.play(evening.draw("byes"))
    byes = [name for number in range(1, 6) for name in evening.plan(number)[1]]
    assert sorted(byes) == ["Ana", "Bo", "Chidi", "Dara", "Emil"]
    assert set(evening.column("games").values()) == {4}


def test_a_draw_that_fails_leaves_no_round_behind(evening):
    evening.score_by(place_points={"4": [4, 2, 1, 0]})
    evening.enter(2)
    with refused("too_few_players"):
        evening.draw()
    evening.enter(["Chidi"])
    before = evening.version()
    with refused("no_points_for_size"):
        evening.draw()
    assert [model.objects.count() for model in (Round, Table, Seat, Attendance)] == [0, 0, 0, 0]
    assert evening.version() == before


def test_a_second_click_does_not_draft_a_second_round(evening):
    evening.enter(4)
    evening.draw(publish=False)
    with refused("draft_exists"):
        evening.draw()


def test_seating_with_results_missing_or_unconfirmed_warns_first(in_play):
    in_play.report("Ana", 1, [4, 3, 2, 1])
    with refused("results_missing", NeedsConfirming) as caught:
        in_play.draw()
    assert caught.value.details == ("Round 1, table 1", "Round 1, table 2")
    in_play.draw("results_missing")
    assert states() == ["published", "published"]


@pytest.fixture
def swiss(evening):
    """Ana has beaten Bo, and Chidi has beaten Dara. The winners should meet next."""
    evening.set(format="swiss", smallest_table=2, largest_table=2)
    evening.score_by("total-score")
    evening.enter(4)
    evening.seat_in_order(2)
    evening.record(1, [10, 1])
    return evening


def opponent_of_ana(evening):
    [table] = [names for names in evening.plan(2)[0].values() if "Ana" in names]
    return next(name for name in table if name != "Ana")


def test_a_penalty_feeds_the_swiss_draw(swiss):
    swiss.record(2, [9, 2])
    swiss.draw(publish=False)
    assert opponent_of_ana(swiss) == "Chidi"
    penalties.add_penalty(*swiss.desk, entrant_id=swiss.id("Chidi"), amount=Decimal(9), reason="x")
    lifecycle.redraw_round(*swiss.desk, 2, seed=1)
    assert opponent_of_ana(swiss) == "Dara"


def test_an_unconfirmed_report_does_not_feed_the_swiss_draw(swiss):
    penalties.add_penalty(*swiss.desk, entrant_id=swiss.id("Dara"), amount=Decimal(-5), reason="x")
    swiss.report("Chidi", 2, [90, 0])
    swiss.draw("results_missing", publish=False)
    assert opponent_of_ana(swiss) == "Dara"


def test_a_drafts_compromises_are_named(evening):
    evening.set(smallest_table=2, largest_table=2)
    evening.enter(2)
    evening.play(evening.draw())
    report = seating_report(find_round(evening.event, evening.draw(publish=False)))
    assert report["compromises"] == ["Ana and Bo meet again at table 1."]
    assert report["summary"] == "1 repeat meeting, the proven minimum."


def test_publishing_points_out_who_arrived_or_left_since_the_draw(evening):
    evening.enter(4)
    evening.draw(publish=False)
    evening.enter(["Late"])
    evening.mark("dropped", "Bo")
    with refused("stragglers") as caught:
        lifecycle.publish_round(*evening.desk, 1)
    assert caught.value.details == (
        "Bo is in the round but marked “dropped”.",
        "Late is checked in but has no seat.",
    )
    seats.swap_players(*evening.desk, 1, evening.id("Late"), evening.id("Bo"))
    lifecycle.publish_round(*evening.desk, 1)
    assert seated(evening, 1) == {"Ana", "Late", "Chidi", "Dara"}


def test_an_empty_round_or_a_table_of_one_cannot_be_published(evening):
    evening.enter(1)
    evening.draw(by_hand=True, publish=False)
    with refused("empty_round"):
        lifecycle.publish_round(*evening.desk, 1)
    seats.move_players(*evening.desk, 1, [evening.id("Ana")], "new")
    with refused("lonely_table"):
        lifecycle.publish_round(*evening.desk, 1)


def test_one_seat_changes_after_publishing_without_disturbing_the_rest(in_play):
    in_play.record(1, [4, 3, 2, 1])
    in_play.enter(["Late"])
    seats.move_players(*in_play.desk, 1, [in_play.id("Late")], 2)
    seats.move_players(*in_play.desk, 1, [in_play.id("Farah")], "bye")
    assert in_play.plan() == (
        {1: ["Ana", "Bo", "Chidi", "Dara"], 2: ["Emil", "Gus", "Hana", "Late"]},
        ["Farah"],
    )
    assert in_play.column()["Ana"] == "11"


def test_changing_who_sits_at_a_finished_table_asks_before_clearing_its_result(in_play):
    in_play.record(1, [4, 3, 2, 1])
    seats.swap_players(*in_play.desk, 1, in_play.id("Ana"), in_play.id("Bo"))
    assert in_play.column()["Ana"] == "11"
    pair = in_play.id("Ana"), in_play.id("Emil")
    with refused("clears_result"):
        seats.swap_players(*in_play.desk, 1, *pair)
    seats.swap_players(*in_play.desk, 1, *pair, ["clears_result"])
    assert (in_play.column()["Ana"], Result.objects.get().status) == ("0", "cleared")


def test_nobody_can_be_seated_twice_or_from_another_event(in_play):
    ana, bo = in_play.id("Ana"), in_play.id("Bo")
    with refused("seated_twice"):
        seats.set_seating(*in_play.desk, 1, [[ana, bo]], byes=[ana])
    [stranger] = type(in_play)().enter(["Stranger"])
    with refused("no_player"):
        seats.set_seating(*in_play.desk, 1, [[ana, stranger.pk]])


def test_unpublishing_keeps_results_for_when_the_round_is_published_again(in_play):
    in_play.play()
    with refused("has_results"):
        lifecycle.unpublish_round(*in_play.desk, 1)
    lifecycle.unpublish_round(*in_play.desk, 1, ["has_results"])
    assert in_play.column()["Ana"] == "0"
    with refused("has_results"):
        lifecycle.discard_round(*in_play.desk, 1)
    lifecycle.publish_round(*in_play.desk, 1)
    assert in_play.column()["Ana"] == "11"


def test_publishing_closes_the_complete_round_before_it_which_can_be_reopened(in_play):
    in_play.play()
    in_play.draw()
    assert states() == ["closed", "published"]
    lifecycle.reopen_round(*in_play.desk, 1)
    assert states() == ["published", "published"]
    with refused("later_rounds"):
        lifecycle.unpublish_round(*in_play.desk, 1)


def test_a_finished_event_takes_corrections_but_no_new_round(in_play):
    with refused("results_missing"):
        finish_event(*in_play.desk)
    in_play.play()
    finish_event(*in_play.desk)
    with refused("event_finished"):
        in_play.draw()
    with refused("event_finished"):
        in_play.enter(["Late"])
    in_play.record(1, [1, 2, 3, 4])
    reopen_event(*in_play.desk)
    assert (in_play.draw(), in_play.column()["Dara"]) == (2, "11")


def test_scoring_that_cannot_score_a_played_table_is_refused(in_play):
    in_play.play()
    with refused("no_points_for_size"):
        in_play.score_by(place_points={"3": [2, 1, 0]})
    assert in_play.column()["Ana"] == "11"


def test_the_clock_stops_while_paused_and_takes_added_time(in_play, monkeypatch):
    start = timezone.now()

    def after(minutes, action, /, **options):
        monkeypatch.setattr(timezone, "now", lambda: start + timedelta(minutes=minutes))
        clock.run_clock(*in_play.desk, 1, action, **options)
        shown = clock_data(in_play.event, find_round(in_play.event, 1))
        return shown["left_ms"] / 60_000, shown["running_since"] is not None

    assert after(0, "start") == (60, True)
    assert after(4, "start") == (60, True)
    assert after(10, "pause") == (50, False)
    assert after(30, "start") == (50, True)
    assert after(31, "add", minutes=5) == (55, True)
    assert after(90, "pause") == (-5, False)
    assert after(91, "reset") == (60, False)
