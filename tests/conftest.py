import gc
import os
import sqlite3
from contextlib import closing

import pytest
from django.core.cache import cache
from django.db.backends.signals import connection_created
from django.utils import translation

# As `roundhouse` does, before NumPy is loaded: its idle threads would spin in every worker.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
pytest.register_assert_rewrite("tests.support")

from config.cli import collect_garbage_less_often  # noqa: E402
from tests.support.draws import name_the_draws  # noqa: E402
from tests.support.forking import ForkedInstallation  # noqa: E402
from tests.support.server import migrated_database  # noqa: E402
from tests.support.services import Postgres, Redis, cluster_on  # noqa: E402

collect_garbage_less_often()

# In the order in which they start. Those that mostly wait come first, to have others beside them.
SLOW_SUITES = ("faults", "browser", "system", "machine", "access")
STARTS_A_PROCESS = {"browser", "installation", "module_installation", "postgres", "redis"}
USES_THE_DATABASE = {"db", "transactional_db", "django_db_setup"}


def _suite_rank(item):
    suite = item.nodeid.removeprefix("tests/").partition("/")[0]
    return SLOW_SUITES.index(suite) if suite in SLOW_SUITES else len(SLOW_SUITES)


def pytest_itemcollected(item):
    if _suite_rank(item) < len(SLOW_SUITES) or STARTS_A_PROCESS.intersection(item.fixturenames):
        item.add_marker("slow")
    if item.get_closest_marker("django_db") or USES_THE_DATABASE.intersection(item.fixturenames):
        item.add_marker("database")


def pytest_collection_modifyitems(items):
    """Files with slow tests go first, so that parallel workers finish together."""
    slow_files = {item.path for item in items if item.get_closest_marker("slow")}
    items.sort(key=lambda item: (_suite_rank(item), item.path not in slow_files))


def pytest_collection_finish():
    """Modules and tests stay to the end, so garbage collection need not keep walking them."""
    gc.freeze()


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


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings):
    """SQLite's test database begins as a copy of a migrated one, so no run migrates it again."""

    def copy_into(connection, **_signal):
        if connection.vendor == "sqlite" and connection.is_in_memory_db():
            connection_created.disconnect(copy_into)
            with closing(sqlite3.connect(migrated_database())) as migrated:
                migrated.backup(connection.connection)

    connection_created.connect(copy_into, weak=False)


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
def _nothing_cached():
    """Ids are used again after a rollback, so one test's rush would hold up the next test."""
    from tournaments.events.standings import memory

    cache.clear()
    # And the standings that it left would change how many queries the next one makes.
    memory._kept.clear()


@pytest.fixture(autouse=True)
def _in_english():
    """A request leaves its language active on the thread that served it."""
    translation.deactivate()


@pytest.fixture(autouse=True, scope="module")
def _draws_of_the_module(request, tmp_path_factory):
    """What a module's own fixtures draw must not depend on which of its tests is run first."""
    name_the_draws(tmp_path_factory.getbasetemp() / "draws", request.node.nodeid)


@pytest.fixture(autouse=True)
def _draws_of_the_test(request, tmp_path_factory):
    if request.node.get_closest_marker("slow"):
        name_the_draws(tmp_path_factory.getbasetemp() / "draws", request.node.nodeid)


@pytest.fixture
def installation(tmp_path):
    with ForkedInstallation(tmp_path / "data") as fresh:
        yield fresh


@pytest.fixture(scope="module")
def module_installation(tmp_path_factory):
    """One for all of a file's tests. A traceback in the log of any of its servers is a failure."""
    with ForkedInstallation(tmp_path_factory.mktemp("installation") / "data") as shared:
        yield shared
        assert "Traceback" not in shared.logs()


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
