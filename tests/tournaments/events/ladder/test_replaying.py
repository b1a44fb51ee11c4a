"""How results, corrections, comings and goings, and the desk's own moves add up to the rungs."""

import pytest

from tests.support.archives import bring
from tests.support.evening import refused
from tests.support.ladder import Climbers
from tournaments.events.cuts.advancing import start_next_stage
from tournaments.events.due import rulings
from tournaments.events.entrants.entering import remove_entrant, update_entrant
from tournaments.events.ladder.placing import replay_by_present_rule
from tournaments.events.results import recording
from tournaments.events.results.lines import SeatEntry
from tournaments.events.stages.editing import add_stage
from tournaments.events.stages.queries import find_stage, seeds_of
from tournaments.events.standings.current import stage_standings
from tournaments.exchange.archive.exporting import make_archive
from tournaments.exchange.exports import export
from tournaments.exchange.imports import EventImport, import_results
from tournaments.files.results import read_results
from tournaments.models import Club
from tournaments.scoring import preset

pytestmark = pytest.mark.django_db


def forfeit(club, table, *names):
    players = club.plan(table.round.number)[0][table.number]
    entries = [SeatEntry(name, forfeit=name in names) for name in players]
    recording.record_result(*club.desk, table.round.number, table.number, entries)


@pytest.mark.parametrize(
    ("scores", "swap", "order"),
    [
        ((2, 1), False, "AEBCD"),
        ((2, 1), True, "AECDB"),
        ((1, 2), False, "ABCDE"),
        ((1, 1), False, "ABCDE"),
    ],
)
def test_only_a_challengers_win_moves_anyone(scores, swap, order):
    club = Climbers()
    club.set(swap_rungs=swap)
    club.played("EB", *scores)
    assert club.order() == order


def test_the_lowest_score_wins_where_the_scoring_says_so():
    club = Climbers()
    club.played("EB", 1, 2)
    club.score_by(lowest_wins=True, place_points=[1, 0])
    assert club.order() == "AEBCD"


@pytest.mark.parametrize(("absent", "order"), [("B", "AEBCD"), ("E", "ABCDE"), ("EB", "ABCDE")])
def test_a_walkover_is_a_win(absent, order):
    club = Climbers()
    forfeit(club, club.challenge("EB"), *absent)
    assert club.order() == order


def test_the_desks_walkovers_and_voids_replay_and_can_be_taken_back():
    club = Climbers()
    club.challenge("EB")
    rulings.give_walkover(*club.desk, 1, 1, [club.id("B")])
    with refused("rematch"):
        club.challenge("BE")
    club.played("CA")
    rulings.void_table(*club.desk, 1, 1, confirmed=["has_result"])
    assert (club.order(), club.ladder().open) == ("CABDE", [])
    rulings.undo_ruling(*club.desk, 1, 1)
    assert club.order() == "CAEBD"
    table = club.challenge("DE")
    rulings.void_table(*club.desk, table.round.number, table.number)
    club.challenge("DE")


def test_a_correction_replays_from_its_own_place():
    club = Climbers()
    first = club.played("EB")
    club.played("DB")
    club.played("BE")
    assert club.order() == "ABEDC"
    club.decide(first, 0, 1)
    # B is by then above E already, and stays put.
    assert club.order() == "ADBCE"
    club.decide(first, 1, 0)
    assert club.order() == "ABEDC"


def test_results_apply_as_they_were_accepted_and_not_as_they_were_challenged():
    club = Climbers()
    earlier, later = club.challenge("CB"), club.challenge("DA")
    club.decide(later)
    club.move(B=1)
    club.decide(earlier)
    assert club.order() == "CBDAE"


def test_a_cleared_result_opens_its_challenge_and_keeps_its_place():
    club = Climbers()
    first = club.played("EB")
    club.played("EA")
    club.played("CB", 0, 1)
    club.played("BE")
    recording.clear_result(*club.desk, first.round.number, first.number)
    assert (club.order(), len(club.ladder().open)) == ("BEACD", 1)
    with refused("forbidden"):
        club.withdraw(first, club.phone("E"))
    club.decide(first)
    assert club.order() == "BEACD"


def test_newcomers_join_at_the_bottom_and_leavers_close_the_gap():
    club = Climbers()
    club.set_rungs("ED")
    club.enter("F", checked_in=False)
    club.played("AE")
    club.mark("dropped", "E")
    club.enter("G")
    assert (club.order(), club.rows()[-1]["label"]) == ("ADBCFG", "E")
    club.played("GB")
    club.mark("playing", "E")
    club.enter("H")
    assert club.order() == "ADGBCFEH"


