"""Forfeits by keyboard at the desk and by touch on a phone, as the room sees them."""

from playwright.sync_api import expect

from tests.support.pages import live, press, set_up_club


def test_forfeits_from_the_desk_and_from_a_phone_reach_the_public_page(installation, device):
    token, server = installation.token(), installation.serve()
    cookies = set_up_club(device, server).context.storage_state()
    settings = {"smallest_table": 2, "largest_table": 2, "reporting": "trusted", "public": True}
    tables = server.start_event(token, "night", 6, preset="win-draw", **settings)["tables"]
    present, absent = tables[1]["seats"]
    link = server.call(token, "GET", f"events/night/players/{present['player_id']}/link/")
    room = live(device(f"{server.url}/events/night/"))
    desk = live(device(f"{server.url}/events/night/desk/", storage_state=cookies))
    phone = live(device(server.url + link["link"], width=390))

    desk.locator("#jump").focus()
    desk.keyboard.type("1\nf\nF\n")
    expect(desk.locator("#table-1.accepted input:checked")).to_have_count(2)
    expect(desk.locator("#table-1 input:checked").first).to_be_visible()
    expect(desk.locator("#table-1 input.score").first).to_have_value("")
    expect(room.get_by_role("cell", name="Forfeit")).to_have_count(2)

    phone.get_by_text("Forfeits", exact=True).click()
    phone.get_by_label(f"{absent['label']} forfeits").check()
    press(phone, "Send result")
    expect(phone.get_by_role("cell", name="Walkover")).to_be_visible()
    expect(room.get_by_role("cell", name="Walkover")).to_have_count(1)
    standings = server.call(token, "GET", "events/night/standings/")["results"]
    assert [row["points"] for row in standings] == ["3", "0", "0", "0", "0", "0"]
