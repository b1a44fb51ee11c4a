"""How phones in the hall reach this computer, and whether any has."""

import re
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from ipaddress import IPv4Address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone

DEFAULT_PORT = 8000
_WATCH_SECONDS = 2
_VIRTUAL = re.compile(
    r"docker|veth|br-|virbr|vmnet|vmware|vbox|virtualbox|hyper-v|wsl|tun|tap|tailscale|vpn|^wg",
    re.IGNORECASE,
)


@dataclass
class Lan:
    """`addresses` are this computer's, the likeliest first."""

    port: int | None = None
    addresses: list[str] = field(default_factory=list)
    moved_from: str | None = None
    moved_at: datetime | None = None
    phone_seen_at: datetime | None = None

    @property
    def urls(self) -> list[str]:
        return [f"http://{address}:{self.port}" for address in self.addresses]

    @property
    def state(self) -> str:
        if settings.PUBLIC_URL:
            return "hosted"
        if self.port is None:
            return "local"
        if not self.addresses:
            return "offline"
        if self.phone_seen_at:
            return "reached"
        return "moved" if self.moved_from else "untested"

    def update(self, addresses: list[str]) -> None:
        # In place, since Django reads this very list for each request.
        settings.ALLOWED_HOSTS.extend(set(addresses) - set(settings.ALLOWED_HOSTS))
        if self.addresses and self.addresses[0] not in addresses:
            self.moved_from, self.moved_at = self.addresses[0], timezone.now()
            self.phone_seen_at = None
        if self.moved_from in addresses:
            self.moved_from = self.moved_at = None
        # An address that is on the wall stays first for as long as it works.
        kept = [address for address in self.addresses if address in addresses]
        self.addresses = list(dict.fromkeys([*kept, *addresses]))

    def note_visit(self, address: str) -> None:
        if self.port and address and address not in ("127.0.0.1", "::1", *self.addresses):
            self.phone_seen_at = timezone.now()


lan = Lan()


def own_addresses() -> list[str]:
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    found.sort(key=lambda pair: (pair[0], not str(pair[1]).startswith("192.168.")))
    return [str(ip) for _virtual, ip in found if not (ip.is_loopback or ip.is_link_local)]


def open_to_lan(port: int) -> None:
    lan.port = port
    lan.update(own_addresses())
    threading.Thread(target=_watch, name="addresses", daemon=True).start()


def _watch() -> None:
    while True:
        time.sleep(_WATCH_SECONDS)
        # Adapters can vanish mid-listing as a laptop wakes; the next look will do.
        with suppress(OSError):
            lan.update(own_addresses())


def shared_url(request: HttpRequest, path: str) -> str:
    """A link for another device, which cannot use the “localhost” that the desk may be on."""
    if base := settings.PUBLIC_URL or next(iter(lan.urls), None):
        return f"{base}{path}"
    return request.build_absolute_uri(path)


def is_from_this_computer(request: HttpRequest) -> bool:
    """A tunnel or a proxy connects from here too, but asks for the server by its public name."""
    own = {"localhost", "127.0.0.1", "::1", *own_addresses()}
    host = urlsplit(f"//{request.get_host()}").hostname
    by_public_name = host not in own and host == urlsplit(settings.PUBLIC_URL).hostname
    return request.META.get("REMOTE_ADDR") in own and not by_public_name


def remember_local_url(url: str) -> None:
    (settings.DATA_FOLDER / "address").write_text(url)


def last_local_url() -> str:
    """Where the server was last started, for commands that print links."""
    try:
        return str((settings.DATA_FOLDER / "address").read_text())
    except OSError:
        return f"http://127.0.0.1:{DEFAULT_PORT}"
