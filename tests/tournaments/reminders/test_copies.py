"""An archive or a backup brings no message a second time, and no address back."""

import pytest

from tests.support.archives import bring
from tests.support.backups import installed, put_empty_database, ruin, run
from tests.support.reminders import RemindingClub
from tournaments.models import Recipient
from tournaments.reminders import delivery
from tournaments.reminders.chat.settings import set_chat
from tournaments.reminders.mail.subscriptions import unsubscribe


@pytest.fixture
def on_disk(tmp_path, django_db_blocker, monkeypatch, inbox):
    with django_db_blocker.unblock(), installed(put_empty_database(tmp_path / "laptop")):
        yield RemindingClub(monkeypatch, inbox)


@pytest.mark.parametrize("database", ["sound", "damaged"])
def test_a_restore_sends_nothing_again(on_disk, chat, tmp_path, database):
    club, backup = on_disk, tmp_path / "early.backup"
    club.subscribe("Ana", "Bo")
    club.chat_at(chat)
    club.pair()
    delivery.send_reminders()
    club.report("Chidi", 2, [2, 1])
    club.record(2, [2, 1])
    run("backup", backup)
    assert (len(club.mail()), len(chat.take())) == (2, 1)
    if database == "damaged":
        ruin(tmp_path / "laptop", database)
    run("restore", backup)
    assert (club.mail(), chat.take()) == ([], [])
    club.record(1, [2, 1])
    club.pair()
    assert (len(club.mail()), len(chat.take())) == (2, 1)


def test_a_restore_brings_back_no_address_that_was_withdrawn(on_disk, chat, tmp_path):
    club, backup = on_disk, tmp_path / "early.backup"
    club.subscribe("Ana", "Bo")
    club.chat_at(chat, private_too=True)
    run("backup", backup)
    unsubscribe(*club.as_member("Ana"))
    set_chat(*club.as_owner, {"url": f"{chat.url}-new", "private_too": False})
    run("restore", backup)
    assert set(Recipient.objects.values_list("address", "private_too")) == {
        ("bo@example.org", False),
        (f"{chat.url}-new", False),
    }


def test_an_archive_has_no_address_and_importing_it_is_no_news(club, chat):
    club.subscribe("Ana")
    club.chat_at(chat, private_too=True)
    club.pair(club.now.date())
    club.record(2, [2, 1])
    club.log("Go", {"Ana": 2, "Bo": 1})
    assert (len(club.mail()), len(chat.take())) == (1, 1)
    paths = (f"/api/v1{club.home}", club.api_url)
    archives = [b"".join(club.api().get(f"{path}archive/")) for path in paths]
    assert not any(x in each for each in archives for x in (b"@example.org", b"sample-secret"))
    for archive in archives:
        # Or the import would know these for the same events, and refuse.
        club.club.events.update(created_at=club.now)
        bring(archive, club.club)
    assert (club.mail(), chat.take()) == ([], [])
    club.event = club.club.events.filter(name="Night").latest("pk")
    club.desk = (club.event, club.owner)
    club.report("Bo", 1, [2, 1])
    assert club.mail() == [("ana", "[Sample club] A result awaits your confirmation")]
