"""Hands sent from phones: late, twice, from two at once, or after the end."""

from datetime import timedelta

import pytest

from tests.support.evening import refused
from tests.switching.test_race import Race
from tournaments.models import ScoreSheet
from tournaments.switching import hands
from tournaments.switching.hands import Where
from tournaments.switching.selectors import hands_data

HERE = Where(1, 1)


@pytest.fixture
def race(evening):
    return Race(evening, 14, wins_to_switch=3)


def send(race, by, winner, deal, **options):
    phone = race.evening.phone(race.name(1, by))
    hands.report_hand(race.evening.event, phone, HERE, deal, race.corner(1, winner), **options)


def recorded():
    return len(hands_data(ScoreSheet.objects.get()))


def test_a_second_phone_is_asked_about_the_same_winner_even_on_the_next_deals_form(race, time):
    send(race, by=0, winner=2, deal=1)
    with refused("another_hand") as question:
        send(race, by=1, winner=2, deal=2)
    assert question.value.details == (f"On the sheet already: {race.name(1, 2)}, Wheat",)
    time.now += hands.SAME_HAND_WITHIN + timedelta(seconds=1)
    send(race, by=1, winner=2, deal=2)
    assert recorded() == 2


def test_nobody_is_asked_about_their_own_run_of_hands_or_a_new_winner(race):
    send(race, by=0, winner=2, deal=1)
    send(race, by=0, winner=2, deal=2)
    send(race, by=1, winner=3, deal=3)
    assert recorded() == 3


def test_a_hand_for_a_deal_that_is_taken_counts_only_as_another_hand(race):
    send(race, by=0, winner=2, deal=1)
    with refused("another_hand"):
        send(race, by=1, winner=3, deal=1)
    send(race, by=1, winner=3, deal=1, confirmed=["another_hand"])
    assert (recorded(), race.table(1)["deal"]) == (2, 3)


def test_a_hand_still_counts_when_the_one_queued_before_it_was_refused(race):
    send(race, by=0, winner=2, deal=2)
    assert (recorded(), race.table(1)["deal"]) == (1, 2)


def test_a_hand_played_on_through_a_switch_is_not_slipped_into_the_new_seating(race):
    seated = [player["player_id"] for player in race.table(1)["players"]]
    for deal in (1, 2, 3):
        send(race, by=0, winner=2, deal=deal, players=seated)
    with refused("hand_closed"):
        send(race, by=0, winner=3, deal=4, players=seated)
    race.stop(2)
    with refused("players_changed"):
        send(race, by=0, winner=3, deal=4, players=seated)
    newcomer = race.evening.phone(race.name(1, 2))
    with refused("forbidden"):
        hands.correct_hand(race.evening.event, newcomer, HERE, 3, race.corner(1, 0))
    assert recorded() == 3


def test_an_item_sent_again_is_acknowledged_and_not_acted_on(race):
    evening, made = race.evening, race.corner(1, 2)
    phone, url = evening.phone_browser(race.name(1, 0)), evening.url + "do/record-hand/"
    item = {"round": 1, "table": 1, "deal": 1, "winner": made.winner, "commodity": made.commodity}
    item |= {"client_id": "first", "confirm": "another_hand"}

    def post(**changes):
        headers = {"X-Requested-With": "roundhouse-form"}
        return phone.post(url, item | changes, headers=headers).status_code

    assert post(commodity="Tea") == 400
    assert post(sender=evening.id(race.name(1, 1))) == 403
    assert evening.event.receipts.count() == 0
    assert [post(), post()] == [204, 204]
    assert recorded() == 1


def test_only_the_desk_can_change_a_finished_race(evening):
    race = Race(evening, 14, target=100)
    name = race.name(1, 0)
    phone = (evening.event, evening.phone(name), HERE)
    race.win(1, 0, actor=phone[1])
    cheaper = race.corner(1, 1, commodity=3)
    for write in (
        lambda: hands.correct_hand(*phone, 1, cheaper),
        lambda: hands.remove_hand(*phone, 1, ["remove_hand"]),
        lambda: hands.use_own_cards(*phone, []),
        lambda: hands.report_hand(*phone, 2, cheaper),
    ):
        with refused("result_final"):
            write()
    assert "Correct this hand" not in evening.phone_browser(name).get(evening.url + "me/").text
    evening.event.refresh_from_db()
    assert evening.event.finished_at is not None
    hands.correct_hand(*race.desk, HERE, 1, cheaper)
    assert race.data["status"] == "playing"
