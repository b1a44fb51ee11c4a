"""A switching event, through the services."""

import json
import random
import re
from collections import Counter
from datetime import timedelta

import pytest

from tests.support.evening import refused
from tests.support.pit import OnlineTable
from tournaments.events.entrants import entering
from tournaments.events.results import recording
from tournaments.events.setup.settings import finish_event
from tournaments.hosted.pit import hands
from tournaments.hosted.pit.hands import Where
from tournaments.hosted.pit.online import meet_deadline
from tournaments.hosted.pit.organising import PitSettings, order_race
from tournaments.hosted.pit.queries import sheet_data
from tournaments.models import Match, ScoreSheet
from tournaments.online import turns
from tournaments.online.settings import set_up_game


class Race:
    def __init__(self, evening, players=20, online=False, settings=None, **options):
        self.evening, self.desk = evening, evening.desk
        set_up_game(
            *self.desk, "pit", PitSettings(online, options, switching=True, **(settings or {}))
        )
        evening.enter(players)
        order_race(*self.desk, "start")

    @property
    def data(self):
        return sheet_data(ScoreSheet.objects.get())

    def table(self, number):
        return next(table for table in self.data["tables"] if table["number"] == number)

    def name(self, number, seat):
        return self.table(number)["players"][seat]["label"]

    def corner(self, number, seat, commodity=0):
        table = self.table(number)
        player, cards = table["players"][seat]["player_id"], table["commodities"]
        return hands.corner(player, cards[commodity]["name"], None, None)

    def win(self, number, seat, commodity=0, actor=None):
        made, deal = self.corner(number, seat, commodity), self.table(number)["deal"]
        hands.record_hand(
            self.evening.event, actor or self.evening.owner, Where(1, number), deal, made
        )

    def stop(self, *numbers):
        for number in numbers:
            hands.no_hand_in_play(*self.desk, Where(1, number), self.table(number)["deal"])

    def export(self, kind):
        reply = self.evening.api().get(f"{self.evening.api_url}exports/{kind}.json")
        return json.loads(reply.content)


def test_two_wins_stop_the_tables_and_then_one_player_leaves_each(evening):
    race = Race(evening)
    assert [len(table["players"]) for table in race.data["tables"]] == [7, 7, 6]
    movers = [race.name(1, 2), race.name(2, 4), race.name(3, 0)]
    race.win(1, 2)
    race.win(1, 2)
    assert race.data["status"] == "switch_due"
    assert (
        "Finish this hand, then stop"
        in evening.phone_browser(movers[1]).get(evening.url + "me/").text
    )
    race.win(2, 4)
    race.stop(3)
    moves = race.data["moves"]
    assert sorted((move["from"], move["label"]) for move in moves) == list(enumerate(movers, 1))
    assert sorted(move["to"] for move in moves) == [1, 2, 3]
    for move in moves:
        assert evening.plan(2)[0][move["to"]][move["seat"] - 1] == move["label"]
        page = evening.phone_browser(move["label"]).get(evening.url + "me/").text
        assert f"You move to table {move['to']}, seat {move['seat']}." in page
    assert evening.column()[movers[0]] == "200"


@pytest.mark.parametrize("seed", range(3))
def test_standings_and_exports_add_up_to_the_ledger_whatever_happens(evening, seed):
    race, dice = Race(evening, 10, target=400), random.Random(seed)
    while (data := race.data)["status"] != "over":
        table = dice.choice([table for table in data["tables"] if table["in_play"]])
        race.win(table["number"], dice.randrange(3), dice.randrange(3))
    totals = Counter()
    for row in race.export("hands"):
        totals[row["player"]] += row["points"]
    assert {name: int(points) for name, points in evening.column().items()} == dict(totals)
    assert evening.rows()[0]["label"] == data["winners"][0]["label"]
    assert len(race.export("moves")) == 2 * (data["round"] - 1) > 0
    assert evening.event.finished_at is not None


def test_a_hand_sent_twice_counts_once_and_an_impossible_one_not_at_all(evening):
    race = Race(evening, 9)
    made = race.corner(1, 0)
    hands.record_hand(*race.desk, Where(1, 1), 1, made)
    with refused("hand_closed"):
        hands.record_hand(*race.desk, Where(1, 1), 1, made)
    with refused("not_at_table"):
        hands.record_hand(*race.desk, Where(1, 2), 1, made)
    assert evening.rows()[0]["points"] == "100"


