"""Two against two, from the desk's keyboard and from phones, as the room sees it."""

from playwright.sync_api import expect

from tests.support.axe import faults_of, load_axe
from tests.support.pages import fill_scores, live, press, set_up_club, type_scores


def test_a_side_has_one_score_and_an_opponent_confirms_it(installation, device):
    token, server = installation.token(), installation.serve()
    started = server.start_event(token, "whist", 8, sides="2v2", public=True)
    url, seats = f"{server.url}/events/whist/", started["tables"][0]["seats"]
    desk = set_up_club(device, server)
    desk.goto(url + "desk/")
    links = [
        server.call(token, "GET", f"events/whist/players/{x['player_id']}/link/") for x in seats
    ]
    reporter, opponent = (live(device(server.url + each["link"], width=390)) for each in links[:2])
    room, screen = live(device(url)), live(device(url + "screen/"))
    load_axe(opponent)
    opponent.reload()
    company = "with {2}, against {1} and {3}".format(*(seat["label"] for seat in seats))
    expect(screen.locator(f"[data-key=seat-{seats[0]['player_id']}]")).to_contain_text(company)

    type_scores(live(desk), 2, [480, 1020])
    expect(room.locator("#table-2 [data-field=place]")).to_have_text(["2", "2", "1", "1"])
    fill_scores(reporter, [7, 6])
    press(reporter, "Send result")
    expect(opponent.get_by_role("button", name="Confirm")).to_be_visible()
    assert faults_of(opponent) == []
    press(opponent, "Confirm")

    expect(room.locator("#table-1 [data-field=score]")).to_have_text(["7", "7", "6", "6"])
