"""Environment variables that need checking. One that is empty counts as not set."""

import ipaddress
import logging
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

env = environ.Env()
_SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}


def _url(name: str, schemes: Any, example: str) -> SplitResult | None:
    text: str = env.str(name, "")
    if not text:
        return None
    try:
        url = urlsplit(text)
        if url.scheme in schemes and url.hostname and url.port != 0 and not url.path.strip("/"):
            return url
    except ValueError:
        pass
    # Without the value, which may hold a password.
    raise ImproperlyConfigured(f"{name} must look like {example}")


def public_url() -> SplitResult | None:
    return _url("ROUNDHOUSE_URL", ("http", "https"), "https://club.example.org")


def email(public: SplitResult | None) -> dict[str, Any]:
    """Django's mail settings. Only SMTP: its other backends would write links to logs or files."""
    url = _url("EMAIL_URL", _SMTP_PORTS, "smtp+tls://USER:PASSWORD@mail.example.org:587")
    if url is None:
        return {"EMAIL_HOST": ""}
    if public is None:
        raise ImproperlyConfigured("EMAIL_URL needs ROUNDHOUSE_URL, for the links that it sends.")
    return dict(env.email_url_config(url.geturl())) | {
        "EMAIL_PORT": url.port or _SMTP_PORTS[url.scheme],
        "EMAIL_TIMEOUT": 20,
        "DEFAULT_FROM_EMAIL": env.str("EMAIL_FROM", "") or f"roundhouse@{public.hostname}",
    }


def trusted_proxies() -> list[str]:
    """Checked here, because uvicorn takes a mistyped one in silence and then trusts nobody."""
    listed = env.list("TRUSTED_PROXIES", default=[]) or ["127.0.0.1", "::1"]
    try:
        return [str(ipaddress.ip_network(each.strip())) for each in listed]
    except ValueError:
        raise ImproperlyConfigured(
            "TRUSTED_PROXIES must list addresses or networks, such as 10.0.0.5,172.16.0.0/12"
        ) from None


def log_level() -> int:
    name = env.str("ROUNDHOUSE_LOG_LEVEL", "").upper() or "WARNING"
    if name not in ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"):
        raise ImproperlyConfigured("ROUNDHOUSE_LOG_LEVEL must be DEBUG, INFO, WARNING or ERROR.")
    return logging.getLevelNamesMapping()[name]
