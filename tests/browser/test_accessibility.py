import re
from urllib.parse import urlsplit

import pytest
from django.urls import get_resolver, resolve
from playwright.sync_api import expect

from tests.support.axe import faults_of, load_axe
from tests.support.pages import press
from tests.support.railway import next_step
from tests.support.routes import PRINT_OUTS
from tests.support.server import eventually

NIGHT, SWISS = "/events/demo-club-night/", "/events/demo-swiss-evening/"
PIT, CUP = "/events/demo-pit-switching/", "/events/demo-cup/"


def under(start, pages):
    return [start + page.removeprefix(".") for page in pages.split()]


PAGES = [
    *under("/", ". sign-in/ sign-in/forgotten/ account/ connection/ check/ no-such-page/"),
    *under("/", "planner/ play/ play/?game=empire-builder events/demo-team-cup/"),
    *under("/clubs/demo/", ". new/ import/ people/ plays/ plays/1/ ratings/ seeding/ seasons/new/"),
    *under("/clubs/demo/", "players/ players/3/ players/3/manage/ league/ league/poster/ log/"),
    *under("/clubs/demo/", "players/links/ players/cards/"),
    *under("/clubs/demo/", "import-plays/ import-history/ archives/ players/3/anonymise/"),
    *under("/clubs/demo/", "nights/ nights/1/ nights/1/settings/ nights/screen/"),
    *under("/clubs/demo/open-tables/", "1/ 1/result/"),
    "/clubs/demo/new/?players=16&hours=8&game_minutes=40&goal=winner"
    + "&smallest_table=2&largest_table=2",
    "/clubs/demo/reminders/",
    *under("/link/", "reminders/sample/ unsubscribe/sample/ unsubscribe/spent/"),
    *under("/seasons/demo-league/", ". players/3/ players/ points/ settings/ log/"),
    "/seasons/demo-first-season/settings/",
    *under(NIGHT, ". screen/ rounds/1/"),
    *under(f"{NIGHT}desk/", ". players/ penalties/ share/ settings/ scoring/ log/"),
    *under(f"{NIGHT}desk/rounds/", "1/ 3/seats/ 1/tables/1/"),
    *(f"{NIGHT}print/{kind}/" for kind in PRINT_OUTS),
    f"{CUP}desk/seeds/",
    f"{SWISS}desk/",
    "/events/demo-doubles/desk/players/",
    *under("/events/demo-winter-league/", "schedule/ desk/ desk/overdue/ desk/next-season/"),
    "/events/demo-euchre-night/desk/rounds/2/plan/",
    *under("/events/", "demo-championship/ demo-championship/desk/ demo-double-elimination/"),
    *under(CUP, ". ?stage=1"),
    *under(f"{CUP}desk/", ". cut/1/ rounds/4/plan/ format/ timetable/ seating/ heats/ groups/"),
    *under("/events/demo-championship/", "picture/?stage=1 desk/picture/ print/picture/"),
    *under("/events/demo-empire-builder/desk/", ". game/"),
    "/events/demo-qualifier/",
    *under("/events/demo-ladder/", ". challenges/ desk/ desk/rounds/1/tables/1/ print/standings/"),
    *under(PIT, ". desk/ desk/game/ desk/rounds/1/tables/1/sheet/"),
]
ACTIONS = """language demo-sign-in sign-out email-address revoke-token new-club do club-do season-do
    guided-game match-order"""
DOWNLOADS = """export scoring-file empire-map calendar season-export import-skipped club-archive
    event-archive member-calendar export-plays"""
REDIRECTS = """link-opened seat-link member-link calendar-link room-code room-link screen-link
    player-link tonight tonight-link night-screen-link"""
FRAGMENTS = "pit-estimate desk-swap api-review api-pit-hand"
# test_imports.py checks each step of an import.
CHECKED_ELSEWHERE = "file-import import-record"
# The demo's own club cannot invite anyone, or send reminders.
INVITE = """
from django.utils.timezone import now
from tournaments.accounts import actor, clubs
from tournaments.models import Recipient, User
member = clubs.only_club().players.create(name="Sample")
mail = {"address": "sample@example.org", "link": "sample", "given_at": now()}
Recipient.objects.create(club=member.club, player=member, **mail)
owner = actor.Actor(User.objects.get(username="sample"))
print(clubs.invite(clubs.only_club(), owner, "scorer").link)
"""


def screens():
    """From the URL configuration, so that a new one cannot be forgotten."""
    names = {name for name in get_resolver("frontend.urls").reverse_dict if isinstance(name, str)}
    return names - set(f"{ACTIONS} {DOWNLOADS} {REDIRECTS} {FRAGMENTS} {CHECKED_ELSEWHERE}".split())


