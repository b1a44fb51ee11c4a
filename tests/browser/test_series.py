"""Best of three, from two phones and the desk, as the room sees it."""

import pytest
from playwright.sync_api import expect

from tests.support.axe import faults_of, load_axe
from tests.support.pages import live, press, set_up_club


@pytest.fixture
def night(installation):
    token, server = installation.token(), installation.serve()
    settings = {"smallest_table": 2, "largest_table": 2, "games_to_win": 2, "public": True}
    return token, server, server.start_event(token, "night", 8, preset="magic", **settings)


def test_a_series_from_two_phones_and_from_the_desks_keyboard(night, device):
    token, server, started = night
    url, cookies = (
        f"{server.url}/events/night/",
        set_up_club(device, server).context.storage_state(),
    )
    seats = started["tables"][0]["seats"]
    links = [
        server.call(token, "GET", f"events/night/players/{x['player_id']}/link/") for x in seats
    ]
    one, other = (live(device(server.url + each["link"], width=390)) for each in links)
    for phone in (one, other):
        load_axe(phone)
        phone.reload()
        live(phone)
    room, screen = live(device(url)), live(device(url + "screen/"))

    def send(phone, game, *scores):
        for seat, score in zip(seats, scores, strict=True):
            phone.get_by_label(f"Game {game}: {seat['label']}").fill(str(score))
        press(phone, "Send result")

    expect(one.get_by_role("group", name="Game 2")).to_be_hidden()
    one.context.set_offline(True)
    send(one, 1, 88, 70)
    send(one, 2, 64, 91)
    other.get_by_label("Game 1: Won by").select_option(label=seats[0]["label"])
    press(other, "Send result")
    expect(room.locator("#table-1 [data-field=score]")).to_have_text(["1", "0"])
    one.context.set_offline(False)
    expect(room.locator("#table-1 [data-field=games]")).to_have_text(["88✓ 64", "70 91✓"])
    screen.keyboard.press("ArrowRight")
    expect(screen.locator("[data-key=series-1] .value")).to_have_text("1–1")
    expect(other.get_by_label(f"Game 2: {seats[1]['label']}")).to_have_value("91")
    expect(other.get_by_label("Game 1: Won by")).to_have_value("")
    assert faults_of(other) == []
    send(other, 3, 102, 99)
    press(one, "Confirm")
    expect(room.locator("#table-1 [data-field=place]")).to_have_text(["1", "2"])

    desk = live(device(url + "desk/", storage_state=cookies))
    expect(desk.locator("#table-1 .series-game:visible")).to_have_count(3)
    desk.locator("#jump").focus()
    desk.keyboard.type("2\n1\n2\n3\n\n88\n70\n")
    desk.keyboard.press("Tab")
    desk.keyboard.type("w\n\n4\n\nd\n\n\n")
    expect(room.locator("#table-2 [data-field=place]")).to_have_text(["2", "1"])
    expect(desk.locator("#table-3.playing")).to_be_visible()
    expect(desk.locator("#table-4.playing")).to_be_visible()
    desk.keyboard.type("3\n\n5\n7\n\n")
    expect(room.locator("#table-3 [data-field=games]")).to_have_text(["88✓ ✗ 5", "70 ✓ 7✓"])
    expect(room.locator("#table-4 [data-field=games]")).to_have_text(["=", "="])
    room.set_viewport_size({"width": 1280, "height": 800})
    standings = room.get_by_role("region", name="Players' standings")
    assert standings.evaluate("box => box.scrollWidth <= box.clientWidth")
    one.get_by_role("link", name="How the tie-breaks are worked out").click()
    expect(one.locator("#workings")).to_contain_text("Raised to the floor")
    assert faults_of(one) == []
