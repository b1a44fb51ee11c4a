from dataclasses import replace
from decimal import Decimal

import pytest
from django.db import IntegrityError

from tests.support.evening import refused
from tournaments.accounts.actor import Actor
from tournaments.errors import Conflict, Forbidden, NeedsConfirming, Refused
from tournaments.events.entrants import entering
from tournaments.events.results import penalties, recording
from tournaments.events.results.lines import SeatEntry
from tournaments.events.rounds import lifecycle
from tournaments.models import Result, ResultLine


def statuses():
    return list(Result.objects.order_by("revision").values_list("status", flat=True))


def answer(evening, name, agree, revision=1):
    recording.answer_report(
        evening.event, evening.phone(name), 1, 1, revision=revision, agree=agree
    )


def test_a_result_counts_at_once_and_raises_the_version_by_one(in_play):
    before = in_play.version()
    in_play.record(1, [10, 40, 30, 20])
    assert list(in_play.column().items())[:4] == [
        ("Bo", "11"),
        ("Chidi", "7"),
        ("Dara", "4"),
        ("Ana", "2"),
    ]
    assert in_play.version() == before + 1


def test_places_outrank_scores(in_play):
    given = [("Ana", 90, 2), ("Bo", 10, 1), ("Chidi", 5, 3), ("Dara", 5, 3)]
    seats = [SeatEntry(name, Decimal(score), place) for name, score, place in given]
    recording.record_result(*in_play.desk, 1, 1, seats)
    assert [in_play.column()[name] for name, *_ in given] == ["7", "11", "3", "3"]


def test_every_version_is_kept(in_play):
    in_play.record(1, [1, 2, 3, 4])
    in_play.record(1, [4, 3, 2, 1])
    recording.clear_result(*in_play.desk, 1, 1)
    assert set(in_play.column("games").values()) == {0}
    in_play.record(1, [5, 6, 7, 8])
    assert statuses() == ["superseded", "cleared", "accepted"]
    ana = ResultLine.objects.filter(entrant__name="Ana").order_by("pk")
    assert [line.score for line in ana] == [1, 4, 5]


def test_an_earlier_version_can_be_restored(in_play):
    in_play.record(1, [4, 3, 2, 1])
    in_play.record(1, [1, 2, 3, 4])
    recording.restore_result(*in_play.desk, 1, 1, version=1, revision=2)
    assert (in_play.column()["Ana"], statuses()) == ("11", ["superseded"] * 2 + ["accepted"])


def test_the_largest_and_finest_score_is_stored_exactly(in_play):
    in_play.record(1, ["999999999999.999999", "999999999999.999998", 0, 0])
    assert ResultLine.objects.get(entrant__name="Ana").score == Decimal("999999999999.999999")
    assert in_play.column("rank")["Bo"] == 2


def test_a_save_from_an_old_revision_is_a_conflict_that_shows_the_other_result(in_play):
    in_play.record(1, [1, 2, 3, 4], revision=0)
    with refused("stale_revision", Conflict) as caught:
        in_play.record(1, [4, 3, 2, 1], revision=0)
    assert caught.value.details == ("It now has: Ana 1, Bo 2, Chidi 3, Dara 4",)
    assert in_play.column()["Dara"] == "11"


def test_the_database_allows_one_live_result_for_a_table(in_play):
    first = in_play.record(1, [1, 2, 3, 4])
    with pytest.raises(IntegrityError):
        Result.objects.create(table=first.table, revision=2, status="accepted", source="desk")


@pytest.mark.parametrize(
    ("players", "message"),
    [
        (["Ana", "Bo", "Chidi"], "The result leaves out Dara."),
        (["Ana", "Bo", "Chidi", "Emil"], "“Emil” is not at this table."),
        (["Ana", "Bo", "Chidi", "Dara", "ana"], "Ana is listed twice."),
    ],
)
def test_a_result_has_exactly_the_tables_seats(in_play, players, message):
    before = in_play.version()
    with refused("wrong_seats") as caught:
        recording.record_result(*in_play.desk, 1, 1, [SeatEntry(p, Decimal(1)) for p in players])
    assert caught.value.message == message
    assert (in_play.version(), statuses()) == (before, [])


