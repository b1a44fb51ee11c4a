"""Where a webhook may lead. A club's owner must not reach the server's own network."""

import re
import socket
import threading
from concurrent.futures import Future
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx
from django.conf import settings
from django.utils.translation import gettext as _

from tournaments.common import limits
from tournaments.errors import Refused

Address = IPv4Address | IPv6Address

_HOST = re.compile(rb"[\w.:-]+")
_NAT64, _GLOBAL_UNICAST = ip_network("64:ff9b::/96"), ip_network("2000::/3")
# `is_global` takes these for global in some versions of Python. Two are tunnels into IPv4.
_SPECIAL = ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16", "3fff::/20")


class NotAllowed(Exception):
    """The name leads to an address that may not be used."""


def is_public(address: Address) -> bool:
    address = _unwrapped(address)
    if address.version == 6 and address not in _GLOBAL_UNICAST:
        return False
    is_special = any(address in ip_network(each) for each in _SPECIAL)
    return address.is_global and not address.is_multicast and not is_special


def _unwrapped(address: Address) -> Address:
    if isinstance(address, IPv4Address):
        return address
    if address in _NAT64:
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address


def is_allowed(address: Address, scheme: str) -> bool:
    """Plain HTTP shows the secret to the network, so it goes only where the operator allows."""
    if any(_unwrapped(address) in ip_network(each) for each in settings.WEBHOOK_NETWORKS):
        return True
    return scheme == "https" and is_public(address)


def is_well_formed(url: httpx.URL) -> bool:
    has_a_port = url.port is None or 0 < url.port < 2**16
    has_a_host = _HOST.fullmatch(url.raw_host) is not None and bool(url.host)
    return url.scheme in ("http", "https") and has_a_host and has_a_port and not url.userinfo


def checked_url(typed: str) -> str:
    """Refuses what can be seen to be wrong without the network. Sending checks the rest."""
    text, url = typed.strip(), httpx.URL()
    if len(text) <= limits.TEXT_LENGTH and text.isascii() and " " not in text:
        with suppress(httpx.InvalidURL, UnicodeError):
            url = parsed if is_well_formed(parsed := httpx.URL(text)) else url
    if not url.host or (url.scheme == "http" and not settings.WEBHOOK_NETWORKS):
        message = _("Paste the whole address of the webhook, which begins with https://.")
        raise Refused(message, code="bad_address")
    if not all(is_allowed(each, url.scheme) for each in _spelt_out(url)):
        message = _("That address is on a private network. Whoever runs Roundhouse can allow it.")
        raise Refused(message, code="private_address")
    return text


def _spelt_out(url: httpx.URL) -> list[Address]:
    """The address that the host stands for by itself, in any spelling, such as 0x7f.1."""
    if url.host.rstrip(".").rpartition(".")[2] == "localhost":
        return [ip_address("127.0.0.1")]
    try:
        return _look_up(url, socket.AI_NUMERICHOST)
    except OSError:
        return []


def _look_up(url: httpx.URL, flags: int = 0) -> list[Address]:
    found = socket.getaddrinfo(url.raw_host, None, type=socket.SOCK_STREAM, flags=flags)
    return [*dict.fromkeys(ip_address(each[4][0]) for each in found)]


def resolve(url: httpx.URL, seconds: float) -> list[Address]:
    """Raises `NotAllowed` if any one of them is not, or `OSError`."""
    answer: Future[list[Address]] = Future()

    def look_up() -> None:
        try:
            answer.set_result(_look_up(url))
        except OSError as error:
            answer.set_exception(error)

    # The system's resolver takes no timeout.
    threading.Thread(target=look_up, name="resolver", daemon=True).start()
    addresses = answer.result(seconds)
    if not all(is_allowed(each, url.scheme) for each in addresses):
        raise NotAllowed
    return addresses
