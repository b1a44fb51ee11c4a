"""A league's forms when they have gone stale, the questions that they ask, and the season's log."""

from decimal import Decimal

import pytest

from tests.support.archives import bring
from tests.support.evening import Evening
from tests.support.html_forms import OpenForm
from tournaments.exchange.archive.exporting import make_archive
from tournaments.leagues import seeding
from tournaments.leagues.change import league_of
from tournaments.leagues.players.anonymising import anonymise_player
from tournaments.leagues.players.editing import merge_players, set_own_link
from tournaments.leagues.seasons import closing, parts
from tournaments.leagues.seasons.editing import update_season
from tournaments.leagues.seasons.parts import Opening
from tournaments.leagues.settings import update_league
from tournaments.models import Player, Season
from tournaments.scoring import parse_scoring


@pytest.fixture
def season(sample):
    season = sample.season()
    season.url = f"/seasons/{season.slug}/"
    return season


def member(season, name):
    stored = season.members.get(player__name=name)
    return stored.team, stored.opening_points, stored.opening_games


def test_saving_a_team_keeps_the_totals_that_were_entered_meanwhile(sample, season):
    grid, ana = OpenForm(sample.browser(), f"{season.url}players/", "members"), sample.ids["Ana"]
    totals = [Opening("Ana", Decimal("42.5"), 7), Opening("Bo", Decimal(3), 1)]
    parts.enter_openings(season, sample.owner, totals)
    merge_players(*sample.as_owner, sample.ids["Gus"], sample.ids["Hana"], ["merge"])
    assert grid.send({f"team-{ana}": "Reds"}).status_code == 204
    assert [member(season, name) for name in ("Ana", "Bo")] == [("Reds", 42.5, 7), ("", 3, 1)]

    assert "Opening points: Ana: 42.5" in grid.send({f"points-{ana}": "10"}).text
    assert grid.send({f"points-{ana}": "10"}, confirm="changed_meanwhile").status_code == 204
    OpenForm(sample.browser(), f"{season.url}players/", "members").send({f"games-{ana}": ""})
    assert member(season, "Ana") == ("Reds", 10, 0)


@pytest.mark.parametrize(
    ("page", "form", "typed", "meanwhile"),
    [
        (
            "settings/",
            "settings",
            {"name": "New"},
            {"public": True, "method": "best", "best_of": 4},
        ),
        ("settings/", "settings", {"method": "best"}, {"name": "Other", "counts_plays": False}),
        ("points/", "event-points", {"standard_field": 16}, {"event_points": ["3", "1"]}),
        ("players/", "divisions", {"team_best": 3}, {"movers": 5}),
    ],
)
def test_a_stale_form_saves_only_what_was_changed(sample, season, page, form, typed, meanwhile):
    opened = OpenForm(sample.browser(), season.url + page, form)
    update_season(season, sample.owner, meanwhile)
    parts.set_divisions(season, sample.owner, ["Top", "Rest"])
    assert opened.send(typed).status_code == 204
    assert Season.objects.values(*typed, *meanwhile).get() == typed | meanwhile
    assert season.divisions.count() == 2


def test_stale_points_and_league_settings_keep_the_other_persons_change(sample, season):
    points = OpenForm(sample.browser(), f"{season.url}points/", "play-points")
    settings = OpenForm(sample.browser(), f"{sample.home}league/", "settings")
    scoring = parse_scoring({"place_points": [5, 1]})
    update_season(season, sample.owner, {"play_scoring": scoring})
    update_league(*sample.as_owner, {"needs_approval": True})
    points.send({"ties": "high"})
    settings.send({"public": "on"})
    now = parse_scoring(Season.objects.get().play_scoring)
    assert logged(sample, season)[-1][1].endswith("changed from split to high")
    assert (now.place_points, now.ties) == (scoring.place_points, "high")
    assert (league_of(sample.club).public, league_of(sample.club).needs_approval) == (True, True)


def test_the_number_of_results_is_needed_only_where_it_counts(sample):
    form = OpenForm(sample.browser(), f"{sample.home}seasons/new/", "season")
    assert "Results that count" in form.send(name="Winter", best_of="").text
    assert form.send(name="Winter", method="total", best_of="").status_code == 204
    assert (Season.objects.get().method, Season.objects.get().best_of) == ("total", 10)