def test_a_phone_scores_only_its_own_table_and_corrects_only_its_last_hand(evening):
    race = Race(evening, 9)
    phone = evening.phone(race.name(1, 0))
    with refused("forbidden"):
        race.win(2, 0, actor=phone)
    race.win(1, 1, actor=phone)
    race.win(1, 2, actor=phone)
    with refused("forbidden"):
        hands.correct_hand(evening.event, phone, Where(1, 1), 1, race.corner(1, 0))
    hands.correct_hand(evening.event, phone, Where(1, 1), 2, race.corner(1, 0))
    assert [player["total"] for player in race.table(1)["players"]] == [100, 100, 0, 0, 0]


def test_removing_the_hand_that_made_a_switch_due_cancels_it(evening):
    race = Race(evening, 9)
    race.win(1, 0)
    race.win(1, 0)
    hands.remove_hand(*race.desk, Where(1, 1), 2, ["remove_hand"])
    assert (race.data["status"], evening.rows()[0]["points"]) == ("playing", "100")


def test_a_correction_reopens_the_event_and_moves_already_made_stand(evening):
    race = Race(evening, 10, target=200, wins_to_switch=1, interrupt=True)
    winner, cheaper = race.name(1, 0), race.corner(1, 0, 1)
    race.win(1, 0)
    race.win(2, 0)
    assert (race.data["status"], evening.rows()[0]["label"]) == ("over", winner)
    second_round = evening.plan(2)
    hands.correct_hand(*race.desk, Where(1, 1), 1, cheaper)
    assert (race.data["status"], evening.column()[winner]) == ("playing", "185")
    assert (evening.event.finished_at, evening.plan(2)) == (None, second_round)


def test_after_a_correction_the_first_to_the_target_ranks_above_a_higher_total(evening):
    race = Race(evening, 4, target=200)
    for seat, commodity in [(0, 0), (0, 1), (1, 0), (1, 1), (1, 0)]:
        race.win(1, seat, commodity)
    hands.correct_hand(*race.desk, Where(1, 1), 2, race.corner(1, 0))
    top = [(row["rank"], row["label"], row["points"]) for row in evening.rows()[:3]]
    assert top[:2] == [(1, race.name(1, 0), "200"), (2, race.name(1, 1), "285")]
    assert top[2][0] == 3


def test_the_organiser_can_force_a_switch_that_a_table_holds_up(evening):
    race = Race(evening, wins_to_switch=1)
    race.win(1, 0)
    race.stop(2)
    page = evening.browser().get(evening.url + "desk/").text
    assert page.split('id="next-step"')[1].split("</section>")[0].count("Table ") == 1
    order_race(*race.desk, "force", confirmed=["force"])
    assert (race.data["round"], len(race.data["moves"])) == (2, 3)


def test_checking_in_and_out_are_arrivals_and_departures(evening):
    race = Race(evening, 9, table_max=6)
    race.win(2, 0)
    leaver = race.name(2, 0)
    evening.enter(["Late"])
    assert (race.name(2, 4), evening.column()["Late"]) == ("Late", "0")
    with refused("between_hands"):
        evening.mark("dropped", leaver)
    evening.mark("dropped", leaver, confirmed=["between_hands"])
    assert leaver not in str(evening.plan(3))
    assert evening.rows()[0]["label"] == leaver
    assert [(move["from"], move["to"]) for move in race.export("moves")] == [(None, 2), (2, None)]


def test_the_end_time_lets_tables_finish_their_hands(evening, time):
    race = Race(evening, 9, minutes=30)
    race.win(1, 0, 1)
    time.now += timedelta(minutes=30)
    meet_deadline(ScoreSheet.objects.get().pk)
    assert race.data["status"] == "finishing"
    race.stop(1)
    race.win(2, 3)
    assert (race.data["status"], race.data["round"]) == ("over", 1)


def test_the_ordinary_desk_cannot_contradict_the_sheet(evening):
    race = Race(evening, 9)
    for attempt in (
        evening.draw,
        lambda: evening.record(1, [1, 2, 3, 4, 5]),
        lambda: recording.clear_result(*race.desk, 1, 1),
        lambda: evening.score_by("club"),
        lambda: finish_event(*race.desk),
    ):
        with refused("switching"):
            attempt()
    with refused("already_started"):
        set_up_game(*race.desk, "pit", PitSettings(switching=True, options={"target": 1}))
    with refused("undo_start"):
        order_race(*race.desk, "undo_start")
    order_race(*race.desk, "undo_start", confirmed=["undo_start"])
    assert not evening.event.rounds.exists()


