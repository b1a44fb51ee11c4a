"""Environment variables that need checking. One that is empty counts as not set."""

import ipaddress
import logging
import os
import re
from typing import Any
from urllib.parse import SplitResult, parse_qsl, urlencode, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

_SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
_REDIS_URL = re.compile(r"rediss?://[^/?#]*(/[0-9]*)?(\?.*)?")


def text(name: str) -> str:
    """Exactly as given. django-environ would take `$abc` for the name of another variable."""
    return os.environ.get(name, "")


def flag(name: str) -> bool:
    return bool(environ.Env.parse_value(text(name), bool))


def items(name: str) -> list[str]:
    return [each.strip() for each in text(name).split(",") if each.strip()]


def _url(name: str, schemes: Any, example: str) -> SplitResult | None:
    if not text(name):
        return None
    try:
        url = urlsplit(text(name))
        if url.scheme in schemes and url.hostname and url.port != 0 and not url.path.strip("/"):
            return url
    except ValueError:
        pass
    # Without the value, which may hold a password.
    raise ImproperlyConfigured(f"{name} must look like {example}")


def public_url() -> SplitResult | None:
    return _url("ROUNDHOUSE_URL", ("http", "https"), "https://club.example.org")


def postgresql() -> dict[str, Any] | None:
    if not (url := text("DATABASE_URL")):
        return None
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must start with postgresql://")
    return dict(environ.Env.db_url_config(url, engine="config.postgres"))


def redis_url() -> str:
    """Over TLS it asks for the certificate to be checked, which kombu otherwise does not do."""
    if not (url := text("REDIS_URL")):
        return ""
    if not _REDIS_URL.fullmatch(url):
        raise ImproperlyConfigured("REDIS_URL must look like redis://HOST/0 or rediss://HOST/0")
    if url.startswith("redis://"):
        return url
    parts = urlsplit(url)
    options = {"ssl_cert_reqs": "required"} | dict(parse_qsl(parts.query))
    return parts._replace(query=urlencode(options)).geturl()


def redis_database(url: str) -> int:
    return int(urlsplit(url).path.strip("/") or 0)


def email(public: SplitResult | None) -> dict[str, Any]:
    """Django's mail settings. Only SMTP: its other backends would write links to logs or files."""
    url = _url("EMAIL_URL", _SMTP_PORTS, "smtp+tls://USER:PASSWORD@mail.example.org:587")
    if url is None:
        return {"EMAIL_HOST": ""}
    if public is None:
        raise ImproperlyConfigured("EMAIL_URL needs ROUNDHOUSE_URL, for the links that it sends.")
    return dict(environ.Env.email_url_config(url.geturl())) | {
        "EMAIL_PORT": url.port or _SMTP_PORTS[url.scheme],
        "EMAIL_TIMEOUT": 20,
        "DEFAULT_FROM_EMAIL": text("EMAIL_FROM") or f"roundhouse@{public.hostname}",
    }


def networks(name: str) -> list[str]:
    try:
        return [str(ipaddress.ip_network(each)) for each in items(name)]
    except ValueError:
        raise ImproperlyConfigured(
            f"{name} must list addresses or networks, such as 10.0.0.5,172.16.0.0/12"
        ) from None


def trusted_proxies() -> list[str]:
    """Checked here, because uvicorn takes a mistyped one in silence and then trusts nobody."""
    return networks("TRUSTED_PROXIES") or ["127.0.0.1/32", "::1/128"]


def log_level() -> int:
    name = text("ROUNDHOUSE_LOG_LEVEL").upper() or "WARNING"
    if name not in ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"):
        raise ImproperlyConfigured("ROUNDHOUSE_LOG_LEVEL must be DEBUG, INFO, WARNING or ERROR.")
    return logging.getLevelNamesMapping()[name]
