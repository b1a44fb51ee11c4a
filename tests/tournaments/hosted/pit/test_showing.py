"""Pit's race and sheets, on screens and on paper."""

import re
from pathlib import Path

from django.test import Client
from django.utils.html import strip_tags

from tests.tournaments.hosted.pit.test_race import Race
from tests.tournaments.hosted.pit.test_table_sheets import pit, record  # noqa: F401


def words(html):
    return " ".join(strip_tags(html).split())


def bars(page):
    lines = re.findall(r'<span class="name">.*?</li>', page, re.S)
    return [
        (words(line), re.search(r'width="(\d+)%"', line)[1]) for line in lines if "<rect" in line
    ]


def at_desk(evening, path):
    return evening.browser().get(evening.url + path).text


def carried(evening):
    rows = re.findall(r'<tr class="carried">.*?</tr>', at_desk(evening, "print/score-sheet/"), re.S)
    return [words(row).removeprefix("Carried over").strip() for row in rows]


def test_the_race_is_bars_to_the_target_best_first_and_paper_carries_its_totals(evening):
    evening.set(public=True)
    race = Race(evening, 10, target=400)
    race.win(1, 2, commodity=1)
    race.win(2, 0)
    ahead = [(f"{race.name(2, 0)} 100 300 to go", "25"), (f"{race.name(1, 2)} 85 315 to go", "21")]
    for page in (
        Client().get(evening.url).text,
        *(at_desk(evening, p) for p in ("desk/", "print/race/")),
    ):
        assert "The race to 400" in page
        assert (bars(page)[:2], len(bars(page))) == (ahead, 10)
    assert carried(evening) == ["0 0 85 ★1 0 0", "100 ★1 0 0 0 0"]


def test_with_no_target_a_full_bar_is_the_highest_total(evening):
    race = Race(evening, 4, hands=5)
    assert {runner["percent"] for runner in race.data["runners"]} == {0}
    race.win(1, 0, commodity=2)
    race.win(1, 1)
    assert [(r["percent"], r["to_go"]) for r in race.data["runners"][:2]] == [
        (100, None),
        (80, None),
    ]


def test_the_race_shows_no_more_than_the_standings_do(evening):
    race = Race(evening, 4)
    race.win(1, 3)
    evening.set(public=True, standings_top=1)
    assert [line for line, _ in bars(Client().get(evening.url).text)] == [
        f"{race.name(1, 3)} 100 400 to go"
    ]
    evening.set(standings_hidden=True)
    assert race.data["runners"] == bars(Client().get(evening.url).text) == []


def test_a_finished_race_lists_each_table_by_place_as_far_as_the_standings_show(evening):
    race = Race(evening, 4, hands=2)
    race.win(1, 2, commodity=1)
    race.win(1, 3)
    a, b, second, first = (race.name(1, seat) for seat in range(4))

    def card():
        page = Client().get(evening.url).text
        return words(re.search(r'id="race-table-1">(.*?)</table>', page, re.S)[1])

    evening.set(public=True)
    result = f"Total 1 {first} 1 100 2 {second} 1 85 3 "
    assert result in card()
    assert result in words(at_desk(evening, "desk/rounds/1/tables/1/sheet/"))
    evening.set(standings_top=1)
    assert f"Total 1 {first} 1 100 – {a} – – {b} – – {second} " in card()


def test_a_sheet_names_who_held_the_bull_and_the_bear_and_ends_by_place(pit):  # noqa: F811
    record(pit, 1, "Bo", "Coffee", bull="Chidi", bear="Dara")
    assert carried(pit) == ["0 80 ★1 -20 -20", ""]
    assert "Hand Corner Bull Bear 1. Ana" in words(at_desk(pit, "print/score-sheet/"))
    record(pit, 2, "Ana", "Wheat", bull="Ana", bear="Chidi", kind="double")
    sheet = words(at_desk(pit, "desk/rounds/1/tables/1/sheet/"))
    assert "Bo: Coffee +80 Bull: Chidi · Bear: Dara" in sheet
    assert "Ana: Wheat +200 Double Bull corner · Bull: Ana · Bear: Chidi" in sheet
    assert "Total 1 Ana 1 200 2 Bo 1 80 3 Dara -20 4 Chidi -40" in sheet


def test_safari_is_told_whatever_other_browsers_are_about_selecting_text():
    styles = "".join(path.read_text() for path in Path("frontend").rglob("*.css"))
    plain, prefixed = (re.findall(rf"\s{p}user-select: (\w+)", styles) for p in ("", "-webkit-"))
    assert plain == prefixed != []
