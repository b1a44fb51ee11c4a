"""A slow desk, two people at one table, and files that need a question."""

from itertools import count
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.support.pages import fill_scores, follow, live, names_at, press, set_up_club, type_scores
from tests.support.server import eventually, kill
from tests.support.shared import shared_data

_serial = count()


@pytest.fixture(scope="module")
def site(module_installation):
    return SimpleNamespace(
        token=module_installation.token(), server=module_installation.serve(), cookies=None
    )


@pytest.fixture
def night(site, device):
    server, token, slug = site.server, site.token, f"night-{next(_serial)}"
    site.cookies = site.cookies or set_up_club(device, server).context.storage_state()
    tables = server.start_event(token, slug, 8, preset="catan")["tables"]

    def call(method, path, **body):
        return server.call(token, method, f"events/{slug}/{path}", **body)

    def phone():
        link = call("GET", f"players/{tables[0]['seats'][0]['player_id']}/link/")["link"]
        return live(device(server.url + link, width=360))

    return SimpleNamespace(
        call=call,
        phone=phone,
        desk=lambda: live(device(f"{server.url}/events/{slug}/desk/", storage_state=site.cookies)),
        record=lambda table, scores: server.record(token, slug, tables[table - 1], scores),
        versions=lambda: call("GET", "rounds/1/tables/1/result/versions/"),
    )


def test_typing_ahead_of_a_slow_reply_reaches_the_right_table_and_overwrites_nothing(night):
    desk, held = night.desk(), []
    desk.route("**/do/save-result/", lambda route: held.append(route))
    desk.locator("#jump").focus()
    desk.keyboard.type("1\n10\n8\n7\n6\n2\n9\n8\n7\n6\n")
    expect(desk.locator("form[aria-busy]")).to_have_count(2)
    desk.unroute("**/do/save-result/")
    expect(desk.locator(".table.accepted")).to_have_count(2)
    type_scores(desk, 1, [5, 5, 5, 5])
    expect(desk.get_by_text("Table 1 already has a result")).to_be_visible()
    assert [[seat["score"] for seat in each["seats"]] for each in night.versions()] == [
        ["10", "8", "7", "6"]
    ]


def test_a_question_about_one_table_leaves_the_keys_to_the_next(night):
    desk = night.desk()
    desk.locator("#jump").focus()
    desk.keyboard.type("1\n100\n8\n7\n6\n2\n9\n")
    expect(desk.locator("#table-1").get_by_role("dialog")).to_contain_text(": 100")
    expect(desk.locator("#unsaved")).to_contain_text("Table 1")
    desk.keyboard.type("8\n7\n6\n")
    expect(desk.locator("#table-2.accepted")).to_be_visible()
    assert scores(desk, 2) == ["9", "8", "7", "6"]
    assert asks_before_leaving(desk)

    # Typing the table again corrects it, and never agrees to the question by accident.
    desk.keyboard.type("1\n90\n8\n7\n6\n")
    expect(desk.get_by_role("dialog")).to_contain_text(": 90")
    desk.keyboard.type("1\n")
    for key in ("Tab", "Enter"):
        desk.keyboard.press(key)
    expect(desk.locator("#table-1.accepted")).to_be_visible()
    assert scores(desk, 1) == ["90", "8", "7", "6"]
    expect(desk.locator("#jump")).to_be_focused()
    expect(desk.locator("#unsaved")).to_be_empty()
    assert not asks_before_leaving(desk)


def asks_before_leaving(page):
    return page.evaluate("!dispatchEvent(new Event('beforeunload', {cancelable: true}))")


def test_a_late_answer_offers_a_phone_only_what_can_work(night):
    phone = night.phone()
    buttons = phone.locator("#answered-items button:visible")

    def report_late(first_score, meanwhile):
        phone.route("**/do/report/", lambda route: route.abort())
        fill_scores(phone, [first_score, 8, 7, 6])
        press(phone, "Send result")
        expect(phone.locator("#unsent")).to_be_visible()
        meanwhile()
        phone.unroute("**/do/report/")
        phone.evaluate("dispatchEvent(new Event('online'))")

    def swap():
        tables = night.call("GET", "rounds/1/")["tables"]
        night.call("POST", "rounds/1/swap/", players=[t["seats"][1]["player_id"] for t in tables])

    report_late(100, lambda: fill_scores(phone, [10, 8, 7, 6]))
    expect(phone.get_by_role("dialog")).to_be_visible()
    press(phone, "Cancel")
    expect(buttons).to_have_text(["Discard it", "Open it again", "Send it after all"])
    expect(phone.locator("#dock .problem")).to_have_count(0)
    press(phone, "Discard it")

    report_late(10, swap)
    expect(phone.locator("#answered-items")).to_contain_text("The seats have changed.")
    expect(buttons).to_have_text(["Dismiss"])


def scores(desk, table):
    fields = desk.locator(f"#table-{table} input.score").all()
    return [field.get_attribute("value") for field in fields]


def test_figures_for_seats_that_change_are_set_aside_and_never_given_to_the_newcomer(night):
    desk, editor = night.desk(), night.desk()
    fill_scores(desk.locator("#table-1"), [10, 8, 7, 6])
    before = names_at(desk, 1)
    follow(editor, "Change seats")
    for index in (0, 7):
        editor.get_by_role("checkbox").nth(index).check()
    press(editor, "Swap the two")
    aside = desk.locator(".set-aside")
    expect(aside.locator("tbody th")).to_have_text(before)
    expect(aside.locator("input.score").first).to_have_value("10")
    assert names_at(desk, 1) != before
    assert [each.input_value() for each in desk.locator("#table-1 input.score").all()] == [""] * 4
    press(aside, "Discard it")
    expect(aside).to_have_count(0)


