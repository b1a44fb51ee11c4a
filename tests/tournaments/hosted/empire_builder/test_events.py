"""Empire Builder in an event: its settings, online results and the cardboard result form."""

import pytest

from frontend.hosted.empire_builder.forms import full_options
from frontend.online.forms import event_form
from tests.support.evening import NAMES, refused
from tests.support.pit import OnlineTable
from tournaments.events.cuts import advancing
from tournaments.events.format import format_of
from tournaments.events.rounds import clock
from tournaments.events.stages.editing import add_stage, update_stage
from tournaments.events.stages.rules import current_stage
from tournaments.hosted.pit.organising import PitSettings
from tournaments.models import Match, ResultLine
from tournaments.online import matches, turns
from tournaments.online.hosted_game import GAMES
from tournaments.online.hosting import GameSettings, Hosting
from tournaments.online.settings import set_up_game


def seated(evening, hosting=None, **settings):
    set_up_game(
        *evening.desk, "empire-builder", GameSettings(**settings, hosting=hosting or Hosting())
    )
    evening.enter(3)
    evening.seat_in_order(3)


def online(evening, hosting=None):
    seated(evening, hosting, online=True)
    return OnlineTable(Match.objects.get(), [evening.phone(name) for name in NAMES[:3]]).arrive()


def send(evening, ended, cash, cities, places=("", "", ""), who=None, confirm=()):
    data = {"round": 1, "table": 1, "ended": ended, "player": [evening.id(n) for n in NAMES[:3]]}
    data["confirm"] = confirm
    data["revision"] = evening.event.rounds.get().tables.get().revision
    for player, *typed in zip(data["player"], cash, cities, places, strict=True):
        data |= dict(
            zip((f"{k}-{player}" for k in ("score", "cities", "place")), typed, strict=True)
        )
    client = evening.phone_browser(who) if who else evening.browser()
    return client.post(f"{evening.url}do/{'report' if who else 'save-result'}/", data)


def places():
    lines = ResultLine.objects.filter(result__status__in=["accepted", "pending"]).order_by("pk")
    return [line.place for line in lines]


def form_at_the_desk(evening):
    return evening.browser().get(evening.url + "desk/").context["result_cards"][0].form


def test_the_round_clock_calls_time_and_place_and_cash_enter_the_standings(evening, time):
    evening.set(round_minutes=1)
    table = online(evening, Hosting(hints=False))
    assert (table.match.hosting["hints"], table.match.options) == (False, {})
    clock.run_clock(*evening.desk, 1, "start")
    time.run(70, step=5)
    first = table.view(None)["turn"]["seat"]
    quote = matches.advise(table.match, first, {"type": "build", "to": "Omaha"})["answer"]
    table.act(first, "build", sections=quote["sections"])
    for _ in range(3):
        table.act(table.view(None)["turn"]["seat"], "end_turn")
    turns.advance(table.pk)
    line = ResultLine.objects.get(entrant__name=NAMES[first])
    assert (line.place, line.score) == (3, 60 - quote["cost"])
    assert line.extras == {"major_cities": "1", "time_called": "1"}
    assert evening.column("rank")[NAMES[first]] == 3


@pytest.mark.parametrize(
    "reprieve",
    [
        lambda desk: clock.run_clock(*desk, 1, "pause"),
        lambda desk: clock.run_clock(*desk, 1, "add", 5),
        lambda desk: clock.set_extra_time(*desk, 1, 1, 5),
    ],
    ids=["pause", "add", "extra time"],
)
def test_time_is_not_called_when_the_desk_gave_more_at_the_last_moment(evening, time, reprieve):
    evening.set(round_minutes=1)
    table = online(evening)
    clock.run_clock(*evening.desk, 1, "start")
    time.run(59, step=1)
    reprieve(evening.desk)
    time.run(20, step=1)
    assert not table.view(None)["time_called"]


