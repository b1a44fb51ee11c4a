"""Which way a game is won, in plays, corrections and imports."""

import pytest

from tests.support.evening import refused
from tests.support.imports import Upload
from tests.tournaments.leagues.plays.test_recording import play
from tournaments.leagues.names import Audience, labels
from tournaments.leagues.plays.adding import NewPlay, NewSeat, add_plays
from tournaments.leagues.plays.game_rules import set_game_rule
from tournaments.leagues.plays.queries import plays_data
from tournaments.leagues.plays.recording import correct_play, log_play
from tournaments.leagues.settings import rename_game


@pytest.fixture
def hearts(sample):
    sample.play = log_play(*sample.as_owner, play("Hearts", lowest_wins=True, Ana=68, Bo=4))
    sample.game = sample.club.games.get()
    return sample


def shown(sample):
    ids = sample.club.plays.order_by("pk").values_list("pk", flat=True)
    return plays_data(ids, labels(sample.club.pk, Audience.STAFF), private=True)


def winners(sample):
    return [each.seats[0].label for each in shown(sample)]


def won_low(sample):
    return [game.name for game in sample.club.games.filter(lowest_wins=True)]


@pytest.mark.parametrize("mode", [{"by": "places"}, {"by": "scores", "lowest_wins": "on"}])
def test_a_correction_with_no_places_is_ranked_by_the_games_rule(hearts, mode):
    seats = {"player": ["name:Ana", "name:Bo"], "score": [68, 5], "place": ["", ""]}
    fields = {"play": hearts.play.pk, "revision": 1, "game": "Hearts", **seats, **mode}
    assert hearts.browser().post(f"{hearts.home}do/correct-play/", fields).status_code == 302
    assert (winners(hearts), won_low(hearts)) == (["Bo"], ["Hearts"])


def test_a_play_won_low_is_corrected_by_its_scores_alone(hearts):
    assert [(each.by_score, each.lowest_wins) for each in shown(hearts)] == [(True, True)]
    correct_play(*hearts.as_owner, hearts.play.pk, play("Hearts", lowest_wins=True, Ana=3, Bo=4))
    assert winners(hearts) == ["Ana"]


def test_a_play_against_the_rule_is_queried_once_and_leaves_the_rule_alone(hearts):
    high = play("Hearts", Gus=9, Hana=1)
    with refused("against_rule"):
        log_play(hearts.club, hearts.member, high)
    logged = log_play(hearts.club, hearts.member, high, confirmed=["against_rule"])
    correct_play(*hearts.as_owner, logged.pk, play("Hearts", Gus=8, Hana=1))
    assert (winners(hearts), won_low(hearts)) == (["Bo", "Gus"], ["Hearts"])


def test_one_tick_does_not_change_the_rule_of_a_game_that_has_been_played(sample):
    sample.add(Ana=10, Bo=7)
    with refused("against_rule"):
        log_play(sample.club, sample.member, play("Catan", lowest_wins=True, Ana=10, Bo=8))
    assert won_low(sample) == []


def test_correcting_a_games_only_play_teaches_its_rule(sample):
    first = sample.add("Golf", Ana=80, Bo=70)
    correct_play(*sample.as_owner, first.pk, play("Golf", lowest_wins=True, Ana=80, Bo=70))
    assert (winners(sample), won_low(sample)) == (["Bo"], ["Golf"])


def test_setting_the_rule_ranks_again_the_plays_that_went_by_score(sample):
    season, ids = sample.season(), sample.ids
    sample.add("Golf", Ana=80, Bo=70)
    by_hand = [NewSeat(ids["Gus"], 75, 1), NewSeat(ids["Ana"], 70, 2), NewSeat(ids["Bo"], 80, 3)]
    add_plays(*sample.as_owner, [NewPlay("Golf", None, by_hand)])
    game, before = sample.club.games.get(), sample.totals(season)
    url, fields = f"{sample.home}do/set-game-rule/", {"game": game.pk, "wins": "lowest"}
    assert "1 play of Golf was ranked the other way" in sample.browser().post(url, fields).text
    assert won_low(sample) == []
    sample.browser().post(url, fields | {"confirm": "reranks_plays"})
    assert winners(sample) == ["Bo", "Gus"]
    assert sample.totals(season) == {"Bo": "11", "Gus": "10", "Ana": "9"}
    assert "Change to highest" in sample.browser().get(f"{sample.home}league/").text

    api, change = sample.api(), {"lowest_wins": False, "confirm": ["reranks_plays"]}
    assert api.get(f"/api/v1{sample.home}games/").json()["results"][0]["lowest_wins"] is True
    reply = api.patch(f"/api/v1{sample.home}games/{game.pk}/", change, format="json")
    assert (reply.json()["lowest_wins"], sample.totals(season)) == (False, before)


def test_only_an_organiser_sets_a_rule(hearts):
    with refused("forbidden"):
        set_game_rule(hearts.club, hearts.staff("scorer"), hearts.game.pk, False)


def test_joining_two_spellings_keeps_the_rule(hearts):
    hearts.add("Haerts", Ana=1, Bo=1)
    rename_game(*hearts.as_owner, hearts.game.pk, "Haerts", ["merge_games"])
    assert won_low(hearts) == ["Haerts"]


BGG = """<plays><play id="1" date="2024-03-17"><item name="Hearts"/><players>
<player name="Gus" score="68"/><player name="Hana" score="4"/></players></play></plays>"""


@pytest.mark.parametrize(
    ("file", "choices"),
    [
        ("Date,Game,Gus,Hana|2024-03-17,hearts,68,4", {}),
        ("Date,Gus,Hana|2024-03-17,68,4", {"game": "Hearts"}),
        (BGG, {}),
    ],
)
def test_an_import_obeys_the_games_rule_and_says_so(hearts, file, choices):
    upload = Upload(hearts, file).choose(**choices)
    assert "by their rule" in upload.text
    upload.run()
    assert winners(hearts) == ["Bo", "Hana"]


def test_an_import_keeps_the_places_that_its_file_gives(hearts):
    rows = "|2024-03-17,Hearts,Gus,68,1|2024-03-17,Hearts,Hana,4,2"
    Upload(hearts, "Date,Game,Player,Score,Place" + rows).run()
    assert winners(hearts) == ["Bo", "Gus"]
