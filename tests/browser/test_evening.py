"""A whole club night against the real server, watched from other devices."""

import csv
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.support.pages import fill_scores, follow, live, names_at, press, set_up_club, type_scores

PLAYERS = [f"Sample {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVW"]
POINTS = {3: [10, 6, 2], 4: [11, 7, 4, 2]}


def points_cell(page, name):
    return page.locator("#standings-players tr", has_text=name).locator("[data-field=points]")


@pytest.mark.thorough
def test_twenty_three_players_play_three_rounds(installation, device):
    server, points = installation.serve(), Counter()
    desk = set_up_club(device, server, timezone_id="Asia/Taipei")
    follow(desk, "New event")
    expect(desk.get_by_label("Time zone")).to_have_value("Asia/Taipei")
    desk.get_by_label("Event name").fill("Club night")
    desk.get_by_label("Public").check()
    press(desk, "Create event")
    desk.get_by_label("Add players").fill("\n".join(PLAYERS))
    press(desk, "Add")
    expect(desk.locator("#next-step")).to_contain_text("5 tables of 4 + 1 table of 3")

    follow(desk, "Share and print")
    room_link = desk.get_by_label("The room's link").input_value()
    projector = live(device(desk.get_by_label("Projector link").input_value()))
    watcher = live(device(f"{server.url}/events/club-night/"))
    expect(projector.locator("#welcome")).to_be_visible()
    follow(desk, "Desk")

    def publish(number, players):
        press(desk, f"Seat round {number}")
        expect(desk.locator("#compromises")).to_contain_text("No repeats")
        expect(watcher.get_by_role("link", name=f"Round {number}")).to_have_count(0)
        press(desk, f"Publish round {number}")
        expect(watcher.locator(f'#tables[data-tables="{number}"] tbody tr')).to_have_count(players)
        # The clock has not started, and the room can already find its seats.
        expect(projector.locator("#slide-title")).to_contain_text(f"Round {number}")
        expect(projector.locator("#slide li").first).to_contain_text("Sample")
        expect(desk.locator("#jump")).to_be_visible()

    def award(names):
        points.update(dict(zip(names, POINTS[len(names)], strict=True)))
        expect(points_cell(watcher, names[0])).to_have_text(str(points[names[0]]))

    def enter_results(tables):
        for table in tables:
            names = names_at(desk, table)
            type_scores(desk, table, [40, 30, 20, 10][: len(names)])
            expect(desk.locator(f"#table-{table} [data-status=accepted]")).to_be_visible()
            award(names)

    publish(1, 23)
    press(desk, "Start the clock")
    expect(projector.locator(".clock")).to_contain_text("59:")
    # The draw may put the table of three anywhere.
    miskeyed = 1 if len(names_at(desk, 1)) == 4 else 2
    as_entered = names_at(desk, miskeyed)
    enter_results(range(1, 7))

    follow(desk, "Players")
    desk.get_by_label("Add players").fill("Late Sample")
    press(desk, "Add")
    expect(points_cell(watcher, "Late Sample")).to_have_text("0")
    follow(desk, "Desk")
    publish(2, 24)

    names = names_at(desk, 2)
    reporter, witness = device(room_link, width=360), device(room_link, width=360)
    press(reporter, names[0])
    press(witness, names[1])
    expect(reporter.locator(".where")).to_have_text("Round 2 Table 2 Seat 1")
    expect(witness.locator(".where")).to_have_text("Round 2 Table 2 Seat 2")
    live(reporter)
    fill_scores(reporter, [40, 30, 20, 10])
    press(reporter, "Send result")
    expect(watcher.locator("#table-2 [data-status=pending]")).to_be_visible()
    expect(points_cell(watcher, names[0])).to_have_text(str(points[names[0]]))
    press(witness, "Confirm")
    award(names)
    expect(reporter.locator("[data-status=accepted]")).to_be_visible()
    enter_results([1, 3, 4, 5, 6])

    leaver = next(name for name in PLAYERS if name not in names)
    follow(desk, "Players")
    desk.locator("#roster li", has_text=leaver).get_by_role("button", name="Drop").click()
    expect(desk.get_by_text("1 dropped")).to_be_visible()
    follow(desk, "Desk")
    publish(3, 23)
    expect(watcher.locator("#tables")).not_to_contain_text(leaver)
    expect(reporter.locator(".where")).to_contain_text("Round 3")
    third_round = watcher.locator("#tables tbody th").all_inner_texts()

    follow(desk.get_by_role("navigation", name="Rounds"), "Round 1")
    expect(desk.locator("#round-1")).to_be_visible()
    fill_scores(card := live(desk).locator(f"#table-{miskeyed}"), [30, 40, 20, 10])
    press(card, "Correct")
    points.subtract(dict(zip(as_entered, POINTS[4], strict=True)))
    award([as_entered[1], as_entered[0], *as_entered[2:]])
    assert watcher.locator("#tables tbody th").all_inner_texts() == third_round
    follow(desk, "Desk")
    expect(desk.locator("#round-3")).to_be_visible()
    live(desk)
    enter_results(range(1, 7))

    desk.get_by_label("Tell the room").fill("Well played")
    press(desk, "Announce")
    press(desk, "Finish the event")
    for page in (watcher, projector, reporter):
        expect(page.locator("#announcements")).to_have_text("Well played")
        assert page.evaluate("window.neverReloaded")
    expect(projector.locator(".podium")).to_be_visible()
    steps = projector.locator(".podium li b").all_inner_texts()
    projector.keyboard.press("ArrowRight")
    expect(projector.locator("#slide-title")).to_have_text("Final standings")
    expect(watcher.get_by_role("heading", name="Final standings")).to_be_visible()
    expect(watcher.locator(".chart .trace")).to_have_count(24)

    with watcher.expect_download() as download:
        follow(watcher, "Standings CSV")
    exported = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert {row["player"]: int(row["points"]) for row in exported} == dict(points)
    assert steps == sorted({row["rank"] for row in exported if int(row["rank"]) <= 3})
    on_screen = watcher.locator("#standings-players th").all_inner_texts()
    assert [row["player"] for row in exported] == on_screen
    follow(desk, "Log")
    expect(desk.get_by_text("corrected to")).to_have_count(1)
    assert "Traceback" not in server.output()