def test_a_clock_that_ran_out_while_everyone_was_away_calls_time_on_their_return(evening, time):
    evening.set(round_minutes=1)
    table = online(evening)
    for seat in range(3):
        matches.check_out(table.pk, seat, "socket")
    clock.run_clock(*evening.desk, 1, "start")
    time.run(90, step=10)
    matches.check_in(table.pk, 0, "socket")
    assert table.view(None)["time_called"]


def test_a_final_after_a_cut_is_hosted_as_the_rounds_were(evening, time):
    table = online(evening, Hosting(hints=False))
    add_stage(*evening.desk, {})
    update_stage(*evening.desk, 1, {"advance_top": 2})
    evening.record(1, [3, 2, 1])
    advancing.start_next_stage(*evening.desk, 1, ["abandons_game", "rounds_left"])
    evening.draw()
    final = OnlineTable(Match.objects.exclude(pk=table.pk).get(), table.actors[:2]).arrive()
    assert final.match.hosting["hints"] is False
    final.order(evening.phone("Ana"), "resign")
    turns.advance(final.pk)
    assert evening.column("rank") == {"Bo": 1, "Ana": 2, "Chidi": 3}


def test_choosing_the_game_leaves_a_round_robin_in_pairs(evening):
    update_stage(*evening.desk, 1, {"format": "round_robin"})
    set_up_game(*evening.desk, "empire-builder", GameSettings())
    assert current_stage(evening.event).largest_table == 2


def test_an_events_table_that_everyone_has_left_is_not_polled(evening, time):
    table = online(evening)
    for seat in range(3):
        matches.check_out(table.pk, seat, "socket")
    assert (table.match.status, table.match.due_at) == ("playing", None)


def test_a_resignation_is_asked_about_and_logged(evening):
    table, phone = online(evening), evening.phone_browser("Bo")
    url = f"/matches/{table.key}/do/"
    assert phone.post(url, {"do": "resign"}).status_code == 422
    phone.post(url, {"do": "resign", "confirm": "resign"})
    entry = evening.event.audit_entries.last()
    assert (entry.action, entry.actor) == ("table_resign", "Bo")
    with refused("no_seat"):
        table.order(evening.owner, "resign", 0)


@pytest.mark.parametrize(
    ("options", "ended", "cash", "cities", "expected"),
    [
        ({}, "goal", (251, 260, 90), (6, 4, 6), [2, 1, 3]),
        ({}, "goal", (251, 90, 90), ("", "", ""), [1, 2, 2]),
        ({}, "time", (150, 200, 160), (6, 5, 6), [3, 2, 1]),
        ({}, "time", (270, 200, 160), (6, 5, 6), [1, 2, 3]),
        ({"goal_cash": 150}, "goal", (150, 160, 90), (6, 5, 6), [2, 1, 3]),
        ({}, "time", (150, 200, -8), (5, 5, 5), [2, 1, 3]),
        ({"goal_cities": 5}, "time", (150, 200, 200), (6, 5, 5), [3, 1, 1]),
        ({"preset": "tournament"}, "goal", (251, 290, 255), (6, 5, 7), [2, 3, 1]),
    ],
)
def test_a_cardboard_tables_places_follow_the_rules(
    evening, options, ended, cash, cities, expected
):
    seated(evening, options=options)
    send(evening, ended, cash, cities)
    assert places() == expected
    assert [evening.column("rank")[name] for name in NAMES[:3]] == expected


@pytest.mark.parametrize(
    ("options", "ended", "cash", "cities", "said"),
    [
        ({}, "goal", (260, 260, 90), (6, 6, 6), "raises the goal by 50"),
        ({}, "time", (1, 2, 3), (6, "", 6), "Give them for every player"),
        ({}, "time", (1, 2, 3), (6, 8, 6), "from 0 to 7"),
        ({}, "time", (1, 2, 3), (6, "2.5", 6), "from 0 to 7"),
        ({}, "goal", ("1.5", 2, 3), (6, 6, 6), "whole number"),
        ({}, "goal", ("", "", ""), (6, 6, 6), "at least one player"),
        ({}, "goal", (120, 150, 90), (6, 3, 2), "Nobody is near the goal of 250"),
        ({}, "goal", (196, 150, 90), ("", "", ""), "Nobody is near the goal of 250"),
        ({"events": False}, "goal", (260, 150, 90), (5, 6, 6), "Nobody is near the goal of 250"),
        ({"ending": "equal_turns"}, "goal", (1, 2, 300), (6, 6, 5), "Was time called?"),
    ],
)
def test_figures_that_settle_nothing_are_refused(evening, options, ended, cash, cities, said):
    seated(evening, options=options)
    assert said in send(evening, ended, cash, cities).text
    assert places() == []


