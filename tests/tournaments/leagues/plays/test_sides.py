"""Plays with sides: logging, correcting, and what ratings, seasons and profiles make of them."""

import pytest

from tests.support.archives import bring
from tests.support.evening import Evening
from tournaments.exchange.archive.exporting import make_archive
from tournaments.leagues.players.anonymising import anonymise_player
from tournaments.leagues.players.editing import merge_players, set_hidden
from tournaments.leagues.plays.queries import plays_data
from tournaments.leagues.seasons.closing import close_season
from tournaments.leagues.seasons.standings import results_by_player
from tournaments.models import Play, Seat, Tally

WON = {"winner": True}


def body(*sides, **more):
    """Each side is its names, and then its score or other fields."""
    seats = [
        {"player": name, "side": number} | (result if type(result) is dict else {"score": result})
        for number, (names, result) in enumerate(sides, 1)
        for name in names.split()
    ]
    return {"game": "Tichu", "played_on": "2024-03-01", "seats": seats, **more}


def post(sample, data):
    return sample.api().post(f"/api/v1{sample.home}plays/", data, format="json")


def log(sample, *sides):
    reply = post(sample, body(*sides, confirm=["same_play"]))
    assert reply.status_code == 201, reply.json()
    return reply.json()


def profile(sample, name, more=""):
    return sample.api().get(f"/api/v1{sample.home}players/{sample.ids[name]}/{more}").json()


def records(listed, *keys):
    return {each["player"]: tuple(each[key] for key in keys) for each in listed}


def test_partners_share_a_place_and_a_whole_win_and_are_not_opponents(sample):
    season = sample.season()
    play = log(sample, ("Bo Dara", 480), ("Ana Chidi", 1020))
    assert records(play["seats"], "place", "side") == {
        **dict.fromkeys(["Ana", "Chidi"], (1, 2)),
        **dict.fromkeys(["Bo", "Dara"], (2, 1)),
    }
    assert [*Seat.objects.order_by("position").values_list("side", flat=True)] == [1, 1, 2, 2]
    assert sample.totals(season) == {"Ana": "9", "Chidi": "9", "Bo": "3", "Dara": "3"}
    assert [*sample.totals(season, "wins").values()] == ["1", "1", "0", "0"]
    assert [*sample.totals(season, "opponents_beaten").values()] == ["1", "1", "0", "0"]
    [result] = results_by_player(season)[sample.ids["Bo"]]
    assert (result.place, result.out_of) == (2, 2)

    ana = profile(sample, "Ana")
    assert ana["standing"]["wins"] == 1
    assert records(ana["rivals"], "above", "level") == {"Bo": (1, 0), "Dara": (1, 0)}
    [game] = profile(sample, "Ana", "history/")["results"]
    assert (game["partners"], game["opponents"], game["out_of"]) == (["Chidi"], ["Bo", "Dara"], 2)
    page = sample.browser().get(f"{sample.home}players/{sample.ids['Ana']}/").text
    assert "with Chidi, against Bo and Dara" in page
    assert "Ana & Chidi" in sample.browser().get(f"{sample.home}plays/").text.replace("&amp;", "&")


def test_a_profile_has_a_record_with_each_partner(sample):
    log(sample, ("Ana Bo", 2), ("Chidi Dara", 1))
    log(sample, ("Ana Bo", 2), ("Chidi Dara", 2))
    log(sample, ("Ana Chidi", {}), ("Bo Dara", WON))
    ana = profile(sample, "Ana")
    assert records(ana["partners"], "games", "wins") == {"Bo": (2, 1.5), "Chidi": (1, 0)}
    assert sum(each["change"] for each in ana["partners"]) == ana["standing"]["rating"] - 1500
    assert ana["standing"]["wins"] == 1.5
    assert records(ana["rivals"], "above", "level", "below") == {
        "Dara": (1, 1, 1),
        "Chidi": (1, 1, 0),
        "Bo": (0, 0, 1),
    }


@pytest.mark.parametrize(
    ("changes", "code", "words"),
    [
        ({1: {"score": 9}}, "partners_differ", "Ana and Bo are partners"),
        ({0: {"place": 1}, 1: {"place": 2}}, "partners_differ", "the same place"),
        ({2: {"side": 1}, 3: {"side": 1}}, "one_side", "Everyone is on one side"),
        ({0: {"side": 0}}, "out_of_range", "A side"),
        ({0: {"side": 10**30}}, "out_of_range", "A side"),
        ({1: {"player": "Ana"}}, "duplicate_player", "twice"),
    ],
)
def test_impossible_sides_are_refused(sample, changes, code, words):
    data = body(("Ana Bo", 2), ("Chidi Dara", 1))
    for seat, fields in changes.items():
        data["seats"][seat] |= fields
    reply = post(sample, data)
    assert (reply.status_code, reply.json()["code"]) == (400, code)
    assert words in reply.text
    assert not sample.club.plays.exists()


