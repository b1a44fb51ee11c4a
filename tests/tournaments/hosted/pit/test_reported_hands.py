"""Hands sent from phones: late, twice, from two at once, or after the end."""

from datetime import timedelta

import pytest

from tests.support.evening import refused
from tests.tournaments.hosted.pit.test_race import Race
from tournaments.hosted.pit import hands
from tournaments.hosted.pit.doubles import SAME_HAND_WITHIN
from tournaments.hosted.pit.hands import Where
from tournaments.hosted.pit.queries import hands_data
from tournaments.models import ScoreSheet

HERE = Where(1, 1)


@pytest.fixture
def race(evening):
    return Race(evening, 14, wins_to_switch=3, target=1000)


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
    time.now += SAME_HAND_WITHIN + timedelta(seconds=1)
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


@pytest.mark.parametrize("sender", [0, 2], ids=["who stays", "who moves"])
def test_hands_played_on_through_a_switch_count_for_those_who_played_them(race, time, sender):
    evening, before = race.evening, race.table(1)["players"]
    seated, mover = [each["player_id"] for each in before], before[2]["label"]
    phone, won = evening.phone(before[sender]["label"]), race.corner(1, 2)

    def send_queued(deal):
        hands.report_hand(evening.event, phone, HERE, deal, won, players=seated)

    # The third calls a switch, the fourth finds its table stopped, and the fifth finds it changed.
    for deal in (1, 2, 3, 4):
        send_queued(deal)
    race.stop(2)
    send_queued(5)
    assert evening.column()[mover] == "500"
    assert [hand["round"] for hand in hands_data(ScoreSheet.objects.get())] == [1] * 5


def test_a_late_hand_leaves_the_new_seating_alone(race, time):
    evening, before = race.evening, race.table(1)["players"]
    seated, mover = [each["player_id"] for each in before], before[2]["label"]
    won = race.corner(1, 2, commodity=4)
    for deal in (1, 2, 3):
        hands.report_hand(evening.event, evening.phone(mover), HERE, deal, won, players=seated)
    race.stop(2)
    deal, newcomer = race.table(1)["deal"], evening.phone(race.name(1, 2))
    hands.report_hand(evening.event, evening.phone(mover), HERE, 4, won, players=seated)
    wins = {each["label"]: each["wins"] for each in race.table(2)["players"]}
    assert (recorded(), race.table(1)["deal"], wins[mover]) == (4, deal, 0)
    with refused("forbidden"):
        hands.correct_hand(evening.event, newcomer, HERE, 4, race.corner(1, 0))
    time.now += hands.LATE_HANDS_WITHIN
    with refused("forbidden"):
        hands.report_hand(evening.event, evening.phone(mover), HERE, 5, won, players=seated)


def test_a_hand_that_called_a_switch_is_asked_about_when_a_second_phone_sends_it(race):
    seated = [player["player_id"] for player in race.table(1)["players"]]
    for deal in (1, 2, 3):
        send(race, by=0, winner=2, deal=deal, players=seated)
    with refused("another_hand"):
        send(race, by=1, winner=2, deal=3, players=seated)


def test_a_queue_is_asked_only_about_the_hands_of_others(race):
    send(race, by=0, winner=5, deal=1)
    with refused("another_hand") as question:
        send(race, by=1, winner=2, deal=1)
    assert not question.value.no
    send(race, by=1, winner=2, deal=1, confirmed=["another_hand"])
    send(race, by=1, winner=3, deal=2)
    with refused("another_hand") as question:
        send(race, by=1, winner=5, deal=3)
    assert question.value.details == (f"On the sheet already: {race.name(1, 5)}, Wheat",)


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
