"""A page that is only sent its changing parts must read the same as one that is fetched anew."""

import random
import re
from contextlib import suppress
from datetime import timedelta
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from frontend.events.phone.news import OpenPage, read_news
from tests.support.brackets import Draw
from tests.support.drives import Drive
from tests.support.evening import Evening
from tests.support.fixtures import Season
from tests.support.pairs import FOUR_PAIRS, Doubles
from tests.support.stages import Cup
from tournaments.errors import Refused
from tournaments.events.announcements import announce
from tournaments.events.due import dates
from tournaments.events.entrants import entering, links
from tournaments.events.lookups import draft_of
from tournaments.events.results import penalties, recording
from tournaments.events.rounds import clock, lifecycle
from tournaments.events.seating.seats import swap_players
from tournaments.events.setup.settings import finish_event
from tournaments.events.timetable import scheduling
from tournaments.hosted.pit.organising import PitSettings
from tournaments.live.frames import read_frames
from tournaments.online.settings import set_up_game

PARTS = {"own": "div", "placing": "section", "leaving": "div", "rank": "p"}


def part_of(html, name):
    tag = PARTS[name]
    if start := re.search(rf'<{tag} [^>]*id="{name}"', html):
        depth = 0
        for found in re.finditer(rf"<{tag}\b|</{tag}>", html[start.start() :]):
            depth += -1 if found[0].startswith("</") else 1
            if not depth:
                return html[start.start() : start.start() + found.end()]
    return None


def plainly(html):
    return re.sub(r'(csrfmiddlewaretoken" value=")\w+', r"\1", " ".join(html.split()))


class Phone:
    def __init__(self, evening, name, language="en"):
        self.browser, self.url = evening.phone_browser(name), evening.url + "me/"
        self.browser.cookies["roundhouse_language"] = language
        member = evening.member(name).pk if evening.event.pairs else None
        self.page, self.staff = OpenPage(evening.id(name), language, member), False
        self.fetch()

    def fetch(self):
        self.html = self.browser.get(self.url).text
        self.page.was_fetched(int(re.search(r'data-version="(\d+)"', self.html)[1]))

    def hear(self, news, with_rank=False):
        body = self.page.changes(news, staff=self.staff, with_rank=with_rank)
        parts = body.get("parts", "")
        self.was_sent = [name for name in PARTS if part_of(parts, name)]
        for name in self.was_sent:
            self.html = self.html.replace(part_of(self.html, name), part_of(parts, name))
        return body

    def is_up_to_date(self):
        fresh = self.browser.get(self.url).text
        for name in ("own", "placing", "leaving"):
            assert plainly(part_of(self.html, name)) == plainly(part_of(fresh, name))
        return True


class Server:
    def __init__(self, evening):
        self.pk, self.frames, self.news = evening.event.pk, None, None

    def read(self):
        self.frames = read_frames(self.pk, self.frames)
        self.news = read_news(self.pk, self.frames, self.news)
        return self.news

    def tell(self, *phones):
        """Returns the parts that each was sent."""
        news = self.read()
        with CaptureQueriesContext(connection) as queries:
            for phone in phones:
                phone.hear(news)
        assert not queries
        return [phone.was_sent for phone in phones]


def test_a_phone_is_sent_only_what_is_its_own(in_play):
    ana, emil, server = Phone(in_play, "Ana"), Phone(in_play, "Emil"), Server(in_play)
    assert server.tell(ana, emil) == [[], []]
    announce(*in_play.desk, "Pizza")
    clock.run_clock(*in_play.desk, 1, "start")
    in_play.enter(["Zed"])
    assert server.tell(emil) == [[]]
    in_play.report("Bo", 1, [1, 2, 3, 4])
    assert server.tell(ana, emil) == [["own"], []]
    assert "Bo reported this" in ana.html
    in_play.record(1, [1, 2, 3, 4])
    assert server.tell(ana, emil) == [["own", "placing", "rank"], []]
    in_play.record(2, [5, 6, 7, 8])
    assert server.tell(ana) == [[]]
    assert ana.page.may_have_old_rank(server.news)
    ana.hear(server.news, with_rank=True)
    assert ana.is_up_to_date()
    assert not ana.page.may_have_old_rank(server.news)
    penalties.add_penalty(
        *in_play.desk, amount=Decimal(99), reason="Late", entrant_id=in_play.id("Hana")
    )
    ana.hear(server.read(), with_rank=True)
    assert ana.was_sent == ["rank"]
    assert ana.is_up_to_date()


