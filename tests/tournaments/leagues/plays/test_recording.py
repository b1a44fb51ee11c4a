from datetime import timedelta
from decimal import Decimal

import pytest

from tests.support.evening import refused
from tests.support.league import DAY, Sample
from tournaments.accounts.actor import Actor
from tournaments.events.access import listed_events
from tournaments.events.audit import sentence
from tournaments.leagues.players.editing import add_player, set_own_link
from tournaments.leagues.plays.queries import STATUSES, logged_games, plays_of
from tournaments.leagues.plays.recording import (
    EnteredPlay,
    EnteredSeat,
    approve_play,
    correct_play,
    log_play,
    remove_play,
    restore_play,
    take_back,
)
from tournaments.leagues.settings import renew_link, update_league
from tournaments.models import AuditEntry, Result


def play(game="Hive", lowest_wins=False, **scores):
    seats = [EnteredSeat(name, Decimal(score)) for name, score in scores.items()]
    return EnteredPlay(game, DAY, seats, lowest_wins=lowest_wins)


def test_a_member_logs_a_play_by_names_old_and_new(sample):
    season = sample.season()
    log_play(sample.club, sample.member, play(ana=1, Newcomer=2))
    assert sample.totals(season) == {"Newcomer": "9", "Ana": "3"}
    assert list(listed_events(sample.owner)) == [sample.event]


def test_a_refused_play_leaves_no_player_or_game_behind(sample):
    with refused("duplicate_player"):
        log_play(sample.club, sample.member, play(Newcomer=1, newcomer=2))
    assert (sample.club.players.count(), sample.club.games.count()) == (8, 0)


def test_only_members_log_plays_and_a_renewed_link_shuts_them_out(sample):
    old = sample.member
    renew_link(*sample.as_owner, "member", ["renew_link"])
    for outsider in (Actor(), Actor(links=[""]), old, Sample().member, Sample().owner):
        with refused("forbidden"):
            log_play(sample.club, outsider, play(Ana=1, Bo=2))


def test_a_members_own_link_signs_their_plays_and_can_be_revoked(sample):
    bo = set_own_link(*sample.as_owner, sample.ids["Bo"], wanted=True)
    assert log_play(sample.club, Actor(links=[bo.link]), play(Ana=1, Bo=2)).logged_by == bo
    set_own_link(*sample.as_owner, bo.pk, wanted=False)
    with refused("forbidden"):
        log_play(sample.club, Actor(links=[bo.link]), play(Ana=3, Bo=2))


def test_a_play_sent_twice_is_stored_once_and_one_from_a_second_phone_is_queried(sample):
    first = log_play(sample.club, sample.member, play(Ana=1, Bo=2), client_id="a")
    assert log_play(sample.club, sample.member, play(Ana=1, Bo=2), client_id="a") == first
    with refused("same_play"):
        log_play(sample.club, sample.member, play(Bo=2, Ana=1), client_id="b")
    log_play(sample.club, sample.member, play(Bo=2, Ana=1), client_id="b", confirmed=["same_play"])
    assert sample.club.plays.count() == 2


def test_with_approval_a_members_play_waits_and_a_scorers_does_not(sample):
    season, scorer = sample.season(), sample.staff("scorer")
    update_league(*sample.as_owner, {"needs_approval": True})
    waiting = log_play(sample.club, sample.member, play(Ana=1, Bo=2))
    log_play(sample.club, scorer, play(Gus=1, Hana=2))
    assert set(sample.totals(season)) == {"Gus", "Hana"}
    with refused("forbidden"):
        approve_play(sample.club, sample.member, waiting.pk)
    approve_play(sample.club, scorer, waiting.pk)
    assert sample.totals(season)["Bo"] == "9"


def test_the_lowest_score_can_win_and_the_game_remembers_it(sample):
    log_play(*sample.as_owner, play("Hearts", lowest_wins=True, Ana=26, Bo=3))
    assert sample.totals(sample.season()) == {"Bo": "9", "Ana": "3"}
    assert sample.club.games.get().lowest_wins


