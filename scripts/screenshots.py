"""Takes the manual's screenshots from the demo club, on a server of its own.

Run: python -m scripts.screenshots [FOLDER]
"""

import base64
import os
import re
import shutil
import sys
import tempfile
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from playwright.sync_api import Browser, Page, ViewportSize, expect, sync_playwright

from games.empire_builder.simulation import play_out
from games.registry import engine
from tests.support.railway import put_game
from tests.support.server import PROJECT, Installation, Server

LAPTOP = ViewportSize(width=1180, height=810)
PHONE = ViewportSize(width=360, height=810)
PROJECTOR = ViewportSize(width=1024, height=576)
WIDE_LAPTOP = ViewportSize(width=1366, height=768)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
SIDE_BY_SIDE = "display: flex; gap: 12px; width: max-content; background: #888"


@dataclass
class Camera:
    browser: Browser
    server: Server
    folder: Path

    def device(self, address: str, size: ViewportSize = LAPTOP) -> Page:
        """Each has its own cookies, as another person's would."""
        page = self.browser.new_page(
            base_url=self.server.url, viewport=size, locale="en-GB", reduced_motion="reduce"
        )
        page.goto(address)
        return page

    def save(self, name: str, *shots: bytes) -> None:
        sources = (base64.b64encode(shot).decode() for shot in shots)
        images = "".join(f'<img src="data:image/png;base64,{source}">' for source in sources)
        with self.browser.new_page() as page:
            page.set_content(f'<main style="{SIDE_BY_SIDE}">{images}</main>')
            page.get_by_role("main").screenshot(path=self.folder / f"{name}.png")
        print(f"{name}.png")


def shot(page: Page, showing: str) -> bytes:
    expect(page.get_by_text(showing).filter(visible=True).first).to_be_visible()
    page.mouse.move(0, 0)
    # Sockets fill in clocks and standings just after a page loads.
    page.wait_for_timeout(1000)
    return page.screenshot(animations="disabled")


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name, exact=True).first.click()


def follow(page: Page, name: str) -> None:
    page.get_by_role("link", name=name).first.click()


def open_desk(desk: Page, event: str) -> None:
    desk.goto(f"/events/{event}/desk/")


def room_link(desk: Page) -> str:
    follow(desk, "Share and print")
    return desk.get_by_role("textbox", name="The room's link").input_value()


def projector(camera: Camera, desk: Page) -> None:
    open_desk(desk, "demo-club-night")
    follow(desk, "Share and print")
    link = desk.get_by_role("textbox", name="Projector link").input_value()
    camera.save("projector", shot(camera.device(link, PROJECTOR), "Tea and biscuits"))


def club_night(camera: Camera, desk: Page) -> None:
    open_desk(desk, "demo-club-night")
    desk.get_by_role("button", name="Take down").click()
    expect(desk.get_by_text("Tea and biscuits")).to_have_count(0)
    desk.get_by_role("banner").scroll_into_view_if_needed()
    at_the_desk = shot(desk, "Waiting for 3 tables")
    tables = camera.server.http.get("/api/v1/events/demo-club-night/rounds/3/").json()["tables"]
    names = [seat["player"] for seat in tables[4]["seats"]]
    room = room_link(desk)
    reporter, witness = camera.device(room, PHONE), camera.device(room, PHONE)
    joining = shot(reporter, "Who are you?")
    press(reporter, names[0])
    press(witness, names[1])
    seated = shot(reporter, "Your table")
    camera.save("desk", at_the_desk, seated)

    for name, score in zip(names, (112, 87, 131, 95), strict=False):
        reporter.get_by_label(f"Score of {name}").fill(str(score))
    press(reporter, "Send result")
    camera.save("phone", joining, seated, shot(witness, "Is it right?"))


def first_round(camera: Camera, desk: Page) -> None:
    open_desk(desk, "demo-swiss-evening")
    camera.save("add-players", shot(desk, "Check players in, then seat them"))
    press(desk, "Seat round 1")
    camera.save("draft", shot(desk, "Swap the two"))


def cut(camera: Camera, desk: Page) -> None:
    open_desk(desk, "demo-cup")
    press(desk, "Discard the draft")
    press(desk, "Undo the cut")
    camera.save("cut", shot(desk, "Going on, in seed order"))


def bracket(camera: Camera, desk: Page) -> None:
    screen = camera.device("/events/demo-championship/screen/?only=picture", PROJECTOR)
    camera.save("bracket", shot(screen, "Semi-finals"))
    desk.goto("/events/demo-championship/picture/?stage=1")
    desk.get_by_label("Follow").select_option(index=1)
    camera.save("cross-tables", shot(desk, "Group A"))


