"""Whole events through the API, from their groups to their final."""

import csv

import pytest

from tests.support.evening import Evening
from tests.support.groups import Groups
from tests.support.shared import shared_data

pytestmark = pytest.mark.django_db

FOOTBALL = {
    "place_points": [3, 0],
    "draw_points": 1,
    "rank_by": ["points", "score_difference", "score"],
}


class Championship:
    def __init__(self, groups):
        evening = Evening()
        self.api, self.url = evening.api(), "/api/v1/events/"
        made = self.send(
            "post",
            "",
            name="Cup",
            club=evening.club.slug,
            ready_made="groups-bracket",
            groups=len(groups),
            advance_per_group=2,
            third_place=True,
        )
        self.url += f"{made['slug']}/"
        self.send("put", "scoring/", rules=FOOTBALL)
        people = [{"name": name} for group in groups for name in group]
        self.send("post", "players/", players=people, checked_in=True)
        self.id = {each["name"]: each["id"] for each in self.get("players/?limit=100")["results"]}
        self.send("put", "stages/1/groups/", groups=[[*map(self.id.get, each)] for each in groups])

    def send(self, method, path, **body):
        reply = getattr(self.api, method)(self.url + path, body, format="json")
        assert reply.status_code < 300, reply.json()
        return reply.json()

    def get(self, path):
        return self.send("get", path)

    def play(self, seats_for):
        """Until nothing is left to draw. Returns who met, round by round."""
        met = []
        while (reply := self.api.post(self.url + "rounds/", {}, format="json")).status_code < 300:
            path = f"rounds/{reply.json()['number']}/"
            self.send("post", path + "publish/")
            met.append([])
            for table in self.get(path)["tables"]:
                met[-1].append(players := [seat["player"] for seat in table["seats"]])
                result = f"{path}tables/{table['number']}/result/"
                self.send("put", result, seats=seats_for(players), confirm=["stands_out"])
        assert reply.json()["code"] in ("all_met", "bracket_complete")
        return met

    def placing(self, query=""):
        rows = self.get(f"standings/{query}")["results"]
        return [(row["rank"], row["player"]) for row in rows]


def test_four_groups_feed_a_bracket_with_a_third_place():
    cup = Championship([[f"{group}{place}" for place in (1, 2, 3)] for group in "ABCD"])

    def by_name(players):
        """Any 1 beats any 2, and then the earlier letter wins."""
        best = min(players, key=lambda name: name[::-1])
        return [{"player": name, "score": int(name == best)} for name in players]

    assert len(cup.play(by_name)) == 3
    cup.send("post", "stages/1/cut/")
    assert [" ".join(map("-".join, tables)) for tables in cup.play(by_name)] == [
        "A1-B2 C1-D2 B1-A2 D1-C2",
        "A1-C1 B1-D1",
        "A1-B1 D1-C1",
    ]
    assert cup.placing() == [
        *enumerate(["A1", "B1", "C1", "D1"], 1),
        *((5, f"{group}2") for group in "ABCD"),
        *((9, f"{group}3") for group in "ABCD"),
    ]


def test_an_alternate_moves_their_group_up_until_the_bracket_is_drawn():
    cup = Groups(8, ready_made="groups-bracket")
    cup.set_groups([1, 2, 3, 4], [5, 6, 7, 8])
    cup.rounds(3)
    cup.cut()
    assert cup.replace("P1") == "P3"
    assert cup.tables(number := cup.draw()) == [[2, 6], [3, 5]]
    assert cup.replace("P5") == "P7"
    assert cup.tables(number) == [[2, 6], [3, 7]]
    assert cup.changes() == []


def test_groups_at_larger_tables_feed_a_bracket():
    cup = Groups(20, groups=4, ready_made="groups-bracket", size=4, smallest_table=2)
    cup.rounds(3)
    cup.cut()
    groups = [*map(set, cup.members(1))]
    for table in cup.tables(cup.round()):
        assert [len(group.intersection(table)) for group in groups] == [1, 1, 1, 1]
    assert cup.tables(cup.round()) == [[1, 2, 3, 4]]


@pytest.mark.shared_data
def test_the_world_cup_of_2018_comes_out_as_published():
    def rows(name):
        text = shared_data(f"formats/world-cup-2018/{name}.csv").read_text("utf-8")
        return list(csv.DictReader(text.splitlines()))

    def as_played(in_groups):
        left = {
            frozenset((each["team1"], each["team2"])): each
            for each in rows("matches")
            if bool(each["group"]) == in_groups
        }

        def seats_for(players):
            match = left.pop(frozenset(players))
            seats = [{"player": match[f"team{n}"], "score": int(match[f"goals{n}"])} for n in "12"]
            if in_groups:
                return seats
            return [seat | {"place": 1 + (seat["player"] != match["winner"])} for seat in seats]

        cup.play(seats_for)
        assert not left

    published = rows("expected-groups")
    cup = Championship(
        [sorted(row["player"] for row in published if row["group"] == x) for x in "ABCDEFGH"]
    )
    as_played(in_groups=True)
    [tie] = cup.get("stages/1/cut/")["ties"]
    assert ({*tie["players"]}, tie["group"]) == ({cup.id["Japan"], cup.id["Senegal"]}, "H")
    cup.send("post", "stages/1/ties/", players=[cup.id["Japan"]], reason="Fair play")
    cup.send("post", "stages/1/cut/")
    as_played(in_groups=False)
    tables = cup.get("standings/?stage=1")["results"]
    assert [{key: str(row[key]) for key in published[0]} for row in tables] == published
    assert cup.placing()[:4] == [*enumerate(["France", "Croatia", "Belgium", "England"], 1)]
    assert [rank for rank, _team in cup.placing()[4:17]] == [5] * 4 + [9] * 8 + [17]
