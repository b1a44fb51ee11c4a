"""A club's dates go by its own clock."""

from datetime import UTC, date, datetime
from unittest.mock import patch

import pytest
from django.test import Client

from tests.support.league import Sample
from tournaments.accounts.club_time import club_today
from tournaments.events.setup.settings import create_event
from tournaments.exchange.archive.document import read_archive
from tournaments.exchange.archive.exporting import make_archive
from tournaments.exchange.archive.importing import ArchiveImport
from tournaments.exchange.plays.choices import Choices
from tournaments.leagues.seasons.closing import close_season, start_next_season
from tournaments.leagues.settings import update_league
from tournaments.models import Club

pytestmark = pytest.mark.django_db


@pytest.fixture
def sample():
    made = Sample()
    update_league(*made.as_owner, {"time_zone": "America/New_York"})
    return made


@pytest.fixture
def owner(sample):
    client = Client()
    client.force_login(sample.owner.user)
    return client


def at(*moment):
    return patch("django.utils.timezone.now", return_value=datetime(*moment, tzinfo=UTC))


@pytest.mark.parametrize(("month", "day"), [(1, 14), (7, 15)])
def test_today_follows_summer_time(sample, month, day):
    with at(2025, month, 15, 4, 30):
        assert club_today(sample.club) == date(2025, month, day)


def test_an_evening_play_and_a_new_season_are_dated_that_evening(sample, owner):
    seats = [{"player": "Ana", "score": 2}, {"player": "Bo", "score": 1}]
    with at(2025, 7, 15, 2):
        play = owner.post(
            f"/api/v1{sample.home}plays/", {"game": "Go", "seats": seats}, "application/json"
        )
        form = owner.get(f"{sample.home}seasons/new/").context["form"]
    assert play.json()["played_on"] == "2025-07-14"
    assert form["starts_on"].value() == date(2025, 7, 14)


def test_the_next_season_starts_the_day_after_an_evening_close(sample):
    season = sample.season(starts_on=date(2025, 1, 1))
    with at(2025, 7, 15, 2):
        close_season(season, sample.owner)
        following = start_next_season(season, sample.owner, {"name": "Summer"})
    assert (season.ends_on, following.starts_on) == (date(2025, 7, 14), date(2025, 7, 15))


def test_a_new_event_takes_the_zone_unless_it_has_its_own(sample):
    assert create_event(*sample.as_owner, {"name": "Home"}).time_zone == "America/New_York"
    away = create_event(*sample.as_owner, {"name": "Away", "time_zone": "Asia/Taipei"})
    assert away.time_zone == "Asia/Taipei"


def test_the_page_and_the_api_set_it(sample, owner):
    url = f"/api/v1{sample.home}league/"
    owner.post(f"{sample.home}do/save-settings/", {"time_zone": "Europe/Oslo"})
    assert owner.get(url).json()["time_zone"] == "Europe/Oslo"
    assert owner.patch(url, {"time_zone": "Mars/Base"}, "application/json").status_code == 400
    changed = owner.patch(url, {"time_zone": "Asia/Tokyo"}, "application/json")
    assert changed.json()["time_zone"] == "Asia/Tokyo"


@pytest.mark.parametrize(("sent", "kept"), [("Asia/Taipei", "Asia/Taipei"), ("Etc/Unknown", "")])
def test_a_new_club_takes_the_browsers_zone(owner, sent, kept):
    owner.post("/clubs/", {"name": "Second", "time_zone": sent})
    assert Club.objects.get(name="Second").time_zone == kept


def test_a_clubs_archive_keeps_it(sample):
    archive = read_archive(make_archive(*sample.as_owner))
    sample.club.events.all().delete()
    made = ArchiveImport(archive, *sample.as_owner, Choices()).run()
    assert made.club != sample.club
    assert Club.objects.get(pk=made.club.pk).time_zone == "America/New_York"
