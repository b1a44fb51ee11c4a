import csv
import io
from datetime import date, timedelta
from decimal import Decimal

import pytest

from tests.support.evening import refused
from tests.support.league import DAY, Sample
from tournaments.events.setup.deleting import delete_event
from tournaments.exchange import season_exports
from tournaments.leagues import seeding
from tournaments.leagues.plays import adding, recording
from tournaments.leagues.plays.adding import add_plays
from tournaments.leagues.seasons import closing, parts
from tournaments.leagues.seasons.editing import update_season
from tournaments.leagues.seasons.standings import results_by_player
from tournaments.models import Player, Tally
from tournaments.scoring import parse_scoring


@pytest.fixture
def regular(sample):
    """Ana comes often and mostly loses. Bo wins twice, and Dara once."""
    for winner in ("Bo", "Bo", "Dara"):
        sample.add(Ana=1, **{winner: 2})
    sample.add(Ana=1, Chidi=2)
    sample.add(Ana=2, Chidi=1)
    return sample


def play_event(sample, scores=(9, 8, 7, 6)):
    sample.enter(len(scores))
    sample.seat_in_order()
    sample.record(1, scores)


def test_each_method_ranks_the_same_plays_its_own_way(regular):
    total, best = regular.season(), regular.season(method="best", best_of=2)
    mean = regular.season(method="mean", min_games=2)
    beaten = regular.season(method="opponents", min_games=2)
    assert regular.totals(total) == {"Ana": "21", "Bo": "18", "Chidi": "12", "Dara": "9"}
    assert regular.totals(best) == {"Ana": "12", "Bo": "18", "Chidi": "12", "Dara": "9"}
    assert regular.totals(best, "rank") == {"Bo": 1, "Chidi": 2, "Ana": 3, "Dara": 4}
    assert regular.totals(mean) == {"Bo": "9", "Chidi": "6", "Ana": "4.2", "Dara": "9"}
    assert regular.totals(mean, "rank") == {"Bo": 1, "Chidi": 2, "Ana": 3, "Dara": None}
    assert list(regular.totals(beaten, "opponents_beaten").values()) == ["1", "0.5", "0.2", "1"]
    results = results_by_player(best)[regular.ids["Ana"]]
    assert [(r.points, r.counted) for r in results] == [
        ("9", True),
        *[("3", False)] * 3,
        ("3", True),
    ]


def test_games_are_weighted_in_totals_means_and_opponents_beaten(sample):
    sample.add("Brass", Ana=2, Bo=1)
    sample.add("Azul", Ana=1, Bo=2)
    sample.add("Snap", Ana=1, Chidi=2)
    season = sample.season(other_games_weight=Decimal("0.5"))
    for name, weight in (("Brass", 2), ("Snap", 0)):
        parts.weigh_game(season, sample.owner, sample.club.games.get(name=name).pk, Decimal(weight))
    assert sample.totals(season) == {"Ana": "19.5", "Bo": "10.5"}
    update_season(season, sample.owner, {"method": "mean"})
    assert sample.totals(season) == {"Ana": "7.8", "Bo": "4.2"}
    assert sample.totals(season, "opponents_beaten") == {"Ana": "0.8", "Bo": "0.2"}


def test_an_event_counts_by_final_place_weight_and_field_beside_plays(sample):
    play_event(sample, (9, 8, 8, 6))
    sample.add(Ana=1, Emil=2)
    season = sample.season(event_points=[10, 6, 4])
    parts.count_event(season, sample.owner, sample.event.slug, Decimal(2))
    assert sample.totals(season) == {
        "Ana": "23",
        "Bo": "10",
        "Chidi": "10",
        "Emil": "9",
        "Dara": "0",
    }
    update_season(season, sample.owner, {"standard_field": 8})
    assert sample.totals(season)["Bo"] == "5"
    sample.record(1, (9, 8, 7, 6))
    assert [sample.totals(season)[name] for name in ("Bo", "Chidi")] == ["6", "4"]
    parts.drop_event(season, sample.owner, sample.event.slug)
    assert sample.totals(season) == {"Emil": "9", "Ana": "3"}


