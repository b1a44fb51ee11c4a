"""Creating an event from a suggestion, or from a format that is picked directly."""

from playwright.sync_api import expect

from tests.support.pages import follow, press, set_up_club


def values(page, *labels):
    return [page.get_by_label(label, exact=True).input_value() for label in labels]


def test_a_suggestion_sets_the_event_up_and_a_choice_by_hand_is_kept(installation, device):
    server = installation.serve()
    page = set_up_club(device, server)
    page.set_viewport_size({"width": 360, "height": 740})
    follow(page, "New event")
    address, advice = page.url, page.locator("#advice")
    page.get_by_label("Event name").fill("Open")
    page.get_by_label("How many players?").focus()
    for answer in ("64", "4", "50", "2", "2"):
        page.keyboard.type(answer)
        page.keyboard.press("Tab")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(advice).to_contain_text("Nothing fits in 4 h")
    expect(page.locator("[name=ready_made]").first).to_have_value("bracket")
    page.get_by_label("How many hours?").fill("9")
    expect(advice.locator("label:has(:checked)")).to_contain_text("Swiss, then a bracket")
    assert values(page, "Rounds planned", "How many go on", "Minutes per round") == ["6", "8", "50"]
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    press(page, "Create it this way")
    follow(page, "Format")
    expect(page.locator(".stage").first).to_contain_text("The top 8 go on.")

    page.goto(address)
    page.get_by_label("Event name").fill("Cup")
    page.locator("[name=ready_made][value=bracket]").check()
    expect(page.get_by_label("Rounds planned")).to_be_hidden()
    assert values(page, "Smallest table", "Largest table") == ["2", "2"]
    page.get_by_label("Play for third place").check()
    page.get_by_label("Games to win").fill("999")
    page.get_by_label("How many players?").fill("6")
    page.get_by_label("How many hours?").fill("9")
    expect(advice).to_contain_text("Round robin")
    expect(advice.locator(":checked")).to_have_count(0)
    press(page, "Create event")
    expect(page.locator("[data-reply]")).to_contain_text("must be from")
    page.get_by_label("Games to win").fill("2")
    press(page, "Create event")
    follow(page, "Format")
    expect(page.get_by_label("The beaten semi-finalists play for third place")).to_be_checked()