def test_each_of_a_pair_is_told_their_own_company(db):
    doubles = Doubles(*FOUR_PAIRS)
    ana, bo, dee = phones = [Phone(doubles, name) for name in ("Ana", "Bo", "Dee")]
    server = Server(doubles)
    doubles.seat_in_order(2)
    server.tell(*phones)
    assert "With Bo, against Cy and Dee" in ana.html
    assert "With Ana, against Cy and Dee" in bo.html
    doubles.substitute("Cy", "Ivo")
    doubles.report("Ana", 1, [2, 1])
    server.tell(*phones)
    assert "With Ana, against Ivo and Dee" in bo.html
    assert ["Confirm" in each.html for each in phones] == [False, False, True]
    assert doubles.member("Bo").link in bo.html
    assert doubles.member("Bo").link not in ana.html
    assert all(each.is_up_to_date() for each in (ana, bo, dee))


def test_a_phones_rounds_say_who_was_with_whom_and_follow_a_new_name(db):
    drive = Drive("rotating-partners", 8)
    a, server = Phone(drive, "A"), Server(drive)
    drive.seat("ACBD", "EGFH")
    server.tell(a)
    drive.win()
    drive.seat("AECF", "BGDH")
    server.tell(a)
    assert "with B, against C and D" in part_of(a.html, "placing")
    drive.api().patch(f"{drive.api_url}players/{drive.id('B')}/", {"name": "Bea"})
    a.hear(server.read(), with_rank=True)
    assert "with Bea, against C and D" in part_of(a.html, "placing")
    assert a.is_up_to_date()


def test_a_result_in_a_bracket_is_news_only_to_those_who_may_meet_its_players(db):
    cup = Draw(32)
    cup.open()
    phones, server = {n: Phone(cup, f"P{n}") for n in (1, 16, 8, 2)}, Server(cup)
    server.tell(*phones.values())
    ahead = "If you win · Last 16 </h3> <p> Winner of table 1 <small>P1 or P32</small>"
    assert ahead in plainly(phones[16].html)
    cup.finish(32, 1)
    sent = server.tell(*phones.values())
    assert ["own" in parts for parts in sent] == [True, True, False, False]
    assert "If you win · Last 16 </h3> <p> P32 </p>" in plainly(phones[16].html)
    assert "Who you meet next" not in phones[1].html
    for phone in phones.values():
        phone.hear(server.news, with_rank=True)
        assert phone.is_up_to_date()


@pytest.mark.parametrize("setting", [{"standings_hidden": True}, {"standings_top": 1}])
def test_a_rank_that_is_hidden_goes_at_once_except_for_staff(in_play, setting):
    in_play.play()
    player, organiser, server = Phone(in_play, "Dara"), Phone(in_play, "Chidi"), Server(in_play)
    organiser.staff = True
    server.tell(player, organiser)
    in_play.set(**setting)
    server.tell(player, organiser)
    assert ["Your rank" in each.html for each in (player, organiser)] == [False, True]
    in_play.record(2, [1, 2, 3, 4])
    assert player.hear(server.read(), with_rank=True) == {}


def test_a_page_that_was_fetched_at_a_version_that_the_socket_skipped_is_put_right(in_play):
    ana, server = Phone(in_play, "Ana"), Server(in_play)
    server.tell(ana)
    clock.set_extra_time(*in_play.desk, 1, 1, 5)
    ana.fetch()
    assert ana.hear(server.news) == {}
    clock.set_extra_time(*in_play.desk, 1, 1, 0)
    server.tell(ana)
    assert ana.is_up_to_date()


