"""Pit in the browser: a quick game, and switching events with real cards and online."""

import re
from itertools import combinations, cycle

import pytest
from playwright.sync_api import expect

from tests.support.pages import follow, live, press, set_up_club
from tests.support.pit import swaps_to_corners
from tests.support.server import eventually

WORTH = {"Wheat": 100, "Barley": 85, "Coffee": 80}


@pytest.fixture(scope="module")
def site(module_installation):
    return {"token": module_installation.token(), "server": module_installation.serve()}


@pytest.fixture
def desk(site, device):
    if "cookies" not in site:
        site["cookies"] = set_up_club(device, site["server"]).context.storage_state()
    return device(site["server"].url + "/clubs/my-club/new/", storage_state=site["cookies"])


def cards(page):
    return page.locator(".playing-card").evaluate_all("all => all.map((c) => c.dataset.card)")


def card(page, name):
    return page.locator(f'.playing-card[data-card="{name}"]').first


def test_a_newcomer_is_playing_in_two_clicks(site, device):
    page = device(site["server"].url, width=360)
    press(page, "Play against bots")
    expect(page.get_by_text("Pit in one minute")).to_be_visible()
    press(page, "I'm ready")
    expect(page.locator(".playing-card")).to_have_count(9)
    expect(page.locator(".rival", has_text="ready")).not_to_have_count(0)


def test_the_guide_follows_a_learner_who_strays_and_reloads_to_a_corner(site, device):
    page = device(site["server"].url, width=360)
    page.locator("#learn-pit button").click()
    title, text, ringed = (
        page.locator(s) for s in ("#coach-title", "#coach-text", "[data-coached]")
    )

    def obey(lesson):
        expect(page.locator("#coach-lesson")).to_contain_text(lesson)
        expect(ringed).to_be_in_viewport(ratio=1)
        ringed.click()

    expect(title).to_have_text("Corner the market")
    press(page, "Got it")
    page.reload()
    obey("your 4 Wheat")
    obey("offer 2 Coffee")
    expect(title).to_have_text("Take an offer")
    press(page, "Skip the guide")
    expect(ringed).to_have_count(0)
    page.reload()
    press(page, "Show the guide")
    obey("Take an offer")
    # The Bear goes instead of the Barley that is suggested, so its lesson is not needed.
    expect(text).to_contain_text("Tap your Barley")
    card(page, "Bear").click()
    expect(title).to_have_text("The Bull is wild")
    press(page, "Got it")
    expect(text).to_contain_text("You have 7 of the nine Wheat")
    for held in (8, 9):
        page.locator('.rival[data-count="1"]').first.click()
        obey("Tap your Barley")
        expect(page.locator('.playing-card[data-card="Wheat"]')).to_have_count(held)
    obey("Ring the bell")
    expect(text).to_contain_text("Your corner in Wheat scores 100")


NAMES_ON_CARDS = """(cards) => cards.map((card) => {
    const name = card.children[2];
    const size = parseFloat(getComputedStyle(name).fontSize);
    return [size, card.offsetWidth - name.offsetWidth];
})"""


@pytest.mark.parametrize(("locale", "longest"), [("en", "Soybeans"), ("zh-TW", "黃豆")])
def test_eight_players_fit_the_smallest_phone_with_readable_names(site, device, locale, longest):
    game = {"game": "pit", "options": {"bull_and_bear": True, "dealer": 7}}
    made = site["server"].http.post(
        "/api/v1/matches/", json=game | {"seats": ["human"] + ["easy"] * 7}
    )
    page = live(device(site["server"].url + made.json()["url"], locale=locale))
    page.set_viewport_size({"width": 320, "height": 568})
    page.locator("#sit button").click()
    page.locator("#ready button").click()
    expect(page.locator(".playing-card")).to_have_count(10)
    expect(page.locator("#floor")).to_be_in_viewport(ratio=1)
    # The longest name, whether or not it was dealt.
    name = page.locator(".playing-card > :nth-child(3)").first
    name.evaluate("(name, text) => name.innerText = text", longest)
    for size, spare in page.locator(".playing-card").evaluate_all(NAMES_ON_CARDS):
        assert size >= 12
        assert spare >= 0


