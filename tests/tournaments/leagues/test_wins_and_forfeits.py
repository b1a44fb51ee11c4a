"""A season, the ratings and a profile agree on what a result was."""

from decimal import Decimal

from tournaments.events.results.lines import SeatEntry
from tournaments.events.results.recording import record_result
from tournaments.events.rounds import lifecycle
from tournaments.events.seating import seats
from tournaments.leagues.plays import recording
from tournaments.leagues.plays.game_rules import set_game_rule
from tournaments.leagues.seasons import parts


def profile(sample, name):
    return sample.api().get(f"/api/v1{sample.home}players/{sample.ids[name]}/").json()


def test_a_shared_first_place_is_the_same_share_of_a_win_everywhere(sample):
    season = sample.season()
    sample.add(Ana=2, Bo=1)
    sample.add(Ana=2, Bo=2, Chidi=1)
    assert sample.totals(season, "wins")["Ana"] == "1.5"
    ana = profile(sample, "Ana")
    assert (ana["standing"]["wins"], ana["games"][0]["wins"]) == (1.5, 1.5)
    page = sample.browser().get(f"{sample.home}players/{sample.ids['Ana']}/").text
    assert "<dd>1.5</dd>" in page

    thirds = [sample.add(Gus=1, Hana=1, Dara=1) for _ in range(4)]
    assert profile(sample, "Gus")["standing"]["wins"] == 1.333333
    recording.remove_play(*sample.as_owner, thirds[0].pk)
    assert repr(profile(sample, "Gus")["standing"]["wins"]) == "1"


def record(sample, table, **scores):
    """A score of None is a forfeit."""
    entries = [SeatEntry(n, s and Decimal(s), forfeit=s is None) for n, s in scores.items()]
    record_result(*sample.desk, 1, table, entries, confirmed=["forfeit_scores"])


def test_a_forfeit_earns_nothing_and_changes_no_rating(sample):
    season = sample.season()
    parts.count_event(season, sample.owner, sample.event.slug)
    sample.enter(7)
    tables = [["Ana", "Bo", "Chidi"], ["Dara", "Emil"], ["Farah", "Gus"]]
    lifecycle.draw_round(*sample.desk, by_hand=True)
    seats.set_seating(*sample.desk, 1, [list(map(sample.id, names)) for names in tables])
    lifecycle.publish_round(*sample.desk, 1)
    record(sample, 1, Ana=5, Bo=3, Chidi=None)
    record(sample, 2, Dara=1, Emil=None)
    record(sample, 3, Farah=None, Gus=None)
    assert set(sample.totals(season)) == {"Ana", "Bo", "Dara"}
    rated = {name: rating for (name, _game), rating in sample.ratings().items()}
    sample.add(Farah=5, Gus=3)
    assert rated == {"Ana": sample.ratings()["Farah", None], "Bo": sample.ratings()["Gus", None]}

    unplayed = {name: profile(sample, name)["unplayed"] for name in ("Ana", "Chidi", "Dara", "Gus")}
    forfeits = {name: [each["forfeit"] for each in own] for name, own in unplayed.items()}
    assert forfeits == {"Ana": [], "Chidi": [True], "Dara": [False], "Gus": [True]}
    assert "Walkover" in sample.browser().get(f"{sample.home}players/{sample.ids['Dara']}/").text


def test_an_events_table_is_rated_by_its_games_rule(sample):
    sample.event.game = sample.club.games.create(name="Hearts")
    sample.event.save()
    sample.enter(3)
    sample.seat_in_order()
    sample.record(1, [68, 4, 30])
    set_game_rule(*sample.as_owner, sample.event.game_id, True, ["reranks_results"])
    assert [name for (name, game), rating in sample.ratings().items() if game and rating[3]] == [
        "Bo"
    ]


def test_a_walkover_in_a_round_that_was_unpublished_earns_nothing(sample):
    season = sample.season()
    parts.count_event(season, sample.owner, sample.event.slug, Decimal(1))
    ana, bo = sample.enter(2)
    sample.seat_in_order(2)
    record_result(*sample.desk, 1, 1, [SeatEntry(ana.pk), SeatEntry(bo.pk, forfeit=True)])
    assert sample.totals(season) == {"Ana": "25"}
    lifecycle.unpublish_round(*sample.desk, 1, ["has_results"])
    assert sample.totals(season) == {}