def test_a_page_that_a_game_draws_is_fetched_but_not_for_an_announcement(evening):
    evening.enter(8)
    set_up_game(*evening.desk, "pit", PitSettings())
    evening.seat_in_order()
    ana, server = Phone(evening, "Ana"), Server(evening)
    assert ana.hear(server.read()) == {}
    announce(*evening.desk, "Pizza")
    assert ana.hear(server.read()) == {}
    evening.enter(["Zed"])
    assert ana.hear(server.read())["fetch"] == "soon"
    clock.set_extra_time(*evening.desk, 1, 1, 5)
    assert ana.hear(server.read())["fetch"] == "now"


def test_phones_follow_heats_as_they_fill_and_are_played_side_by_side(db):
    cup = Cup("heats-final", 8, planned_rounds=3)
    ids = [cup.id(f"P{number}") for number in range(1, 9)]
    phones, server = [Phone(cup, "P1"), Phone(cup, "P8")], Server(cup)
    for step in (
        lambda: scheduling.schedule_round(*cup.desk, 1, 1, {"capacity": 4}),
        lambda: scheduling.enter_heat(*cup.desk, 1, ids[:4], True),
        lambda: cup.mark("dropped", "P2"),
        lambda: scheduling.enter_heat(*cup.desk, 2, [ids[0], *ids[5:]], True),
        lambda: cup.draw(heat=1),
        lambda: cup.draw("still_playing", heat=2),
        lambda: cup.score(1),
        lambda: finish_event(*cup.desk, ANYTHING),
    ):
        step()
        server.tell(*phones)
        assert all(phone.is_up_to_date() for phone in phones)


def test_an_open_phone_is_sent_the_ending_and_its_corrections(in_play):
    in_play.set(planned_rounds=1)
    in_play.play()
    phone, server = Phone(in_play, "Dara"), Server(in_play)
    server.tell(phone)
    finish_event(*in_play.desk)
    news = server.read()
    with CaptureQueriesContext(connection) as queries:
        assert "Finished joint 7th of 8." in phone.hear(news)["parts"]
    assert not queries
    in_play.record(1, [1, 2, 3, 4], revision=1)
    assert "Won 1 game." in phone.hear(server.read())["parts"]


def test_a_player_who_is_removed_is_told_to_fetch(evening):
    evening.enter(2)
    ana, server = Phone(evening, "Ana"), Server(evening)
    entering.remove_entrant(*evening.desk, evening.id("Ana"))
    assert ana.hear(server.read())["fetch"] == "now"


def test_a_result_takes_the_same_statements_in_a_larger_hall(db):
    def statements(players):
        evening = Evening()
        evening.enter(players)
        evening.seat_in_order()
        server = Server(evening)
        server.read()
        evening.record(1, [4, 3, 2, 1])
        before = server.news.hall.own
        with CaptureQueriesContext(connection) as queries:
            after = server.read().hall.own
        assert sum(after[pk] is not before[pk] for pk in after) == 4
        return len(queries)

    assert statements(8) == statements(40)


class _Anything:
    def __contains__(self, code):
        return True


ANYTHING = _Anything()