def test_three_people_play_a_hand_to_a_corner_and_replay_it(site, device):
    ana = device(site["server"].url + "/play/")
    for ending, amount in [("After a number of hands", "5"), ("At a target score", "500")]:
        ana.get_by_label("The game ends").select_option(label=ending)
        expect(ana.get_by_label("Score or number")).to_have_value(amount)
    for label, value in [
        ("Your name", "Ana"),
        ("Friends to invite", "2"),
        ("Score or number", "50"),
    ]:
        ana.get_by_label(label).fill(value)
    ana.get_by_label("Bots", exact=True).fill("0")
    press(ana, "Open the table")
    link, pages = ana.get_by_label("The table's link").input_value(), [ana]
    for name in ("Bo", "Chidi"):
        pages.append(live(device(link, width=360)))
        pages[-1].get_by_label("Your name").fill(name)
        press(pages[-1], "Take a seat")
        expect(ana.locator("#seats li", has_text=name)).to_contain_text("Connected")
    for button in ("I'm ready", "Ready to trade"):
        for page in pages:
            press(page, button)
    spectator = device(link)
    expect(spectator.locator(".rival")).to_have_count(3)
    expect(spectator.locator(".playing-card")).to_have_count(0)

    hands = [cards(page) for page in pages]
    pages[2].goto("about:blank")
    expect(ana.locator('.rival[data-key="2"]')).to_contain_text("disconnected")
    pages[2].goto(link)
    expect(pages[2].locator(".playing-card")).to_have_count(9)
    assert cards(pages[2]) == hands[2]

    for (seat, given, other, wanted), way in zip(swaps_to_corners(hands, WORTH), cycle("abc")):
        maker, taker = pages[seat], pages[other]
        had = [cards(maker).count(wanted), cards(taker).count(given)]
        card(maker, given).click()
        rival = taker.locator(f'.rival[data-key="{seat}"]')
        expect(rival).to_have_attribute("data-count", "1")
        if way == "c":
            taker.keyboard.press(rival.locator("kbd").text_content())
            taker.keyboard.press(card(taker, wanted).locator("kbd").text_content())
        else:
            for target in [rival, card(taker, wanted)][:: 1 if way == "a" else -1]:
                target.click()
        for page, got, count in zip((maker, taker), (wanted, given), had, strict=True):
            expect(page.locator(f'.playing-card[data-card="{got}"]')).to_have_count(count + 1)

    press(pages[1], "Ring the bell")
    for page in (*pages, spectator):
        expect(page.locator("#news")).to_have_text("Bo cornered Barley: +85")
    expect(ana.locator("#seat-1")).to_contain_text("Place 1, with 85")
    follow(ana, "Replay")
    expect(ana.locator(".shown-hand svg")).to_have_count(27)
    ana.get_by_label("Step").press("End")
    expect(ana.locator("#news")).to_have_text("Bo cornered Barley: +85")
    bo = ana.locator('.holder[data-key="1"]')
    expect(bo.get_by_role("img")).to_have_accessible_name("9 Barley")
    press(ana, "Back")
    expect(ana.locator("#news")).to_contain_text(
        re.compile(r"\w+ gave 1 \w+ to \w+, and got 1 \w+\.")
    )
    expect(ana.locator(".arrived")).to_have_count(2)


def new_switching_event(desk, name, players, fields=None, choices=None):
    desk.get_by_label("Event name").fill(name)
    desk.get_by_label("This is Pit").check()
    press(desk, "Create event")
    for label, text in {"Format": "Table switching", **(choices or {})}.items():
        desk.get_by_label(label, exact=True).select_option(label=text)
    for label, value in (fields or {}).items():
        desk.get_by_label(label).fill(value)
    expect(desk.locator("#estimate")).to_contain_text(
        re.compile(r"2 tables of 7.*About \d+ minutes")
    )
    press(desk, "Save")
    desk.get_by_label("Add players").fill("\n".join(players))
    press(desk, "Add")
    expect(desk.locator("#roster li")).to_have_count(len(players))


def open_phone(site, device, call, player):
    link = call("GET", f"players/{player['player_id']}/link/")["link"]
    return live(device(site["server"].url + link, width=360))


