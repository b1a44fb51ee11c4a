"""Password links by e-mail, through a real SMTP server."""

import email
import email.policy
import re
from datetime import timedelta

import pytest
from aiosmtpd.controller import Controller
from django.test import Client
from django.utils import timezone

from config import environment
from frontend.accounts import mail
from tests.support.evening import Evening
from tests.support.services import spare_port
from tournaments.accounts.clubs import invite
from tournaments.models import OneTimeLink, Role, User

FORGOTTEN, ADDRESS = "/sign-in/forgotten/", "sample@example.org"
NEW_PASSWORD = {"new_password1": "a-sample-passphrase", "new_password2": "a-sample-passphrase"}


class Inbox(list):
    async def handle_DATA(self, _server, _session, envelope):  # noqa: N802 (aiosmtpd's name)
        self.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    def link(self):
        return re.search(r"https://club\.example\.org(/\S+)", self[-1].get_content())[1]


@pytest.fixture
def inbox(transactional_db, settings, monkeypatch):
    received = Inbox()
    server = Controller(
        received, "127.0.0.1", spare_port(), server_hostname="sample", ready_timeout=60
    )
    server.start()
    settings.PUBLIC_URL = "https://club.example.org"
    monkeypatch.setenv("ROUNDHOUSE_URL", settings.PUBLIC_URL)
    monkeypatch.setenv("EMAIL_URL", f"smtp://127.0.0.1:{server.port}")
    for name, value in environment.email(environment.public_url()).items():
        setattr(settings, name, value)
    yield received
    server.stop()


@pytest.fixture
def club(inbox):
    club = Evening()
    club.browser().post("/account/email/", {"email": ADDRESS, "password": "sample"})
    return club


def ask(account):
    reply = Client().post(FORGOTTEN, {"account": account})
    # The sender takes one job at a time.
    mail._sender.submit(lambda: None).result()
    return reply


def test_a_mailed_link_sets_a_password_once_within_an_hour(club, inbox, client):
    assert "a link is on its way" in client.get(ask(ADDRESS.upper()).url).text
    [message] = inbox
    assert (message["To"], message["From"]) == (ADDRESS, "roundhouse@club.example.org")
    assert OneTimeLink.objects.get().expires_at <= timezone.now() + timedelta(hours=1)
    elsewhere = club.browser()
    client.post(inbox.link(), NEW_PASSWORD)
    assert client.get(club.url + "desk/").status_code == 200
    assert elsewhere.get("/account/").status_code == 302
    assert Client().get(inbox.link()).status_code == 404


def test_replies_and_limits_are_alike_whether_or_not_the_account_exists(club, inbox):
    name, no_address = club.owner.user.username, club.staff(Role.SCORER).user.username
    replies = [
        [(reply.status_code, reply.get("Location")) for reply in map(ask, [account] * 6)]
        for account in (name, no_address, "nobody")
    ]
    assert replies == [[(302, f"{FORGOTTEN}?sent")] * 5 + [(429, None)]] * 3
    assert ask(ADDRESS).status_code == 302
    assert [message["To"] for message in inbox] == [ADDRESS] * 5


def test_a_new_address_takes_the_password_and_withdraws_links(club, inbox, client):
    ask(ADDRESS)
    change = {"email": "other@example.org", "password": "wrong"}
    assert "not your password" in club.browser().post("/account/email/", change).text
    assert client.get(inbox.link()).status_code == 200
    club.browser().post("/account/email/", change | {"password": "sample"})
    assert client.get(inbox.link()).status_code == 404
    assert "other@example.org" in club.browser().get("/account/").text


def test_an_address_can_be_given_on_joining(club, client):
    link = invite(club.club, club.owner, Role.SCORER).link
    passwords = {name.removeprefix("new_"): value for name, value in NEW_PASSWORD.items()}
    client.post(f"/link/invitation/{link}/", {"username": "new", "email": ADDRESS, **passwords})
    assert User.objects.get(username="new").email == ADDRESS


def test_a_mail_server_that_is_down_shows_in_the_log_alone(club, settings, caplog):
    settings.EMAIL_PORT = spare_port()
    assert ask(ADDRESS).url == f"{FORGOTTEN}?sent"
    assert "Cannot send a password link: ConnectionRefusedError" in caplog.text


def test_without_mail_the_page_points_to_the_command(evening, client):
    assert FORGOTTEN in client.get("/sign-in/").text
    page = client.post(f"{FORGOTTEN}?sent", {"account": evening.owner.user.username}).text
    assert ("sign_in_link USERNAME" in page, "on its way" in page) == (True, False)
    assert "E-mail" not in evening.browser().get("/account/").text
