"""Who is opening a socket, and whether they may."""

from collections.abc import Mapping
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest
from django.http.cookie import parse_cookie
from django.http.request import split_domain_port, validate_host
from django.utils.translation import get_language_from_request

from tournaments.accounts.actor import Actor, actor_of
from tournaments.accounts.sessions import SocketSession
from tournaments.accounts.tokens import token_user

Headers = Mapping[str, str]


def from_this_site(headers: Headers) -> bool:
    """Scripts send no Origin and are welcome. A page on another port is another site."""
    host = headers.get("host", "").lower()
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    try:
        return "origin" not in headers or urlsplit(headers["origin"]).netloc.lower() == host
    except ValueError:
        return False


def socket_language(headers: Headers) -> str:
    """The one that the same browser's pages are in."""
    request = HttpRequest()
    request.COOKIES = parse_cookie(headers.get("cookie", ""))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get("accept-language", "")
    return get_language_from_request(request)


def socket_actor(headers: Headers) -> Actor:
    scheme, _space, token = headers.get("authorization", "").partition(" ")
    if scheme.lower() == "token":
        return Actor(token_user(token.strip()))
    key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME)
    # Without an Origin, nothing shows that the cookie's owner meant to open this socket.
    if key is None or "origin" not in headers:
        return Actor()
    request = HttpRequest()
    request.session = SocketSession(key)
    return actor_of(get_user(request), request.session)
