"""The example game, installed as any package would be, and then taken away again."""

import os
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.support.axe import faults_of, load_axe
from tests.support.draws import SEEDED_MANAGE
from tests.support.forking import ForkedInstallation
from tests.support.pages import follow, live, press, set_up_club
from tests.support.server import PROJECT, Installation


@pytest.fixture
def with_pig(tmp_path):
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, "--target", tmp_path / "site", PROJECT / "examples/pig"], check=True)
    path = f"{tmp_path / 'site'}{os.pathsep}{PROJECT}"
    return Installation(tmp_path / "data", SEEDED_MANAGE, PYTHONPATH=path)


def play_to_the_end(page):
    """Rolls once each turn, and holds."""
    roll, hold = page.locator("#pig [value=roll]"), page.locator("#pig [value=hold]")
    over = page.get_by_role("heading", name="The game is over.")
    while True:
        expect(over.or_(page.locator("#pig [value=roll]:enabled"))).to_be_visible()
        if over.is_visible():
            return
        (hold if hold.is_enabled() else roll).click()
        expect(page.locator("#pig")).to_have_attribute("aria-busy", "false")


@pytest.mark.thorough
def test_a_round_of_an_event_is_played_with_pig(with_pig, device):
    with with_pig:
        server = with_pig.serve()
        desk = set_up_club(device, server)
        token = with_pig.token()

        def call(method, path, **body):
            return server.call(token, method, f"events/night/{path}", **body)

        server.call(token, "POST", "events/", name="Night", slug="night")
        desk.goto(f"{server.url}/events/night/desk/game/")
        follow(desk, "Pig")
        desk.get_by_label("Played").select_option("Online")
        desk.get_by_label("Points to win").fill("10")
        desk.get_by_label("Bots play at").select_option("instant")
        press(desk, "Save")
        expect(desk.get_by_text("Settings saved.")).to_be_visible()
        call("POST", "players/", players=[{"name": "Ana"}], checked_in=True)
        call("POST", "players/bots/", count=1)
        press(desk, "Seat round 1")
        press(desk, "Publish round 1")

        ana = next(each for each in call("GET", "players/")["results"] if each["name"] == "Ana")
        phone = device(server.url + call("GET", f"players/{ana['id']}/link/")["link"], width=390)
        load_axe(phone)
        follow(phone, "Go to your online table")
        press(live(phone), "I'm ready")
        expect(phone.locator("#pig")).to_contain_text("The target is 10.")
        assert faults_of(phone) == []
        play_to_the_end(phone)

        shown = dict(each.split("\n") for each in phone.locator("#pig li").all_inner_texts())
        expect(desk.get_by_role("button", name="Seat round 2")).to_be_visible()
        [table] = call("GET", "rounds/1/")["tables"]
        assert {seat["label"]: seat["score"] for seat in table["seats"]} == shown
        assert max(map(int, shown.values())) >= 10
        call("POST", "rounds/")
        call("POST", "rounds/2/publish/")
        standings, match = call("GET", "standings/")["results"], phone.url.removeprefix(server.url)
        assert "Traceback" not in server.output()

    with ForkedInstallation(with_pig.data) as without_pig:
        server = without_pig.serve()
        call("POST", "rounds/2/close/", confirm=["results_missing"])
        kept = call("GET", "standings/")["results"]
        assert [row["points"] for row in kept] == [row["points"] for row in standings]
        desk.goto(f"{server.url}/events/night/desk/")
        press(desk, "Seat round 3")
        press(desk, "Publish round 3")
        expect(desk.get_by_text("There is no game called pig.")).to_be_visible()
        desk.goto(server.url + match)
        expect(desk.get_by_text("This game is no longer installed here.")).to_be_visible()
        assert "Traceback" not in server.output()
