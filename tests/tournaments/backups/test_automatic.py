import os
import shutil
import time
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from tests.support.backups import ruin, run
from tests.support.evening import Evening
from tournaments.accounts import clubs
from tournaments.accounts.actor import COMMAND_LINE
from tournaments.backups import automatic, watcher
from tournaments.backups.file import read_manifest
from tournaments.backups.watcher import Watcher
from tournaments.errors import Refused
from tournaments.events.rounds import lifecycle
from tournaments.hosted.pit import hands
from tournaments.hosted.pit.queries import sheet_data
from tournaments.models import Club, Event, Role, Season, SeasonMember, User


@pytest.fixture
def night(laptop):
    """Two tables in play, and nothing owed."""
    night = Evening(name="Tonight")
    night.enter(8)
    night.seat_in_order()
    automatic.make_backup(automatic.Kind.CHANGES, "")
    return night


def occasion(looking):
    made = looking.look()
    return made and read_manifest(made).occasion


def test_a_round_is_saved_when_its_last_result_is_in_and_after_a_correction(night):
    looking = Watcher()
    night.record(1, [4, 3, 2, 1])
    assert occasion(looking) is None
    night.record(2, [4, 3, 2, 1])
    assert [occasion(looking), occasion(looking)] == ["after round 1 of tonight", None]
    night.seat_in_order()
    night.record(1, [4, 3, 2, 1], number=2)
    assert occasion(looking) is None
    night.record(1, [1, 2, 3, 4])
    assert occasion(looking) == "after round 1 of tonight"
    lifecycle.close_round(*night.desk, 2, ["results_missing"])
    assert occasion(looking) == "after round 2 of tonight"


def test_a_backup_that_a_crash_prevented_is_made_at_the_next_start_and_only_then(night):
    night.play()
    assert [occasion(Watcher()), occasion(Watcher())] == ["after round 1 of tonight", None]


def test_a_backup_that_was_kept_waiting_does_not_put_off_the_next(night, monkeypatch):
    hour, make_backup, monotonic = 3600, automatic.make_backup, time.monotonic

    def after_an_hour(*details):
        monkeypatch.setattr(time, "monotonic", lambda: monotonic() + hour)
        return make_backup(*details)

    monkeypatch.setattr(automatic, "make_backup", after_an_hour)
    looking = Watcher()
    night.play()
    assert occasion(looking) == "after round 1 of tonight"
    assert 0 < looking.rest_seconds < hour


def test_a_backup_waits_for_room_so_that_it_never_fills_the_disk(night, monkeypatch):
    looking, usage = Watcher(), shutil.disk_usage(".")
    night.play()
    with monkeypatch.context() as nearly_full:
        nearly_full.setattr(shutil, "disk_usage", lambda _path: usage._replace(free=2**20))
        with pytest.raises(Refused, match="nearly full"):
            looking.look()
    assert occasion(looking) == "after round 1 of tonight"


def test_rounds_are_still_saved_after_going_back(night, good):
    looking = Watcher()
    run("backup", good.with_name("tonight.backup"))
    night.play()
    assert occasion(looking)
    run("restore", good.with_name("tonight.backup"))
    assert occasion(looking) is None
    night.play()
    assert occasion(looking) == "after round 1 of tonight"


def test_table_switching_is_saved_by_the_clock_and_not_for_each_round(night, monkeypatch):
    looking, event = Watcher(), Event.objects.get(slug="demo-pit-switching")
    opened = event.rounds.count()
    for number in (1, 2, 3) * 2:
        if event.rounds.count() > opened:
            break
        where = hands.Where(opened, number)
        table = sheet_data(hands.find_sheet(event, where))["tables"][number - 1]
        if table["in_play"]:
            first, *_others, bull, bear = (each["player_id"] for each in table["players"])
            made = hands.corner(first, table["commodities"][0]["name"], bull, bear)
            hands.record_hand(event, COMMAND_LINE, where, table["deal"], made)
    assert event.rounds.count() > opened
    assert occasion(looking) is None
    monkeypatch.setattr(watcher, "CHANGES_SECONDS", 0)
    assert [occasion(looking), occasion(looking)] == ["after changes", None]


def test_a_bounded_number_stay_of_each_kind_and_each_day(laptop):
    folder, today = automatic.folder(), timezone.now().date()
    kinds = ["upgrade"] + ["round", "changes"] * 100
    for serial, kind in enumerate(kinds, 1):
        day = today - timedelta(days=(len(kinds) - serial) // 20)
        (folder / f"{serial:04}-{kind}-{day}.backup").touch()
    (folder / "mine.backup").touch()
    for name, age in (("abandoned", 7200), ("under-way", 60)):
        (scratch := folder / f".roundhouse-unfinished-{name}").mkdir()
        os.utime(scratch, (timezone.now().timestamp() - age,) * 2)
    assert Watcher().look().name == f"0202-round-{today}.backup"
    last_of_earlier_days = range(81, 182, 20)
    rounds_, changes = range(180, 203, 2), range(191, 202, 2)
    kept = {each.serial for each in automatic.list_backups()}
    assert kept == {1, *last_of_earlier_days, *rounds_, *changes}
    others = {path.name for path in folder.iterdir() if not path.name[0].isdigit()}
    assert others == {"mine.backup", ".roundhouse-unfinished-under-way"}


def test_any_change_at_all_is_saved_and_a_visit_is_not(night, monkeypatch):
    monkeypatch.setattr(watcher, "CHANGES_SECONDS", 0)
    scorer = night.staff("scorer").user
    for change in [
        lambda: Season.objects.update(name="Renamed"),
        lambda: SeasonMember.objects.update(opening_points=5),
        lambda: clubs.set_role(night.club, night.owner, scorer.pk, Role.ORGANISER),
        lambda: User.objects.filter(pk=scorer.pk).update(password="changed"),
        lambda: scorer.memberships.all().delete(),
    ]:
        change()
        assert [occasion(Watcher()), occasion(Watcher())] == ["after changes", None]
    Client().get(f"/r/{night.event.room_code}/")
    assert occasion(Watcher()) is None


def test_a_change_just_before_stopping_is_saved_at_the_next_start(night, monkeypatch):
    Season.objects.update(name="Renamed")
    assert occasion(Watcher()) is None
    later = timezone.now() + timedelta(hours=1)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert occasion(Watcher()) == "after changes"


@pytest.mark.parametrize("end", ["restored", "damaged", "lost"])
def test_the_only_backup_of_the_newest_data_is_never_pruned(laptop, good, end, monkeypatch):
    monkeypatch.setattr(automatic, "KEPT", dict.fromkeys(automatic.KEPT, 1))
    Club.objects.create(name="Newest", slug="newest")
    if end != "restored":
        automatic.make_backup(automatic.Kind.CHANGES, "")
        ruin(laptop, end)
    for _again in range(5 if end == "restored" else 1):
        run("restore", good)
    for _later in range(3):
        automatic.make_backup(automatic.Kind.CHANGES, "")
    automatic.prune()
    assert [each.kind for each in automatic.list_backups()[1:]].count("changes") == 1
    run("restore", automatic.list_backups()[0].path)
    assert Club.objects.filter(slug="newest").exists()
