"""Online tables in the browser, for a friend who is late and a player who lingers."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.axe import faults_of, load_axe
from tests.support.pages import follow, live, press


@pytest.fixture(scope="module")
def site(module_installation):
    token, server = module_installation.token(), module_installation.serve()
    return server, token


def sit(device, url, name):
    page = live(device(url, width=390))
    page.get_by_label("Your name").fill(name)
    press(page, "Take a seat")
    return page


@pytest.mark.parametrize(
    ("game", "own_cards", "call_time"),
    [
        ("pit", ".playing-card", "Make this the last hand"),
        ("empire-builder", "#cards *", "Call time"),
    ],
)
def test_a_late_friend_takes_over_and_time_is_taken_back(site, device, game, own_cards, call_time):
    server, token = site
    made = server.call(token, "POST", "matches/", game=game, seats=["human", "human", "easy"])
    host = sit(device, server.url + made["url"], "Ana")
    press(host, "Start now, with bots for the missing")
    expect(host.locator("#seat-1")).to_contain_text("A bot is playing this seat")
    late = sit(device, server.url + made["url"], "Bo")
    expect(host.locator("#seat-1")).to_contain_text(re.compile(r"Bo\s+Connected"))
    expect(late.locator(own_cards).first).to_be_visible()
    expect(late.locator("#latecomer")).to_have_count(0)

    press(host, call_time)
    host.locator("#question button[name=confirm]").click()
    expect(late.locator("#main")).to_contain_text(re.compile("last (hand|round)", re.IGNORECASE))
    press(host, "Undo calling time")
    expect(host.get_by_role("button", name=call_time)).to_be_visible()
    expect(late.locator("#main")).not_to_contain_text(re.compile("Last hand|the last round"))


def test_players_on_a_finished_table_and_its_replay_are_told_of_the_next_round(site, device):
    server, token = site

    def call(method, path, **body):
        return server.call(token, method, f"events/night/{path}", **body)

    server.call(token, "POST", "events/", name="Night", slug="night")
    call("PUT", "empire-builder/", online=True)
    call("POST", "players/", players=[{"name": "Ana"}, {"name": "Bo"}], checked_in=True)
    call("POST", "rounds/")
    call("POST", "rounds/1/publish/")
    players = call("GET", "players/")["results"]
    links = [call("GET", f"players/{each['id']}/link/")["link"] for each in players]
    ana, bo = pages = [device(server.url + link, width=390) for link in links]
    for page in pages:
        load_axe(page)
        follow(page, "Go to your online table")
        press(live(page), "I'm ready")
    press(ana, "Resign")
    ana.locator("#question button[name=confirm]").click()
    follow(bo, "Replay")
    expect(bo.locator("#map")).to_be_visible()

    call("POST", "rounds/")
    call("POST", "rounds/2/publish/")
    for page in pages:
        notice = page.locator("#next-table")
        expect(notice).to_contain_text("Round 2 has begun. You are at table 1.")
        expect(notice).to_be_in_viewport(ratio=1)
        expect(page).to_have_title(re.compile("● Round 2"))
        assert faults_of(page) == []
        follow(page, "Go to your online table")
        expect(page.locator("#lobby")).to_be_visible()
        expect(page.locator("#next-table")).to_be_empty()
