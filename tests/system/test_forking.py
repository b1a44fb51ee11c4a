"""The tests' own processes: their draws can be repeated, and their secrets cannot."""

import json
import sys

import pytest

from tests.support.draws import name_the_draws
from tests.support.forking import ForkedInstallation
from tests.support.records import Records
from tests.support.server import Installation


def an_evening(kind, folder):
    """Returns what was drawn, and what must be secret."""
    folder.mkdir()
    with kind(folder / "data") as installation:
        token, server, records = installation.token(), installation.serve(), Records(installation)
        server.start_event(token, "night", 12)
        second = server.call(token, "POST", "events/night/rounds/", confirm=["results_missing"])
        key = server.call(token, "POST", "matches/", game="pit", seats=["human"] * 3)["id"]
        drawn = [
            json.dumps([[seat["player"] for seat in each["seats"]] for each in second["tables"]]),
            records.value("SELECT seed FROM tournaments_round WHERE number = 2"),
            records.value("SELECT toss FROM tournaments_stageentry ORDER BY id"),
            records.value("SELECT seed FROM tournaments_match"),
        ]
        link = records.value("SELECT link FROM tournaments_entrant")
        return drawn, {token, key, link, records.value("SELECT room_code FROM tournaments_event")}


def test_draws_follow_the_tests_name_and_only_in_a_tests_process(tmp_path):
    drawn, secret = an_evening(ForkedInstallation, tmp_path / "first")
    drawn_again, secret_again = an_evening(ForkedInstallation, tmp_path / "again")
    assert drawn_again == drawn
    assert secret.isdisjoint(secret_again)

    # It has the same environment, but is started as a user starts it.
    assert set(an_evening(Installation, tmp_path / "real")[0][1:]).isdisjoint(drawn)
    name_the_draws(tmp_path / "note", "another test")
    assert set(an_evening(ForkedInstallation, tmp_path / "other")[0][1:]).isdisjoint(drawn)


def test_a_page_that_refreshes_once_more_does_not_change_the_next_draw(installation):
    """The desk makes a round that it never saves, and each round draws a seed."""
    script = """
from tournaments.models import Round
def refresh(model): model()
def seat(model): print(model().seed)
"""
    seeds = {
        installation.output_of("shell", "--no-imports", "--command", script + steps)
        for steps in ("seat(Round)", "refresh(Round); seat(Round)")
    }
    assert len(seeds) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux forks")
def test_a_fork_has_the_libraries_loaded(installation):
    """Python says nothing if it cannot preload them, and every test would only be slower."""
    show = "import sys; print('tests.support.preloaded' in sys.modules)"
    assert installation.output_of("shell", "--no-imports", "--command", show) == "True\n"


def test_a_setting_that_matters_as_apps_load_gives_a_process_that_loads_them_itself(installation):
    installation.env["ROUNDHOUSE_DEBUG"] = "1"
    show = "import sys; print('tests.support.preloaded' in sys.modules)"
    assert installation.output_of("shell", "--no-imports", "--command", show) == "False\n"
