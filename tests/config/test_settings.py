import re
import secrets

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import environment
from tests.support.server import PROJECT

PACKAGES = ("config", "frontend", "games", "tournaments")
# Only ever set, by Roundhouse itself.
INTERNAL = {"DJANGO_SETTINGS_MODULE", "CELERY_SKIP_CHECKS"}


def test_the_manual_lists_every_setting_and_no_other():
    source = "".join(p.read_text() for name in PACKAGES for p in (PROJECT / name).rglob("*.py"))
    reading = (
        r'(?:\b(?:text|flag|items|networks|_url)\(|getenv\(|environ(?:\.get\(|\[))\s*"([A-Z_]+)"'
    )
    table = (PROJECT / "docs/hosting/settings.md").read_text()
    documented = set(re.findall(r"^\| `(\w+)`", table, re.MULTILINE))
    assert set(re.findall(reading, source)) - INTERNAL == documented
    compose = (PROJECT / "compose.yaml").read_text().partition("x-web")[0]
    assert {"REDIS_URL"} <= set(re.findall(r"^    ([A-Z_]+):", compose, re.MULTILINE)) <= documented


def test_a_cluster_behind_https_passes_the_deployment_checks(installation, postgres_url, redis):
    settings = {"DATABASE_URL": postgres_url, "REDIS_URL": redis.url}
    settings |= {"SECRET_KEY": secrets.token_hex(32), "ROUNDHOUSE_URL": "https://club.example.org"}
    installation.env |= settings
    said = installation.output_of("check", "--deploy")
    assert said == "System check identified no issues (2 silenced).\n"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ROUNDHOUSE_URL", "club.example.org"),
        ("ROUNDHOUSE_URL", "https://club.example.org/roundhouse"),
        ("ROUNDHOUSE_URL", "https://club.example.org:https"),
        ("EMAIL_URL", "consolemail://"),
        ("EMAIL_URL", "smtp://sample:s3cret@mail.example.org"),
        ("REDIS_URL", "redis://:s3cret@cache.example.org/first"),
        ("REDIS_URL", "cache.example.org"),
        ("TRUSTED_PROXIES", "*"),
        ("TRUSTED_PROXIES", "10.0.0.1/8"),
        ("ROUNDHOUSE_LOG_LEVEL", "loud"),
    ],
)
def test_a_bad_setting_is_named_but_not_repeated(monkeypatch, name, value):
    def read_all():
        environment.email(environment.public_url())
        environment.trusted_proxies()
        environment.log_level()
        environment.redis_url()

    monkeypatch.setenv(name, "")
    read_all()
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        read_all()
    assert "s3cret" not in str(refusal.value)


def test_mail_is_encrypted_as_its_address_says(monkeypatch):
    monkeypatch.setenv("ROUNDHOUSE_URL", "https://club.example.org")
    monkeypatch.setenv("EMAIL_URL", "smtp+tls://me%40example.org:p%40ss@mail.example.org")
    mail = environment.email(environment.public_url())
    assert (mail["EMAIL_USE_TLS"], mail["EMAIL_PORT"]) == (True, 587)
    assert (mail["EMAIL_HOST_USER"], mail["EMAIL_HOST_PASSWORD"]) == ("me@example.org", "p@ss")
    assert mail["DEFAULT_FROM_EMAIL"] == "roundhouse@club.example.org"


def test_a_setting_that_starts_with_a_dollar_sign_is_taken_as_it_is(installation):
    given = {"SECRET_KEY": "$HOME", "ROUNDHOUSE_DATA": "$data", "EMAIL_FROM": "$cash@example.org"}
    given |= {"EMAIL_URL": "smtp://mail.example.org", "ROUNDHOUSE_URL": "https://example.org/"}
    show = "from config.settings import *; print(SECRET_KEY, DATA_FOLDER.name, DEFAULT_FROM_EMAIL)"
    installation.env |= given
    said = installation.output_of("shell", "--no-imports", "-c", show)
    assert said.split() == ["$HOME", "$data", "$cash@example.org"]
