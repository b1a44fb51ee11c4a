import os

import pytest
from django.utils import translation

pytest.register_assert_rewrite("tests.support")

from config.cli import collect_garbage_less_often  # noqa: E402
from tests.support.server import Installation  # noqa: E402
from tests.support.services import Postgres, Redis, cluster_on  # noqa: E402

collect_garbage_less_often()


def pytest_collection_modifyitems(items):
    """The long ones go first, so that parallel workers finish together."""
    long = ("browser", "faults", "machine", "system")
    items.sort(key=lambda item: item.path.parent.name not in long)


def _failed_if_skipped(report):
    if report.skipped and os.environ.get("FAIL_ON_SKIP"):
        report.outcome = "failed"
        report.longrepr = f"Skipped, which CI counts as a failure: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    # CI runs these a second time, with the data.
    excused = item.get_closest_marker("shared_data") and "ROUNDHOUSE_SHARED_DATA" not in os.environ
    return report if excused else _failed_if_skipped(report)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _failed_if_skipped((yield))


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


@pytest.fixture
def sample(db):
    """A club with a league."""
    from tests.support.league import Sample

    return Sample()


@pytest.fixture(autouse=True)
def _searching_while_a_request_waits(monkeypatch):
    """No worker runs beside the test client, so the wait for one does its work."""
    from tests.support.evening import run_searches
    from tournaments.events.seating import searches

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


@pytest.fixture(scope="session")
def postgres():
    """A test that stops it must start it again."""
    with Postgres() as server:
        yield server


@pytest.fixture(scope="module")
def postgres_url(postgres):
    """A migrated database with nothing in it."""
    return postgres.new_database()


@pytest.fixture
def redis():
    with Redis() as server:
        yield server


@pytest.fixture
def cluster(tmp_path, postgres, redis):
    with cluster_on(postgres.new_database(), redis.url, tmp_path) as fresh:
        yield fresh
