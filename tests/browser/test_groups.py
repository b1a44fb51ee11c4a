"""Groups, run from the desk with a phone, the projector and the public page looking on."""

import pytest
from playwright.sync_api import expect

from tests.support.axe import faults_of, load_axe
from tests.support.pages import fill_scores, follow, live, names_at, press, set_up_club


@pytest.mark.thorough
def test_seven_players_go_from_two_groups_into_a_bracket(installation, device):
    server = installation.serve()
    desk = set_up_club(device, server)
    token = installation.token()
    settings = {"ready_made": "groups-bracket", "groups": 2, "public": True}
    server.call(token, "POST", "events/", name="Cup", **settings)
    people = [{"name": f"Sample {number}"} for number in range(1, 8)]
    server.call(token, "POST", "events/cup/players/", players=people, checked_in=True)
    load_axe(desk)
    desk.goto(f"{server.url}/events/cup/desk/")
    follow(desk, "Sample 4")
    phone = live(device(desk.get_by_label("Private link").input_value(), 390))

    follow(desk, "Groups")
    press(desk, "At random")
    expect(desk.locator("#groups-A li")).to_have_count(4)
    for group, numbers in (("A", (1, 3, 5, 7)), ("B", (2, 4, 6))):
        for number in numbers:
            desk.get_by_label(f"Sample {number}").check()
        desk.get_by_label("Move the ticked players to").select_option(label=f"Group {group}")
        press(desk, "Move")
        expect(desk.locator("input:checked")).to_have_count(0)
    expect(desk.locator("#groups-B li")).to_contain_text(["Sample 2", "Sample 4", "Sample 6"])
    assert not faults_of(desk)

    follow(desk, "Desk")
    desk.set_viewport_size({"width": 1280, "height": 800})
    assert len({tab.bounding_box()["y"] for tab in desk.locator(".tabs a").all()}) == 1
    public = live(device(f"{server.url}/events/cup/"))
    screen = live(device(f"{server.url}/events/cup/screen/"))
    for number in (1, 2, 3):
        press(desk, f"Seat round {number}")
        press(desk, f"Publish round {number}")
        expect(desk.locator("#table-3")).to_contain_text("Group B")
        for table in (1, 2, 3):
            card = desk.locator(f"#table-{table}")
            # Samples 2 and 4 end level.
            numbers = [int(name.split()[1]) for name in names_at(desk, table)]
            fill_scores(card, [10 - (2 if each == 4 else each) for each in numbers])
            press(card, "Save")
            expect(card.get_by_role("button", name="Correct")).to_be_visible()
    expect(public.locator("#standings-playersA .rank")).to_have_text([*"1234"])
    expect(public.locator("#standings-playersB .rank")).to_have_text([*"113"])
    expect(phone.locator("#rank")).to_contain_text("1 of 3")

    follow(desk, "See who goes on")
    expect(desk.get_by_role("heading", name="Tie in group B")).to_be_visible()
    assert not faults_of(desk)
    desk.get_by_label("Sample 4").check()
    desk.get_by_label("Reason").fill("Fair play")
    press(desk, "Record the ruling")
    expect(public.locator("#standings-playersB th")).to_have_text(
        ["Sample 4", "Sample 2", "Sample 6"]
    )
    titles = set()
    for _slide in range(8):
        screen.keyboard.press("ArrowRight")
        titles.add(screen.locator("#slide-title").inner_text())
    assert {"Standings · Group A", "Standings · Group B"} <= titles
    press(desk, "Start: Bracket")
    expect(public.locator("#standings-players tr")).to_have_count(7)
    assert public.evaluate("window.neverReloaded")
