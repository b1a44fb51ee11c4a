"""What members are reminded of, through a real SMTP server."""

import socket
import sys
from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.pairs import pairs_from
from tests.support.reminders import HANG, LOOPBACK, SITE
from tournaments.accounts.clubs import rename_club
from tournaments.events.due import dates, rulings
from tournaments.events.entrants import entering
from tournaments.events.results.recording import answer_report
from tournaments.events.rounds import lifecycle
from tournaments.models import Notice, Recipient
from tournaments.reminders import delivery, outbox
from tournaments.reminders.mail import sending
from tournaments.workers.write_queue import waiting_to_write

PAIRED, DUE = "[Sample club] You are paired", "[Sample club] A game is nearly due"
TUESDAY = date(2027, 3, 30)


def test_a_pairing_is_mailed_once_and_only_to_those_who_asked(club, inbox):
    club.subscribe("Ana", "Hana")
    club.pair(TUESDAY)
    club.after(minutes=1)
    [letter] = inbox.take()
    assert (letter.envelope.rcpt_tos, letter["Subject"]) == (["ana@example.org"], PAIRED)
    text = letter.get_content()
    assert "You are paired · Night\r\n- Round 1: Ana v Bo · due Tue 30 March" in text
    assert f"{SITE}{club.home}" in text
    assert not any(link in text for link in (club.own("Ana").links[0], club.entrant("Ana").link))
    assert club.mail() == []


def test_mail_is_in_the_members_language(club, inbox):
    club.subscribe("Ana", language="zh-hant")
    club.subscribe("Bo")
    club.pair(TUESDAY)
    club.after(minutes=1)
    chinese, english = (each.get_content() for each in inbox)
    assert ("3月30日" in chinese, "30 March" in english) == (True, True)


def test_a_round_in_a_hall_is_not_mailed_then_or_later(club):
    club.subscribe("Ana")
    club.set(date=club.now.date())
    club.pair()
    assert club.mail() == club.mail(days=1) == []
    club.play()
    club.pair()
    assert club.mail() == [("ana", PAIRED)]


def test_both_of_a_pair_are_told(club):
    club.set(pairs=True)
    pairs = pairs_from("Ana & Bo", "Chidi & Dara")
    entering.add_entrants(*club.desk, pairs, checked_in=True)
    club.subscribe("Ana", "Bo")
    club.pair()
    assert club.mail() == [("ana", PAIRED), ("bo", PAIRED)]


def test_a_pairing_that_is_taken_back_waits_until_it_is_published_again(club):
    club.subscribe("Ana")
    club.pair()
    delivery.send_reminders()
    lifecycle.unpublish_round(*club.desk, 1)
    assert club.mail() == []
    for expected in ([("ana", PAIRED)], []):
        lifecycle.publish_round(*club.desk, 1)
        assert club.mail() == expected
        lifecycle.unpublish_round(*club.desk, 1)


def test_an_opponent_is_asked_to_confirm_unless_they_do_so_at_once(club, inbox):
    club.pair()
    club.subscribe("Ana", "Bo", "Chidi", "Dara")
    club.report("Ana", 1, [7, 10])
    club.report("Chidi", 2, [1, 2])
    assert club.mail(minutes=9) == []
    answer_report(club.event, club.phone("Dara"), 1, 2, revision=1, agree=True)
    club.after(minutes=1)
    [letter] = inbox
    assert (letter["To"], letter["Subject"]) == (
        "bo@example.org",
        "[Sample club] A result awaits your confirmation",
    )
    assert "table 1: 1. Bo (10) · 2. Ana (7)" in letter.get_content()


def test_a_date_is_recalled_at_nine_by_the_clubs_clock_and_again_if_it_is_extended(club, inbox):
    club.pair(TUESDAY)
    club.subscribe("Ana")
    # Summer time began at one that morning.
    for moment, count in (("03-27T20:00", 0), ("03-28T07:59", 0), ("03-28T08:00", 1)):
        club.at(f"2027-{moment}Z")
        assert len(inbox.take()) == count
    assert club.mail(days=1) == []
    dates.set_due_date(*club.desk, 1, 1, date(2027, 4, 6))
    assert (club.mail(days=5), club.mail(days=1)) == ([], [("ana", DUE)])


def test_a_date_that_was_held_up_until_night_waits_for_the_morning(club, inbox):
    club.pair(date(2027, 3, 24))
    inbox.at["RCPT"] = "451 Later"
    club.subscribe("Ana")
    delivery.send_reminders()
    inbox.at.clear()
    assert (club.mail(hours=10), club.mail(hours=11)) == ([], [("ana", DUE)])


@pytest.mark.parametrize("meanwhile", ["played", "void", "dropped", "past", "deleted"])
def test_a_date_that_no_longer_matters_is_not_recalled(club, inbox, meanwhile):
    club.pair(TUESDAY)
    club.subscribe("Ana")
    club.at("2027-03-28T03:00Z")
    assert Notice.objects.filter(state="waiting").count() == 1
    {
        "played": lambda: club.record(1, [2, 1]),
        "void": lambda: rulings.void_table(*club.desk, 1, 1),
        "dropped": lambda: club.event.entrants.update(status="dropped"),
        "past": lambda: None,
        "deleted": lambda: club.event.rounds.all().delete(),
    }[meanwhile]()
    assert club.mail(hours=78 if meanwhile == "past" else 6) == []


