"""A bracket, run from the desk's one page with a phone and the projector looking on."""

from playwright.sync_api import expect

from tests.support.axe import faults_of, load_axe
from tests.support.pages import follow, live, names_at, press, set_up_club, type_scores

NAMES = ["Ana", "Bo", "Chidi", "Dara", "Emil", "Farah", "Gus", "Hana"]


def finish(desk, table, scores):
    type_scores(desk, table, scores)
    expect(desk.locator(f"#table-{table}").get_by_role("button", name="Correct")).to_be_visible()


def test_tables_open_one_by_one_through_a_tie_and_a_correction(installation, device):
    token, server = installation.token(), installation.serve()
    desk, event = set_up_club(device, server), f"{server.url}/events/cup/"
    server.call(token, "POST", "events/", name="Cup", slug="cup", ready_made="bracket", public=True)
    people = [{"name": name} for name in NAMES]
    added = server.call(token, "POST", "events/cup/players/", players=people, checked_in=True)
    link = server.call(token, "GET", f"events/cup/players/{added['players'][3]['id']}/link/")
    phone, screen = live(device(server.url + link["link"], 390)), live(device(event + "screen/"))

    load_axe(desk)
    desk.goto(event + "desk/seeds/")
    for seed, name in enumerate(NAMES, 1):
        desk.get_by_role("textbox", name=name, exact=True).fill(str(seed))
    press(desk, "Save the seeds")
    expect(desk.locator("#first-tables li")).to_contain_text(["Ana", "Dara", "Bo", "Chidi"])
    desk.get_by_label("This player").select_option(label="Gus")
    desk.get_by_label("Changes places with").select_option(label="Hana")
    press(desk, "Swap")
    expect(desk.locator("#first-tables li").first).to_contain_text("Gus")
    expect(desk.get_by_role("textbox", name="Gus", exact=True)).to_have_value("8")
    assert faults_of(desk) == []
    follow(desk, "Desk")
    press(desk, "Seat round 1")
    press(desk, "Publish round 1")
    expect(phone.locator(".ticket")).to_contain_text("Quarter-finals")

    finish(desk, 1, [80, 70])
    finish(desk, 2, [75, 75])
    expect(phone.locator(".ticket")).to_contain_text("Your table is tied")
    desk.get_by_text("Make a ruling").click()
    assert faults_of(desk) == []
    desk.get_by_label("Who comes out ahead?").select_option(label="Dara")
    desk.get_by_label("Reason").fill("More cities")
    press(desk, "Record the ruling")
    expect(phone.locator(".ticket")).to_contain_text("Next: Semi-finals")
    press(desk, "Open 1 table")

    # The semi-final is on the same page as the two quarter-finals that are still being played.
    expect(desk.locator("#next-step")).to_contain_text("Waiting for 3 tables")
    assert names_at(desk, 1) == ["Ana", "Dara"]
    expect(phone.locator(".ticket")).to_contain_text("Table 1")
    expect(screen.locator("#slide-title")).to_have_text("Tables in play")
    press(desk.locator("#table-3"), "Start : Round 1")
    expect(desk.locator("#table-4 .clock")).to_contain_text("59:")
    expect(desk.locator("#table-1 .clock")).to_have_text("60:00")
    expect(screen.locator("#table-clocks li")).to_contain_text(["Tables 3, 459:"])
    finish(desk, 4, [60, 50])
    finish(desk, 1, [60, 61])

    type_scores(desk, 3, [1, 2])
    press(desk, "Open 1 table")
    expect(desk.locator("#table-1")).to_contain_text("Hana")
    desk.goto(event + "desk/rounds/1/")
    card = desk.locator("#table-1")
    card.locator("input.score").last.fill("99")
    press(card, "Correct")
    expect(card).to_contain_text("is played by Dara, Gus instead")
    press(card, "Change them")
    expect(phone.locator("#own")).to_contain_text("Gus")
    expect(phone.locator(".ticket")).to_contain_text("Table 1")