@pytest.mark.parametrize(
    ("ended", "cash", "cities", "expected"),
    [
        # Building, two rents and the tax can cost 53 in the last turn, and a flood some cities.
        ("goal", (197, 199, 90), (6, 3, 2), [2, 1, 3]),
        ("goal", (260, 270, 90), (4, 3, 2), [2, 1, 3]),
        ("time", (260, 270, 90), (6, 3, 2), [1, 2, 3]),
    ],
)
def test_an_ending_that_is_possible_but_unlikely_is_asked_about(
    evening, ended, cash, cities, expected
):
    seated(evening)
    assert (send(evening, ended, cash, cities).status_code, places()) == (422, [])
    send(evening, ended, cash, cities, confirm=["unlikely_ending"])
    assert places() == expected


def test_worked_out_places_follow_a_correction_and_the_desks_own_stay(evening):
    seated(evening)
    send(evening, "time", (150, 200, 160), (6, 5, 6), who="Ana")
    assert places() == [3, 2, 1]
    form = form_at_the_desk(evening)
    assert ("time_called" in form.flags, form.keeps_places, form.extras) == (True, False, [])
    send(evening, "time", (170, 200, 160), (6, 5, 6))
    assert places() == [1, 2, 3]
    send(evening, "time", (170, 200, 160), (6, 5, 6), places=(3, 1, 2))
    assert (places(), form_at_the_desk(evening).keeps_places) == ([3, 1, 2], True)


def test_a_printed_slip_asks_all_that_the_form_does(evening):
    seated(evening)
    slips = evening.browser().get(evening.url + "print/slips/").text
    for asked in ("Cash", "Major cities", "Someone reached the goal", "Time was called"):
        assert asked in slips


def test_the_form_offers_every_option_and_shows_what_was_saved(evening):
    form = event_form(GAMES["empire-builder"])
    blank = {field.name: field.value() for field in form(initial={})}
    unticked = {name: False for name, value in blank.items() if value is None}
    own = blank | unticked | {"preset": "own", "ending": "one_more_turn"}
    assert form.options(own) == full_options({})
    typed = {"preset": "own", "ending": "equal_turns", "loans": "on", "small": 1, "online": "1"}
    typed |= {"bank_minutes": 40, "pace": "human", "stand_in_rule": "forfeit"}
    data = {name: value for name, value in blank.items() if value is not None} | typed
    desk = evening.browser()
    assert desk.post(evening.url + "do/save-empire-builder/", data).status_code == 302
    form = desk.get(evening.url + "desk/game/").context["form"]
    assert {name: form[name].value() for name in typed} == typed | {"loans": True}
    assert current_stage(evening.event).largest_table == 6


def test_the_game_can_change_until_a_round_is_seated(evening):
    set_up_game(*evening.desk, "pit", PitSettings(switching=True))
    reply = evening.api().put(evening.api_url + "empire-builder/", {"options": {"preset": "fast"}})
    assert reply.status_code == 200
    evening.event.refresh_from_db()
    stage = current_stage(evening.event)
    assert (format_of(stage).runs_itself, evening.event.game.name) == (False, "Empire Builder")
    assert evening.browser().get(evening.url + "desk/game/?game=pit").status_code == 200
    seated(evening)
    for switching in (False, True):
        with refused("already_started"):
            set_up_game(*evening.desk, "pit", PitSettings(switching=switching))
