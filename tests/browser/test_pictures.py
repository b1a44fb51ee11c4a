"""Brackets and cross-tables: on a page, the projector and paper."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.axe import faults_of, load_axe
from tests.support.pages import follow, live, set_up_club

# The tables that are drawn, and whether any two overlap or one leaves its place.
BOXES = """() => {
    const tables = [...document.querySelectorAll(".tree-table, .tree-plaque")];
    const boxes = tables.map((each) => each.getBoundingClientRect());
    const meet = (a, b) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const { right, bottom } = document.querySelector("main").getBoundingClientRect();
    return {
        numbers: tables.flatMap((each) => Number(each.dataset.table) || []),
        overlap: boxes.some((a, i) => boxes.slice(i + 1).some((b) => meet(a, b))),
        outside: boxes.some((box) => box.right > right + 1 || box.bottom > bottom + 1),
    };
}"""


@pytest.fixture(scope="module")
def club(module_installation):
    return module_installation.serve(), module_installation.token()


def test_a_bracket_fills_in_on_a_phone_with_its_players_path_picked_out(club, device):
    server, token = club
    tables = server.start_event(token, "cup", 8, ready_made="bracket", public=True)["tables"]
    (me, rival), (left, right) = (table["seats"] for table in tables[:2])
    server.call(token, "PATCH", f"events/cup/players/{right['player_id']}/", nickname="<i>陳</i>")
    link = server.call(token, "GET", f"events/cup/players/{me['player_id']}/link/")["link"]
    load_axe(phone := device(server.url + link, width=360))
    public = live(device(f"{server.url}/events/cup/"))
    expect(phone.locator("#ahead")).to_contain_text(f"{left['label']} or <i>陳</i>")
    follow(phone, "Your path in the bracket")
    story, fetches = live(phone).locator("#picture-story li"), []
    expect(story.last).to_contain_text("Against the winner of table 2")
    phone.on("request", lambda request: fetches.append(request.url))

    server.record(token, "cup", tables[1], [70, 88])
    server.record(token, "cup", tables[0], [3, 1])
    expect(story).to_contain_text([f"Beat {rival['label']}, 3–1", "Against <i>陳</i>", "Final"])
    expect(phone.locator(".tree-table.reached")).to_have_count(2)
    assert (fetches, faults_of(phone)) == ([], [])

    spoken = public.locator('[data-table="2"].tree-table')
    expect(spoken).to_contain_text(re.compile(r"<i>陳</i>, Seed \d, Score 88, Goes on"))
    spoken.locator(".beaten").click()
    expect(public.locator("#picture-story li")).to_have_text(
        ["Quarter-finalsLost to <i>陳</i>, 70–88"]
    )
    server.call(token, "PATCH", "events/cup/", standings_hidden=True)
    expect(spoken).not_to_contain_text("88")
    expect(public.get_by_text("The results are hidden until the end.")).to_be_visible()
    assert public.evaluate("window.neverReloaded")


def test_a_large_bracket_is_shared_out_between_slides_and_between_pages(club, device):
    server, token = club
    server.start_event(token, "open", 45, ready_made="double-elimination", public=True)
    tables = server.call(token, "GET", "events/open/stages/1/picture/")["tables"]
    screen, shown = live(device(f"{server.url}/events/open/screen/?only=picture")), set()
    for _slide in range(int(screen.inner_text("#slide-number").split("/")[1])):
        boxes = screen.evaluate(BOXES)
        assert (boxes["overlap"], boxes["outside"]) == (False, False)
        shown.update(boxes["numbers"])
        screen.keyboard.press("ArrowRight")
    assert {table["number"] for table in tables if table["status"] == "playing"} < shown

    server.start_event(token, "few", 6, ready_made="double-elimination", public=True)
    screen.goto(f"{server.url}/events/few/screen/?only=picture")
    expect(screen.locator(".tree")).to_have_count(2)
    assert not screen.evaluate(BOXES)["outside"]

    desk = set_up_club(device, server)
    desk.goto(f"{server.url}/events/open/desk/picture/")
    follow(desk, "Print")
    desk.wait_for_selector("#picture-paper .tree")
    boxes = desk.evaluate(BOXES)
    assert (set(boxes["numbers"]), boxes["overlap"]) == ({t["number"] for t in tables}, False)
    for paper in ("A4", "Letter"):
        pages = len(re.findall(rb"/Type /Page\b", desk.pdf(format=paper)))
        assert 1 < pages <= desk.locator(".picture-page").count()


def test_each_groups_cross_table_follows_its_results(club, device):
    server, token = club
    settings = {"ready_made": "groups-bracket", "groups": 2, "public": True}
    table = server.start_event(token, "pools", 8, **settings)["tables"][0]
    loser, winner = (seat["label"] for seat in table["seats"])
    server.call(token, "POST", "events/pools/rounds/1/unpublish/")
    load_axe(page := device(server.url, width=360, color_scheme="dark"))
    page.goto(f"{server.url}/events/pools/picture/")
    expect(live(page).get_by_text("Play has not started.")).to_be_visible()
    server.call(token, "POST", "events/pools/rounds/1/publish/")
    group = page.get_by_role("table", name="Group A")
    expect(group.locator(".cross-mark.playing")).to_have_count(4)
    server.record(token, "pools", table, [-4, 12])
    first = group.locator("tbody tr").first
    expect(first).to_contain_text(re.compile(f"{winner}.*Round 1, table 1: Won, 12 : -4"))
    page.get_by_label("Follow").select_option(label=loser)
    expect(page.locator("#picture-story")).to_contain_text(f"Lost to {winner}")
    assert faults_of(page) == []
    in_b = server.call(token, "GET", "events/pools/stages/1/groups/")["groups"][1][0]
    page.goto(f"{server.url}/events/pools/picture/?player={in_b}")
    expect(live(page).locator("#picture summary")).to_have_text(["Group B", "Group A"])
    follow(page, "Bracket")
    expect(page.locator(".tree-table").first).to_contain_text(re.compile("A1.*B2"))