def test_twenty_players_with_real_cards_switch_tables_until_one_wins(site, desk, device):
    def call(method, path):
        return site["server"].call(site["token"], method, f"events/cards/{path}")

    players = [f"Sample {letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]
    new_switching_event(desk, "Cards", players)
    projector = live(device(site["server"].url + call("GET", "links/")["screen"]))
    press(desk, "Seat everyone and start")
    expect(desk.locator("#race-tables article")).to_have_count(3)
    star = call("GET", "switching/")["tables"][0]["players"][3]
    phone, total = open_phone(site, device, call, star), 0

    def win_a_hand():
        nonlocal total
        form = phone.locator("form[data-counts]")
        form.get_by_label(star["label"]).check()
        dearest = form.locator("[name=commodity]").first
        dearest.check()
        total += WORTH[dearest.input_value()]
        press(form, "Record the hand")
        expect(phone.locator("#totals tr", has_text=star["label"])).to_contain_text(str(total))

    for number in (2, 3):
        win_a_hand()
        win_a_hand()
        expect(phone.locator("#stop")).to_contain_text("Wait for the other tables")
        expect(projector.locator("#stop")).to_contain_text("finish this hand, then stop")
        for waiting in (2, 1):
            tables = desk.locator("#next-step").get_by_role("link")
            expect(tables).to_have_count(waiting)
            tables.first.click()
            if waiting == 2:
                desk.get_by_label("Sample").first.check()
                desk.locator("[name=commodity]").nth(5).check()
                press(desk, "Record the hand")
                expect(desk.locator("#stop")).to_contain_text("Do not deal")
            else:
                press(desk, "No hand in play")
                expect(desk.locator("#moves-here li")).to_have_count(2)
            follow(desk, "Desk")
        race = call("GET", "switching/")
        [move] = [move for move in race["moves"] if move["player_id"] == star["player_id"]]
        assert race["round"] == number
        expect(phone.locator("#you-move")).to_contain_text(f"You move to table {move['to']}")
        expect(projector.locator("#slide.large li")).to_have_count(3)
        expect(projector.locator("#slide li", has_text=star["label"])).to_contain_text(
            f"{move['from']} → {move['to']}"
        )
    while total < 500:
        win_a_hand()
    leader = projector.locator(".race-bars li").first
    expect(leader).to_have_text(f"{star['label']}{total}")
    expect(leader.locator("rect")).to_have_attribute("width", "100%")
    expect(projector.locator("#slide-title")).to_have_text(f"{star['label']} wins!")
    expect(desk.locator("#next-step")).to_contain_text(f"{star['label']} wins.")
    assert phone.evaluate("window.neverReloaded")


def is_ana(player):
    return player["label"] == "Sample Ana"


def test_online_a_players_screen_follows_them_through_switches_to_the_end(site, desk, device):
    def call(method, path, **body):
        return site["server"].call(site["token"], method, f"events/online/{path}", **body)

    # No two corners reach 205, so there are at least two switches.
    fields = {"Score or number": "205", "Wins that bring a switch": "1"}
    new_switching_event(desk, "Online", ["Sample Ana"], fields, {"Played": "Online"})
    desk.get_by_text("Add bots").first.click()
    desk.get_by_label("How many bots").fill("19")
    press(desk, "Add bots")
    expect(desk.locator("#roster li")).to_have_count(20)
    press(desk, "Seat everyone and start")
    expect(desk.locator("#race-tables article")).to_have_count(3)

    # Where all totals are level, seat 1 moves. Drawing until she has it makes her move certain.
    while not (
        first := [t for t in call("GET", "switching/")["tables"] if is_ana(t["players"][0])]
    ):
        call("POST", "switching/", order="undo_start")
        call("POST", "switching/", order="start")
    phone = open_phone(site, device, call, first[0]["players"][0])
    follow(phone, "Go to your online table")
    expect(live(phone).locator("#lobby")).to_be_visible()
    follow(desk, "Game")
    desk.get_by_label("Bots play at").select_option(label="As fast as they can")
    press(desk, "Save")
    expect(desk.locator("#next-step")).to_contain_text("A switch is due")
    expect(desk.locator("#next-step").get_by_role("link")).to_have_count(1)
    press(desk, "Stop waiting")
    press(desk, "Yes, go ahead")

    expect(phone.locator("#news")).to_contain_text("You move to table")
    [table] = [t for t in call("GET", "switching/")["tables"] if any(map(is_ana, t["players"]))]
    assert table["number"] != first[0]["number"]
    expect(phone.locator("#floor-title")).to_have_text(f"Table {table['number']}")
    expect(phone.locator(".playing-card")).to_have_count(9)
    press(phone, "Ready to trade")
    phone.locator("#seats").get_by_role("button", name="Let a bot play").click()
    race = eventually(lambda: (now := call("GET", "switching/"))["winners"] and now, 300)
    assert race["round"] >= 3
    expect(phone.locator("#prompt")).to_contain_text(f"First: {race['winners'][0]['label']}")
    expect(desk.locator("#next-step")).to_contain_text(f"{race['winners'][0]['label']} wins.")
    assert phone.evaluate("window.neverReloaded")


def test_a_palm_in_sign_that_trades_at_once_leaves_no_card_raised(site, device):
    game = {"game": "pit", "options": {"silent": True}, "seats": ["human"] * 3}
    url = site["server"].url + site["server"].http.post("/api/v1/matches/", json=game).json()["url"]
    pages = [live(device(url, width=360)) for _ in range(3)]
    for button in ("Take a seat", "I'm ready", "Ready to trade"):
        for page in pages:
            press(page, button)
    first, second, shared = next(
        (a, b, name) for a, b in combinations(pages, 2) for name in cards(a) if name in cards(b)
    )
    expect(first.locator("#palm")).to_be_visible()
    card(first, shared).click()
    expect(second.locator(".rival .shout svg")).to_have_count(1)
    press(second, "Palm in")
    card(second, shared).click()
    for page in (first, second):
        expect(page.locator("#news")).to_contain_text(f"gave you {shared}")
        expect(page.locator(".playing-card[aria-pressed=true]")).to_have_count(0)