def ladder(camera: Camera, desk: Page) -> None:
    open_desk(desk, "demo-ladder")
    phone = camera.device(room_link(desk), PHONE)
    press(phone, "Hana Example")
    public = camera.device("/events/demo-ladder/", ViewportSize(width=1000, height=PHONE["height"]))
    camera.save("ladder", shot(public, "Recent moves"), shot(phone, "Whom you can challenge"))


def chances(camera: Camera, desk: Page) -> None:
    open_desk(desk, "demo-qualifier")
    phone = camera.device(room_link(desk), PHONE)
    press(phone, "Lena Demo")
    phone.get_by_text("you are through").first.scroll_into_view_if_needed()
    public = camera.device("/events/demo-qualifier/")
    camera.save("chances", shot(public, "%"), shot(phone, "%"))


def weekly(camera: Camera, desk: Page) -> None:
    desk.goto("/clubs/demo/players/links/")
    member = camera.device(desk.get_by_label("Dara Sample").first.input_value(), PHONE)
    own_page = shot(member, "Dara Sample")
    member.goto("/clubs/demo/nights/1/")
    learner = camera.device("/", PHONE)
    learner.locator("#learn-pit button").click()
    expect(learner.locator("#coach")).to_be_visible()
    camera.save("weekly", own_page, shot(member, "Tonight"), shot(learner, "Skip"))


def league(camera: Camera, desk: Page) -> None:
    desk.goto("/clubs/demo/")
    follow(desk, "Share and set up")
    member = camera.device(desk.get_by_role("textbox", name="Members' link").input_value(), PHONE)
    press(member, "Azul")
    scores = {"Ana Sample": 64, "Bo Example": 71, "Chidi Demo": 58}
    for name in scores:
        member.get_by_label("Who played").fill(name)
        press(member, name)
    choosing = shot(member, "Who played")
    for name, score in scores.items():
        member.get_by_label(f"Score of {name}").fill(str(score))
    member.get_by_role("button", name="Save the play").scroll_into_view_if_needed()
    camera.save("log-a-play", choosing, shot(member, "Save the play"))
    desk.goto("/seasons/demo-league/")
    camera.save("season", shot(desk, "First division"))


def pit(camera: Camera, desk: Page) -> None:
    open_desk(desk, "demo-pit-switching")
    sheet = camera.device(room_link(desk), PHONE)
    press(sheet, "Ana Sample")
    player = camera.device("/", PHONE)
    press(player, "Play against bots")
    press(player, "I'm ready")
    press(player, "Ready to trade")
    expect(player.get_by_role("region", name="Trading floor")).to_contain_text(
        re.compile(r"offers \d")
    )
    camera.save("pit", shot(player, "Tap a card"), shot(sheet, "Who cornered?"))


def empire_builder(camera: Camera, data: Path) -> None:
    """Bots play the first rounds, so that there is track to see."""
    start = engine("empire-builder").setup({}, 3, seed=3)
    steps = takewhile(lambda step: step.before.game.round < 16, play_out(start, ["hard"] * 3))
    game = {"game": "empire-builder", "seats": ["human", "hard", "hard"]}
    match = camera.server.http.post("/api/v1/matches/", json=game).json()
    put_game(data, match["id"], start, [(step.seat, step.action) for step in steps])
    page = camera.device(match["url"], WIDE_LAPTOP)
    page.get_by_label("Your name").fill("Ana Sample")
    press(page, "Take a seat")
    press(page, "I'm ready")
    expect(page).to_have_title(re.compile("Your turn"))
    press(page, "Hint")
    camera.save("empire-builder-table", shot(page, "The brass button takes the first step."))


def main() -> None:
    folder = Path(sys.argv[1]) if sys.argv[1:] else PROJECT / "docs/images"
    chromium = shutil.which(os.environ.get("CHROMIUM", "chromium-headless-shell"))
    if chromium is None:
        sys.exit("Install chromium-headless-shell, or set CHROMIUM to the path of a Chromium.")
    expect.set_options(timeout=30_000)
    with (
        tempfile.TemporaryDirectory() as temporary,
        Installation(Path(temporary) / "data") as installation,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        camera = Camera(browser, installation.serve("--demo"), folder)
        desk = camera.device("/")
        press(desk, "Sign in to the demo")
        expect(desk.get_by_role("heading", name="Demo club night")).to_be_visible()
        at_an_event = (projector, club_night, first_round, cut, bracket, chances)
        for scene in (*at_an_event, ladder, weekly, league, pit):
            scene(camera, desk)
        empire_builder(camera, installation.data)


if __name__ == "__main__":
    main()
