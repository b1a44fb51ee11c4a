"""Asking for reminders, confirming the address and stopping them."""

import pytest
from django.test import Client

from tests.support.evening import refused
from tests.support.reminders import SITE, link_in
from tournaments.common import limits
from tournaments.leagues.players import editing
from tournaments.leagues.players.anonymising import anonymise_player
from tournaments.models import Recipient
from tournaments.reminders.mail.subscriptions import subscribe

ANA = {"email": "ana@example.org", "language": "en"}


def ask(club, **form):
    form = ANA | {"member": club.ids["Ana"]} | form
    return club.own_browser("Ana").post(f"{club.home}do/ask-for-reminders/", form)


def page(club):
    return club.own_browser("Ana").get(f"{club.home}me/").text


def link_to_confirm(club, **form):
    ask(club, **form)
    club.after(seconds=1)
    [letter] = club.inbox.take()
    assert "Ana" not in letter.get_content()
    return link_in(letter, "reminders")


def test_nothing_is_sent_until_the_address_is_confirmed_by_a_post(club):
    link, stranger = link_to_confirm(club), Client(enforce_csrf_checks=True)
    assert "Confirm this address" in stranger.get(link).text
    club.pair()
    assert club.mail() == []
    assert "Your reminders go to ana@example.org" in stranger.post(link).text
    assert club.mail() == []
    club.play()
    club.pair()
    assert len(club.mail()) == 1
    assert stranger.get(f"{club.home}log/").status_code != 200


def test_one_click_unsubscribes_but_a_scanner_does_not(club, inbox):
    club.subscribe("Ana")
    club.pair()
    club.after(minutes=1)
    [letter], provider = inbox, Client(enforce_csrf_checks=True)
    link = link_in(letter, "unsubscribe")
    assert letter["List-Unsubscribe"] == f"<{SITE}{link}>"
    assert letter["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert provider.get(link).status_code == provider.head(link).status_code == 200
    assert Recipient.objects.exists()
    for _twice in range(2):
        assert Client(True).post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert not Recipient.objects.exists()
    assert provider.post(link.replace("unsubscribe", "reminders")).status_code == 404


def test_a_link_confirms_only_its_own_address_and_only_for_three_days(club):
    first, second = link_to_confirm(club), link_to_confirm(club, email="other@example.org")
    assert Client().post(first).status_code == 404
    club.after(days=3)
    assert Client().post(second).status_code == 404
    assert not Recipient.objects.exists()


def test_changing_the_language_needs_no_new_link_but_another_address_does(club):
    club.subscribe("Ana")
    ask(club, email="", language="zh-hant")
    assert Recipient.objects.values_list("confirmed", "language").get() == (True, "zh-hant")
    club.pair()
    club.after(seconds=1)
    ask(club, email="other@example.org")
    assert club.mail() == [("other", "[Sample club] Confirm your reminders")]


def test_the_page_follows_each_step_and_stops_the_reminders(club, inbox):
    assert "Send me a link" in page(club)
    inbox.at["RCPT"] = "550 Nobody"
    ask(club)
    club.after(seconds=1)
    assert all(each in page(club) for each in ("One more step", "refused it", "a…@example.org"))
    assert ANA["email"] not in page(club)
    club.own_browser("Ana").post(f"{club.home}do/stop-reminders/", {"member": club.ids["Ana"]})
    assert "Send me a link" in page(club)


def test_a_phone_that_has_changed_hands_subscribes_nobody(club):
    assert ask(club, member=club.ids["Bo"]).status_code == 403
    assert not Recipient.objects.exists()


def test_links_are_rationed(club):
    statuses = [ask(club).status_code for _ in range(limits.REMINDER_LINKS_FOR_MEMBER.most + 1)]
    assert statuses[-2:] == [302, 429]


def test_only_one_plain_address_is_taken(club):
    ana = club.as_member("Ana")
    for typed in (
        *("", "ana", "a@example.org, b@example.org", "a@example.org\nBcc: b@example.org"),
        *("Ana <a@example.org>", '"a b"@example.org', "a@[10.0.0.1]", "a%b@example.org"),
        *("=?utf-8?q?a?=@example.org", "a" * 250 + "@example.org", "a@..", "\ud800@example.org"),
    ):
        with refused("bad_address"):
            subscribe(*ana, typed, "en")
    assert subscribe(*ana, " O'Neil+go@Bücher.example ", "en").address == (
        "O'Neil+go@xn--bcher-kva.example"
    )


def test_the_api_serves_only_the_member_themselves(club):
    url = f"/api/v1{club.home}players/{club.ids['Ana']}/reminders/"
    ana = club.own_browser("Ana")
    reply = ana.put(url, ANA, "application/json").json()
    assert (reply["subscription"]["email"], reply["subscription"]["confirmed"]) == (
        "a…@example.org",
        False,
    )
    assert club.own_browser("Bo").get(url).status_code == 401
    assert (club.api().get(url).status_code, club.member_browser().get(url).status_code) == (
        403,
        401,
    )
    assert ana.delete(url).status_code == 204
    assert club.mail() == []


@pytest.mark.parametrize("why", ["set up to send e-mail", "demo club sends no e-mail"])
def test_without_mail_the_member_is_told_why(club, settings, why):
    club.subscribe("Ana")
    if "demo" in why:
        club.club.is_demo = True
        club.club.save()
    else:
        settings.EMAIL_HOST = ""
    assert why in ask(club).text
    assert why in page(club)
    club.pair()
    assert club.mail() == []


@pytest.mark.parametrize("how", ["anonymised", "new link"])
def test_the_address_goes_with_the_member_or_their_link(club, how):
    club.subscribe("Ana")
    if how == "anonymised":
        anonymise_player(*club.as_owner, club.ids["Ana"], ["anonymise"])
    else:
        editing.set_own_link(*club.as_owner, club.ids["Ana"], wanted=True)
    assert not Recipient.objects.exists()


@pytest.mark.parametrize(("asked", "left"), [(["Ana"], "ana"), (["Ana", "Hana"], "hana")])
def test_a_merge_keeps_one_address_and_repeats_nothing(club, asked, left):
    club.subscribe(*asked)
    club.pair()
    assert len(club.mail()) == 1
    editing.merge_players(*club.as_owner, club.ids["Hana"], club.ids["Ana"], ["merge"])
    assert club.mail() == []
    club.play()
    club.pair()
    assert [to for to, _subject in club.mail()] == [left]
