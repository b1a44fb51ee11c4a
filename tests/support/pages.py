"""What a person does in a browser."""

import re
from itertools import count

from playwright.sync_api import expect

PASSWORD = "a-sample-passphrase"


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def follow(within, name):
    within.get_by_role("link", name=name, exact=True).click()


def set_up_club(device, server, username="sample", printed=None, **options):
    path = re.search(r"/link/set-up/\S+", printed or server.output())[0]
    page = device(server.url + path, **options)
    page.get_by_label("Your club's name").fill("Sample club")
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    press(page, "Create the club")
    expect(page.get_by_role("heading", name="Sample club")).to_be_visible()
    return page


def live(page):
    """Waits for the socket, and marks the document so that a reload can be noticed."""
    expect(page.locator("#connection")).to_have_attribute("data-state", "live")
    page.evaluate("window.neverReloaded = true")
    return page


def only_twice(handle):
    """Playwright's own `times` lets go of a request that is still being handled beside the last."""
    turns = count()
    return lambda route: handle(route) if next(turns) < 2 else route.continue_()


def names_at(page, table):
    return page.locator(f"#table-{table} tbody th").all_inner_texts()


def type_scores(page, table, scores):
    page.locator("#jump").focus()
    for entry in (table, *scores):
        page.keyboard.type(str(entry))
        page.keyboard.press("Enter")


def fill_scores(within, scores):
    for field, score in zip(within.locator("input.score").all(), scores, strict=True):
        field.fill(str(score))
