"""What a league makes of an event that is played in sides or in fixed pairs."""

from tournaments.events.results.lines import SeatEntry
from tournaments.events.results.recording import record_result


def profile(sample, name):
    return sample.api().get(f"/api/v1{sample.home}players/{sample.ids[name]}/").json()


def company(sample, name):
    found = profile(sample, name)
    return [[each["player"] for each in found[key]] for key in ("partners", "rivals")]


def test_sides_are_rated_as_teams_and_a_sides_walkover_is_not_rated(sample):
    sample.event.stages.update(sides="2v2")
    sample.enter(8)
    sample.seat_in_order()
    sample.record(1, [1020, 480, 1020, 480])
    seats = [SeatEntry(name, forfeit=name in ("Farah", "Hana")) for name in sample.plan()[0][2]]
    record_result(*sample.desk, 1, 2, seats)
    ratings = sample.ratings()
    assert {name for name, _game in ratings} == {"Ana", "Bo", "Chidi", "Dara"}
    assert ratings["Ana", None] == ratings["Chidi", None]
    assert ratings["Ana", None][2:] == (1, 1)
    assert company(sample, "Ana") == [["Chidi"], ["Bo", "Dara"]]
    emil = profile(sample, "Emil")
    assert ([x["forfeit"] for x in emil["unplayed"]], len(emil["finishes"])) == ([False], 1)