class Tour:
    def __init__(self, page, site):
        self.page, self.site, self.faults, self.seen = page, site, {}, set()
        load_axe(page)

    def go(self, address):
        reply = self.page.goto(address if "://" in address else self.site + address)
        assert reply.ok or "no-such-page" in address, address

    def check(self, address=None):
        if address:
            self.go(address)
        if faults := faults_of(self.page):
            self.faults[self.page.url] = faults
        if "no-such-page" not in self.page.url:
            self.seen.add(resolve(urlsplit(self.page.url).path).url_name)

    def check_at(self, selector):
        self.page.wait_for_selector(selector)
        self.check()

    def check_link(self, address, selector):
        self.go(address)
        self.check(self.page.locator(selector).first.get_attribute("href"))

    def check_shared_link(self, address, label):
        self.go(address)
        self.check(self.page.get_by_label(label).first.input_value())


@pytest.fixture(scope="module")
def demo(module_installation):
    token, server = module_installation.token(), module_installation.serve("--demo")
    game = {"game": "pit", "options": {"hands": 1}, "seats": ["easy"] * 3, "pace": "instant"}
    key = server.call(token, "POST", "matches/", **game)["id"]
    eventually(lambda: server.call(token, "GET", f"matches/{key}/")["places"])
    printed = server.output() + module_installation.output_of("sign_in_link", "sample")
    invitation = module_installation.output_of("shell", "--no-imports", "-c", INVITE).strip()
    links = [*re.findall(r"/link/\S+", printed), f"/link/invitation/{invitation}/"]
    return server, [*links, f"/matches/{key}/replay/"]


def play_both_games(tour):
    page = tour.page
    tour.go("/")
    press(page, "Play against bots")
    tour.check_at("#ready")
    press(page, "I'm ready")
    tour.check_at("#help")
    tour.go("/")
    press(page, "Play a short game")
    tour.check_at("#ready")
    press(page, "I'm ready")
    next_step(page)
    for opener in (".demand", ".player", "#more summary"):
        page.locator(opener).first.click()
    next_step(page)
    page.evaluate("scrollTo(0, 0)")
    tour.check()
    tour.go(page.url + "replay/")
    tour.check_at(".cash-chart")
    tour.go("/")
    page.locator("#learn-empire-builder button").click()
    # axe takes a control that is half scrolled under the turn's buttons for a small one.
    usual = page.viewport_size
    page.set_viewport_size(usual | {"height": 1100})
    tour.check_at("#coach:not([hidden])")
    page.set_viewport_size(usual)
    # Track that no card needs gives the review something to show.
    page.get_by_label("Destination").select_option("Miami")
    for _ in range(2):
        next_step(page)
        page.keyboard.press("g")
    next_step(page)
    press(page, "Resign")
    press(page, "Yes, go ahead")
    page.locator("#review-link").click()
    tour.check_at("#charts .cash-chart")


def log_a_play(tour, score):
    page = tour.page
    tour.go("/clubs/demo/log/")
    page.locator("[data-game]").first.click()
    for seat in range(2):
        page.locator("[data-player]").nth(seat).click()
        page.locator("input.score").nth(seat).fill(str(score + seat))
    press(page, "Save the play")
    expect(page.get_by_role("button", name="Undo")).to_be_visible()
    tour.check()


@pytest.mark.parametrize(
    ("width", "theme", "player"),
    [(360, "light", 0), pytest.param(1280, "dark", 1, marks=pytest.mark.thorough)],
)
def test_every_screen_meets_wcag_aa_and_fits_its_width(demo, device, width, theme, player):
    server, for_strangers = demo
    tour = Tour(page := device(server.url, width, color_scheme=theme), server.url)
    for path in for_strangers:
        tour.check(path)
    tour.go("/")
    press(page, "Sign in to the demo")
    page.wait_for_selector(".account")
    for path in PAGES:
        tour.check(path)
    tour.check_link(NIGHT, "#standings-players a")
    tour.check_link(f"{NIGHT}desk/players/", "a[href*='/desk/players/']:not([href$='players/'])")
    tour.check_shared_link(f"{SWISS}desk/share/", "Sign-up link")
    tour.check_shared_link(f"{NIGHT}desk/share/", "The room's link")
    page.locator("#names button").nth(player).click()
    tour.check_at(".ticket")
    tour.go("/planner/")
    page.locator("textarea").fill("\n".join(f"Sample {number}" for number in range(8)))
    page.locator("main button.primary").click()
    page.wait_for_url("**/link/rotation/**")
    tour.check_at("table")
    log_a_play(tour, width)
    tour.check_shared_link("/clubs/demo/players/links/", "Dara Sample")
    play_both_games(tour)
    assert tour.faults == {}
    assert screens() - tour.seen == set()
