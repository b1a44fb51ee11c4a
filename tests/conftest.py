import os
import uuid

import psycopg
import pytest
from django.utils import translation

pytest.register_assert_rewrite("tests.support")

from tests.support.server import Installation  # noqa: E402


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("FAIL_ON_SKIP"):
        report.outcome = "failed"
        report.longrepr = f"Skipped, which CI counts as a failure: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return (yield from pytest_runtest_makereport())


@pytest.fixture
def evening(db):
    """A private event with nobody entered yet."""
    from tests.support.evening import Evening

    return Evening()


@pytest.fixture
def in_play(evening):
    """Eight players at two tables in a published first round: Ana to Dara, and Emil to Hana."""
    evening.enter(8)
    evening.seat_in_order()
    return evening


@pytest.fixture(autouse=True)
def _searching_while_a_request_waits(monkeypatch):
    """No worker runs beside the test client, so the wait for one does its work."""
    from tests.support.evening import run_searches
    from tournaments.services import searches

    monkeypatch.setattr(searches, "sleep", lambda _seconds: run_searches())


@pytest.fixture(autouse=True)
def _in_english():
    """A request leaves its language active on the thread that served it."""
    translation.deactivate()


@pytest.fixture
def installation(tmp_path):
    with Installation(tmp_path / "data") as fresh:
        yield fresh


@pytest.fixture
def time(db, monkeypatch):
    from tests.support.pit import Time

    return Time(monkeypatch)


@pytest.fixture(scope="module")
def postgres_url():
    """An empty database of its own on the server that TEST_POSTGRES_URL names."""
    server = os.environ.get("TEST_POSTGRES_URL") or pytest.skip("TEST_POSTGRES_URL is not set")
    name = f"roundhouse_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        yield f"{server.rsplit('/', 1)[0]}/{name}"
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
