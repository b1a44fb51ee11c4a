"""An event with two pages of tables."""

from itertools import count
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.support.axe import faults_of, load_axe
from tests.support.pages import follow, live, press, set_up_club

_news = count()


@pytest.fixture(scope="module")
def site(module_installation):
    token, server = module_installation.token(), module_installation.serve()
    tables = server.start_event(token, "hall", 204, preset="catan", public=True)["tables"]
    return SimpleNamespace(token=token, server=server, tables=tables, cookies=None)


@pytest.fixture
def hall(site, device):
    server, token, url = site.server, site.token, f"{site.server.url}/events/hall/"
    site.cookies = site.cookies or set_up_club(device, server).context.storage_state()

    def saved(table):
        versions = server.call(
            token, "GET", f"events/hall/rounds/1/tables/{table}/result/versions/"
        )
        return [[int(seat["score"]) for seat in each["seats"]] for each in versions]

    def change_everything(page):
        news = f"Notice {next(_news)}"
        server.call(token, "POST", "events/hall/announcements/", text=news)
        expect(page.locator("#announce-card")).to_contain_text(news)

    def open_at(path, **options):
        page = device("about:blank", **options)
        load_axe(page)
        page.goto(url + path)
        return live(page)

    return SimpleNamespace(
        open=lambda path: open_at(path, storage_state=site.cookies),
        watch=lambda: open_at("", width=360),
        record=lambda table, scores: server.record(token, "hall", site.tables[table - 1], scores),
        # One that no other name begins with.
        name_at=lambda table: max((s["label"] for s in site.tables[table - 1]["seats"]), key=len),
        saved=saved,
        change_everything=change_everything,
    )


def test_keys_typed_while_a_card_is_on_its_way_reach_it(hall):
    desk, held = hall.open("desk/"), []
    desk.route("**/desk/?since=*", lambda route: held.append(route))
    desk.locator("#jump").focus()
    desk.keyboard.type(f"41\n10\n8\n7\n6\n{hall.name_at(42)}\n10\n9\n8\n7\n1\n10\n5\n4\n3\n43\n1")
    desk.unroute("**/desk/?since=*")
    expect(desk.locator("#table-43 input.score").first).to_be_focused()
    desk.keyboard.type("0\n4\n3\n2\n")
    expect(desk.locator("#table-43.accepted")).to_be_visible()
    assert [hall.saved(table) for table in (41, 42, 1, 43)] == [
        [[10, 8, 7, 6]],
        [[10, 9, 8, 7]],
        [[10, 5, 4, 3]],
        [[10, 4, 3, 2]],
    ]


def test_scores_for_a_table_that_cannot_be_had_go_nowhere(hall):
    desk = hall.open("desk/")
    hall.record(44, [10, 4, 3, 2])
    desk.locator("#jump").focus()
    for table, warning in {
        99: "There is no table 99.",
        44: "Table 44 already has a result",
    }.items():
        desk.keyboard.type(f"{table}\n10\n9\n8\n7\n6\n")
        expect(desk.get_by_text(warning)).to_be_visible()
        desk.keyboard.press("Escape")
    desk.route("**/desk/?*", lambda route: route.abort())
    desk.keyboard.type("45\n10\n9\n8\n7\n6\n")
    expect(desk.locator("#found")).to_contain_text("Nothing was entered for “45”")
    assert (hall.saved(10), hall.saved(44), hall.saved(45)) == ([], [[10, 4, 3, 2]], [])


def test_a_result_from_elsewhere_redraws_one_card_and_spares_typing(hall):
    desk = hall.open("desk/")
    desk.locator("#jump").focus()
    desk.keyboard.type("46\n10\n9")
    expect(desk.locator("#table-46 input.score").nth(1)).to_have_value("9")
    with desk.expect_response("**/desk/?since=*") as reply:
        hall.record(2, [10, 4, 3, 2])
    assert reply.value.text().count("<article") == 1
    expect(desk.locator("#table-2.accepted")).to_be_visible()
    hall.change_everything(desk)
    hall.record(46, [10, 4, 3, 2])
    expect(desk.locator("#table-46")).to_contain_text("Someone else has changed this")
    desk.keyboard.type("\n8\n7\n")
    expect(desk.locator("#table-46").get_by_role("dialog")).to_be_visible()
    assert hall.saved(46) == [[10, 4, 3, 2]]


def test_a_card_that_is_being_typed_in_outlasts_its_filter(hall):
    desk = hall.open("desk/?show=waiting")
    desk.locator("#jump").focus()
    desk.keyboard.type("4\n10\n9")
    hall.record(3, [10, 4, 3, 2])
    hall.record(4, [10, 4, 3, 2])
    expect(desk.locator("#table-4")).to_contain_text("Someone else has changed this")
    expect(desk.locator("#table-3")).to_have_count(0)
    expect(desk.locator("#table-4 input.score").nth(1)).to_be_focused()
    expect(desk.locator("#table-4 input.score").nth(1)).to_have_value("9")


def test_a_visitor_follows_the_first_tables_and_finds_their_own(hall):
    page = hall.watch()
    page.route("**/events/hall/", lambda route: route.abort())
    hall.record(5, [11, 4, 3, 2])
    expect(page.locator("#table-5 [data-field=score]").first).to_have_text("11")
    page.get_by_role("searchbox").press_sequentially(hall.name_at(50))
    expect(page.locator("#tables > article")).to_have_count(1)
    expect(page.locator("#table-50")).to_be_visible()
    expect(page.get_by_role("searchbox")).to_be_focused()
    assert faults_of(page) == []


def test_check_in_is_searched_across_its_pages(hall):
    desk = hall.open("desk/players/")
    follow(desk, "Next")
    expect(desk.locator("#roster > li")).to_have_count(44)
    live(desk).get_by_role("searchbox").fill("player 204")
    expect(desk.locator("#roster > li")).to_have_count(1)
    press(desk, "Sit out : Player 204")
    expect(desk.locator("#roster > li.sitting_out")).to_be_visible()
    assert faults_of(desk) == []


def test_a_queue_is_checked_in_by_keyboard(hall, site):
    late = [{"name": name} for name in ("Late Ana", "Late Bo", "Late Cy")]
    site.server.call(site.token, "POST", "events/hall/players/", players=late)
    desk = hall.open("desk/players/")
    box, roster = desk.get_by_role("searchbox"), desk.locator("#roster")
    box.focus()
    desk.keyboard.type("late bo\n")
    expect(roster.get_by_role("button", name="Check in : Late Bo")).to_be_focused()
    desk.keyboard.type("\nlate\n")
    expect(roster).to_be_focused()
    desk.keyboard.press("Enter")
    desk.keyboard.press("Escape")
    expect(box).to_be_focused()
    expect(roster.locator(".playing")).to_contain_text(["Late Bo"])
    expect(roster.locator(".registered")).to_have_count(2)


def test_escape_reaches_the_box_for_a_table_from_anywhere(hall):
    desk = hall.open("desk/")
    desk.get_by_role("link", name="Penalties").focus()
    desk.keyboard.press("Escape")
    expect(desk.locator("#jump")).to_be_focused()


def test_the_desk_is_accessible_with_a_choice_of_names(hall):
    desk = hall.open("desk/?tables=2")
    desk.locator("#jump").focus()
    desk.keyboard.type("ayer 20\n")
    expect(desk.locator("#found a")).to_have_count(6)
    assert faults_of(desk) == []
    desk.keyboard.press("Tab")
    desk.keyboard.press("Enter")
    expect(desk.locator("#cards > article:focus-within")).to_contain_text("Player 20")
