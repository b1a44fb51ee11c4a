"""An event in fixed pairs, from the desk and from both partners' phones."""

import re

from playwright.sync_api import expect

from tests.support.axe import faults_of, load_axe
from tests.support.pages import fill_scores, follow, live, press, set_up_club


def test_pairs_sign_up_play_and_take_a_substitute(installation, device):
    token, server = installation.token(), installation.serve()
    desk = set_up_club(device, server)
    load_axe(desk)
    follow(desk, "New event")
    desk.get_by_label("Event name").fill("Doubles")
    desk.get_by_label("Played in fixed pairs").check()
    press(desk, "Create event")
    desk.get_by_label("Add pairs").fill("The Aces: Cy & Dee\nIvo")
    press(desk, "Add")
    expect(desk.locator("#pair-up")).to_contain_text("Ivo")
    server.call(token, "PATCH", "events/doubles/", signup_open=True)
    share = desk.request.get(desk.url + "share/").text()

    ana = device(server.url + re.search(r"/link/sign-?up/[\w-]+/", share)[0], width=390)
    ana.get_by_label("Name", exact=True).fill("Ana")
    ana.get_by_label("Partner's name").fill("Bo")
    press(ana, "Sign up")
    expect(ana.locator("#pair-label")).to_have_text("Ana & Bo")
    bo = device(server.url + re.search(r"/r/\w+/?", share)[0], width=390)
    bo.get_by_role("button", name="Bo with Ana").click()
    expect(bo.locator("h1")).to_have_text("Bo")
    press(live(desk), "Check in all")
    expect(desk.locator("#roster .playing")).to_have_count(2)
    server.call(token, "POST", "events/doubles/rounds/")
    server.call(token, "POST", "events/doubles/rounds/1/publish/")
    expect(live(bo).locator(".ticket")).to_contain_text("With Ana, against Cy and Dee")

    url = desk.url
    desk.goto(url + "players/")
    follow(desk, "The Aces (Cy & Dee)")
    desk.get_by_role("radio", name="Cy").check()
    desk.get_by_label("Who comes in?").fill("Ivo")
    assert faults_of(desk) == []
    press(desk, "Bring them in")
    expect(live(ana).locator(".ticket")).to_contain_text("With Bo, against Ivo and Dee")
    fill_scores(ana, [7, 6])
    press(ana, "Send result")
    expect(bo.locator("#result-1")).to_contain_text("Your pair sent this")
    desk.goto(url.replace("desk/", "screen/"))
    expect(desk.locator("#slide")).to_contain_text("with Ivo, against Ana and Bo")
