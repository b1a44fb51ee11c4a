"""A progressive, from its suggestion to a phone that is told where to go next."""

from playwright.sync_api import expect

from tests.support.pages import follow, live, press, set_up_club


def test_a_suggested_progressive_tells_a_phone_its_next_table(installation, device):
    server = installation.serve()
    desk, token = set_up_club(device, server), installation.token()
    follow(desk, "New event")
    desk.get_by_label("Event name").fill("Drive")
    for label, answer in (("How many players?", 8), ("How many hours?", 9)):
        desk.get_by_label(label).fill(str(answer))
    desk.get_by_label("Two against two, and partners change").check()
    desk.locator("#advice").get_by_text("Progressive").click()
    press(desk, "Create event")
    desk.wait_for_url("**/desk/")
    people = [{"name": f"Sample {number}"} for number in range(1, 9)]
    server.call(token, "POST", "events/drive/players/", players=people, checked_in=True)
    follow(desk, "Sample 4")
    phone = live(device(desk.get_by_label("Private link").input_value(), 390))
    follow(desk, "Desk")
    press(desk, "Seat round 1")
    press(desk, "Publish round 1")
    expect(phone.locator(".ticket")).to_contain_text("Table")
    for table in server.call(token, "GET", "events/drive/rounds/1/")["tables"]:
        seats = [{"player": seat["player_id"], "score": seat["side"]} for seat in table["seats"]]
        path = f"events/drive/rounds/1/tables/{table['number']}/result/"
        server.call(token, "PUT", path, seats=seats)
    expect(phone.locator("#next-table")).to_contain_text("Your partner will be Sample")