def happenings(evening, dice):
    desk, ids = evening.desk, list(evening.event.entrants.values_list("pk", flat=True))
    number = dice.randint(1, max(evening.event.rounds.count(), 1))
    table, who = dice.randint(1, 2), dice.choice(ids)
    latest = evening.event.rounds.count()

    def seats():
        return evening.seats(table, dice.sample(range(20), 6), number)

    def phone(seat):
        entrant = evening.event.entrants.get(pk=seats()[seat].player)
        return evening.event, evening.phone(entrant.name), number, table

    def revision():
        return evening.event.rounds.get(number=number).tables.get(number=table).revision

    def next_round():
        draft = draft_of(evening.event) or lifecycle.draw_round(*desk, seed=1, confirmed=ANYTHING)
        lifecycle.publish_round(*desk, draft.number, ANYTHING)

    def answer():
        recording.answer_report(*phone(1), revision=revision(), agree=dice.random() < 0.7)

    def report():
        recording.report_result(*phone(0), seats(), client_id="", revision=revision())

    status = dice.choice(["playing", "playing", "dropped", "waiting", "registered"])
    return [
        *[report, answer, lambda: recording.record_result(*desk, number, table, seats())] * 3,
        *[lambda: entering.set_status(*desk, [who], status, ANYTHING)] * 3,
        *[next_round] * 2,
        lambda: recording.clear_result(*desk, number, table),
        lambda: clock.set_extra_time(*desk, number, table, 5),
        lambda: lifecycle.close_round(*desk, number, ANYTHING),
        lambda: lifecycle.unpublish_round(*desk, latest, ANYTHING),
        lambda: swap_players(*desk, latest, who, dice.choice(ids), confirmed=ANYTHING),
        lambda: entering.update_entrant(*desk, who, {"nickname": dice.choice(["Bo", "<b>", ""])}),
        lambda: penalties.add_penalty(*desk, amount=Decimal(1), reason="Late", entrant_id=who),
        lambda: scheduling.schedule_round(*desk, 1, 3, {"room": f"Room {table}"}),
        lambda: scheduling.name_table(*desk, table, f"Window {number}"),
        lambda: evening.set(standings_hidden=dice.random() < 0.3, name=f"Night {table}"),
        lambda: evening.set(reporting=dice.choice(["confirmed", "confirmed", "off"])),
    ]


@pytest.mark.parametrize("seed", range(2))
def test_after_any_changes_a_page_reads_as_if_it_had_been_fetched(db, seed):
    evening, dice = Evening(signup_open=True), random.Random(seed)
    evening.enter(9)
    links.sign_up(evening.event, evening.phone("Ana"), entering.Person("Child"))
    evening.draw()
    phones, server = [Phone(evening, "Ana"), Phone(evening, "Emil", "zh-hant")], Server(evening)
    done = 0
    while done < 30:
        with suppress(Refused, KeyError, IndexError):
            dice.choice(happenings(evening, dice))()
            done += 1
            news = server.read()
            if dice.random() < 0.8:
                phone = dice.choice(phones)
                phone.hear(news, with_rank=True)
                assert phone.is_up_to_date()


def test_in_a_progressive_a_phone_is_told_its_next_table_and_then_its_partner(db):
    drive = Drive("head-table", 12)
    drive.seat("ACBD", "EGFH", "IKJL")
    phones, server = [Phone(drive, name) for name in "ACI"], Server(drive)
    server.tell(*phones)
    drive.win(1)
    server.tell(*phones)
    assert "Stay at table 1. Your partner is still playing" in plainly(phones[0].html)
    drive.win(2)
    assert ["own" in parts for parts in server.tell(*phones)] == [True, False, False]
    assert "Stay at table 1. Your partner will be E." in plainly(phones[0].html)
    drive.win(3)
    server.tell(*phones)
    assert "Go to table 3. Your partner will be K." in plainly(phones[1].html)
    drive.mark("dropped", "E")
    server.tell(*phones)
    for phone in phones:
        phone.hear(server.news, with_rank=True)
        assert phone.is_up_to_date()


def test_a_phone_follows_all_its_fixtures_in_any_order(db):
    season = Season(4)
    phones, server = [Phone(season, "Ana"), Phone(season, "Bo", "zh-hant")], Server(season)
    number, table = where = season.where("Ana", "Bo")
    seats = season.seats(table, [3, 1], number)
    tomorrow = timezone.now() + timedelta(days=1)
    for step in (
        lambda: dates.agree_time(season.event, season.phone("Bo"), *where, tomorrow),
        lambda: season.play_out("Ana", "Dara"),
        lambda: recording.report_result(
            season.event, season.phone("Bo"), *where, seats, client_id="", revision=0
        ),
        lambda: recording.clear_result(*season.desk, *season.where("Ana", "Dara")),
        lambda: dates.set_due_date(*season.desk, *where, tomorrow.date()),
        lambda: season.withdraw("Chidi", strike=True),
    ):
        before = phones[0].html
        step()
        server.tell(*phones)
        for phone in phones:
            phone.hear(server.news, with_rank=True)
            assert phone.is_up_to_date()
        assert phones[0].html != before
    assert "1 result is waiting for you to confirm it" in plainly(phones[0].html)
