"""Formats, run from the desk with a phone, the projector and the public page looking on."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.pages import fill_scores, follow, live, names_at, press, set_up_club

NAMES = [f"Sample {number}" for number in range(1, 38)]


def play(desk, number, upset="", called="round"):
    """The lowest-numbered player at each table wins, unless `upset` sits there."""
    press(desk, f"Publish {called} {number}")
    expect(desk.locator("#jump")).to_be_visible()
    for table in range(1, desk.locator("article.table").count() + 1):
        card = desk.locator(f"#table-{table}")
        names = names_at(desk, table)
        fill_scores(card, [120 if name == upset else 100 - int(name.split()[1]) for name in names])
        press(card, "Save")
        expect(card.get_by_role("button", name="Correct")).to_be_visible()


@pytest.mark.thorough
def test_37_players_go_through_heats_a_semi_final_with_an_alternate_and_a_final(
    installation, device
):
    server = installation.serve()
    desk = set_up_club(device, server)
    follow(desk, "New event")
    desk.get_by_label("Event name").fill("Cup")
    desk.get_by_label("Public").check()
    desk.get_by_label("Rounds planned").fill("2")
    desk.get_by_label("Heats, semi-final and final").check()
    desk.locator("[name=preset][value=total-score]").check()
    press(desk, "Create event")
    desk.locator("[name=names]").fill("\n".join(NAMES))
    desk.locator("form:has([name=names]) button").click()
    expect(desk.locator("#roster li")).to_have_count(37)
    follow(desk, "Sample 3")
    phone = live(device(desk.get_by_label("Private link").input_value(), 390))
    public = live(device(f"{server.url}/events/cup/"))
    screen = live(device(f"{server.url}/events/cup/screen/"))

    follow(desk, "Heats")
    for heat in (1, 2):
        press(desk, f"Add all checked in : Heat {heat}")
        expect(
            desk.get_by_role("button", name=f"Signed up : Sample 1, Heat {heat}")
        ).to_be_visible()
    press(desk, "✓ Signed up : Sample 37, Heat 2")
    press(phone, "Skip : Heat 2")
    press(phone, "Sign up : Heat 2")
    expect(phone.get_by_role("button", name="Skip : Heat 2")).to_be_visible()
    follow(desk, "Desk")
    for heat in (1, 2):
        press(desk, f"Seat Heat {heat}")
        expect(desk.locator("#compromises")).to_contain_text("No repeats")
        play(desk, heat, called="heat")
    expect(public.locator("#standings-players tr").last).to_contain_text("Sample 37")

    follow(desk, "See who goes on")
    expect(desk.locator("#through tbody th")).to_have_text(NAMES[:16])
    press(desk, "Start: Semi-final")
    expect(phone.locator(".ticket")).to_contain_text("Semi-final: you are in!")
    press(desk, "Seat round 3")
    expect(desk.locator("#compromises")).to_be_visible()
    desk.get_by_label("Who has not turned up?").select_option(label="Sample 3")
    press(desk, "Replace")
    expect(desk.locator("#field li").last).to_have_text("Sample 17 alternate")
    expect(phone.locator(".ticket")).to_contain_text("you are not among its players")
    play(desk, 3, upset="Sample 17")

    follow(desk, "See who goes on")
    press(desk, "Start: Final")
    press(desk, "Seat round 4")
    press(desk, "Seat 4 : Sample 1")
    expect(desk.locator("#seat-choices")).to_contain_text("Sample 2 chooses")
    play(desk, 4, upset="Sample 17")
    assert names_at(desk, 1)[3] == "Sample 1"
    press(desk, "Finish the event")

    expect(public.get_by_role("heading", name="Final standings")).to_be_visible()
    expect(public.locator("#standings-players th")).to_have_count(37)
    placed = public.locator("#standings-players [data-field=label]").all_inner_texts()
    assert placed[:5] == [f"Sample {number}" for number in (17, 1, 2, 4, 5)]
    assert placed[16] == "Sample 3"
    expect(screen.locator(".podium li").first).to_have_text("1Sample 17")
    screen.keyboard.press("ArrowRight")
    expect(screen.locator("#slide li").first).to_have_text("1Sample 17Final")
    assert all(page.evaluate("window.neverReloaded") for page in (phone, public, screen))


def test_the_planner_and_a_swap_that_shows_its_effect(installation, device):
    server = installation.serve()
    visitor = device(server.url, 390)
    visitor.get_by_role("link", name="Plan a rotation").click()
    visitor.get_by_label("Players").fill("16")
    visitor.get_by_label("Rounds").fill("5")
    press(visitor, "Plan the rounds")
    expect(visitor.locator("#verdict")).to_contain_text("No repeats")
    expect(visitor.locator(".planned-tables > div")).to_have_count(20)

    desk, token = set_up_club(device, server), installation.token()
    server.start_event(token, "night", 16, planned_rounds=5)
    server.call(token, "POST", "events/night/rounds/", confirm=["results_missing"])
    desk.goto(f"{server.url}/events/night/desk/")
    first, second = (desk.locator("fieldset.table").nth(n).locator("input") for n in (0, 1))
    first.first.check()
    effects = set()
    for other in second.all():
        other.check()
        effects.add(desk.locator("#swap-effect strong").inner_text())
        other.uncheck()
        expect(desk.locator("#swap-effect")).to_be_hidden()
    assert effects == {
        "This swap adds 2 repeat meetings.",
        "This swap neither adds nor removes a repeat meeting.",
    }


def test_the_projector_shows_each_heat_with_its_own_clock(installation, device):
    token, server = installation.token(), installation.serve()

    def call(method, path, **body):
        return server.call(token, method, f"events/con/{path}", **body)

    server.call(token, "POST", "events/", name="Con", slug="con", ready_made="heats-final")
    call("POST", "players/", players=[{"name": name} for name in NAMES[:8]], checked_in=True)
    ids = [player["id"] for player in call("GET", "players/")["results"]]
    screen = live(device(server.url + call("GET", "links/")["screen"]))
    for heat, players in ((1, ids[:4]), (2, ids[4:])):
        call("POST", f"heats/{heat}/", players=players, signed_up=True)
        call("POST", "rounds/", heat=heat)
        call("POST", f"rounds/{heat}/publish/")
    call("POST", "rounds/1/clock/", action="add", minutes=-25)
    call("PUT", "rounds/1/tables/1/extra-time/", minutes=5)

    expect(screen.locator("#extra-time")).to_have_text("Heat 1 · Table 1: +5 min")
    for heat, left in ((2, "60:00"), (1, "35:00")):
        expect(screen.locator("header")).to_contain_text(re.compile(rf"Heat {heat}:.*{left}", re.S))
        screen.keyboard.press("ArrowRight")
