"""Partners through a whole event: set-up, results, phones, seats, brackets, files and archives."""

import csv

import pytest

from tests.support.archives import bring, event_picture
from tests.support.brackets import Draw
from tests.support.evening import Evening, refused
from tests.support.html_forms import OpenForm
from tests.support.series import SeriesTable
from tests.support.stages import Cup
from tournaments.errors import Refused
from tournaments.events import audit
from tournaments.events.cuts import advancing
from tournaments.events.results import recording
from tournaments.events.seating import seats
from tournaments.events.setup.copies import copy_event
from tournaments.events.stages.editing import update_stage
from tournaments.events.standings.current import current_standings
from tournaments.exchange.exports import export
from tournaments.exchange.imports import EventImport, import_results
from tournaments.files.results import read_results
from tournaments.scoring import preset

pytestmark = pytest.mark.django_db


@pytest.fixture
def whist():
    """At table 1, Ana and Chidi play Bo and Dara."""
    evening = Evening(sides="2v2", public=True, reporting="confirmed")
    evening.enter(8)
    evening.seat_in_order()
    return evening


def table(evening, number=1):
    return evening.api().get(evening.api_url + "rounds/1/").json()["tables"][number - 1]


def column(evening, key, number=1):
    return [seat[key] for seat in table(evening, number)["seats"]]


def put(evening, **given):
    listed = [{"player": name, **figures} for name, figures in given.items()]
    return evening.api().put(evening.api_url + "rounds/1/tables/1/result/", {"seats": listed})


def imported(evening, data):
    data = data.replace("|", "\n").encode() if isinstance(data, str) else data
    source = EventImport(read_results(data), preset("club"), {"name": "Again"})
    return import_results(evening.club, evening.owner, source)


def ranks(event):
    return {row["player"]: (row["rank"], row["points"]) for row in current_standings(event).rows}


@pytest.mark.parametrize(
    ("shape", "players", "expected"),
    [
        ("2v2", 4, [1, 2, 1, 2]),
        ("3v3", 6, [1, 2, 1, 2, 1, 2]),
        ("2v2v2", 6, [1, 2, 3, 1, 2, 3]),
        ("one-v-rest", 4, [1, 2, 2, 2]),
        ("two-sides", 3, [1, 2, 1]),
        ("", 4, [None] * 4),
    ],
)
def test_a_stages_shape_gives_drawn_seats_their_sides(evening, shape, players, expected):
    assert evening.api().patch(evening.api_url + "stages/1/", {"sides": shape}).status_code == 200
    evening.enter(players)
    evening.draw()

    assert column(evening, "side") == expected


@pytest.mark.parametrize(
    ("ready_made", "settings", "advice"),
    [
        ("round-robin", {"sides": "2v2"}, "in fixed pairs"),
        ("double-elimination", {"sides": "2v2"}, "in fixed pairs"),
        ("up-and-down", {"sides": "2v2"}, "progressive"),
        ("bracket", {"sides": "two-sides", "largest_table": 5}, "one fixed size"),
        ("", {"sides": "3v3", "largest_table": 7}, "6 players at every table"),
        ("", {"sides": "two-sides", "largest_table": 2}, "3 or more"),
    ],
)
def test_sides_that_cannot_work_say_what_to_change(ready_made, settings, advice):
    with pytest.raises(Refused, match=advice) as caught:
        Evening(ready_made, **settings)

    assert caught.value.code in ("no_sides", "bad_sides")


@pytest.mark.parametrize(("shape", "offered"), [("2v2", False), ("two-sides", True)])
def test_short_tables_are_no_way_out_for_sides_of_a_fixed_size(shape, offered):
    evening = Evening(sides=shape, smallest_table=4, largest_table=4)
    evening.enter(7)
    question = evening.api().post(evening.api_url + "rounds/").json()
    assert "Give 3 byes." in question["details"]
    assert ("Allow tables of 3 to 4." in question["details"]) == offered
    assert ("Seat at tables of" in evening.browser().get(evening.url + "desk/").text) == offered


def test_a_final_to_come_takes_the_sides_and_is_cut_to_fill_them():
    evening = Evening("rotation-final", sides="2v2")
    evening.set(sides="3v3")

    stages = evening.event.stages.order_by("order")
    assert [*stages.values_list("sides", "largest_table", "advance_top")] == [
        ("3v3", 6, 6),
        ("3v3", 6, None),
    ]


def test_a_hosted_game_has_no_sides(whist, evening):
    body = {"online": True}
    assert whist.api().put(whist.api_url + "pit/", body).json()["code"] == "no_sides"
    assert evening.api().put(evening.api_url + "pit/", body).status_code == 200
    with refused("no_sides"):
        evening.set(sides="2v2")


