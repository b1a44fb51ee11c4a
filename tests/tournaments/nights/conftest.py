import pytest

from tests.support.due import set_now
from tests.support.nights import ClubNight


@pytest.fixture
def club(db, monkeypatch):
    set_now(monkeypatch, "2026-03-03T19:05Z")
    return ClubNight()
