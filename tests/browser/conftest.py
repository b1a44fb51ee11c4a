import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
# With no graphics card, Chromium would spend a fifth of its time imitating one.
WITHOUT_GPU = ["--disable-gpu", "--disable-gpu-compositing", "--disable-software-rasterizer"]
# The shell is the same engine without the browser's own windows, for half the work.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    names = [os.environ["CHROMIUM"]] if "CHROMIUM" in os.environ else PROGRAMS
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("Chromium is not installed; set CHROMIUM to its path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET + WITHOUT_GPU)


@pytest.fixture
def device(browser):
    """Opens an address on a new device. A script error or a blocked resource fails the test."""
    problems, contexts = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            problems.append(message.text)

    def open_at(url, width=1280, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": 760}, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", note)
        page.goto(url)
        return page

    yield open_at
    for context in contexts:
        context.close()
    assert problems == []