def test_counting_a_private_event_asks_first_and_one_made_private_later_drops_out(sample):
    play_event(sample)
    season = sample.season()
    parts.count_event(season, sample.owner, sample.event.slug)
    assert len(sample.totals(season)) == 4
    sample.set(public=False)
    assert sample.totals(season) == {}
    other = sample.season()
    with refused("release"):
        parts.count_event(other, sample.owner, sample.event.slug)
    assert not other.counted_events.exists()
    parts.count_event(other, sample.owner, sample.event.slug, confirmed=["release"])
    assert sample.totals(other)["Ana"] == "25"


def test_a_table_larger_than_the_points_list_borrows_the_nearest(sample):
    players = [Player.objects.create(club=sample.club, name=f"Guest {n}") for n in range(10)]
    seats = [adding.NewSeat(player.pk, place=n) for n, player in enumerate(players, 1)]
    adding.add_plays(*sample.as_owner, [adding.NewPlay("Werewolf", DAY, seats)])
    assert " ".join(sample.totals(sample.season()).values()) == "15 11 8 6 4 3 1 0 0 0"


def test_opening_totals_add_to_sums_and_join_means(sample):
    sample.add(Ana=2, Bo=1)
    season = sample.season(method="best", best_of=1)
    openings = [parts.Opening("bo", Decimal("20.5"), 4), parts.Opening("Zed", Decimal(12), 2)]
    with refused("new_players"):
        parts.enter_openings(season, sample.owner, openings)
    assert not sample.club.players.filter(name="Zed").exists()
    parts.enter_openings(season, sample.owner, openings, ["new_players"])
    assert sample.totals(season) == {"Bo": "23.5", "Zed": "12", "Ana": "9"}
    update_season(season, sample.owner, {"method": "mean", "min_games": 2})
    assert sample.totals(season) == {"Zed": "6", "Bo": "4.7", "Ana": "9"}
    assert sample.totals(season, "rank") == {"Zed": 1, "Bo": 2, "Ana": None}
    with refused("games_missing"):
        parts.enter_openings(season, sample.owner, [parts.Opening("Ana", Decimal(5))])


def divided(sample, points, **settings):
    """Ana to Dara are in the upper division, and the others in the lower."""
    season = sample.season(**settings)
    parts.set_divisions(season, sample.owner, ["Upper", "Lower"])
    upper = season.divisions.get(name="Upper").pk
    members = {
        pk: {"opening_points": worth, "division": upper if n < 4 else None, "team": "AB"[n % 2]}
        for n, (pk, worth) in enumerate(zip(sample.ids.values(), points, strict=True))
    }
    parts.set_members(season, sample.owner, members)
    return season


def test_promotion_and_relegation_carry_into_the_next_season(sample):
    season = divided(sample, [4, 3, 2, 1, 5, 9, 7, 6], movers=1, ends_on=DAY)
    assert list(sample.totals(season, "rank").values()) == [1, 2, 3, 4] * 2
    with refused("season_open"):
        closing.start_next_season(season, sample.owner, {"name": "Summer"})
    closing.close_season(season, sample.owner)
    summer = closing.start_next_season(season, sample.owner, {"name": "Summer"})
    upper = [name for name, at in sample.totals(summer, "division").items() if at == "Upper"]
    assert (upper, summer.starts_on) == (["Ana", "Bo", "Chidi", "Farah"], DAY + timedelta(1))
    assert set(sample.totals(summer).values()) == {"0"}
    assert set(sample.totals(summer, "move").values()) == {""}
    assert sample.totals(summer, "team") == sample.totals(season, "team")
    with refused("has_next"):
        closing.start_next_season(season, sample.owner, {"name": "Again"})


@pytest.mark.parametrize(
    ("up", "down", "moved"),
    [(1, 2, "Chidi Dara Farah"), (2, 0, "Farah Gus"), (0, 9, "Bo Chidi Dara")],
)
def test_the_numbers_who_go_up_and_down_may_differ(sample, up, down, moved):
    season = divided(sample, [4, 3, 2, 1, 5, 9, 7, 6], movers=up, relegated=down)
    assert [name for name, move in sample.totals(season, "move").items() if move] == moved.split()


