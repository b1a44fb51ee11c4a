"""What a league makes of an event that is played in sides or in fixed pairs."""

from decimal import Decimal

from tournaments.events.results.lines import SeatEntry
from tournaments.events.results.recording import record_result
from tournaments.leagues.seasons import parts
from tournaments.models import Entrant, Event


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


def test_the_partner_of_a_ghost_is_rated_as_a_side_of_one(sample):
    sample.event.stages.update(sides="2v2")
    sample.enter(4)
    sample.seat_in_order()
    sample.record(1, [5, 9, 5, 9])
    Entrant.objects.filter(name="Dara").update(player=None)
    assert {name for name, _game in sample.ratings()} == {"Ana", "Bo", "Chidi"}
    assert company(sample, "Bo") == [[], ["Ana", "Chidi"]]
    page = sample.browser().get(f"{sample.home}players/{sample.ids['Bo']}/").text
    assert "alone, against Ana and Chidi" in page


def test_both_of_a_pair_are_credited_and_a_substitute_for_their_own_games(sample):
    season = sample.season(event_points=[Decimal(10), Decimal(4), Decimal(1)])
    parts.count_event(season, sample.owner, sample.event.slug)
    sample.enter(["First pair", "Second pair"])
    for number in (1, 2):
        sample.seat_in_order(2)
        sample.play(number)
    Event.objects.update(pairs=True)
    Entrant.objects.update(player=None)
    lineups = {
        "First pair": {"Ana": 1, "Bo": None, "Emil": 2},
        "Second pair": {"Chidi": 1, "Dara": 2},
    }
    for pair, members in lineups.items():
        for name, position in members.items():
            member = sample.entrant(pair).members.create(
                event=sample.event, name=name, player_id=sample.ids[name], position=position
            )
            if name in ("Ana", "Bo"):
                member.rounds.add(sample.event.rounds.get(number=1))

    assert sample.totals(season) == {
        "Ana": "10",
        "Bo": "10",
        "Emil": "10",
        "Chidi": "4",
        "Dara": "4",
    }
    assert [*sample.totals(season, "wins").values()] == ["1", "1", "1", "0", "0"]
    assert [*sample.totals(season, "opponents_beaten").values()] == ["1", "1", "1", "0", "0"]
    games = {name: rating[2] for (name, _game), rating in sample.ratings().items()}
    assert games == {"Ana": 2, "Bo": 1, "Emil": 1, "Chidi": 2, "Dara": 2}
    assert company(sample, "Ana") == [["Bo", "Emil"], ["Chidi", "Dara"]]
    [finish] = profile(sample, "Dara")["finishes"]
    assert (finish["place"], finish["out_of"]) == (2, 2)