def online_table(race, number):
    match = Match.objects.get(key=race.table(number)["match"])
    return OnlineTable(match, [race.evening.phone(seat["name"]) for seat in match.seats])


@pytest.mark.parametrize(("rule", "total"), [("counts", "100"), ("forfeit", "0")])
def test_online_a_stand_ins_corner_follows_the_events_rule(evening, time, rule, total):
    race = Race(evening, 3, online=True, settings={"stand_in_rule": rule})
    table = online_table(race, 1).arrive().open_market().trade_to_corners()
    table.order(evening.owner, "bot_in", 0)
    time.run(10, until=lambda: race.table(1)["deal"] == 2)
    assert evening.column()[race.name(1, 0)] == total
    assert (
        f"/matches/{table.key}/replay/"
        in evening.phone_browser("Ana").get(evening.url + "me/").text
    )
    following = online_table(race, 1).match
    assert (following.status, following.seats[0]["stand_in"]) == ("playing", "chosen")


def test_online_the_target_ends_the_hands_at_other_tables(evening):
    race = Race(evening, 6, online=True, table_max=3, target=100)
    first, second = (
        online_table(race, n).arrive().open_market().trade_to_corners() for n in (1, 2)
    )
    first.act(0, "corner")
    second.act(0, "corner")
    turns.advance(second.pk)
    turns.advance(first.pk)
    assert [row["points"] for row in evening.rows()[:2]] == ["100", "0"]
    assert evening.rows()[0]["label"] == race.name(2, 0)


def test_bots_play_an_online_event_to_its_end(evening):
    options = {"target": 250, "table_max": 3}
    set_up_game(*evening.desk, "pit", PitSettings(True, options, pace="instant", switching=True))
    entering.add_bots(*evening.desk, 9, "normal")
    order_race(*evening.desk, "start")
    while due := Match.objects.exclude(due_at=None).order_by("due_at").first():
        turns.advance(due.pk)
    data = sheet_data(ScoreSheet.objects.get())
    assert (data["status"], data["round"] > 1) == ("over", True)
    assert int(evening.column()[data["winners"][0]["label"]]) >= 250


def phone_page(evening, name):
    return evening.phone_browser(name).get(evening.url + "me/").text


def test_an_arrival_keeps_a_switch_on_show_and_tells_tables_whose_deck_changes(evening):
    race = Race(evening, 12, wins_to_switch=1, interrupt=True)
    mover = race.name(2, 0)
    race.win(2, 0)
    form = re.search(r'id="hand-2-[^"]+"', phone_page(evening, race.name(2, 1)))[0]
    evening.enter(["Late"])
    assert "You move to table 1" in phone_page(evening, mover)
    assert form in phone_page(evening, race.name(2, 1))
    race.win(2, 1)
    assert re.search(
        r"Take out: Wheat\.\s+Put in: Soybeans\.", phone_page(evening, race.name(2, 2))
    )


def test_a_table_that_no_hand_is_left_for_is_told_not_to_deal(evening):
    race = Race(evening, 17, hands=2)
    assert "Do not deal" in phone_page(evening, race.name(3, 0))
    assert "2 hands left" in phone_page(evening, race.name(1, 0))


def test_calling_time_can_be_undone(evening):
    race = Race(evening, 4)
    order_race(*race.desk, "call_time", confirmed=["call_time"])
    race.win(1, 0)
    assert race.data["status"] == "over"
    order_race(*race.desk, "play_on")
    race.win(1, 0)
    assert (race.data["status"], evening.rows()[0]["points"]) == ("playing", "200")


def test_a_call_outlasts_its_hand_and_forfeits_do_not_stop_those_who_are_there(evening, time):
    race = Race(evening, 3, online=True, settings={"stand_in_rule": "forfeit"})
    online_table(race, 1).order(evening.phone(race.name(1, 1)), "call")
    for deal in (2, 3, 4):
        table = online_table(race, 1)
        table.order(evening.owner, "bot_out", 0)
        table.arrive().open_market().trade_to_corners().order(evening.owner, "bot_in", 0)
        time.run(10, until=lambda deal=deal: race.table(1)["deal"] == deal)
    assert (race.table(1)["deal"], race.table(1)["in_play"]) == (4, True)
    assert "Calling you" in evening.browser().get(evening.url + "desk/").text
