import random
from datetime import date, timedelta
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openskill.models import PlackettLuce

from tests.support.league import DAY, Sample
from tournaments import tasks
from tournaments.events.setup.deleting import delete_event
from tournaments.events.setup.settings import finish_event
from tournaments.leagues import recount
from tournaments.leagues.access import league_access
from tournaments.leagues.change import league_of
from tournaments.leagues.players.profiles import past_games, profile, rating_list
from tournaments.leagues.plays import recording, storage
from tournaments.leagues.ratings.skill import NEWCOMER, rate
from tournaments.leagues.settings import release_events, rename_game
from tournaments.models import Entrant, Event, RatedSeat, Tally


def logged(sample, game, day, **scores):
    seats = [recording.EnteredSeat(sample.ids[n], Decimal(s)) for n, s in scores.items()]
    return recording.EnteredPlay(game, day, seats)


def test_ratings_are_openskills_per_game_and_overall(sample):
    sample.add("Catan", Ana=10, Bo=7, Chidi=7, Dara=3)
    sample.add("Hive", Ana=0, Bo=1)
    model = PlackettLuce()
    ana, bo, *_others = catan = model.rate([[model.rating()] for _ in range(4)], [1, 2, 2, 4])
    [overall], _bo = model.rate([ana, bo], [2, 1])
    ratings = sample.ratings()
    assert ratings["Ana", None] == (overall.mu, overall.sigma, 2, 1)
    assert ratings["Dara", "Catan"] == (catan[3][0].mu, catan[3][0].sigma, 1, 0)
    assert ratings["Bo", "Catan"] == ratings["Chidi", "Catan"]


@pytest.mark.parametrize("size", [2, 3, 8, 64])
def test_a_table_of_any_size_keeps_its_order_and_overshoots_for_nobody(size):
    after = [skill.mu for skill in rate([NEWCOMER] * size, range(1, size + 1))]
    assert after == sorted(after, reverse=True)
    assert sum(after) == pytest.approx(NEWCOMER.mu * size)
    assert max(abs(mu - NEWCOMER.mu) for mu in after) < NEWCOMER.sigma
    drawn = rate([NEWCOMER] * size, [1] * size)
    assert [skill.mu for skill in drawn] == pytest.approx([NEWCOMER.mu] * size)


def test_correcting_an_old_play_gives_the_ratings_of_one_that_was_always_right(sample):
    right = Sample()
    wrong = sample.add("Hive", DAY + timedelta(9), Ana=1, Bo=2, Emil=3)
    right.add("Catan", DAY, Ana=3, Bo=2, Chidi=1)
    for club in (sample, right):
        club.add("Catan", DAY + timedelta(1), Chidi=5, Dara=1)
        club.add("Hive", DAY + timedelta(2), Dara=5, Ana=1)
    assert sample.ratings() != right.ratings()
    correction = logged(sample, "Catan", DAY, Ana=3, Bo=2, Chidi=1)
    recording.correct_play(*sample.as_owner, wrong.pk, correction)
    assert sample.ratings() == right.ratings()


@pytest.mark.parametrize("method", ["best", "mean"])
def test_recounting_after_each_change_ends_where_one_fresh_count_does(sample, monkeypatch, method):
    monkeypatch.setattr(storage, "PLAYS_PER_EVENT", 5)
    dice, plays = random.Random(method), []
    season = sample.season(method=method, best_of=3, starts_on=DAY + timedelta(1))

    def anything():
        scores = {n: dice.randrange(4) for n in dice.sample(sorted(sample.ids), dice.randint(2, 4))}
        day = dice.choice([None, *(DAY + timedelta(n) for n in range(4))])
        return logged(sample, dice.choice(["Catan", "Hive"]), day, **scores)

    for step in range(30):
        if step < 5 or dice.random() < 0.4:
            plays.append(
                recording.log_play(*sample.as_owner, anything(), confirmed=["same_play"]).pk
            )
        elif dice.random() < 0.5:
            recording.correct_play(*sample.as_owner, dice.choice(plays), anything())
        else:
            undo = dice.choice([recording.remove_play, recording.restore_play])
            undo(*sample.as_owner, dice.choice(plays))
        recount.recount(sample.club)

    def everything():
        table, ratings = list(sample.table(season).data()), sample.ratings()
        history = RatedSeat.objects.values_list(
            "table_id", "player_id", "mu_before", "mu", "game_mu"
        )
        return table, ratings, sorted(history)

    stepwise = everything()
    Tally.objects.all().delete()
    assert everything() == stepwise


