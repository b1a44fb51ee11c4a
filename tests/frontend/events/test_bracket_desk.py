import pytest

from tests.support.brackets import Draw

pytestmark = pytest.mark.django_db


@pytest.fixture
def cup():
    """The first semi-final has table 1, and the quarter-finals at 3 and 4 are still in play."""
    cup = Draw(8)
    cup.open()
    cup.finish(1, 8)
    cup.finish(4, 5)
    assert cup.browser().post(cup.url + "do/open-tables/").status_code == 302
    return cup


def desk(cup, **asked):
    return cup.browser().get(cup.url + "desk/", asked)


def cards(page):
    return [(c.round["number"], c.form.table["number"]) for c in page.context["result_cards"]]


def test_one_page_has_the_latest_table_of_each_number(cup):
    assert cards(desk(cup)) == [(2, 1), (1, 2), (1, 3), (1, 4)]
    assert desk(cup, find="P4").context["found"] == [("P4", 1)]
    before = cup.version()
    cup.finish(2, 7)
    assert cards(desk(cup, since=before)) == [(1, 3)]


def test_a_cleared_table_whose_number_is_taken_is_linked_to(cup):
    cup.finish(2, 7)
    cup.finish(3, 6)
    cup.open()
    cup.send("DELETE", cup.path(1, 8) + "result/")
    cup.send("DELETE", cup.path(4, 5) + "result/")
    page = desk(cup)
    assert cards(page) == [(1, 1), (3, 2), (1, 3), (1, 4)]
    assert "Round 1, table 2 needs its result again." in page.text


def test_the_desk_is_told_of_a_player_who_drops_at_an_open_table(cup):
    cup.mark("dropped", "P7")
    assert "P7 has dropped. Unless table 3 was played" in desk(cup).text


def test_only_changed_seeds_are_saved():
    cup = Draw(4)
    typed = {"stage": 1, "player": [cup.id("P1"), cup.id("P4")]}
    typed |= {f"{kind}-{cup.id('P1')}": 3 for kind in ("was", "seed")}
    typed |= {f"was-{cup.id('P4')}": 4, f"seed-{cup.id('P4')}": 2}
    cup.browser().post(cup.url + "do/save-seeds/", typed)
    assert cup.open() == ["1-3", "4-2"]


def test_paper_has_every_table_in_play_unless_a_round_is_asked_for(cup):
    def printed(**asked):
        page = cup.browser().get(cup.url + "print/by-name/", asked)
        return {name: table for name, _seat, table, _company in page.context["by_name"]}

    assert printed() == {"P1": 1, "P4": 1, "P2": 3, "P7": 3, "P3": 4, "P6": 4}
    assert printed(round=2) == {"P1": 1, "P4": 1}


def test_the_tables_and_byes_that_the_desk_promises_add_up():
    draw = desk(Draw(11)).context["draw"]
    assert (draw.split, draw.byes) == ("4 tables of 2", 3)


def test_an_open_table_in_a_closed_round_is_the_next_step():
    cup = Draw(8)
    cup.seeds_hold()
    cup.send("DELETE", cup.path(3, 6) + "result/?confirm=undoes_results")
    cup.send("POST", "rounds/1/close/", confirm=["results_missing"])
    page = desk(cup).text
    assert "<h2>Waiting for:</h2>" in page
    assert "Round 1, table 4 needs its result again." in page
