"""What a club's chat is told."""

import re

import pytest

from tests.support.evening import refused
from tests.support.reminders import HANG, SITE
from tournaments.events.entrants import entering
from tournaments.leagues.players.editing import set_hidden
from tournaments.leagues.settings import update_league
from tournaments.models import Recipient, Role
from tournaments.reminders import delivery
from tournaments.reminders.chat import webhook
from tournaments.reminders.chat.posts import MOST_POSTS, inert, posts_for
from tournaments.reminders.chat.settings import set_chat
from tournaments.reminders.news import Kind, News, Topic


@pytest.fixture
def posts(club, chat):
    def after_a_while(**time):
        club.after(**time or {"minutes": 5})
        return chat.take()

    club.chat_at(chat)
    return after_a_while


def test_pairings_results_and_corrections_are_each_posted_once(club, posts):
    club.pair()
    heading = f" · Night\n{SITE}{club.url}\n• Round 1, table "
    assert posts() == [f"Pairings{heading}1: Ana v Bo\n• Round 1, table 2: Chidi v Dara"]
    club.record(1, [7, "10.5"])
    club.report("Chidi", 2, [1, 2])
    assert posts() == [f"Results{heading}1: 1. Bo (10.5) · 2. Ana (7)"]
    club.record(1, [11, "10.5"])
    assert posts() == [f"Results{heading}1: 1. Ana (11) · 2. Bo (10.5) (corrected)"]
    assert posts(days=1) == []


def test_a_rush_of_results_is_one_post(club, posts):
    club.enter(12)
    club.pair()
    posts()
    for table in range(1, 7):
        club.record(table, [2, 1])
        assert posts(seconds=15) == []
    assert [each.count("•") for each in posts()] == [6]


def test_a_large_hall_is_a_few_posts_that_discord_has_room_for():
    def line():
        return "🎲" * 40

    news = [News(str(n), Kind.PAIRED, Topic("Night"), line) for n in range(500)]
    posts = posts_for(news)
    assert len(posts) == MOST_POSTS
    assert all(len(each.text.encode("utf-16-le")) <= 4000 for each in posts)
    assert [key for each in posts for key in each.keys] == [each.key for each in news]
    assert posts[-1].text.endswith(f"and {500 - sum(x.text.count('•') for x in posts)} more.")


def test_what_came_before_the_chat_is_not_posted(club, chat):
    club.pair()
    club.record(1, [2, 1])
    club.chat_at(chat)
    club.after(minutes=5)
    assert chat.take() == []


@pytest.mark.parametrize(
    ("change", "private_too", "headings"),
    [
        ({"public": False}, False, []),
        ({"public": False}, True, ["Results", "Pairings"]),
        ({"standings_hidden": True}, False, ["Pairings"]),
        ({"standings_hidden": True}, True, ["Pairings"]),
    ],
)
def test_privacy_is_judged_when_a_post_is_sent(club, posts, change, private_too, headings):
    set_chat(*club.as_owner, {"private_too": private_too})
    club.pair()
    club.record(1, [2, 1])
    delivery.send_reminders()
    club.set(**change)
    text = "\n".join(posts())
    assert re.findall("Results|Pairings", text) == headings
    assert (SITE in text) == ("public" not in change)
    club.set(public=True, standings_hidden=False)
    assert posts() == []


def test_the_owner_can_leave_out_either_kind(club, posts):
    set_chat(*club.as_owner, {"pairings": False})
    club.pair()
    club.record(1, [2, 1])
    assert [each.split()[0] for each in posts()] == ["Results"]
    set_chat(*club.as_owner, {"pairings": True, "results": False})
    club.record(2, [2, 1])
    assert posts() == []


def test_names_are_those_of_the_public_page_even_for_a_private_event(club, posts):
    set_chat(*club.as_owner, {"private_too": True})
    club.set(public=False)
    club.enter(["Ana"], nickname="Meeple")
    club.enter(["Bo"])
    club.pair()
    club.log("Go", {"Bo": 2, "Chidi": 1}, note="A private note")
    delivery.send_reminders()
    set_hidden(*club.as_owner, club.ids["Bo"], True)
    [text], alias = posts(), club.club.players.get(name="Bo").alias
    assert (f"Meeple v {alias}" in text, f"Go · 1. {alias} (2) · 2. Chidi" in text) == (True, True)
    assert not re.search(r"\b(Ana|Bo|note)\b", text)


