import os
import shutil

import pytest
from filelock import FileLock

from tests.support.backups import installed, put_first_database, run


@pytest.fixture(autouse=True)
def _own_databases(django_db_blocker):
    with django_db_blocker.unblock():
        yield


@pytest.fixture(scope="session")
def upgraded(tmp_path_factory, django_db_blocker):
    """The first release's data folder, after this version has opened it and made `good.backup`."""
    own = tmp_path_factory.getbasetemp()
    # Upgrading takes seconds, so parallel workers share it.
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "upgraded"
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            with django_db_blocker.unblock(), installed(tmp_path_factory.mktemp("first")) as first:
                put_first_database(first)
                run("backup", first / "good.backup")
            first.rename(folder)
    return folder


@pytest.fixture
def good(upgraded):
    return upgraded / "good.backup"


@pytest.fixture
def laptop(upgraded, tmp_path):
    """A copy of it, in use, with no backups of its own yet."""
    folder = tmp_path / "laptop"
    folder.mkdir()
    shutil.copy(upgraded / "roundhouse.sqlite3", folder)
    with installed(folder):
        yield folder
