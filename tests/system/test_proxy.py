"""The files in deploy/, with a real Caddy."""

import os
import subprocess
from contextlib import suppress

import httpx

from tests.support.server import PROJECT, eventually, kill
from tests.support.services import program, spare_port

DEPLOY = PROJECT / "deploy"


def test_a_slash_after_the_public_address_leaves_no_page_blank(installation, tmp_path):
    caddy, url = program("caddy"), f"http://127.0.0.1:{spare_port()}/"
    behind = installation.serve().url.removeprefix("http://")
    env = {"PATH": os.environ["PATH"], "HOME": str(tmp_path)}
    env |= {"ROUNDHOUSE_URL": url, "WEB_PROCESSES": behind}
    installation.callback(kill, subprocess.Popen([DEPLOY / "proxy"], env=env))

    def page():
        with suppress(httpx.ConnectError):
            return httpx.get(f"{url}sign-in/", trust_env=False)

    assert "Forgotten your password?" in eventually(page).text

    for address, accepted in [
        ("https://club.example.org", True),
        ("https://club.example.org:8443", True),
        ("https://club.example.org/", False),
    ]:
        adapt = [caddy, "adapt", "--config", DEPLOY / "Caddyfile"]
        done = subprocess.run(adapt, env=env | {"ROUNDHOUSE_URL": address}, capture_output=True)
        assert (done.returncode == 0) == accepted, done.stderr
