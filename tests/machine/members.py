"""Members with links of their own, whose pages and calendars must follow all that happens."""

import icalendar
from django.test import Client
from hypothesis import note

from tournaments.models import Seat


class Members:
    def __init__(self, evening, league):
        self.evening, self.league = evening, league
        self.home = f"/clubs/{evening.club.slug}/"

    def check(self, dice):
        who = dice.choice(sorted(self.league.members()))
        note(f"Member {who} opens their page and calendar")
        phone = Client()
        phone.get(self.league.api.must("POST", f"players/{who}/link/")["url"])
        phone.post(f"{self.home}do/make-my-calendar/", {"member": who})
        address = f"/link/my-calendar/{self.evening.club.players.get(pk=who).calendar_link}/"
        page, feed = phone.get(f"{self.home}me/"), Client().get(address)
        assert (page.status_code, feed.status_code) == (200, 200)
        assert not [name for name in self.league.erased if name in page.text + feed.text]
        uids = [each["uid"] for each in icalendar.Calendar.from_ical(feed.content).walk("vevent")]
        assert len(uids) == len(set(uids))
        self.check_tables(phone.get(f"/api/v1{self.home}players/{who}/page/").json())
        self.league.api.must("DELETE", f"players/{who}/link/")
        assert Client().get(address).status_code == 404
        assert phone.get(f"{self.evening.url}me/").status_code != 200

    def check_tables(self, shown):
        """Exactly those of theirs that are in play and have no result that counts."""
        event = self.evening.event
        own = [each for each in shown["events"] if each["event"] == event.slug]
        playing = [each["player_id"] for each in own if not each["finished_at"]]
        seats = Seat.objects.filter(entrant__in=playing, round__state="published", absence="")
        expected = {
            (seat.round.number, seat.table.number)
            for seat in seats
            if not (seat.table.void or seat.table.results.filter(status="accepted").exists())
        }
        listed = [each for each in shown["tables"] if each["event"] == event.slug]
        assert sorted((each["round"], each["table"]) for each in listed) == sorted(expected)
