"""Commands that only read, run where the data is not: from cron, or as another user."""

import shutil

import pytest
from django.core.management import CommandError
from django.db import connection

from tests.support.backups import installed, put_empty_database, run
from tests.support.evening import Evening
from tournaments.backups.file import read_manifest


@pytest.fixture
def nightly(good, tmp_path):
    return shutil.copy(good, tmp_path / "nightly.backup")


@pytest.mark.parametrize("database", ["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def test_they_refuse_and_make_nothing(request, database, good, nightly, tmp_path):
    url = ""
    if database == "postgresql":
        url = request.getfixturevalue("postgres").new_database(migrated=False)
    with installed(tmp_path / "elsewhere", url):
        for command in [
            ("backup", nightly),
            ("export", "standings", "--event", "night", "--output", nightly),
            ("export_archive", "--output", nightly),
            ("sign_in_link", "sample"),
            ("create_token", "sample"),
        ]:
            with pytest.raises(CommandError, match=r"no data in .*ROUNDHOUSE_DATA"):
                run(*command)
        run("restore")
        with pytest.raises(CommandError, match="Cannot read"):
            run("restore", "absent.backup")
        assert not url or connection.introspection.table_names() == []
    assert list(tmp_path.iterdir()) == [nightly]
    assert nightly.read_bytes() == good.read_bytes()


def test_a_backup_is_not_replaced_by_an_empty_database_or_anothers(good, nightly, tmp_path):
    with installed(put_empty_database(tmp_path / "elsewhere")):
        with pytest.raises(CommandError, match="no data in"):
            run("backup", nightly)
        Evening()
        with pytest.raises(CommandError, match="other or newer data"):
            run("backup", nightly)
    assert nightly.read_bytes() == good.read_bytes()


def test_it_is_replaced_by_later_data_and_not_by_a_database_left_behind(laptop, nightly, tmp_path):
    earlier = read_manifest(nightly).made_at
    with installed(put_empty_database(tmp_path / "server")):
        run("restore", nightly)
        run("restore", nightly)
        run("backup", nightly)
    assert read_manifest(nightly).made_at > earlier
    with pytest.raises(CommandError, match="other or newer data"):
        run("backup", nightly)