def test_a_tie_across_the_line_goes_the_players_way(sample):
    moves = sample.totals(divided(sample, [4, 3, 2, 2, 9, 9, 7, 6], movers=1), "move")
    assert {name: move for name, move in moves.items() if move} == {"Emil": "up", "Farah": "up"}


def test_divisions_keep_their_players_when_renamed_or_reordered(sample):
    season = divided(sample, range(1, 9))
    parts.set_divisions(season, sample.owner, ["Premier", "Lower"])
    assert sample.totals(season, "division")["Ana"] == "Premier"
    parts.set_divisions(season, sample.owner, ["Elite", "Premier", "Lower"])
    assert sample.totals(season, "division")["Ana"] == "Premier"
    parts.set_divisions(season, sample.owner, [])
    assert sample.totals(season, "rank")["Hana"] == 1


def test_teams_add_up_their_best_players(sample):
    season = divided(sample, [10, 6, 1, 6, 1, 6, 9, 6])
    assert [(t.rank, t.team, t.value) for t in sample.table(season).teams()] == [
        (1, "B", 24),
        (2, "A", 21),
    ]
    update_season(season, sample.owner, {"team_best": 2})
    assert [(t.team, t.value) for t in sample.table(season).teams()] == [("A", 19), ("B", 12)]


def test_a_closed_season_is_frozen_until_it_is_reopened(sample):
    play_event(sample)
    play, season = sample.add(Emil=2, Farah=1), sample.season()
    parts.count_event(season, sample.owner, sample.event.slug)
    before = list(sample.table(season).data()), results_by_player(season)
    with refused("loose_ends"):
        closing.close_season(season, sample.owner)
    closing.close_season(season, sample.owner, ["loose_ends"])
    recording.remove_play(*sample.as_owner, play.pk)
    delete_event(*sample.desk, ["delete_event"])
    sample.add(Gus=2, Hana=1)
    Tally.objects.all().delete()
    assert (list(sample.table(season).data()), results_by_player(season)) == before
    with refused("season_closed"):
        update_season(season, sample.owner, {"method": "mean"})
    update_season(season, sample.owner, {"name": "Old", "public": True})
    closing.reopen_season(season, sample.owner)
    assert sample.totals(season) == {"Gus": "9", "Hana": "3"}


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({"name": " "}, "name_missing"),
        ({"starts_on": DAY, "ends_on": date(2020, 1, 1)}, "bad_dates"),
        ({"method": "luck"}, "bad_method"),
        ({"best_of": 0}, "out_of_range"),
        ({"event_points": []}, "out_of_range"),
        ({"other_games_weight": Decimal(-1)}, "out_of_range"),
    ],
)
def test_bad_settings_are_refused(sample, settings, code):
    with refused(code):
        sample.season(**settings)
    assert not sample.club.seasons.exists()


def test_a_season_takes_nothing_from_another_club(sample):
    season, other = sample.season(), Sample()
    other.add(Ana=1, Bo=2)
    with refused("no_event"):
        parts.count_event(season, sample.owner, other.event.slug)
    with refused("no_game"):
        parts.weigh_game(season, sample.owner, other.club.games.get().pk, Decimal(2))
    with refused("no_player"):
        parts.set_members(season, sample.owner, {other.ids["Ana"]: {"team": "A"}})
    assert sample.totals(season) == {}


def test_exports_match_the_table_and_keep_formulas_as_text(sample):
    sample.add("=1+1", Ana=2, Bo=1)
    table = sample.table(sample.season())

    def rows(kind):
        text = season_exports.download(table, kind, "csv").content.decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text)))

    assert [(row["rank"], row["player"], row["points"]) for row in rows("standings")] == [
        ("1", "Ana", "9"),
        ("2", "Bo", "3"),
    ]
    assert [(row["game"], row["date"]) for row in rows("results")] == [("'=1+1", "2024-03-01")] * 2


def seeds(sample):
    return [(each.seed, each.entrant.name) for each in seeding.first_entries(sample.event)]


