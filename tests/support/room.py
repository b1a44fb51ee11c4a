"""The pages that are open during an evening, which must outlast a fault without a reload."""

from contextlib import ExitStack
from itertools import count

from playwright.sync_api import expect

from tests.support.pages import fill_scores, live, press, set_up_club
from tests.support.sockets import sit_at_quick_game


class Room:
    """The public standings, the desk, a phone at table 2, and three people at Pit."""

    def __init__(self, device, server, token, set_up_link=None):
        self.server, self.token, self._scores = server, token, count(40)
        settings = {"public": True, "preset": "total-score", "reporting": "trusted"}
        self.tables = server.start_event(token, "room", 8, **settings)["tables"]
        event = f"{server.url}/events/room/"
        self.desk = set_up_club(device, server, printed=set_up_link)
        self.desk.goto(f"{event}desk/")
        self.public, self.phone = device(event), device(self._link(table=2), width=360)
        with ExitStack() as sockets:
            key, players = sit_at_quick_game(sockets, server, 3, hand_minutes=1000)
            self.traders = [self._trader(device, key, player.cookie) for player in players]
            self.pages = [
                live(page) for page in (self.desk, self.public, self.phone, *self.traders)
            ]

    def _link(self, table):
        player = self.tables[table - 1]["seats"][0]["player_id"]
        link = self.server.call(self.token, "GET", f"events/room/players/{player}/link/")["link"]
        return self.server.url + link

    def _trader(self, device, key, cookie):
        name, value = cookie.split("=")
        session = {"name": name, "value": value, "domain": "127.0.0.1", "path": "/"}
        url = f"{self.server.url}/matches/{key}/"
        return device(url, width=360, storage_state={"cookies": [session]})

    def enter_at_the_desk(self):
        """Types a new best score at table 1, and sends it."""
        self.best, table = next(self._scores), self.desk.locator("#table-1")
        fill_scores(table, [self.best, 30, 20, 10])
        self.send_again_at_the_desk()

    def send_again_at_the_desk(self):
        self.desk.locator("#table-1 input.score").last.press("Enter")

    def desk_entry_arrives(self):
        points = self.public.locator("#standings-players [data-field=points]").first
        expect(points).to_have_text(str(self.best))
        expect(self.desk.locator("#table-1 input.score").first).to_have_attribute(
            "value", str(self.best)
        )

    def report_from_the_phone(self):
        fill_scores(self.phone, [34, 33, 22, 11])
        press(self.phone, "Send result")

    def phone_report_arrives_once(self):
        expect(self.phone.locator("[data-status=accepted]")).to_be_visible()
        expect(self.desk.locator("#table-2 [data-status=accepted]")).to_be_visible()
        expect(self.phone.locator("#unsent")).to_be_hidden()
        versions = "events/room/rounds/1/tables/2/result/versions/"
        assert len(self.server.call(self.token, "GET", versions)) == 1

    def tap_a_card(self):
        """It is offered, or taken back."""
        self.traders[0].locator(".playing-card").first.click()

    def works(self):
        for page in self.pages:
            live_again = page.locator("#connection")
            expect(live_again).to_have_attribute("data-state", "live")
        self.enter_at_the_desk()
        self.desk_entry_arrives()

        news = f"Notice {self.best}"
        self.server.call(self.token, "POST", "events/room/announcements/", text=news)
        expect(self.phone.locator("#announcements")).to_contain_text(news)

        offer = self.traders[1].locator('.rival[data-key="0"]')
        before = offer.get_attribute("data-count")
        self.tap_a_card()
        expect(offer).not_to_have_attribute("data-count", before or "")
        assert all(page.evaluate("window.neverReloaded") for page in self.pages)