def test_the_projector_has_room_for_long_names_and_long_announcements(night):
    for number, surname in enumerate(("Richardson-Sample", "Richardson-Example")):
        player = night.call("GET", "players/")["results"][number]["id"]
        night.call("PATCH", f"players/{player}/", name=f"Alexandra {surname}")
    for _ in range(3):
        night.call("POST", "announcements/", text="Please read this. " * 27)
    projector = night.desk()
    projector.goto(projector.url.replace("desk", "screen"))
    names = live(projector).locator("#slide .name")
    expect(names.first).to_have_text("Alexandra Richardson-Example")
    assert projector.locator("#slide-number").text_content() in ("1 / 1", "1 / 2")
    assert names.evaluate_all("names => names.every((n) => n.scrollWidth <= n.clientWidth)")


def test_a_table_card_has_room_for_a_full_name_on_one_line(night):
    player = night.call("GET", "players/")["results"][0]["id"]
    night.call("PATCH", f"players/{player}/", name="Maximiliana Example")
    page = night.desk()
    page.goto(page.url.replace("desk/", ""))
    rows = page.locator("#tables tbody tr")
    expect(rows.filter(has_text="Maximiliana Example")).to_have_count(1)
    for width in (360, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        heights = rows.evaluate_all("rows => rows.map((row) => row.offsetHeight)")
        assert max(heights) - min(heights) <= 2, width


def test_a_phone_is_asked_about_an_unusual_score(night):
    phone = night.phone()
    fill_scores(phone, [100, 8, 7, 6])
    press(phone, "Send result")
    expect(phone.get_by_role("dialog")).to_contain_text(": 100")
    press(phone, "Yes, go ahead")
    assert eventually(night.versions)[0]["seats"][0]["score"] == "100"


def test_typing_and_focus_survive_a_refresh_and_an_error(night):
    desk = night.desk()
    fill_scores(desk.locator("#table-1"), [10, 8, 7, "six"])
    night.record(2, [10, 8, 7, 6])
    expect(desk.locator("#table-2 [data-status=accepted]")).to_be_visible()
    last = desk.locator("#table-1 input.score").last
    expect(last).to_be_focused()
    desk.keyboard.press("Enter")
    expect(desk.get_by_role("alert")).to_have_text("Seat 4: “six” is not a number.")
    expect(desk.locator("#table-1 input.score").first).to_have_value("10")
    last.fill("6")
    last.press("Enter")
    expect(desk.locator("#table-1 [data-status=accepted]")).to_be_visible()
    expect(desk.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize(("choice", "kept"), [("Keep theirs", "9"), ("Replace it with mine", "10")])
def test_two_people_saving_one_table_get_a_choice(night, choice, kept):
    desk = night.desk()
    table = desk.locator("#table-1")
    fill_scores(table, [10, 8, 7, 6])
    night.record(1, [9, 8, 7, 6])
    expect(table.locator("[data-status=accepted]")).to_be_visible()
    press(table, "Save")
    expect(desk.get_by_role("dialog")).to_contain_text("Someone else changed this table's result")
    press(desk, choice)
    expect(table.get_by_role("button", name="Correct")).to_be_visible()
    expect(table.locator("input.score").first).to_have_value(kept)
    assert night.versions()[0]["seats"][0]["score"] == kept


def test_two_players_are_swapped_after_publishing(night):
    desk, phone = night.desk(), night.phone()
    follow(desk, "Change seats")
    for index in (0, 7):
        desk.get_by_role("checkbox").nth(index).check()
    press(desk, "Swap the two")
    expect(phone.locator(".where")).to_have_text("Round 1 Table 2 Seat 4")
    expect(desk.get_by_role("checkbox", checked=True)).to_have_count(0)


def test_an_unclear_file_is_asked_about_once_then_previewed_and_imported(night):
    desk = night.desk()
    follow(desk, "← Sample club")
    follow(desk, "Import results")
    content = b"round\tplayer\tscore\n1\tAna\t1,234\n1\tBo\t2\n"
    file = {"name": "old.txt", "mimeType": "text/plain", "buffer": content}
    desk.get_by_label("Results file").set_input_files(file)
    desk.get_by_label("Event name").fill("Old night")
    desk.get_by_label("Scoring", exact=True).select_option("total-score")
    press(desk, "Preview")
    desk.get_by_role("dialog").locator('button[value=","]').click()
    expect(desk.locator("[data-preview] tbody tr").last).to_contain_text("1.23")
    press(desk, "Import this event")
    expect(desk.locator("#leaders tr").last).to_contain_text("1.23")


def test_a_page_says_when_the_server_is_away_and_catches_up_when_it_returns(installation, device):
    token, server = installation.token(), installation.serve()
    table = server.start_event(token, "night", 8, public=True)["tables"][0]
    watcher = live(device(f"{server.url}/events/night/"))
    kill(server.process)
    expect(watcher.get_by_text("Reconnecting")).to_be_visible()
    server = installation.serve(port=int(server.url.rsplit(":", 1)[1]))
    server.record(token, "night", table, [9, 3, 2, 1])
    expect(watcher.locator("#standings-players [data-field=points]").first).to_have_text("11")
    expect(watcher.get_by_text("Reconnecting")).to_be_hidden()


@pytest.mark.shared_data
def test_a_real_roster_with_no_name_column_is_asked_about(night):
    desk = night.desk()
    follow(desk, "Players")
    desk.get_by_text("Import a file").click()
    desk.locator("#roster-file").set_input_files(shared_data("imports/roster-no-name-column.csv"))
    press(desk, "Import")
    desk.get_by_role("dialog").locator('button[value="wespa.name"]').click()
    expect(desk.locator("#roster li")).to_have_count(8 + 20)
