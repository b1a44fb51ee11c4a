"""Empire Builder in the browser: by pointer, by keyboard, and in an event across a restart."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from games.empire_builder import ENGINE
from games.empire_builder.simulation import play_out
from tests.games.empire_builder.scenes import PLAINS, Scene, centre, walk
from tests.support.pages import follow, press
from tests.support.railway import next_step, on_screen, put_position
from tests.support.server import eventually, kill

# Seat 0 starts, and holds "Lead to Kansas City for 9". Denver has lead.
LEAD_FROM_DENVER = ENGINE.setup({"fast_trains": True, "events": False}, 2, seed=10)


@pytest.fixture(scope="module")
def site(module_installation):
    module_installation.owner = module_installation.token()
    module_installation.server = module_installation.serve()
    return module_installation


@pytest.fixture
def sit_at(site, device):
    """Seat 0 of a position, against one instant bot."""

    def sit(state, name="Ana", **options):
        game = {"game": "empire-builder", "seats": ["human", "easy"], "pace": "instant"}
        made = site.server.call(site.owner, "POST", "matches/", **game)
        put_position(site.data, made["id"], state)
        page = device(site.server.url + made["url"], reduced_motion="reduce", **options)
        page.get_by_label("Your name").fill(name)
        press(page, "Take a seat")
        press(page, "I'm ready")
        next_step(page)
        return page

    return sit


def follow_the_plan(page, take_step):
    """Returns the steps that the brass button offered, up to a delivery."""
    steps = []
    while not steps or not steps[-1].startswith("Deliver"):
        steps.append(next_step(page))
        take_step()
        assert len(steps) < 12
    expect(page.locator("#log")).to_contain_text("delivered Lead to Kansas City for 9.")
    return steps


def test_the_opening_and_a_first_delivery_by_pointer(sit_at):
    page = sit_at(LEAD_FROM_DENVER, "<b>Ana</b>", width=390, has_touch=True)
    expect(page).to_have_title(re.compile("Your turn"))
    expect(page.locator("#guide")).to_contain_text("Tap a demand")
    page.touchscreen.tap(*on_screen(page, "Omaha"))
    expect(page.locator("#plan h2")).to_have_text("Omaha")
    page.get_by_role("button", name="Lead Kansas City 9").tap()
    expect(page.locator("#map .source")).to_have_count(3)
    expect(page.locator("#map-summary")).to_have_text("Track: 13")
    page.reload()

    def tap():
        # Any sooner would be a double tap, which counts once.
        page.wait_for_timeout(500)
        page.locator("#next-step").tap()

    assert follow_the_plan(page, tap) == [
        *("Build for 13", "End turn", "End turn", "Start in Denver", "Load Lead"),
        *("Run to Kansas City", "Deliver Lead for 9"),
    ]
    expect(page.locator("#own-cash")).to_contain_text("56/250")
    expect(page.locator("#log")).to_contain_text("<b>Ana</b> loaded Lead in Denver.")
    expect(page.locator("#guide")).to_be_hidden()


def test_the_opening_and_a_first_delivery_by_keyboard(sit_at):
    page = sit_at(LEAD_FROM_DENVER)

    def type_keys(*keys):
        for key in keys:
            page.keyboard.press(key)
        return next_step(page)

    def choose(city):
        page.keyboard.press("c")
        page.keyboard.type(city)
        return type_keys("Enter")

    assert choose("Denver") == "Build for 13"
    assert type_keys("Enter") == "End turn"
    assert type_keys("u") == "Build for 13"
    for key in "gee":
        type_keys(key)
    assert type_keys("g") == "Choose where to go"
    while page.evaluate("document.activeElement.textContent") != "Load Lead":
        page.keyboard.press("Shift+Tab")
    type_keys("Enter")
    assert choose("Kansas") == "Run to Kansas City"
    assert follow_the_plan(page, lambda: type_keys("Enter"))[-1] == "Deliver Lead for 9"
    page.locator("#map").focus()
    type_keys("ArrowUp", "ArrowUp", "ArrowUp", "Enter")
    expect(page.locator("#plan h2")).to_contain_text("near")


def test_the_coach_follows_a_learner_who_strays_skips_and_reloads(site, device):
    page = device(site.server.url + "/", width=360, reduced_motion="reduce")
    page.locator("#learn-empire-builder button").click()
    title, pointed = page.locator("#coach-title"), page.locator("[data-coached]")
    press(page, "Got it")
    expect(pointed).to_contain_text("CattleSeattle")
    page.get_by_role("button", name="Coffee New York 44").click()
    expect(title).to_have_text("A long way")
    expect(pointed).to_contain_text("CattleSeattle")
    press(page, "Got it")
    expect(page.locator("#coach-text")).to_contain_text("which has Coffee, to New York")
    page.get_by_role("button", name="Cattle Seattle 13").click()
    press(page, "Skip the guide")
    page.reload()
    next_step(page)
    expect(pointed).to_have_count(0)
    press(page, "Show the guide")
    taught = []
    while "Deliver" not in taught:
        next_step(page)
        taught.append(title.text_content())
        expect(pointed).to_be_in_viewport()
        pointed.click()
        assert len(taught) < 12
    assert list(dict.fromkeys(taught)) == [
        *("Build track", "End your turn", "Place your train", "Pick up", "Run", "Deliver")
    ]
    for lesson in ("You were paid", "Rent", "A better train", "How to win", "Now play on"):
        expect(title).to_have_text(lesson)
        press(page, "Got it")
    page.reload()
    next_step(page)
    expect(page.locator("#coach")).to_be_hidden()


def test_the_brass_button_takes_what_it_says(sit_at):
    scene = Scene(events=False)
    scene.lay(1, PLAINS[:4])
    scene.lay(0, PLAINS[3:11])
    page = sit_at(scene.state)
    page.mouse.click(*on_screen(page, PLAINS[13]))
    assert next_step(page) == "Run 9 (rent 4), build for 3, end turn"
    page.locator("#next-step").click()
    expect(page.locator("#log")).to_contain_text("Ana paid 4 in rent")
    expect(page.locator("#log")).to_contain_text("Ana built track for 3")


def test_drawing_by_hand_says_the_price_or_the_rule_and_survives_a_lost_connection(sit_at):
    scene = Scene()
    scene.lay(1, PLAINS[:3])
    page, line = sit_at(scene.state), walk("Kansas City", "S S S S")
    page.locator("[data-do=find]").click()
    press(page, "Draw")
    for at in PLAINS[1:3]:
        page.mouse.click(*on_screen(page, at))
    expect(page.locator("#plan")).to_contain_text("There is already track between those mileposts.")
    for _ in range(2):
        press(page, "Rub out the last")
    page.mouse.move(*on_screen(page, line[1]))
    page.mouse.down()
    page.mouse.move(*on_screen(page, line[-1]), steps=6)
    page.mouse.up()
    assert next_step(page) == "Build for 3"
    page.context.set_offline(True)
    expect(page.locator("#connection")).to_have_attribute("data-state", "away")
    page.locator("#next-step").click()
    page.context.set_offline(False)
    expect(page.locator("#own-budget dd")).to_have_text("17")
    expect(page.locator("#log li")).to_have_count(1)


def test_cards_colour_a_loan_and_an_upgrade(sit_at):
    page = sit_at(ENGINE.setup({"deal": 5, "loans": True}, 2, seed=1))
    for card in (0, 1):
        page.get_by_role("button", name="Put back", exact=True).nth(card).click()
    press(page, "Keep these three")
    expect(page.locator(".demand-card")).to_have_count(3)
    next_step(page)
    page.get_by_text("Your colour").click()
    press(page, "Green")
    next_step(page)
    page.get_by_text("Upgrade, new hand or loan").click()
    page.get_by_label("Amount to borrow").fill("7")
    press(page, "Borrow, and owe double")
    next_step(page)
    page.get_by_role("button", name="Heavy Freight for 20").click()
    expect(page.locator(".wagon")).to_have_count(3)
    expect(page.locator(".player").first).to_contain_text(re.compile(r"47.*owes 14"))
    expect(page.locator("#log")).to_contain_text("Ana took the Green crayon.")


def test_the_cards_kept_are_those_on_the_screen_after_a_hint_is_overruled(sit_at):
    page = sit_at(ENGINE.setup({"deal": 4}, 2, seed=1))
    expect(page.locator("#log")).to_contain_text("Bot 2 kept three cards.")
    press(page, "Hint")
    expect(page.locator(".demand-card.spare")).to_have_count(1)
    page.locator(".demand-card:not(.spare) .put-back").first.click()
    unwanted = page.locator(".demand-card.spare").get_attribute("data-key")
    press(page, "Keep these three")
    expect(page.locator(".demand-card")).to_have_count(3)
    expect(page.locator(f".demand-card[data-key='{unwanted}']")).to_have_count(0)


def test_rent_can_be_put_off_on_a_run_drawn_by_hand(sit_at):
    scene = Scene(late_rent=True)
    scene.lay(1, PLAINS[:4])
    page = sit_at(scene.state)
    page.locator("[data-do=find]").click()
    press(page, "Draw")
    press(page, "Start at my train")
    page.mouse.click(*on_screen(page, PLAINS[3]))
    press(page, "Pay the rent later")
    assert next_step(page) == "Run 3 (owe 4 in rent)"
    page.locator("#next-step").click()
    expect(page.locator("#log")).to_contain_text("Ana owes 4 in rent to Bot 2.")


def test_the_rest_of_a_step_is_not_played_in_a_later_turn(sit_at):
    scene = Scene(events=False)
    scene.join(0, "Kansas City", "Seattle")
    laptop = sit_at(scene.state)
    phone, held = laptop.context.new_page(), []

    def hold_back_acks(socket):
        def pass_on(text):
            if '"seq"' in text and not held:
                held.append(lambda: socket.send(text))
            else:
                socket.send(text)

        socket.connect_to_server().on_message(pass_on)

    phone.route_web_socket(re.compile("/ws/matches/"), hold_back_acks)
    phone.goto(laptop.url)
    phone.get_by_label("Destination").select_option("Seattle")
    assert next_step(phone) == "Run 9 and end turn"
    phone.locator("#next-step").click()
    expect(laptop.locator("#own-moves dd")).to_have_text("0")
    press(laptop, "End turn")
    expect(phone.locator(".headline")).to_contain_text("Your turnRound 4")
    held[0]()
    expect(phone.locator("#toasts")).to_contain_text("That came too late")
    expect(phone.locator(".headline")).to_contain_text("Your turnRound 4")


def test_a_lost_load_a_drop_late_rent_and_a_new_hand(sit_at):
    scene = Scene(late_rent=True)
    scene.lay(1, walk("New Orleans", "N N N"))
    scene[0].at, scene[0].loads = centre("New Orleans"), ("Oil", "Coal")
    scene.draw(150)
    page = sit_at(scene.state)
    expect(page.locator("#events")).to_contain_text("Hurricane at New Orleans")
    expect(page.locator("#map .area.hurricane")).to_have_count(1)
    for button in ("Lose Oil", "Drop Coal"):
        press(page, button)
        next_step(page)
    expect(page.locator(".wagon.vacant")).to_have_count(2)
    page.locator("[data-do=find]").click()
    page.mouse.click(*on_screen(page, walk("New Orleans", "N N")[-1]))
    press(page, "Pay the rent later")
    page.locator("#next-step").click()
    expect(page.locator("#log")).to_contain_text("Ana owes 4 in rent to Bot 2.")
    next_step(page)
    press(page, "End turn")
    next_step(page)
    page.get_by_text("Upgrade or new hand").click()
    page.get_by_role("button", name="Draw a new hand").click()
    press(page, "Yes, draw a new hand")
    expect(page.locator("#log")).to_contain_text("Ana drew a new hand.")


def test_two_browsers_and_a_bot_finish_a_game_in_an_event_across_a_restart(site, device):
    def call(method, path, **body):
        return site.server.call(site.owner, method, f"events/rails/{path}", **body)

    options = {"goal_cash": 62, "goal_cities": 1, "fast_trains": True, "events": False}
    site.server.call(site.owner, "POST", "events/", name="Rails", slug="rails", public=True)
    call("PUT", "empire-builder/", online=True, pace="instant", options=options)
    call("POST", "players/", players=[{"name": "Ana"}, {"name": "Bo"}], checked_in=True)
    call("POST", "players/bots/", count=1, level="hard")
    call("POST", "rounds/", seed=1)
    call("POST", "rounds/1/publish/")
    [match], deal = call("GET", "matches/")["results"], ENGINE.setup(options, 3, seed=3)
    put_position(site.data, match["id"], deal)
    # A hint is what a hard bot would do, so the end is known.
    *_, last = play_out(deal, ["hard"] * 3)
    outcome, names = ENGINE.outcome(last.after), [seat["name"] for seat in match["seats"]]

    standings, pages = device(site.server.url + "/events/rails/"), []
    for player in call("GET", "players/")["results"][:2]:
        link = call("GET", f"players/{player['id']}/link/")["link"]
        pages.append(device(site.server.url + link, width=390, reduced_motion="reduce"))
        follow(pages[-1], "Go to your online table")
        press(pages[-1], "I'm ready")
    played = 0
    while True:
        page = eventually(
            lambda: next((p for p in pages if p.locator(".awaited, #railway.over").count()), None)
        )
        next_step(page)
        if page.locator("#railway.over").count():
            break
        page.keyboard.press("h")
        page.get_by_text("The brass button takes the first step.").wait_for()
        if (played := played + 1) == 6:
            kill(site.server.process)
        page.keyboard.press("g")
        if played == 6:
            site.server = site.serve(port=urlsplit(site.server.url).port)
        page.wait_for_selector("#turn-bar[aria-busy=false]", state="attached")

    assert played > 6
    winner = names[outcome.places.index(1)]
    for page in pages:
        expect(page.locator(".headline")).to_contain_text(f"Won by {winner}")
    seats = eventually(lambda: (t := call("GET", "rounds/1/tables/1/result/"))["revision"] and t)
    assert [(s["place"], int(s["score"])) for s in seats["seats"]] == list(
        zip(outcome.places, outcome.scores, strict=True)
    )
    ahead = min(("Ana", "Bo"), key=lambda name: outcome.places[names.index(name)])
    expect(standings.locator(".standings tbody tr").first).to_contain_text(ahead)

    follow(page, "Watch the replay")
    page.get_by_role("slider").fill("4")
    standings.goto(page.get_by_label("A link to this turn").input_value())
    expect(standings.locator(".headline")).to_contain_text("Round 2")
    expect(standings.locator(".cash-chart .wax")).to_have_count(3)
