"""The news of fixtures, ladders and club nights."""

from datetime import date, time

from tournaments.events.fixtures.drawing import draw_fixtures
from tournaments.events.ladder.challenges import make_challenge, withdraw_challenge
from tournaments.nights import allotting, chairs, offers, planning
from tournaments.nights.access import Sender


def lines(text):
    return [line[2:] for line in text.splitlines() if line[:2] in ("- ", "• ")]


def told(club):
    club.after(minutes=15)
    letters = club.inbox.take()
    return [(x["To"][:2], x["Subject"].split("] ")[1], lines(x.get_content())) for x in letters]


def test_a_whole_schedule_is_one_mail_and_one_post(club, chat):
    club.begin("fixtures", 6)
    club.subscribe("Ana")
    club.chat_at(chat)
    draw_fixtures(*club.desk)
    [(_to, subject, own)] = told(club)
    assert (subject, [each.split(":")[0] for each in own]) == (
        "You are paired",
        [f"Round {number}" for number in range(1, 6)],
    )
    assert all("Ana" in each and " · due " in each for each in own)
    assert [len(lines(each)) for each in chat.take()] == [15]


def test_a_challenge_is_news_to_its_defender_each_time(club, chat):
    club.begin("ladder", 3)
    club.subscribe("Ana", "Bo", "Chidi")
    club.chat_at(chat)

    def challenge():
        return make_challenge(*club.desk, club.id("Chidi"), club.id("Ana"))

    def withdraw(table):
        withdraw_challenge(*club.desk, table.round.number, table.number, ["withdraw_challenge"])

    at_once = challenge()
    club.after(seconds=5)
    withdraw(at_once)
    assert (told(club), chat.take()) == ([], [])
    for _again in range(2):
        table = challenge()
        line = f"Chidi challenges Ana · due {table.due_on:%a} {table.due_on.day} {table.due_on:%B}"
        assert told(club) == [("an", "You have been challenged", [line])]
        assert [*map(lines, chat.take())] == [[line]]
        withdraw(table)


def test_a_chair_is_news_to_whoever_is_allotted_or_promoted(club):
    club.subscribe("Ana", "Bo", "Chidi")
    desk, ids = Sender(*club.as_owner), club.ids
    night = planning.create_night(desk, date(2027, 3, 30), time(19, 30), place="The hall")
    table = offers.offer_table(desk, night.pk, {"game": "Go", "fewest": 2, "most": 2})
    chairs.join(desk, table.pk, ids["Ana"])
    allotting.rank_games(desk, night.pk, [table.game_id], ids["Bo"])
    allotting.allot_night(desk, night.pk)
    place = ("You have a place", ["Go · Table 1 · Tue 30 March, 19:30 · The hall"])
    assert told(club) == [("bo", *place)]
    allotting.undo_allotment(desk, night.pk)
    allotting.allot_night(desk, night.pk)
    chairs.join(desk, table.pk, ids["Chidi"])
    assert told(club) == []
    chairs.leave(desk, table.pk, ids["Ana"])
    assert told(club) == [("ch", *place)]
