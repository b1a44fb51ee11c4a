import pytest
from django.utils import translation

from frontend.hosted.pit.forms import PitOptionsForm, read_commodities
from games.empire_builder.refusals import Rule
from games.empire_builder.table_map import table_map
from games.pit import ENGINE as PIT
from games.pit.cards import DECKS
from tournaments.errors import Refused
from tournaments.hosted.empire_builder import names
from tournaments.hosted.pit.names import PIT_CARDS
from tournaments.leagues.plays.adding import GameFinder
from tournaments.models import Club
from tournaments.online import game_names
from tournaments.online.hosted_game import GAMES
from tournaments.online.refusals import game_rules


@pytest.fixture(autouse=True)
def _in_chinese():
    with translation.override("zh-hant"):
        yield


def test_every_name_in_the_games_is_listed_for_translation():
    board = table_map()
    assert set(names.CITIES) == {city["name"] for city in board["cities"]}
    assert set(names.GOODS) == {good for city in board["cities"] for good in city["goods"]}
    assert set(names.RIVERS) == {river["name"] for river in board["scenery"]["rivers"]}
    commodities = {each.name for deck in DECKS.values() for each in deck}
    assert set(PIT_CARDS) == commodities | {"Bull", "Bear"}
    titles = [GAMES[name].title for name in ("pit", "empire-builder")]
    assert list(map(game_names.shown_title, titles)) == ["壟斷交易", "鐵路霸權"]


def test_names_that_people_chose_stay_as_typed():
    assert game_names.shown("Score") == "Score"
    assert game_names.shown_title("Chicago") == "Chicago"


def test_a_play_of_a_built_in_game_is_one_game_in_either_language(db):
    club = Club.objects.create(name="Sample club", slug="sample")
    pit = club.games.create(name="Pit")
    with translation.override("en"):
        assert GameFinder(club).named("壟斷交易") == pit
    own = club.games.create(name="壟斷交易")
    assert GameFinder(club).named("壟斷交易") == own


def test_a_refusal_names_its_city_and_good_in_the_readers_language():
    with pytest.raises(Refused, match=r"^丹佛不出產小麥。$"), game_rules():
        raise Rule.NOT_PRODUCED.refusal(city="Denver", good="Wheat")


def test_commodities_can_be_typed_in_either_language():
    typed = {"ending": "target", "amount": 250, "commodities": "小麥、咖啡，Corn"}
    data = dict.fromkeys(PitOptionsForm.base_fields) | typed
    assert PitOptionsForm.options(data)["commodities"] == ["Wheat", "Coffee", "Corn"]
    assert read_commodities("小麥 100\n可可：90") == [("Wheat", 100), ("可可", 90)]


def test_a_mistyped_commodity_is_answered_with_the_decks_names():
    with pytest.raises(Refused, match="小麥、大麥、咖啡"), game_rules():
        PIT.setup({"commodities": ["Wheat", "Corn", "可可"]}, 3, seed=1)