def test_a_result_for_seats_that_have_changed_names_who_moved(in_play):
    seats = [SeatEntry(in_play.id(name), Decimal(1)) for name in ("Ana", "Bo", "Chidi", "Emil")]
    with refused("wrong_seats") as caught:
        recording.record_result(*in_play.desk, 1, 1, seats)
    assert caught.value.message == "Emil is not at this table now. The seats have changed."


def test_namesakes_at_a_table_need_their_ids(in_play):
    entering.update_entrant(*in_play.desk, in_play.id("Bo"), {"name": "Ana"})
    seats = [SeatEntry(name, Decimal(1)) for name in ("Ana", "Ana", "Chidi", "Dara")]
    with pytest.raises(Refused, match="Give their ids"):
        recording.record_result(*in_play.desk, 1, 1, seats)
    in_play.record(1, [1, 9, 2, 3])
    assert (in_play.column()["Ana #1"], in_play.column()["Ana #2"]) == ("2", "11")


def test_an_unusual_score_needs_confirming(in_play):
    in_play.score_by("catan")
    with refused("unusual_score", NeedsConfirming) as caught:
        in_play.record(1, [100, 8, 7, 6])
    assert caught.value.details == ("Ana: 100",)
    in_play.record(1, [100, 8, 7, 6], confirmed=["unusual_score"])
    assert statuses() == ["accepted"]


def test_an_extra_number_breaks_a_tie_in_any_capitals(in_play):
    in_play.score_by(rank_by=["points", "column:longest road"])
    seats = [
        SeatEntry(name, Decimal(1), extras={"Longest Road": Decimal(road)})
        for name, road in [("Ana", 1), ("Bo", 9), ("Chidi", 3), ("Dara", 2)]
    ]
    recording.record_result(*in_play.desk, 1, 1, seats)
    assert list(in_play.column("column:longest road").items())[:2] == [("Bo", "9"), ("Chidi", "3")]


def test_a_draft_takes_no_results(evening):
    evening.enter(4)
    evening.draw(publish=False)
    with refused("round_state", Conflict):
        evening.record(1, [1, 2, 3, 4])


def test_a_report_counts_once_another_player_confirms_it(in_play):
    in_play.report("Ana", 1, [4, 3, 2, 1])
    assert in_play.column()["Ana"] == "0"
    with refused("own_report", Forbidden):
        answer(in_play, "Ana", True)
    answer(in_play, "Bo", True)
    assert in_play.column()["Ana"] == "11"


def test_a_disputed_report_cannot_be_confirmed_by_a_third_player(in_play):
    in_play.report("Ana", 1, [4, 3, 2, 1])
    answer(in_play, "Bo", False)
    with refused("disputed"):
        answer(in_play, "Chidi", True)
    in_play.report("Bo", 1, [3, 4, 2, 1], revision=1)
    answer(in_play, "Ana", True, revision=2)
    assert (statuses(), in_play.column()["Bo"]) == (["superseded", "accepted"], "11")


def test_confirming_a_report_that_has_since_changed_is_a_conflict(in_play):
    in_play.report("Ana", 1, [4, 3, 2, 1])
    in_play.report("Ana", 1, [40, 3, 2, 1], revision=1)
    with refused("stale_revision"):
        answer(in_play, "Bo", True, revision=1)
    assert statuses() == ["superseded", "pending"]


def test_the_same_figures_from_a_second_phone_confirm_a_report(in_play):
    in_play.report("Ana", 1, [4, 3, 2, 1])
    in_play.report("Ana", 1, [4, 3, 2, 1])
    assert statuses() == ["pending"]
    in_play.report("Bo", 1, [4, 3, 2, 1])
    assert statuses() == ["accepted"]


