"""Where a post may go, and what comes of a server that misbehaves."""

import logging
import socket
import ssl
import subprocess
import threading
from datetime import timedelta
from ipaddress import ip_address

import pytest

from tests.support.evening import refused
from tests.support.reminders import HANG, LOOPBACK, ChatServer
from tests.support.services import program
from tournaments.reminders.chat import webhook
from tournaments.reminders.chat.addresses import checked_url, is_public

NOT_PUBLIC = """0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 127.9.9.9 169.254.1.1 172.16.0.1 192.0.0.8
192.0.0.100 192.168.1.1 198.18.0.1 203.0.113.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 ::7f00:1
::ffff:127.0.0.1 ::ffff:10.0.0.1 64:ff9b::a00:1 64:ff9b:1::1 2001::1 2001:db8::1 2002:7f00:1::
fc00::1 fd00::1 fe80::1 fec0::1 ff02::1 ff0e::1"""


def test_only_global_unicast_addresses_are_public():
    assert [each for each in NOT_PUBLIC.split() if is_public(ip_address(each))] == []
    public = ("11.0.0.1", "::ffff:11.0.0.1", "64:ff9b::b00:1", "2a00::1")
    assert all(is_public(ip_address(each)) for each in public)


def test_an_address_that_is_plainly_wrong_is_refused_when_it_is_saved():
    for host in (
        "localhost",
        "a.localhost.",
        "10.0.0.1",
        "2130706433",
        "0x7f.1",
        "[::ffff:7f00:1]",
    ):
        with refused("private_address"):
            checked_url(f"https://{host}/hook")
    for url in (
        *("", "chat.example/hook", "http://chat.example/", "ftp://chat.example/", "https:///a"),
        *("https://a:b@chat.example/", "https://chat.example:99999/", "https://[/", "https://a\n/"),
        *("https://chat.example/a b", "https://xn--/", "https://chat.example/" + "a" * 500),
    ):
        with refused("bad_address"):
            checked_url(url)
    assert checked_url(" https://chat.example/a?b=c ") == "https://chat.example/a?b=c"


def test_each_service_gets_its_own_format_with_mentions_and_previews_off():
    url, body = webhook.request_for("https://discord.com/api/webhooks/1/a/slack?thread_id=2", "&")
    assert url == "https://discord.com/api/webhooks/1/a?thread_id=2&wait=true"
    assert body == {"content": "&", "allowed_mentions": {"parse": []}, "flags": 4}
    _url, body = webhook.request_for("https://hooks.slack.com/services/a", "&")
    assert (body.pop("text"), set(body.values())) == ("&amp;", {False})
    assert body.keys() == {"mrkdwn", "link_names", "unfurl_links", "unfurl_media"}


@pytest.mark.parametrize("answers", [[LOOPBACK], ["::ffff:127.0.0.1"], ["11.0.0.1", LOOPBACK]])
def test_a_name_that_leads_to_a_private_address_is_not_connected_to(chat, fence, settings, answers):
    settings.WEBHOOK_NETWORKS, fence.names["chat.example"] = [], lambda: answers
    assert webhook.post(f"https://chat.example:{chat.server_port}/", "Hi").outcome == "private"
    assert fence.tried == []


def test_the_address_that_was_checked_is_the_one_that_is_used(chat, fence, monkeypatch, caplog):
    caplog.set_level(logging.INFO)
    monkeypatch.setenv("ALL_PROXY", f"http://{LOOPBACK}:1")
    fence.names["chat.example"] = iter([[LOOPBACK], ["10.0.0.1"]]).__next__
    assert webhook.post(chat.url.replace(LOOPBACK, "chat.example"), "Hi").outcome == "sent"
    assert fence.tried == [(LOOPBACK, chat.server_port)]
    assert chat.requests[0][1]["Host"] == f"chat.example:{chat.server_port}"
    assert "sample-secret" not in caplog.text


def test_the_certificate_must_fit_the_name(chat, fence, monkeypatch, tmp_path):
    pem, subject = tmp_path / "both.pem", ["-subj", "/CN=sample"]
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", pem]
    name = ["-addext", "subjectAltName=DNS:chat.example", "-out", pem]
    made = [program("openssl"), "req", "-x509", *key, *subject, *name]
    subprocess.run(made, check=True, capture_output=True)
    (own := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(pem)
    monkeypatch.setattr(webhook, "_tls", lambda: ssl.create_default_context(cafile=pem))
    server = ChatServer(own)
    fence.ports.add(server.server_port)
    fence.names = dict.fromkeys(("chat.example", "other.example"), lambda: [LOOPBACK])
    attempts = [webhook.post(f"https://{x}:{server.server_port}/", "Hi") for x in fence.names]
    server.stop()
    assert ([each.outcome for each in attempts], server.take()) == (["sent", "unreachable"], ["Hi"])


def test_a_redirect_is_followed_only_with_leave_and_is_checked_again(chat, fence, settings):
    def redirected(*places):
        chat.replies = [(307, {"Location": each}) for each in places]
        return webhook.post(chat.url, "Hi").outcome, len(chat.take())

    assert redirected("/moved") == ("redirected", 1)
    settings.WEBHOOK_REDIRECTS = True
    assert redirected("/moved") == ("sent", 2)
    assert redirected(*["/moved"] * 9) == ("redirected", 4)
    assert redirected("file:///moved") == ("redirected", 1)
    assert redirected("https://10.0.0.1/") == ("private", 1)
    assert set(fence.tried) == {(LOOPBACK, chat.server_port)}


@pytest.mark.parametrize(
    ("reply", "outcome", "wait"),
    [
        (HANG, "unanswered", None),
        ("drip", "unanswered", None),
        ("flood", "sent", None),
        ((404, {}), "refused", None),
        ((500, {}), "unanswered", None),
        ((503, {"Retry-After": "nan"}), "busy", None),
        ((429, {"Retry-After": "2.5"}), "busy", timedelta(seconds=3)),
        ((429, {"Retry-After": "999999"}), "busy", timedelta(days=1)),
    ],
)
def test_every_answer_is_judged_in_a_bounded_time(chat, monkeypatch, reply, outcome, wait):
    webhook._tls()
    monkeypatch.setattr(webhook, "SECONDS", 0.5 if reply in (HANG, "drip") else 20)
    chat.replies = [reply]
    attempt = webhook.post(chat.url, "Hi")
    assert (attempt.outcome, attempt.wait, attempt.may_repeat) == (outcome, wait, outcome == "busy")


def test_a_post_that_reaches_nobody_may_be_repeated(chat, fence, monkeypatch):
    with socket.socket() as closed:
        closed.bind((LOOPBACK, 0))
        fence.ports.add(port := closed.getsockname()[1])
        assert webhook.post(f"http://{LOOPBACK}:{port}/", "Hi").outcome == "unreachable"
    for name in ("unknown.example", "a..example", "a" * 70 + ".example"):
        assert webhook.post(f"https://{name}/", "Hi").outcome == "unreachable"
    monkeypatch.setattr(webhook, "SECONDS", 0.05)
    released = threading.Event()
    fence.names["slow.example"] = lambda: released.wait() and []
    assert webhook.post("https://slow.example/", "Hi").outcome == "unreachable"
    released.set()