def test_a_drop_that_is_taken_back_before_the_next_result_costs_no_rung():
    club = Climbers()
    club.played("EB")
    club.mark("dropped", "A")
    club.mark("playing", "A")
    assert club.order() == "AEBCD"


def test_a_win_over_someone_who_left_later_still_counts():
    club = Climbers()
    club.played("EB")
    club.mark("dropped", "B")
    assert club.order() == "AECD"


def test_removing_someone_who_never_played_moves_nobody_else():
    club = Climbers("ABCDEF")
    club.played("BA", 0, 1)
    club.move(A=4, F=2)
    assert club.order() == "BFCADE"
    for name in "FC":
        remove_entrant(*club.desk, club.id(name))
    club.enter("G")
    assert club.order() == "BADEG"


def test_an_unranked_player_has_no_rung():
    club = Climbers()
    club.played("EB")
    update_entrant(*club.desk, club.id("A"), {"ranked": False})
    assert club.order() == "EBCD"


def test_a_correction_replays_through_one_move_by_hand_but_not_through_a_whole_order():
    club = Climbers()
    first = club.played("EB")
    club.move(D=1)
    club.decide(first, 0, 1)
    assert club.order() == "DABCE"
    club.set_rungs("CEBAD")
    club.decide(first, 1, 0)
    club.played("DE")
    assert club.order() == "CDEBA"


@pytest.mark.parametrize(
    ("rungs", "code"), [({"A": 6}, "out_of_range"), ({"A": 2, "C": 2}, "same_seed")]
)
def test_a_rung_must_be_there_and_free(rungs, code):
    with refused(code):
        Climbers().move(**rungs)


def test_changing_to_swaps_leaves_the_past_alone_until_the_desk_agrees():
    club = Climbers()
    club.played("EB")
    club.set(swap_rungs=True)
    assert club.order() == "AEBCD"
    club.played("DE")
    with refused("rewrites_ladder") as question:
        replay_by_present_rule(*club.desk)
    assert question.value.details == (
        "C: from rung 4 to 3",
        "E: from rung 5 to 4",
        "B: from rung 3 to 5",
    )
    assert club.order() == "ADBCE"
    replay_by_present_rule(*club.desk, ["rewrites_ladder"])
    assert club.order() == "ADCEB"


def test_the_top_rungs_can_go_on_to_a_final():
    club = Climbers()
    club.played("CA")
    add_stage(*club.desk, {})
    start_next_stage(*club.desk, 1)
    assert seeds_of(find_stage(club.event, 2)) == {club.id("C"): 1, club.id("A"): 2}
    club.mark("dropped", "C")
    assert (
        "".join(row["label"] for row in stage_standings(find_stage(club.event, 1)).rows) == "CABDE"
    )


def read_back(club):
    source = EventImport(
        read_results(export(club.event, "results", "csv")), preset("win-draw"), {"name": "Again"}
    )
    return import_results(club.club, club.owner, source).event


def eventful():
    club = Climbers("ABCDEF")
    club.set_rungs("BA")
    first = club.played("EA")
    club.withdraw(club.challenge("CB"))
    club.enter("G")
    club.played("GC")
    club.mark("dropped", "C")
    club.challenge("AB")
    assert club.order() == "BEAGDF"
    return club, first


def turn_to(club, event):
    club.event, club.desk = event, (event, club.owner)


@pytest.mark.parametrize("by_hand", [False, True])
def test_exported_results_read_back_to_the_same_rungs(by_hand):
    club, first = eventful()
    if by_hand:
        club.move(F=1)
    order = club.order()
    turn_to(club, read_back(club))
    assert club.order() == order
    club.decide(first, 0, 1)
    assert club.order() == (order if by_hand else "BAGDEF")
    club.played("DA")


def test_an_archive_keeps_the_whole_history():
    club, first = eventful()
    club.move(F=1)
    turn_to(
        club,
        bring(make_archive(*club.desk), Club.objects.create(name="Sample", slug="other")).event,
    )
    assert (club.order(), len(club.ladder().open)) == ("FBEAGD", 1)
    club.event.club.memberships.create(user=club.owner.user, role="owner")
    club.decide(first, 0, 1)
    assert club.order() == "FBAGDE"


def test_a_ladder_that_was_kept_elsewhere_is_replayed_from_its_file():
    club = Climbers()
    heading = "round,player,score,stage_seed,stage_format\n"
    rows = "1,C,2,3,ladder\n1,A,1,1,\n2,B,0,2,\n2,A,1,1,\n"

    def bring_in(text):
        source = EventImport(read_results(text.encode()), preset("win-draw"), {"name": "Old"})
        return import_results(club.club, club.owner, source).event

    turn_to(club, bring_in(heading + rows))
    assert club.order() == "CAB"
    with refused("not_two"):
        bring_in(heading + rows + "2,C,5,3,\n")
