"""Each limit stops one who keeps at it, and has room for a hall behind one address."""

from datetime import timedelta

import pytest
from django.test import Client

from tests.support.evening import refused
from tests.support.league import Sample
from tests.support.pit import OnlineTable
from tournaments.accounts import rates
from tournaments.accounts.actor import Actor
from tournaments.accounts.tokens import create_token
from tournaments.common import limits
from tournaments.errors import TooMany
from tournaments.events.entrants import links
from tournaments.events.entrants.entering import Person
from tournaments.models import Action, Match, RateCount
from tournaments.online import matches

HALL, ELSEWHERE, PHONES = "203.0.113.7", "198.51.100.9", 1000


@pytest.fixture
def lower(monkeypatch):
    def to(**values):
        for name, most in values.items():
            real = getattr(limits, name)
            value = real._replace(most=most) if isinstance(real, limits.Rate) else most
            monkeypatch.setattr(limits, name, value)

    return to


def phone(address=HALL):
    return Client(REMOTE_ADDR=address)


def assert_told_to_wait(reply, seconds):
    assert (reply.status_code, int(reply["Retry-After"])) == (429, seconds)
    assert "Try again" in reply.text or "Wait" in reply.text


def new_game(*seats, client=None):
    body = {"game": "pit", "seats": seats}
    return (client or phone()).post("/api/v1/matches/", body, "application/json")


def sign_in(username, password, address=HALL):
    return phone(address).post("/sign-in/", {"username": username, "password": password})


def test_a_count_lapses_and_is_forgotten(time):
    rate = limits.Rate("sample", 2, timedelta(minutes=10))
    for subject in ("a", "a", "b"):
        rates.spend(rate, subject)
    time.now += timedelta(minutes=9)
    with refused("too_many", TooMany) as caught:
        rates.spend(rate, "a")
    assert (caught.value.wait.seconds, "in 1 minute." in caught.value.message) == (60, True)
    time.now += timedelta(minutes=1)
    for subject in ("a", "c"):
        rates.spend(rate, subject)
    assert list(RateCount.objects.values_list("count", flat=True)) == [1, 1]


def test_an_ipv6_subscriber_is_one_address_however_many_they_use():
    assert rates.address_of("2001:db8:0:1::1") == rates.address_of("2001:db8:0:1:ffff::2")
    assert rates.address_of("2001:db8:0:1::1") != rates.address_of("2001:db8:0:2::1")
    assert rates.address_of(f"::ffff:{HALL}") == HALL


def test_guessing_is_limited_by_name_and_by_address_but_signing_in_is_not(evening, time, lower):
    lower(WRONG_PASSWORDS_FROM_ADDRESS=3, WRONG_PASSWORDS_FOR_NAME=2)
    name = evening.owner.user.username
    assert [sign_in(name, "sample").status_code for _ in range(4)] == [302] * 4
    assert [sign_in(f"guess{n}", "x").status_code for n in range(3)] == [200] * 3
    assert_told_to_wait(sign_in("another", "x"), 3600)
    assert sign_in(name, "sample", ELSEWHERE).status_code == 302
    assert [sign_in(name.upper(), "x", f"192.0.2.{n}").status_code for n in (1, 2)] == [200] * 2
    assert_told_to_wait(sign_in(name, "sample", ELSEWHERE), 3600)


def test_one_address_cannot_lock_a_name_for_everyone_else(evening, lower):
    lower(WRONG_PASSWORDS_FOR_NAME=11)
    name = evening.owner.user.username
    assert_told_to_wait([sign_in(name, "x") for _ in range(13)][-1], 900)
    assert sign_in(name, "sample", ELSEWHERE).status_code == 302


def test_sign_ups_are_limited_by_phone_and_by_address(evening, time, lower):
    lower(SIGN_UPS=3, COMPANIONS=1)
    evening.set(signup_open=True)

    def sign_up(client, name):
        return client.post(f"/link/sign-up/{evening.event.signup_link}/", {"name": name})

    first = phone()
    assert [sign_up(first, name).status_code for name in ("Ana", "Bo")] == [302, 302]
    assert_told_to_wait(sign_up(first, "Chidi"), 3600)
    assert [sign_up(phone(), name).status_code for name in ("Ana", "Dara")] == [422, 302]
    assert_told_to_wait(sign_up(phone(), "Emil"), 3600)
    assert sign_up(phone(ELSEWHERE), "Farah").status_code == 302
    assert {each.name for each in evening.event.entrants.all()} == {"Ana", "Bo", "Dara", "Farah"}


