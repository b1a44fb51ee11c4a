"""Posting one message, to an address that has been checked, in a bounded time."""

import asyncio
import math
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import timedelta
from functools import cache
from html import escape
from ssl import SSLContext
from typing import Any

import httpx
from django.conf import settings

from tournaments.models import SendOutcome
from tournaments.reminders.chat import addresses
from tournaments.reminders.outbox import Attempt

# For all of one message, and for reaching one of the server's addresses.
SECONDS, _CONNECT_SECONDS = 10.0, 3.0
_REDIRECTS, _MOST_REDIRECTS = (301, 302, 307, 308), 3
# With any other error from a server or its proxy, the message may have been posted all the same.
_NOT_TAKEN = (408, 429, 503)
_LONGEST_WAIT = timedelta(days=1)
_SUPPRESS_EMBEDS = 1 << 2


def service_of(url: httpx.URL) -> str:
    """Empty for a host that is neither's."""
    domain = ".".join(url.host.split(".")[-2:])
    return {"discord.com": "Discord", "discordapp.com": "Discord", "slack.com": "Slack"}.get(
        domain, ""
    )


def request_for(address: str, text: str) -> tuple[httpx.URL, dict[str, Any]]:
    """Another service, or a relay, gets the fields of both and reads those that it knows."""
    url = httpx.URL(address)
    discord = {"content": text, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
    off = dict.fromkeys(("mrkdwn", "link_names", "unfurl_links", "unfurl_media"), False)
    slack = {"text": escape(text, quote=False), **off}
    if service_of(url) == "Discord":
        # Its route for Slack's format cannot forbid mentions. Without `wait` it reports no failure.
        own = url.copy_with(path=url.path.rstrip("/").removesuffix("/slack"))
        return own.copy_set_param("wait", "true"), discord
    return url, slack if service_of(url) else discord | slack


def post(address: str, text: str, claim: Callable[[], bool] = lambda: True) -> Attempt | None:
    """`claim` is asked once the name has been looked up. None if it says no."""
    (url, body), deadline = request_for(address, text), time.monotonic() + SECONDS
    for hop in range(_MOST_REDIRECTS + 1):
        try:
            found = addresses.resolve(url, deadline - time.monotonic())
        except addresses.NotAllowed:
            return Attempt(SendOutcome.PRIVATE)
        except OSError:
            return Attempt(SendOutcome.UNREACHABLE)
        if hop == 0 and not claim():
            return None
        reply = asyncio.run(_exchange(url, found, body, deadline - time.monotonic()))
        if isinstance(reply, Attempt):
            return reply
        if (onward := _redirect(url, reply)) is None:
            return _judged(reply)
        url = onward
    return Attempt(SendOutcome.REDIRECTED)


@cache
def _tls() -> SSLContext:
    return httpx.create_ssl_context()


async def _exchange(
    url: httpx.URL, found: list[addresses.Address], body: Mapping[str, Any], seconds: float
) -> httpx.Response | Attempt:
    """Asynchronous because only that can be cut off, however slowly a server drips its answer.

    A bare transport uses no proxy, follows no redirect and logs no address. No body is read.
    """
    begun = False

    async def trace(step: str, _details: object) -> None:
        nonlocal begun
        begun = begun or "send_request" in step

    # The connection goes to the address that was checked, and the certificate must fit the name.
    headers = {"Host": url.netloc.decode(), "User-Agent": "Roundhouse"}
    options = {"sni_hostname": url.raw_host.decode(), "trace": trace}
    options |= {"timeout": {"connect": _CONNECT_SECONDS}}
    with suppress(httpx.TransportError, OSError):
        async with asyncio.timeout(seconds), httpx.AsyncHTTPTransport(_tls()) as transport:
            for address in found:
                pinned = url.copy_with(host=str(address))
                request = httpx.Request(
                    "POST", pinned, headers=headers, json=body, extensions=options
                )
                with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                    return await transport.handle_async_request(request)
    return Attempt(SendOutcome.UNANSWERED if begun else SendOutcome.UNREACHABLE)


def _redirect(url: httpx.URL, reply: httpx.Response) -> httpx.URL | None:
    if settings.WEBHOOK_REDIRECTS and reply.status_code in _REDIRECTS:
        with suppress(KeyError, httpx.InvalidURL, ValueError):
            onward = url.join(reply.headers["Location"])
            return onward if addresses.is_well_formed(onward) else None
    return None


def _judged(reply: httpx.Response) -> Attempt:
    status = reply.status_code
    if status in _NOT_TAKEN:
        return Attempt(SendOutcome.BUSY, status, _wait(reply.headers.get("Retry-After", "")))
    outcomes = {2: SendOutcome.SENT, 3: SendOutcome.REDIRECTED, 4: SendOutcome.REFUSED}
    return Attempt(outcomes.get(status // 100, SendOutcome.UNANSWERED), status)


def _wait(header: str) -> timedelta | None:
    """Both services give it in seconds."""
    with suppress(ValueError, OverflowError):
        return min(timedelta(seconds=max(math.ceil(float(header)), 1)), _LONGEST_WAIT)
    return None
