import re
from datetime import date

import pytest

from tests.support.evening import Evening
from tournaments.accounts.clubs import create_club
from tournaments.db.slugs import free_slug
from tournaments.events.setup.settings import create_event
from tournaments.leagues.seasons.editing import create_season
from tournaments.models import Event

pytestmark = pytest.mark.django_db

DAY = date(2027, 3, 6)


@pytest.mark.parametrize(
    ("name", "slug"),
    [
        ("Spring Open", "spring-open"),
        ("Łódź & København", "lodz-kobenhavn"),
        ("卡坦島 Catan 2027", "catan-2027"),
        ("1830", "1830"),
        ("Go", "go"),
        ("春季公開賽", "event-2027-03-06"),
        ("第3屆 A 組", "event-2027-03-06"),
        ("Весенний кубок", "event-2027-03-06"),
        ("🎲", "event-2027-03-06"),
    ],
)
def test_an_address_is_the_name_if_ascii_can_spell_it_and_else_the_day(name, slug):
    assert free_slug(Event, name, DAY) == slug


def test_events_seasons_and_clubs_with_chinese_names_are_told_apart():
    evening = Evening()
    club, owner = evening.club, evening.owner
    events = [create_event(club, owner, {"name": "春季賽", "date": DAY}) for _ in range(2)]
    assert [each.slug for each in events] == ["event-2027-03-06", "event-2027-03-06-2"]
    season = create_season(club, owner, {"name": "春季", "starts_on": DAY})
    assert season.slug == "season-2027-03-06"
    for name in ("台北桌遊社", "高雄桌遊社"):
        assert re.fullmatch(r"club-[0-9a-f]{4}", create_club(owner.user, name).slug)