def test_a_sender_can_take_a_play_back_for_an_hour(sample):
    for key, score in (("a", 3), ("b", 4)):
        log_play(sample.club, sample.member, play(Ana=1, Bo=score), client_id=key)
    for guess in ("", "c"):
        with refused("no_play"):
            take_back(sample.club, sample.member, guess)
    take_back(sample.club, sample.member, "a")
    Result.objects.update(created_at=Result.objects.first().created_at - timedelta(hours=2))
    with refused("too_late"):
        take_back(sample.club, sample.member, "b")
    assert [plays_of(sample.club, s).count() for s in STATUSES] == [1, 0, 1]


def test_staff_correct_remove_and_restore_and_the_log_tells_of_it(sample):
    season, pk = sample.season(), log_play(*sample.as_owner, play(Ana=1, Bo=2)).pk
    correct_play(*sample.as_owner, pk, play(Ana=5, Chidi=2), revision=1)
    with refused("stale_revision"):
        correct_play(*sample.as_owner, pk, play(Ana=0, Chidi=2), revision=1)
    remove_play(*sample.as_owner, pk)
    assert sample.totals(season) == {}
    restore_play(*sample.as_owner, pk)
    assert sample.totals(season) == {"Ana": "9", "Chidi": "3"}
    entries = AuditEntry.objects.filter(event__kind="club_night").order_by("pk")
    assert [sentence(entry) for entry in entries] == [
        "Logged play 1: Ana 1, Bo 2",
        "Corrected play 1 to Ana 5, Chidi 2",
        "Removed play 1",
        "Restored play 1",
    ]


@pytest.mark.parametrize("service", [approve_play, remove_play, restore_play])
def test_another_clubs_play_is_out_of_reach(sample, service):
    with refused("no_play"):
        service(*sample.as_owner, Sample().add(Ana=1, Bo=2).pk)


def test_a_name_that_two_players_share_must_be_picked_from_the_list(sample):
    add_player(*sample.as_owner, "Ana", ["same_name"])
    with refused("which_player"):
        log_play(*sample.as_owner, play(Ana=1, Bo=2))


def test_a_script_that_does_not_say_which_way_a_game_is_won_gets_the_remembered_one(sample):
    log_play(*sample.as_owner, play("Golf", lowest_wins=True, Ana=70, Bo=80))
    seats = [{"player": "Ana", "score": 90}, {"player": "Bo", "score": 72}]
    reply = sample.api().post(
        f"/api/v1{sample.home}plays/", {"game": "golf", "seats": seats}, format="json"
    )
    assert reply.json()["seats"][0]["player_id"] == sample.ids["Bo"]
    assert sample.club.games.get(name="Golf").lowest_wins


def test_a_game_is_listed_only_while_a_play_of_it_counts(sample):
    update_league(*sample.as_owner, {"needs_approval": True})
    logged = log_play(sample.club, sample.member, play("Hvie", Ana=1, Bo=2))
    assert logged_games(sample.club) == []
    approve_play(*sample.as_owner, logged.pk)
    assert len(logged_games(sample.club)) == 1
    remove_play(*sample.as_owner, logged.pk)
    assert logged_games(sample.club) == []


def test_a_filter_by_an_impossible_game_is_refused(sample):
    assert sample.api().get(f"/api/v1{sample.home}plays/?game={10**30}").status_code == 400


def test_a_later_slip_does_not_reverse_a_play_that_is_opened_for_correction(sample):
    earlier = log_play(*sample.as_owner, play(Ana=9, Bo=1))
    slip = play(lowest_wins=True, Ana=5, Bo=2)
    log_play(*sample.as_owner, slip, confirmed=["against_rule"])
    sample.club.games.update(lowest_wins=True)
    page = sample.browser().get(f"{sample.home}plays/{earlier.pk}/")
    assert page.context["picker"]["play"]["lowest_wins"] is False


def test_the_event_that_stores_plays_has_no_desk_or_api(sample):
    sample.add(Ana=2, Bo=1)
    slug = sample.club.events.get(kind="club_night").slug
    assert sample.browser().get(f"/events/{slug}/desk/").status_code == 404
    assert sample.api().patch(f"/api/v1/events/{slug}/", {"public": True}).status_code == 404


def test_places_with_nobody_first_are_queried(sample):
    both_second = EnteredPlay("Hive", DAY, [EnteredSeat(name, place=2) for name in ("Ana", "Bo")])
    with refused("no_first_place"):
        log_play(sample.club, sample.member, both_second)