def test_a_pairing_that_is_due_at_once_is_one_line(club, inbox):
    club.subscribe("Ana")
    club.pair(date(2027, 3, 23))
    club.after(minutes=1)
    club.after(days=1)
    assert [each.get_content().count("Ana v Bo") for each in inbox] == [1]


def test_a_place_is_news_only_to_whoever_waited_for_it(club):
    club.subscribe("Ana", "Bo", "Chidi")
    club.enter(3, checked_in=False)
    club.set(capacity=2)
    assert club.mail() == []
    club.mark("waiting", "Chidi")
    assert club.mail() == []
    club.mark("dropped", "Ana")
    assert club.mail() == [("chidi", "[Sample club] You have a place")]


@pytest.mark.parametrize(
    "name",
    ["A\r\nBcc: x@example.org", "=?utf-8?q?A=0D=0ABcc:_x?=", "棋" * 99],
    ids=["break", "encoded", "long"],
)
def test_a_name_cannot_add_a_header(club, inbox, name):
    rename_club(*club.as_owner, name)
    club.subscribe("Ana")
    club.pair()
    club.after(minutes=1)
    [letter] = inbox
    assert (letter["Bcc"], letter.envelope.rcpt_tos) == (None, ["ana@example.org"])
    assert letter["Subject"].strip() == f"[{club.club.name.replace('=?', '= ?')}] You are paired"


@pytest.mark.parametrize(
    ("step", "answer", "outcome", "first", "later"),
    [
        ("MAIL", HANG, "unreachable", 0, 1),
        ("MAIL", "550 Not you", "unreachable", 0, 1),
        ("RCPT", "451 Later", "busy", 0, 1),
        ("RCPT", "550 Nobody", "refused", 0, 0),
        ("DATA", "452 Full", "busy", 0, 1),
        ("DATA", "554 Spam", "refused", 0, 0),
        ("DATA", HANG, "unanswered", 1, 0),
    ],
)
def test_mail_is_tried_again_only_if_it_cannot_have_arrived(
    club, inbox, settings, step, answer, outcome, first, later
):
    club.subscribe("Ana")
    club.pair()
    inbox.at[step], settings.EMAIL_TIMEOUT = answer, 0.5 if answer == HANG else 20
    assert (len(club.mail()), Recipient.objects.get().outcome) == (first, outcome)
    inbox.at, settings.EMAIL_TIMEOUT = {}, 20
    assert (club.mail(seconds=59), len(club.mail(seconds=1)), club.mail()) == ([], later, [])


def test_a_server_that_refuses_connections_is_tried_less_and_less_often(
    club, inbox, fence, settings
):
    club.subscribe("Ana", "Bo")
    club.pair()
    with socket.socket() as closed:
        closed.bind((LOOPBACK, 0))
        settings.EMAIL_PORT = closed.getsockname()[1]
        fence.ports.add(settings.EMAIL_PORT)
        for _minute in range(8):
            club.after(minutes=1)
    assert fence.tried.count((LOOPBACK, settings.EMAIL_PORT)) == 4
    settings.EMAIL_PORT = inbox.port
    assert club.mail() == [("ana", PAIRED), ("bo", PAIRED)]


@pytest.mark.parametrize("rival", ["worker", "unsubscribing"])
def test_what_happens_just_before_the_claim_stops_the_mail(club, monkeypatch, rival):
    club.subscribe("Ana")
    club.pair()
    claim = outbox.Parcel.claim

    def overtaken(parcel):
        monkeypatch.setattr(outbox.Parcel, "claim", claim)
        recipient = Recipient.objects.get()
        sending.write_to(recipient) if rival == "worker" else recipient.delete()
        return claim(parcel)

    monkeypatch.setattr(outbox.Parcel, "claim", overtaken)
    assert club.mail() + club.mail() == [("ana", PAIRED)] * (rival == "worker")


def test_a_worker_that_dies_after_its_claim_leaves_nothing_to_repeat(club, monkeypatch):
    club.subscribe("Ana")
    club.pair()
    with monkeypatch.context() as dying:
        dying.setattr(outbox.Parcel, "settle", lambda *_attempt: sys.exit())
        with pytest.raises(SystemExit):
            club.after(minutes=1)
    assert club.mail() + club.mail(days=1) == [("ana", PAIRED)]


def test_mail_gives_way_to_a_rush_of_writes(club):
    club.subscribe("Ana")
    club.pair()
    with waiting_to_write():
        assert club.mail() == []
    assert club.mail() == [("ana", PAIRED)]


def test_a_result_does_not_touch_the_outbox(club, chat):
    club.subscribe("Bo")
    club.chat_at(chat)
    club.pair()
    with CaptureQueriesContext(connection) as queries:
        club.report("Ana", 1, [2, 1])
        club.record(2, [2, 1])
    assert [x for x in queries if "_notice" in x["sql"] or "_recipient" in x["sql"]] == []
