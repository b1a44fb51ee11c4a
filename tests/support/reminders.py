"""A mail server and a chat on loopback, which can be told to misbehave, and a club to use them."""

import asyncio
import email
import email.policy
import json
import re
import socket
import threading
from contextlib import suppress
from datetime import datetime, timedelta
from decimal import Decimal
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from aiosmtpd.controller import Controller
from django.core.cache import cache
from django.utils import timezone

from tests.support.members import Members
from tests.support.services import spare_port
from tournaments.events.setup.settings import create_event
from tournaments.leagues.plays.recording import EnteredPlay, EnteredSeat, log_play
from tournaments.models import Table
from tournaments.reminders import delivery
from tournaments.reminders.chat.settings import set_chat
from tournaments.reminders.mail import subscriptions

LOOPBACK, SITE, HANG = "127.0.0.1", "https://club.example.org", "hang"


class Fence:
    """Whatever the code does, it looks up no name and reaches only a test's own ports."""

    def __init__(self, monkeypatch):
        self.ports, self.names, self.tried = set(), {}, []
        connect, look_up = socket.socket.connect, socket.getaddrinfo

        def fenced_connect(sock, address):
            self.tried.append(address[:2])
            if address[0] != LOOPBACK or address[1] not in self.ports:
                raise ConnectionRefusedError("Outside the fence")
            return connect(sock, address)

        def fenced_look_up(host, port, family=0, type=0, proto=0, flags=0):  # noqa: A002
            name = host.decode() if isinstance(host, bytes) else host
            named = name in self.names and not flags & socket.AI_NUMERICHOST
            return [
                found
                for each in (self.names[name]() if named else [host])
                for found in look_up(each, port, family, type, proto, socket.AI_NUMERICHOST)
            ]

        monkeypatch.setattr(socket.socket, "connect", fenced_connect)
        monkeypatch.setattr(socket, "getaddrinfo", fenced_look_up)
        monkeypatch.setattr(socket, "getfqdn", lambda *_name: "sample")


class MailServer(list):
    """`at` has what it does at "MAIL", "RCPT" or "DATA": a reply, or `HANG`."""

    def __init__(self):
        self.at, self.hanging, self.port = {}, threading.Event(), spare_port()
        self.controller = Controller(
            self, LOOPBACK, self.port, server_hostname="sample", ready_timeout=60
        )

    async def _answer(self, step):
        if self.at.get(step) == HANG:
            self.hanging.set()
            await asyncio.Event().wait()
        return self.at.get(step, "250 OK")

    async def handle_MAIL(self, _server, _session, envelope, address, _options):  # noqa: N802
        envelope.mail_from = address
        return await self._answer("MAIL")

    async def handle_RCPT(self, _server, _session, envelope, address, _options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return await self._answer("RCPT")

    async def handle_DATA(self, _server, _session, envelope):  # noqa: N802
        if self.at.get("DATA") in (None, HANG):
            self.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
            self[-1].envelope = envelope
        return await self._answer("DATA")

    def take(self):
        taken, self[:] = self[:], []
        return taken


def link_in(letter, kind):
    return re.search(rf"/link/{kind}/\S+", letter.get_content())[0]


class ChatServer(ThreadingHTTPServer):
    """`replies` are used in turn, and then it says 204. Each is a status and headers, or a way
    to misbehave.
    """

    def __init__(self, tls=None):
        super().__init__((LOOPBACK, 0), _Webhook)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.replies, self.requests, self.over = [], [], threading.Event()
        self.url = f"http://{LOOPBACK}:{self.server_port}/hooks/sample-secret"
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()

    def server_bind(self):
        self.socket.bind(self.server_address)
        self.server_port = self.socket.getsockname()[1]

    def stop(self):
        self.over.set()
        self.shutdown()
        self.server_close()

    def take(self):
        taken, self.requests = self.requests, []
        return [body["content"] for _path, _headers, body in taken]


class _Webhook(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers, body))
        reply = self.server.replies.pop(0) if self.server.replies else (204, {})
        if reply == HANG:
            self.server.over.wait()
        elif reply == "drip":
            self._for_ever(b"HTTP/1.1 200 OK\r\nSlow: ", b"a")
        elif reply == "flood":
            self._for_ever(b"HTTP/1.1 200 OK\r\n\r\n", b"a" * 65536)
        else:
            self.send_response(reply[0])
            for name, value in reply[1].items():
                self.send_header(name, value)
            self.end_headers()

    def _for_ever(self, start, piece):
        with suppress(OSError):
            self.wfile.write(start)
            while not self.server.over.wait(0.01):
                self.wfile.write(piece)

    def log_message(self, *_line):
        pass


class RemindingClub(Members):
    """It is noon on Monday 22 March 2027 in London, where the clocks go forward that Sunday."""

    def __init__(self, monkeypatch, inbox):
        self.now, self.inbox = datetime.fromisoformat("2027-03-22T12:00Z"), inbox
        monkeypatch.setattr(timezone, "now", lambda: self.now)
        super().__init__()
        self.set(time_zone="Europe/London")

    def after(self, **time):
        """Rounds of the worker: one now, and one when that time has passed."""
        delivery.send_reminders()
        self.now += timedelta(**time)
        cache.clear()
        delivery.send_reminders()

    def at(self, moment):
        self.after(seconds=(datetime.fromisoformat(moment) - self.now).total_seconds())

    def as_member(self, name):
        return self.club, self.own(name), self.ids[name]

    def subscribe(self, *names, language="en"):
        for name in names:
            address = f"{name.lower()}@example.org"
            asked = subscriptions.subscribe(*self.as_member(name), address, language)
            subscriptions.confirm_address(asked.link)

    def chat_at(self, server, **choices):
        return set_chat(*self.as_owner, {"url": server.url, **choices})

    def begin(self, ready_made, names):
        settings = {"name": "Winter", "public": True, "time_zone": "Europe/London"}
        self.event = create_event(*self.as_owner, settings, ready_made=ready_made)
        self.desk = (self.event, self.owner)
        self.enter(names)

    def pair(self, due_on=None, size=2):
        if not self.event.entrants.exists():
            self.enter(4)
        self.seat_in_order(size)
        Table.objects.filter(round__event=self.event, due_on=None).update(due_on=due_on)

    def log(self, game, scores, days_ago=0, **more):
        day = self.now.date() - timedelta(days=days_ago)
        seats = [EnteredSeat(self.ids[name], Decimal(score)) for name, score in scores.items()]
        log_play(*self.as_owner, EnteredPlay(game, day, seats, **more))

    def mail(self, **time):
        """Who is sent what, after that time or a quarter of an hour."""
        self.after(**time or {"minutes": 15})
        return [(each["To"].split("@")[0], each["Subject"]) for each in self.inbox.take()]