def test_one_score_will_do_for_a_side_even_where_the_lowest_wins(sample):
    data = body(("Ana Bo", 2), ("Chidi Dara", 1), lowest_wins=True)
    del data["seats"][0]["score"], data["seats"][3]["score"]
    seats = post(sample, data).json()["seats"]
    assert [(x["player"], x["score"], x["place"]) for x in seats[1:3]] == [
        ("Dara", "1", 1),
        ("Ana", "2", 2),
    ]


def test_ratings_follow_a_correction_of_sides_and_a_restored_play_keeps_them(sample):
    play = log(sample, ("Ana Bo", 2), ("Chidi Dara", 1))
    log(sample, ("Ana", 1), ("Bo Chidi Dara", 2))
    before, api = sample.ratings(), sample.api()
    url = f"/api/v1{sample.home}plays/{play['id']}/"
    api.put(url, body(("Ana Chidi", 2), ("Bo Dara", 1)), format="json")
    corrected = sample.ratings()
    assert corrected != before
    api.delete(url)
    assert [seat["side"] for seat in api.post(url + "restore/").json()["seats"]] == [1, 1, 2, 2]
    Tally.objects.all().delete()
    assert sample.ratings() == corrected


def test_partners_are_merged_hidden_and_anonymised_like_anyone(sample):
    log(sample, ("Ana Bo", 2), ("Chidi Dara", 1))
    log(sample, ("Ana Emil", 2), ("Chidi Dara", 1))
    ids, api = sample.ids, sample.api()
    merging = {"duplicate": ids["Bo"], "confirm": ["merge"]}
    assert api.post(f"/api/v1{sample.home}players/{ids['Ana']}/merge/", merging).status_code == 400
    merge_players(*sample.as_owner, ids["Bo"], ids["Emil"], ["merge"])
    assert records(profile(sample, "Ana")["partners"], "games", "wins") == {"Bo": (2, 2)}

    api.patch(f"/api/v1{sample.home}league/", {"public": True})
    set_hidden(*sample.as_owner, ids["Bo"], True)
    api.credentials()
    shown = api.get(f"/api/v1{sample.home}players/{ids['Ana']}/").json()
    [game, _earlier] = api.get(f"/api/v1{sample.home}players/{ids['Ana']}/history/").json()[
        "results"
    ]
    assert (shown["partners"], game["partners"]) == ([], [sample.club.players.get(name="Bo").alias])

    ratings = sorted(sample.ratings().values())
    anonymise_player(*sample.as_owner, ids["Bo"], ["anonymise"])
    [partner] = profile(sample, "Ana")["partners"]
    assert (partner["player"][:2], partner["games"]) == ("P-", 2)
    assert sorted(sample.ratings().values()) == ratings


def test_an_archive_keeps_a_plays_sides(sample):
    log(sample, ("Ana Bo", 2), ("Chidi", 1))
    archive, elsewhere = make_archive(*sample.as_owner), Evening().club
    sample.club.events.all().delete()
    bring(archive, elsewhere)
    [play] = plays_data([Play.objects.get().pk], {}, private=True)
    assert [(side[0].place, len(side)) for side in play.sides] == [(1, 2), (2, 1)]


def test_a_seasons_results_name_the_sides_of_each_play_that_is_still_there(sample):
    season = sample.season()
    first = log(sample, ("Ana Bo", 9), ("Chidi Dara", 4))
    log(sample, ("Ana", 3), ("Bo", 2))
    log(sample, ("Ana Dara", 1), ("Chidi Bo", 4))
    url, own = f"/seasons/{season.slug}/", f"players/{sample.ids['Ana']}/"

    def company():
        results = sample.api().get(f"/api/v1{url}{own}").json()["results"]
        return [(each["place"], each["partners"], each["opponents"]) for each in results]

    expected = [(2, ["Dara"], ["Bo", "Chidi"]), (1, [], []), (1, ["Bo"], ["Chidi", "Dara"])]
    assert company() == expected
    assert "with Dara, against Bo and Chidi" in sample.browser().get(url + own).text
    assert ",Bo,Chidi & Dara" in sample.api().get(f"/api/v1{url}exports/results.csv").text
    close_season(season, sample.owner)
    assert company() == expected
    sample.api().delete(f"/api/v1{sample.home}plays/{first['id']}/")
    assert company() == [(2, [], []), (1, [], []), (1, [], [])]
