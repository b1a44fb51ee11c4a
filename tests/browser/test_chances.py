"""Chances on a phone, the public page and the desk, through a result, a correction and hiding."""

from playwright.sync_api import expect

from tests.support.pages import live, set_up_club


def test_every_screen_follows_the_chances(installation, device):
    token, server = installation.token(), installation.serve()
    cookies = set_up_club(device, server).context.storage_state()
    table = server.start_event(token, "night", 8, ready_made="knockout", public=True)["tables"][0]
    link = server.call(token, "GET", f"events/night/players/{table['seats'][0]['player_id']}/link/")
    room = live(device(f"{server.url}/events/night/")).locator("#chances")
    desk = live(device(f"{server.url}/events/night/desk/", storage_state=cookies))
    phone = live(device(server.url + link["link"], width=360)).locator("#chances")
    expect(phone).to_contain_text("First or second and you are through.", timeout=30_000)
    expect(room.get_by_text("50%")).to_have_count(8)

    server.record(token, "night", table, [9, 7, 5, 3])
    expect(phone).to_contain_text("You are through")
    server.record(token, "night", table, [3, 7, 5, 9])
    expect(phone).to_contain_text("No results can take you through now.")
    expect(room.get_by_text("Through", exact=True)).to_have_count(2)

    server.call(token, "PATCH", "events/night/", standings_hidden=True)
    expect(room).to_be_hidden()
    expect(phone).to_be_hidden()
    expect(desk.locator("#chances").get_by_text("Through", exact=True).first).to_be_visible()