def test_a_play_is_posted_if_it_is_public_and_recent(club, posts):
    club.log("Go", {"Ana": 2, "Bo": 1})
    assert posts() == []
    update_league(*club.as_owner, {"public": True})
    club.log("Chess", {"Ana": 2, "Bo": 1}, days_ago=8)
    club.log("Hive", {"Ana": 2, "Bo": 1})
    assert [each.split("\n• ")[1:] for each in posts()] == [["Hive · 1. Ana (2) · 2. Bo (1)"]]


def test_a_co_operative_play_is_won_or_lost_and_has_no_places(club, posts):
    update_league(*club.as_owner, {"public": True})
    club.log("Sample quest", {"Ana": 24, "Bo": 24}, outcome="lost")
    assert [each.split("• ")[1] for each in posts()] == ["Sample quest · Ana & Bo · Lost · 24"]


def test_nothing_that_is_typed_can_mention_format_or_link(club, chat, posts):
    names = ["@everyone @here <@1> <@&2> <!channel>", "**a** _b_ ~~c~~ `d` ||e|| \\ :smile: #go"]
    names += ["[a](https://x.example) <http://x|y>", "www.x.example discord.gg/a &lt;!here&gt;"]
    entering.add_entrants(*club.desk, [*map(entering.Person, names)], checked_in=True)
    club.set(name="# @everyone")
    club.pair()
    club.after(minutes=1)
    [(_path, _headers, body)] = chat.requests
    for text in (body["content"], body["text"]):
        typed = text.replace(SITE + club.url, "")
        assert not re.search(r"[@*_~`|\\<>\[\]]|:\S|\.[a-z]|#[a-z]", typed)
        assert all(line.startswith(("Pairings", "• Round")) for line in typed.split("\n") if line)
    assert "&amp;lt;!here&amp;gt;" in body["text"]
    assert inert("Dr. Zoë O'Neil #2 & 王小明: -3.5") == "Dr. Zoë O'Neil #2 & 王小明: -3.5"


def test_a_post_waits_as_long_as_the_service_asks(club, chat, posts):
    chat.replies = [(429, {"Retry-After": "600"})]
    club.pair()
    refused_post = posts()
    assert (posts(seconds=599), posts(seconds=1), posts()) == ([], refused_post, [])


@pytest.mark.parametrize("reply", [HANG, (502, {}), (404, {})])
def test_a_post_is_not_repeated_on_a_guess(club, chat, posts, monkeypatch, reply):
    webhook._tls()
    monkeypatch.setattr(webhook, "SECONDS", 0.5 if reply == HANG else 20)
    chat.replies = [reply]
    club.pair()
    assert (len(posts()), posts(hours=2)) == (1, [])


def test_news_that_was_held_up_for_a_day_is_dropped(club, posts):
    club.pair()
    assert posts(days=2) == posts() == []


def test_only_an_owner_sets_and_tests_it_and_nobody_sees_the_secret(club, chat):
    owner, page, api = club.browser(), f"{club.home}reminders/", f"/api/v1{club.home}chat/"
    organiser = club.staff(Role.ORGANISER)
    assert club.browser(organiser).get(page).status_code == 403
    assert club.api(organiser).patch(api, {"url": chat.url}).status_code == 403
    owner.post(f"{club.home}do/save-chat/", {"url": chat.url, "language": "en"})
    chat.replies = [(404, {})]
    owner.post(f"{club.home}do/test-chat/")
    text = owner.get(page).text
    assert ("refused it" in text, "(404)" in text, "sample-secret" in text) == (True, True, False)
    reply = club.api().post(f"{api}test/")
    assert (reply.json()["chat"]["outcome"], "sample-secret" in reply.text) == ("sent", False)
    assert ["a test from Roundhouse" in each for each in chat.take()] == [True, True]
    assert club.api().patch(api, {"results": False}).json()["chat"]["results"] is False
    assert Recipient.objects.get().address == chat.url
    assert club.api().delete(api).status_code == 204
    assert club.api().get(api).json() == {"chat": None, "subscribers": 0}


def test_the_demo_posts_nothing(club, chat):
    club.club.is_demo = True
    with refused("demo"):
        club.chat_at(chat)