def test_what_cannot_be_undone_is_asked_about_first(sample, season):
    sample.add(Ana=2, Bo=1)
    sample.enter(["Ana", "Bo"])
    ana, game, event = sample.ids["Ana"], sample.club.games.get().pk, sample.event.slug
    set_own_link(*sample.as_owner, ana, wanted=True)
    seeding.seed_by_rating(*sample.desk)
    parts.count_event(season, sample.owner, event)
    parts.weigh_game(season, sample.owner, game, Decimal(2))
    parts.set_divisions(season, sample.owner, ["Top", "Rest"])
    parts.set_members(season, sample.owner, {ana: {"division": season.divisions.first().pk}})
    own = {"play_scoring": parse_scoring({"place_points": [5, 1]})}
    update_season(season, sample.owner, own)

    def asks(url, code, remains, **fields):
        assert (sample.browser().post(url, fields).status_code, remains.exists()) == (422, True)
        sample.browser().post(url, fields | {"confirm": code})
        assert not remains.exists()

    club, do = f"{sample.home}do/", f"{season.url}do/"
    asks(f"{club}revoke-link/", "revoke_link", Player.objects.exclude(link=""), player=ana)
    seeds = sample.event.stages.get().entries.exclude(seed=None)
    asks(f"{club}clear-seeds/", "clear_seeds", seeds, event=event)
    asks(f"{do}drop-event/", "drop_event", season.counted_events, event=event)
    asks(f"{do}weigh-game/", "drop_weight", season.game_weights, game=game)
    asks(f"{do}save-divisions/", "drop_division", season.divisions, divisions="")
    custom = Season.objects.filter(play_scoring=season.play_scoring)
    asks(f"{do}use-preset/", "use_preset", custom, preset="win-draw")
    closing.close_season(season, sample.owner)
    asks(f"{do}reopen/", "reopen", season.final_rows)


def logged(evening, season):
    entries = evening.api().get(f"/api/v1/seasons/{season.slug}/log/").json()["results"]
    return [(each["who"], each["text"]) for each in reversed(entries)]


def test_a_season_logs_who_changed_what_and_its_archive_keeps_that(sample, season):
    other, ana, event = sample.staff("organiser"), sample.ids["Ana"], sample.event.slug
    sample.add(Ana=2, Bo=1, season=season)
    update_season(season, other, {"name": "Spring", "method": "best", "public": True})
    parts.count_event(season, other, event)
    parts.count_event(season, other, event, Decimal("1.5"))
    parts.drop_event(season, other, event)
    parts.weigh_game(season, other, sample.club.games.get().pk, Decimal(2))
    parts.set_divisions(season, other, ["Top", "Rest"])
    parts.set_members(season, other, {ana: {"opening_points": 7, "team": ""}})
    closing.close_season(season, other)
    closing.reopen_season(season, other)
    log = logged(sample, season)
    assert [text for _who, text in log] == [
        "Created the season",
        "Imported plays: 1",
        "Anyone may see the table: changed from No to Yes",
        "Rank by: changed from Total points to Best results",
        "Counted Night, at a weight of 1",
        "Weight of Night: changed from 1 to 1.5",
        "Stopped counting Night, which had a weight of 1.5",
        "Weight of Catan: changed from empty to 2",
        "Divisions: changed from empty to Top, Rest",
        "Opening points of Ana: changed from 0 to 7",
        "Closed the season",
        "Reopened the season",
    ]
    assert (log[0][0], log[-1][0]) == (sample.owner.user.username, other.user.username)
    assert "Opening points of Ana" in sample.browser().get(f"{season.url}log/").text
    assert sample.browser(sample.staff("scorer")).get(f"{season.url}log/").status_code == 403

    elsewhere = Evening()
    club = bring(make_archive(*sample.as_owner), elsewhere.club, elsewhere.owner).club
    assert logged(elsewhere, club.seasons.get()) == log


def test_the_log_follows_a_merge_and_forgets_an_anonymised_name(sample, season):
    ana, gus = sample.ids["Ana"], sample.ids["Gus"]
    for team in ("Ana & Bo", "Reds"):
        parts.set_members(season, sample.owner, {gus: {"team": team}})
    merge_players(*sample.as_owner, ana, gus, ["merge"])
    anonymise_player(*sample.as_owner, ana, ["anonymise"])
    code = Player.objects.get(pk=ana).name
    assert [text for _who, text in logged(sample, season)][1:] == [
        f"Team of {code}: changed from empty to {code} & Bo",
        f"Team of {code}: changed from {code} & Bo to Reds",
        f"Merged a duplicate's place and opening totals into {code}",
    ]