def test_a_change_of_sides_spares_the_tables_that_have_a_result(whist):
    whist.record(1, [5, 3, 5, 3])
    whist.set(sides="one-v-rest")

    assert (column(whist, "side", 1), column(whist, "side", 2)) == ([1, 2, 1, 2], [1, 2, 2, 2])
    assert whist.column()["Chidi"] == "9"


def test_the_api_refuses_partners_who_differ_and_fills_in_a_blank_one(whist):
    reply = put(whist, Ana={"score": 5}, Bo={"score": 3}, Chidi={"score": 6}, Dara={"score": 3})
    assert (reply.status_code, reply.json()["code"]) == (400, "partners_differ")
    assert "Ana and Chidi are partners" in reply.text
    assert "same place" in put(whist, Ana={}, Bo={"place": 1}, Chidi={}, Dara={"place": 2}).text

    put(whist, Ana={"score": 5}, Bo={}, Chidi={}, Dara={"score": 3})

    assert (column(whist, "score"), column(whist, "place")) == (["5", "3"] * 2, [1, 2] * 2)
    assert "Ana & Chidi 5, Bo & Dara 3" in audit.sentence(whist.event.audit_entries.latest("pk"))


def test_the_desk_has_one_score_a_side_and_f_forfeits_all_of_it(whist):
    ana, bo = whist.id("Ana"), whist.id("Bo")

    def form():
        return OpenForm(whist.browser(), whist.url + "desk/", "result-1-")

    assert [name for name in form().fields if "score" in name] == [f"score-{ana}", f"score-{bo}"]
    form().send({f"score-{bo}": "F"})
    assert column(whist, "walkover") == [True, False, True, False]

    present = {f"forfeit-{pk}": None for pk in (bo, whist.id("Dara"))}
    form().send({f"score-{ana}": "7", f"score-{bo}": "2", f"forfeit-{ana}": "on"} | present)
    assert column(whist, "place") == [None, 2, 1, 2]
    assert form().fields[f"score-{ana}"] == ["7"]


def test_an_opponent_confirms_a_report_and_a_partner_cannot(whist):
    whist.report("Ana", 1, [5, 3, 5, 3])
    whist.report("Chidi", 1, [5, 3, 5, 3], revision=1)
    with refused("own_report"):
        recording.answer_report(whist.event, whist.phone("Chidi"), 1, 1, revision=1, agree=True)
    partner, opponent = (
        whist.phone_browser(x).get(whist.url + "me/").text for x in ("Chidi", "Bo")
    )
    assert table(whist)["status"] == "pending"
    assert "Your partner Ana sent this" in partner
    assert ('id="answer-1"' in partner, 'id="answer-1"' in opponent) == (False, True)

    recording.answer_report(whist.event, whist.phone("Bo"), 1, 1, revision=1, agree=True)

    assert table(whist)["status"] == "accepted"


def test_pages_and_paper_say_who_is_with_whom(whist):
    desk, swap = whist.browser(), f"?player={whist.id('Ana')}&player={whist.id('Bo')}"
    expected = {
        f"players/{whist.id('Ana')}/": "with Chidi, against Bo and Dara",
        "print/by-name/": "with Dara, against Ana and Chidi",
        "print/by-table/": "Bo &amp; Dara",
        "print/slips/": "1+3. Ana &amp; Chidi",
        "print/tents/": "2+4",
        "desk/rounds/1/seats/": "Ana &amp; Chidi",
        f"desk/rounds/1/swap/{swap}": "Ana would play with Dara, against Bo and Chidi.",
    }
    whist.record(1, [5, 3, 5, 3])

    assert [x for x, words in expected.items() if words not in desk.get(whist.url + x).text] == []
    assert (
        "With Ana, against Bo and Dara" in whist.phone_browser("Chidi").get(whist.url + "me/").text
    )


def test_a_swap_clears_the_result_only_if_it_changes_partners(whist):
    def swap(first, second, *confirmed):
        seats.swap_players(*whist.desk, 1, whist.id(first), whist.id(second), confirmed)

    whist.record(1, [5, 3, 5, 3])
    swap("Ana", "Chidi")
    assert column(whist, "score") == ["5", "3", "5", "3"]
    with refused("clears_result"):
        swap("Ana", "Bo")

    swap("Ana", "Bo", "clears_result")

    assert (table(whist)["status"], column(whist, "side")) == ("open", [1, 2, 1, 2])