def test_a_report_sent_again_is_stored_once_even_after_the_desk_replaced_it(in_play):
    in_play.report("Ana", 1, [4, 3, 2, 1], client_id="first")
    in_play.record(1, [1, 2, 3, 4])
    before = in_play.version()
    in_play.report("Ana", 1, [4, 3, 2, 1], client_id="first")
    assert (statuses(), in_play.version()) == (["superseded", "accepted"], before)


def test_the_desks_entry_is_final(in_play):
    in_play.record(1, [1, 2, 3, 4])
    with refused("result_final"):
        in_play.report("Ana", 1, [4, 3, 2, 1], revision=1)
    with refused("result_final"):
        answer(in_play, "Ana", False)


def test_the_organiser_chooses_how_far_players_are_trusted(in_play):
    in_play.set(reporting="off")
    with refused("reporting_off"):
        in_play.report("Ana", 1, [4, 3, 2, 1])
    in_play.set(reporting="trusted")
    in_play.report("Ana", 1, [4, 3, 2, 1])
    assert statuses() == ["accepted"]


def test_only_a_player_at_the_table_of_an_open_round_may_report(in_play):
    with refused("forbidden"):
        in_play.report("Emil", 1, [4, 3, 2, 1])
    with refused("forbidden"):
        recording.record_result(in_play.event, Actor(), 1, 1, in_play.seats(1, [1, 2, 3, 4]))
    lifecycle.close_round(*in_play.desk, 1, ["results_missing"])
    with refused("round_state"):
        in_play.report("Ana", 1, [4, 3, 2, 1])


def test_correcting_an_earlier_round_changes_standings_and_leaves_later_seating(in_play):
    in_play.set(format="swiss")
    in_play.play()
    in_play.draw()
    seating = in_play.plan(2)
    in_play.record(1, [1, 2, 3, 4])
    assert (in_play.column()["Ana"], in_play.plan(2)) == ("2", seating)


def test_a_players_penalty_spares_the_team_and_a_teams_spares_the_player(evening):
    evening.enter(["Ana", "Bo"], team="Reds")
    evening.enter(["Chidi", "Dara"], team="Blues")
    evening.seat_in_order()
    evening.play()
    ana = evening.entrant("Ana")
    own = penalties.add_penalty(*evening.desk, entrant_id=ana.pk, amount=Decimal("0.5"), reason="x")
    penalties.add_penalty(*evening.desk, team_id=ana.team_id, amount=Decimal(-3), reason="Bonus")
    teams = evening.api().get(evening.api_url + "teams/").json()["results"]
    assert [(row["team"], row["points"]) for row in teams] == [("Reds", "21"), ("Blues", "6")]
    assert evening.column()["Ana"] == "10.5"
    penalties.remove_penalty(*evening.desk, own.pk)
    assert evening.column()["Ana"] == "11"


def test_a_seat_left_blank_is_asked_about(in_play):
    seats = [*in_play.seats(1, [10, 8, 7]), SeatEntry("Dara")]
    with refused("blank_seats", NeedsConfirming) as caught:
        recording.record_result(*in_play.desk, 1, 1, seats)
    assert caught.value.details == ("Dara",)
    body = {"seats": [{"player": seat.player, "score": seat.score} for seat in seats]}
    assert in_play.api().put(in_play.api_url + "rounds/1/tables/1/result/", body).status_code == 200
    assert (in_play.column()["Dara"], in_play.column("games")["Dara"]) == ("0", 1)


def test_a_corrected_score_that_contradicts_its_old_place_is_asked_about(in_play):
    def save(*scores):
        seats = [replace(seat, place=n) for n, seat in enumerate(in_play.seats(1, scores), 1)]
        recording.record_result(*in_play.desk, 1, 1, seats)

    save(10, 10, 5, 1)
    save(10, 10, 6, 1)
    with refused("old_places", NeedsConfirming):
        save(10, 10, 50, 1)