def test_a_seasons_top_players_are_entered_and_seeded_with_those_who_tie(sample):
    season = sample.season()
    namesake = Player.objects.create(club=sample.club, name="Ana")
    worth = {namesake.pk: 9, sample.ids["Bo"]: 5, sample.ids["Gus"]: 5, sample.ids["Hana"]: 1}
    parts.set_members(season, sample.owner, {p: {"opening_points": n} for p, n in worth.items()})
    sample.enter(["Walk-in", "Hana"])
    assert seeding.seed_from_season(*sample.desk, season, 2) == 3
    assert seeds(sample) == [(1, "Ana"), (2, "Bo"), (3, "Gus"), (4, "Hana"), (None, "Walk-in")]
    assert sample.entrant("Ana").player == namesake


def test_ratings_seed_a_first_round_until_it_is_drawn(sample):
    sample.enter(4)
    with refused("nobody_rated"):
        seeding.seed_by_rating(*sample.desk)
    sample.add(Dara=4, Chidi=3, Bo=2, Ana=1)
    seeding.seed_by_rating(*sample.desk)
    assert seeds(sample) == [(1, "Dara"), (2, "Chidi"), (3, "Bo"), (4, "Ana")]
    sample.set(smallest_table=2, largest_table=2)
    sample.draw()
    assert all(len({"Dara", "Chidi"} & set(names)) == 1 for names in sample.plan()[0].values())
    with refused("already_drawn"):
        seeding.seed_by_rating(*sample.desk)


@pytest.mark.parametrize("last_day", [None, date(2024, 12, 31)])
def test_reopening_a_season_takes_in_none_of_the_next_ones_plays(sample, last_day):
    spring, later = sample.season(ends_on=last_day), DAY + timedelta(30)
    sample.add(Ana=2, Bo=1)
    before = sample.totals(spring)
    closing.close_season(spring, sample.owner)
    closing.start_next_season(spring, sample.owner, {"name": "Summer", "starts_on": later})
    sample.add("Hive", later, Ana=1, Bo=2)
    closing.reopen_season(spring, sample.owner)
    assert sample.totals(spring) == before


def test_a_next_season_with_no_first_day_does_not_count_the_last_again(sample):
    spring = sample.season()
    sample.add(Ana=2, Bo=1)
    closing.close_season(spring, sample.owner)
    summer = closing.start_next_season(spring, sample.owner, {"name": "S", "starts_on": None})
    assert sample.totals(summer) == {}


def test_an_imported_season_says_what_it_leaves_out_and_its_next_counts_logged_plays(sample):
    imported, later = sample.season(counts_plays=False), DAY + timedelta(30)
    sample.add(Ana=2, Bo=1, season=imported)
    assert "none that members log" in sample.browser().get(f"/seasons/{imported.slug}/").text
    closing.close_season(imported, sample.owner)
    summer = closing.start_next_season(imported, sample.owner, {"name": "S", "starts_on": later})
    sample.add("Hive", later, Gus=2, Hana=1)
    assert list(sample.totals(summer)) == ["Gus", "Hana"]


def test_a_season_cannot_turn_to_averages_over_opening_points_without_games(sample):
    season = sample.season()
    parts.set_members(season, sample.owner, {sample.ids["Ana"]: {"opening_points": 40}})
    with refused("games_missing"):
        update_season(season, sample.owner, {"method": "mean"})
    parts.set_members(season, sample.owner, {sample.ids["Ana"]: {"opening_games": 8}})
    update_season(season, sample.owner, {"method": "mean"})
    assert sample.totals(season) == {"Ana": "5"}


def test_a_teams_spelling_changes_once_all_its_players_have_the_new_one(sample):
    season, pair = sample.season(), (sample.ids["Ana"], sample.ids["Bo"])
    for players, typed, kept in [
        (pair, "reds", "reds"),
        (pair[:1], "REDS", "reds"),
        (pair, "Reds", "Reds"),
    ]:
        parts.set_members(season, sample.owner, {pk: {"team": typed} for pk in players})
        assert [team.team for team in sample.table(season).teams()] == [kept]


def test_shares_of_very_many_different_totals_can_be_stored(sample):
    season = sample.season(play_scoring=parse_scoring({"share_points": 1, "share_power": 4}))
    plays = [sample.new_play(Ana=10**11 + n, Bo=10**11 - n) for n in range(1, 150)]
    add_plays(*sample.as_owner, plays)
    assert sample.totals(season) == {"Ana": "74.5", "Bo": "74.5"}