def test_a_series_is_won_by_a_side():
    match = SeriesTable(4, sides="2v2")
    match.at_desk("9-4-9-4")
    assert match.state == ("playing", "1-0-1-0")
    form = OpenForm(match.browser(), match.url + "desk/", "result-1-")
    form.send({"won-2": match.id("Bo"), f"game-3-{match.id('Bo')}": "w"})

    assert match.state == ("accepted", "1-2-1-2")
    assert match.column() == {"Bo": "9", "Dara": "9", "Ana": "3", "Chidi": "3"}
    with refused("impossible_series") as caught:
        match.at_desk("9-4-9-4", "9-4-9-4", "1-2-1-2")
    assert "Ana & Chidi won the series" in caught.value.message


def test_in_a_bracket_partners_go_on_together_and_a_tie_is_between_sides():
    draw = Draw(8, sides="2v2")
    assert draw.open() == ["1-4-5-8", "2-3-6-7"]
    draw.finish(1, 5, 4, 8, scores=[9, 9, 2, 2])
    draw.finish(2, 6, 3, 7, scores=[5] * 4, confirm=["tied_table"])
    assert draw.tables("tied") == ["2-3-6-7"]
    assert "P3 &amp; P7" in draw.browser().get(draw.url + "desk/").text

    ruling = {"decision": "ruling", "players": [draw.id("P7")], "reason": "Last trick"}
    draw.send("POST", draw.path(2, 3, 6, 7) + "result/decision/", **ruling)
    assert draw.open() == ["5-7-1-3"]
    draw.finish(3, 7, 1, 5, scores=[9, 9, 2, 2])

    assert draw.ranks() == {3: 1, 7: 1, 1: 3, 5: 3, 2: 5, 4: 5, 6: 5, 8: 5}
    again = imported(draw, export(draw.event, "results", "csv")).event
    assert ranks(again) == ranks(draw.event)


def test_a_final_is_won_by_both_partners_and_a_ruling_takes_both():
    cup = Cup("rotation-final", 4, sides="2v2")
    cup.record(1, [5, 3, 5, 3], cup.draw())
    cup.cut()
    first, second, third, fourth = cup.plan(cup.draw())[0][1]
    cup.record(1, [5, 3, 5, 3], 2)
    assert cup.preview().ties == []

    cup.record(1, [4, 4, 4, 4], 2)
    advancing.settle_tie(*cup.desk, 2, [cup.id(second)], toss=False, reason="Last trick")

    assert cup.preview().ties == []
    assert cup.column("rank") == {second: 1, fourth: 1, first: 3, third: 3}


def test_a_knock_out_takes_whole_sides_even_by_a_toss():
    cup = Cup("knockout", 8, sides="2v2")
    with refused("bad_sides"):
        update_stage(*cup.desk, 1, {"advance_per_table": 3})
    tables = cup.plan(cup.draw())[0]
    cup.record(1, [1, 2, 1, 2])
    cup.record(2, [3, 3, 3, 3])
    for toss, name in enumerate(reversed(tables[2])):
        cup.entrant(name).stage_entries.update(toss=toss)
    advancing.settle_tie(*cup.desk, 1, [cup.id(tables[2][0])], toss=True)
    cup.cut()

    assert {*cup.field()} == {name for names in tables.values() for name in names[1::2]}


def test_sides_go_through_results_files_and_copies(whist):
    whist.record(1, [5, 3, 5, 3])
    whist.record(2, [1, 8, 1, 8])
    data = export(whist.event, "results", "csv")

    again = imported(whist, data).event

    assert [x["side"] for x in csv.DictReader(data.decode("utf-8-sig").splitlines())] == [*"12"] * 4
    assert ranks(again) == ranks(whist.event)
    copy = copy_event(*whist.desk, "Next week", None)
    assert (again.stages.get().sides, copy.stages.get().sides) == ("2v2", "2v2")


def test_sides_go_through_an_archive(whist, evening):
    whist.record(1, [5, 3, 5, 3])

    bring(whist.browser().get(whist.url + "archive/").content, evening.club)

    copy = evening.club.events.latest("pk")
    assert event_picture(copy) == event_picture(whist.event)
    assert copy.stages.get().sides == "2v2"
    assert [seat.side for seat in copy.rounds.get().seats.order_by("pk")] == [1, 2] * 4


def test_a_file_may_name_its_sides_and_give_each_score_once(evening):
    rows = "round,player,Side,score|1,Ana,NS,9|1,Bo,ns,|1,Cy,EW,4|1,Di,EW,"

    result = imported(evening, rows)

    assert ranks(result.event) == {"Ana": (1, "9"), "Bo": (1, "9"), "Cy": (3, "3"), "Di": (3, "3")}
    assert result.notes == []
    for bad, problem in (("ns,|", "ns,8|"), "Ana and Bo are partners"), (("EW", "NS"), "one side"):
        with refused("bad_rows") as caught:
            imported(evening, rows.replace(*bad))
        assert problem in caught.value.details[0]
