"""What standings say in words and figures, on each kind of page."""

import io
import re
import zipfile

import pytest
from django.test import Client

from tests.support.evening import refused
from tests.support.reading import words
from tests.support.stages import Cup
from tournaments.common.text import parse_number
from tournaments.events.cuts import advancing
from tournaments.events.results import recording

pytestmark = pytest.mark.django_db


@pytest.fixture
def tied_final():
    """P1 and P2 tie in the final of a cup of eight, and the toss is made."""
    cup = Cup("knockout", 8, public=True)
    cup.round()
    cup.change_stage(1, advance_per_table=2)
    cup.cut()
    cup.round(scores={"P1": 500, "P2": 500})
    advancing.settle_tie(*cup.desk, 2, [cup.id("P1")], toss=True)
    return cup


def test_no_page_has_six_decimals_and_downloads_keep_them(evening):
    evening.set(public=True)
    evening.enter(4)
    evening.seat_in_order()
    evening.record(1, [9, 5, 5, 0])
    desk, ana = evening.browser(), evening.id("Ana")
    pages = [desk.get(evening.url + each) for each in ("", "print/standings/", f"players/{ana}/")]
    for page in [*pages, evening.phone_browser("Ana").get(evening.url + "me/")]:
        assert "5.67" in words(page)
        assert not re.search(r"\d\.\d{3}|\d-\d-\d", words(page))
    assert "Points Games 1st 2nd 3rd Score difference" in words(pages[0])
    assert re.search(r"Bo [\d.]+ 1 0 ½ ½ 0.33", words(pages[0]))
    assert "0-0.5-0.5-0,0.333333" in desk.get(evening.url + "export/standings.csv").text


def test_a_scoring_without_points_has_no_column_of_them_but_in_downloads(evening):
    evening.score_by("catan")
    evening.enter(4)
    evening.seat_in_order()
    evening.record(1, [10, 7, 5, 4])
    desk = evening.browser()
    for path in ("", "print/standings/", f"players/{evening.id('Bo')}/"):
        assert "Points" not in words(desk.get(evening.url + path))
    assert "rank,player,points,games,wins" in desk.get(evening.url + "export/standings.csv").text
    book = zipfile.ZipFile(io.BytesIO(desk.get(evening.url + "export/standings.xlsx").content))
    hidden = re.findall(rb'<col min="(\d)"[^>]*hidden', book.read("xl/worksheets/sheet1.xml"))
    assert hidden == [b"3"]


def test_the_overall_table_tells_each_path_and_the_toss(tied_final):
    champion, loser = tied_final.order()[:2]
    page = words(Client().get(tied_final.url))
    assert f"1 {champion} Final tied for 1st, won the toss Semi-final" in page
    assert f"2 {loser} Final tied for 1st, lost the toss Semi-final" in page
    assert "P8 Semi-final 4th" in page
    for name, line in ((champion, f"Won a toss against {loser}."), (loser, "Lost a toss to P")):
        own = words(tied_final.phone_browser(name).get(tied_final.url + "me/"))
        assert line in own
        assert "1.5" not in own + page


def test_a_toss_is_forgotten_when_a_correction_undoes_the_tie(tied_final):
    scores = tied_final.seats(1, [4, 3, 2, 1], 2)
    recording.record_result(*tied_final.desk, 2, 1, scores, revision=1)
    for name in ("P1", "P2"):
        assert "toss" not in words(tied_final.phone_browser(name).get(tied_final.url + "me/"))


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("1,000", "1000 or 1"),
        ("30.000", "30000 or 30"),
        ("-2,500", "-2500 or -2.5"),
        ("1,250", "1250 or 1.25"),
        ("1.234", "1234 or 1.2340"),
    ],
)
def test_the_advice_for_an_ambiguous_number_is_short_and_is_accepted(typed, advice):
    with refused("ambiguous_number") as caught:
        parse_number(typed)
    assert caught.value.message.endswith(f"Write {advice}.")
    whole, fraction = map(parse_number, advice.split(" or "))
    assert whole == fraction * 1000


@pytest.mark.parametrize(("top", "said"), [(1, "first place is"), (2, "the top 2 are")])
def test_the_page_says_how_much_of_the_top_it_shows(evening, top, said):
    evening.set(public=True, standings_top=top)
    evening.enter(4)
    evening.seat_in_order()
    evening.record(1, [9, 7, 5, 0])
    assert f"Only {said} shown." in words(Client().get(evening.url))
