import pytest

from tests.support.pages import press
from tests.support.railway import next_step
from tests.support.routes import PRINT_OUTS
from tests.support.server import Installation
from tests.support.shared import PROJECT

AXE = PROJECT / "node_modules/axe-core/axe.min.js"
CHECK = """async () => {
    const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    const { violations } = await axe.run({ runOnly: tags });
    const found = violations.map((each) => `${each.id}: ${each.nodes[0].html}`);
    return document.documentElement.scrollWidth > innerWidth ? [...found, "too wide"] : found;
}"""
NIGHT, SWISS = "/events/demo-club-night/", "/events/demo-swiss-evening/"
PIT = "/events/demo-pit-switching/"
CUP = "/events/demo-cup/"
DESK = "players/ penalties/ share/ settings/ scoring/ log/ rounds/3/seats/ rounds/1/tables/1/"
PAGES = [
    *("/", "/sign-in/", "/account/", "/connection/", "/check/", "/no-such-page/"),
    *(f"/clubs/demo/{page}" for page in ("", "new/", "import/", "people/")),
    *(NIGHT + page for page in ("", "screen/", "rounds/1/", "desk/")),
    *(f"{NIGHT}desk/{page}" for page in DESK.split()),
    *(f"{NIGHT}print/{kind}/" for kind in PRINT_OUTS),
    f"{SWISS}desk/",
    "/events/demo-team-cup/",
    "/planner/",
    *(CUP + page for page in ("", "?stage=1", "desk/", "desk/cut/1/", "desk/rounds/4/plan/")),
    *(f"{CUP}desk/{page}/" for page in ("format", "timetable", "seating")),
    *("/play/", "/play/?game=empire-builder"),
    *(f"/events/demo-empire-builder/desk/{page}" for page in ("", "game/")),
    *(PIT + page for page in ("", "desk/", "desk/game/", "desk/rounds/1/tables/1/sheet/")),
]


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    if not AXE.exists():
        pytest.skip("axe-core is not installed; run npm ci")
    with Installation(tmp_path_factory.mktemp("demo") / "data") as installation:
        yield installation.serve("--demo")


@pytest.mark.parametrize(("width", "theme", "player"), [(360, "light", 0), (1280, "dark", 1)])
def test_every_screen_meets_wcag_aa_and_fits_its_width(demo, device, width, theme, player):
    page, found = device(demo.url, width, color_scheme=theme), {}
    page.add_init_script(path=AXE)
    press(page, "Sign in to the demo")

    def check(url=None):
        if url:
            page.goto(url)
        found[page.url] = page.evaluate(CHECK)

    page.wait_for_selector(".account")
    for path in PAGES:
        check(demo.url + path)
    page.goto(f"{demo.url}{SWISS}desk/share/")
    check(page.get_by_label("Sign-up link").input_value())
    page.goto(f"{demo.url}{NIGHT}desk/share/")
    check(page.get_by_label("The room's link").input_value())
    page.locator("#names button").nth(player).click()
    page.wait_for_selector(".ticket")
    check()
    page.goto(demo.url)
    press(page, "Play against bots")
    page.wait_for_selector("#ready")
    found["lobby"] = page.evaluate(CHECK)
    press(page, "I'm ready")
    page.wait_for_selector("#help")
    check()
    page.goto(demo.url)
    press(page, "Play a short game")
    page.wait_for_selector("#ready")
    found["railway lobby"] = page.evaluate(CHECK)
    press(page, "I'm ready")
    next_step(page)
    for opener in (".demand", ".player", "#more summary"):
        page.locator(opener).first.click()
    next_step(page)
    page.evaluate("scrollTo(0, 0)")
    check()
    page.goto(page.url + "replay/")
    page.wait_for_selector(".cash-chart")
    check()
    assert len(found) == len(PAGES) + 8
    assert {url: faults for url, faults in found.items() if faults} == {}