def test_a_tournaments_results_are_rated_corrected_and_forgotten(sample, monkeypatch):
    monkeypatch.setattr(recount, "_LONGEST_REST", 0)
    sample.set(game="Catan")
    sample.enter(4)
    sample.seat_in_order()
    sample.record(1, [1, 2, 3, 4])
    first = sample.ratings()
    assert recount.leagues_behind() == []
    sample.record(1, [4, 2, 3, 1])
    assert recount.leagues_behind() == [league_of(sample.club).pk]
    assert sample.ratings()["Ana", "Catan"] == first["Dara", "Catan"]
    delete_event(*sample.desk, ["delete_event"])
    assert sample.ratings() == {}


def test_bots_are_not_rated_and_beat_nobody(sample):
    sample.enter(["Ana", "Bot", "Bo"])
    Entrant.objects.filter(name="Bot").update(player=None, bot="easy", ranked=False)
    sample.seat_in_order()
    sample.record(1, [5, 9, 1])
    alone = Sample()
    alone.add(Ana=5, Bo=1)
    assert sample.ratings() == {key: r for key, r in alone.ratings().items() if key[1] is None}


@pytest.mark.parametrize("hiding", [{"public": False}, {"standings_top": 1}])
def test_a_restricted_event_is_rated_only_once_it_is_released(sample, hiding):
    sample.enter(2)
    sample.seat_in_order()
    sample.play()
    assert len(sample.ratings()) == 2
    sample.set(**hiding)
    assert sample.ratings() == {}
    release_events(*sample.as_owner, [sample.event.slug])
    assert len(sample.ratings()) == 2
    release_events(*sample.as_owner, [sample.event.slug], released=False)
    assert sample.ratings() == {}


def test_hidden_standings_are_not_rated_until_the_event_ends_even_if_released(sample):
    sample.set(standings_hidden=True)
    release_events(*sample.as_owner, [sample.event.slug])
    sample.enter(2)
    sample.seat_in_order()
    sample.play()
    assert sample.ratings() == {}
    finish_event(*sample.desk)
    assert len(sample.ratings()) == 2


def test_a_recount_that_was_overtaken_writes_nothing(sample):
    sample.add(Ana=2, Bo=1)
    slow = recount._read(league_of(sample.club).pk)
    slow.ratings.work_out()
    sample.add(Ana=1, Bo=2)
    ratings = sample.ratings()
    assert recount._write(slow) is False
    assert (sample.ratings(), RatedSeat.objects.count()) == (ratings, 4)


def test_one_more_play_costs_the_same_queries_however_long_the_history(sample, monkeypatch):
    monkeypatch.setattr(storage, "PLAYS_PER_EVENT", 2)
    sample.season()
    counts = []
    for _ in range(8):
        sample.add(Ana=2, Bo=1)
        with CaptureQueriesContext(connection) as queries:
            recount.recount(sample.club)
        counts.append(len(queries))
    assert Event.objects.filter(kind="club_night").count() == 4
    assert counts[1] == counts[7]


def test_a_page_leaves_a_long_recount_to_the_worker_and_says_so(sample, monkeypatch):
    monkeypatch.setattr(recount, "_QUICK_SEATS", 3)
    browser, path = sample.browser(), f"{sample.home}ratings/"
    sample.add(Ana=2, Bo=1)
    assert browser.get(path).context["behind"] is False
    sample.add(Gus=2, Hana=1)
    page = browser.get(path)
    assert (page.context["behind"], page.context["rated"]) == (True, 2)
    tasks.recount_league(league_of(sample.club).pk)
    assert browser.get(path).context["rated"] == 4


def test_two_spellings_of_a_game_can_be_joined(sample):
    one = Sample()
    for club, second in ((sample, "Settlers"), (one, "Catan")):
        club.add("Catan", Ana=2, Bo=1)
        club.add(second, Ana=1, Bo=2)
    sample.ratings()
    rename_game(
        *sample.as_owner, sample.club.games.get(name="Settlers").pk, "catan", ["merge_games"]
    )
    assert sample.ratings() == one.ratings()


def test_a_profile_has_history_rivals_and_best_games(sample):
    sample.add("Hive", None, Ana=1, Bo=1)
    for day in range(1, 6):
        sample.add("Catan", date(2024, 1, day), Ana=10 + day, Bo=5, Chidi=12)
    sample.ratings()
    access = league_access(sample.club.slug, sample.owner)
    ana = profile(access, sample.ids["Ana"])
    assert [(r.label, r.above, r.level, r.below) for r in ana.rivals] == [
        ("Bo", 5, 1, 0),
        ("Chidi", 3, 1, 1),
    ]
    assert [(g.game, g.wins, g.games, g.best_score) for g in ana.games] == [
        ("Catan", 3.5, 5, 15),
        ("Hive", 0.5, 1, 1),
    ]
    history = past_games(access, ana.seats, in_game=False)
    assert (history[0].opponents, history[-1].day) == (["Chidi", "Bo"], None)
    assert 1500 + sum(game.change for game in history) == ana.curve[-1][1] == ana.standing.rating
    assert [(row.label, row.rank) for row in rating_list(access)][-1] == ("Bo", 3)