def test_a_hall_behind_one_address_signs_up_and_plays(evening):
    """The first and the last phones are real. Those between only make their mark on the counts."""
    evening.set(signup_open=True)
    sample, hall = Sample(), Actor(address=HALL)

    def everything(number):
        name = f"Player {number}"
        links.sign_up(evening.event, hall, Person(name))
        assert new_game("human", "easy", "easy").status_code == 201
        assert sign_in(name, "mistyped").status_code == 200
        assert log_play(sample, number).status_code == 200

    everything(1)
    assert RateCount.objects.filter(count=1).count() >= 4
    RateCount.objects.update(count=PHONES - 1)
    everything(PHONES)
    in_play = OnlineTable.quick(["human"] * 4).arrive().match
    copies = (Match.objects.get(pk=in_play.pk) for _ in range(PHONES // 3))
    Match.objects.bulk_create(_as_new(match, number) for number, match in enumerate(copies))
    assert OnlineTable.quick().arrive().match.status == "playing"


def _as_new(match, number):
    match.pk, match.key = None, f"copy{number}"
    return match


def log_play(sample, score):
    form = {"game": "Go", "played_on": "2024-03-01", "player": ["name:Ana", "name:Bo"]}
    form["score"] = [score, 0]
    return sample.member_browser().post(f"{sample.home}do/log-play/", form, REMOTE_ADDR=HALL)


def test_members_plays_and_the_planner_are_limited(time, lower):
    lower(MEMBERS_PLAYS=1, ROTATIONS=1)
    sample, plan = Sample(), {"names": "8", "smallest_table": 4, "largest_table": 4, "rounds": 2}
    assert log_play(sample, 1).status_code == 200
    assert_told_to_wait(log_play(sample, 2), 3600)
    assert sample.club.plays.count() == 1
    assert phone().post("/planner/", plan).status_code == 302
    assert_told_to_wait(phone().post("/planner/", plan), 3600)


def test_an_account_makes_only_so_many_invitations_clubs_and_tokens(time, evening, lower):
    lower(INVITATIONS=1, NEW_CLUBS=2, TOKENS=1)
    owner, people = evening.browser(), f"/clubs/{evening.club.slug}/people/"
    for path, form, wait in ((people, {"role": "owner"}, 3600), ("/clubs/", {"name": "B"}, 86400)):
        assert owner.post(path, form).status_code == 302
        assert_told_to_wait(owner.post(path, form), wait)
    assert (evening.club.invitations.count(), evening.owner.user.memberships.count()) == (1, 2)
    create_token(evening.owner.user, "First")
    with refused("too_many_tokens"):
        create_token(evening.owner.user, "Second")


def test_a_players_link_cannot_fill_the_log(in_play, lower):
    lower(PLAYERS_CHANGES=2)
    for revision in (0, 1):
        in_play.report("Ana", 1, [revision, 2, 3, 4], revision=revision)
    version = in_play.version()
    with refused("too_many"):
        in_play.report("Ana", 1, [9, 2, 3, 4], revision=2)
    assert in_play.version() == version
    in_play.report("Emil", 2, [1, 2, 3, 4])
    in_play.record(1, [9, 2, 3, 4])


def test_making_quick_games_is_limited_by_address(time, lower):
    lower(NEW_QUICK_GAMES=2, NEW_GAMES_OF_BOTS=1)
    assert new_game("easy", "easy", "easy").status_code == 201
    assert_told_to_wait(new_game("easy", "easy", "easy"), 3600)
    assert phone().post("/play/", {"at_once": 1}).status_code == 302
    assert_told_to_wait(phone().post("/play/", {"at_once": 1}), 3600)
    assert new_game("human", "easy", "easy", client=phone(ELSEWHERE)).status_code == 201
    assert Match.objects.count() == 3


def test_only_so_many_quick_games_run_and_a_lobby_cannot_get_round_that(evening, lower):
    lower(QUICK_GAMES_OF_BOTS=1, QUICK_GAMES_WITH_BOTS=2, QUICK_GAMES_IN_PLAY=3)
    lobby, bots = OnlineTable.quick(["human", "easy", "easy"]), ["easy"] * 3
    assert new_game(*bots).status_code == 201
    assert_told_to_wait(new_game(*bots), 60)
    assert evening.api().post("/api/v1/matches/", {"game": "pit", "seats": bots}).status_code == 201
    with refused("too_many_games"):
        lobby.arrive()
    with refused("too_many_games"):
        lobby.order(lobby.actors[0], "start")
    assert OnlineTable.quick().arrive().match.status == "playing"
    assert_told_to_wait(new_game("human", "human", "human"), 60)
    Match.objects.filter(status="playing").update(status="finished")
    assert lobby.arrive().match.status == "playing"


def test_abandoned_quick_games_are_cleared_away_and_an_events_are_not(time, evening):
    lobby, left, at_event = (OnlineTable.quick() for _ in range(3))
    left.arrive().open_market()
    Match.objects.filter(pk=at_event.pk).update(event=evening.event)
    endless = matches.create_quick_game(Actor(), "pit", {}, ["easy"] * 3)

    def kept_after(**wait):
        time.now += timedelta(**wait)
        OnlineTable.quick()
        games = (endless, lobby, left, at_event)
        return [Match.objects.filter(pk=game.pk).exists() for game in games]

    assert kept_after(hours=11) == [True, True, True, True]
    assert kept_after(hours=2) == [False, True, True, True]
    assert kept_after(hours=12) == [False, False, True, True]
    assert kept_after(days=88) == [False, False, True, True]
    assert kept_after(days=1) == [False, False, False, True]
    assert not Action.objects.exists()
