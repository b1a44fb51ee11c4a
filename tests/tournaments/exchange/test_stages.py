"""A results file's stages and groups: an export reads back in, and a typed file is understood."""

import csv
from random import Random

import pytest

from tests.support.evening import Evening, refused
from tests.support.fixtures import Season
from tests.support.groups import Groups
from tests.support.series import SeriesTable
from tests.support.stages import Cup
from tournaments.events.cuts import advancing
from tournaments.events.cuts.qualifiers import field_changes
from tournaments.events.format import format_of, ready_made_formats
from tournaments.events.results import recording
from tournaments.events.results.penalties import add_penalty
from tournaments.events.stages.editing import add_stage
from tournaments.events.stages.queries import stages_of, titles
from tournaments.events.stages.rules import scoring_of
from tournaments.events.standings.current import current_standings
from tournaments.exchange.exports import Scope, export
from tournaments.exchange.imports import EventImport, import_results
from tournaments.files.penalties import read_penalties
from tournaments.files.results import read_results
from tournaments.scoring import preset

pytestmark = pytest.mark.django_db


def imported(evening, data, scoring=None, penalties=()):
    if isinstance(data, str):
        data = data.replace("|", "\n").encode()
    source = EventImport(
        read_results(data), scoring or preset("win-draw"), {"name": "Again"}, penalties=penalties
    )
    return import_results(evening.club, evening.owner, source)


def placing(event):
    """Overall, and in each stage. Plain opening rounds leave out anyone who has had none."""
    standings = current_standings(event)
    first = (standings.parts or [standings])[0]
    plain = not (first.stage.groups or format_of(first.stage).eliminates)
    left_out = {row["player"] for row in first.rows if plain and not row["rounds"]}
    tables = [
        {
            row["player"]: [row.get(key) for key in ("rank", "group", "games", "stage")]
            for row in part.rows
            if row["player"] not in left_out
        }
        for part in (standings, *standings.parts)
    ]
    return tables, {row["player"]: row["points"] for row in first.rows if row["rounds"]}


def read_back(evening, scoring=None, file_format="csv"):
    event = evening.event
    fines = [("penalties", read_penalties(export(event, "penalties", "csv")))]
    scoring = scoring or scoring_of(stages_of(event)[0])
    copy = imported(evening, export(event, "results", file_format), scoring, fines).event
    assert placing(copy) == placing(event)
    assert field_changes(copy) == []
    return copy


def shown(done):
    return " ".join(f"{r.get('group', '')}{r['rank']}:{r['player']}" for r in done.standings.rows)


def often_level(dice, seats):
    return dice.choices([1, 2, 3], k=seats)


def play_out(cup, dice, *, until=None, scores=often_level):
    """Through the API, with forfeits, a drop, and ties settled in every way."""
    api, url = cup.api(), cup.api_url

    def send(path, method="post", **body):
        while (reply := getattr(api, method)(url + path, body, format="json")).status_code == 422:
            body["confirm"] = [*body.get("confirm", ()), reply.json()["code"]]
        return reply.json() if reply.status_code < 300 else None

    def settle_ties(order):
        while ties := send(f"stages/{order}/cut/", "get")["ties"]:
            chosen = dice.sample(ties[0]["players"], ties[0]["places"])
            assert send(f"stages/{order}/ties/", players=chosen, reason="Play-off")

    order = 0
    while (order := order + 1) <= len(stages := stages_of(cup.event)):
        stage = stages[order - 1]
        for heat in range(1, (stage.planned_rounds or 40) + 1):
            ids = list(cup.event.entrants.filter(status="playing").values_list("pk", flat=True))
            send(f"heats/{heat}/", players=ids)
            if not (drawn := send("rounds/", seed=heat)):
                break
            path = f"rounds/{drawn['number']}/"
            if not drawn["tables"]:
                tables = [ids[at : at + 2] for at in range(0, len(ids) - 1, 2)]
                drawn = send(path + "seating/", "put", tables=tables, byes=ids[2 * len(tables) :])
            assert send(path + "publish/")
            for table in drawn["tables"]:
                at = f"{path}tables/{table['number']}/"
                players = [seat["player_id"] for seat in table["seats"]]
                sides = [seat["side"] or seat["seat"] for seat in table["seats"]]
                score_of = dict(zip(sides, scores(dice, len(players)), strict=True))
                pairs = zip(players, sides, strict=True)
                seats = [{"player": player, "score": score_of[side]} for player, side in pairs]
                if dice.random() < 0.1:
                    seats[0] = {"player": seats[0]["player"], "forfeit": True}
                assert send(at + "result/", "put", seats=seats)
                # Refused unless the table is tied, and in a bracket.
                ahead = dice.sample(players, len(players))
                send(at + "result/decision/", decision="ruling", players=ahead, reason="Dice")
            if drawn["number"] == 1:
                cup.mark("dropped", f"P{dice.randint(1, 9)}")
            if drawn["number"] == until:
                return
        settle_ties(order)
        send(f"stages/{order}/cut/")


@pytest.mark.parametrize(
    ("ready_made", "size"),
    [
        # These are not played round by round, and are read back in their own tests.
        *((name, 2) for name in ready_made_formats() if name not in ("fixtures", "ladder")),
        *((name, 4) for name in ("swiss-knockout", "knockout", "bracket", "groups-bracket")),
    ],
)
def test_every_ready_made_format_reads_back_to_the_same_placing(ready_made, size):
    sizes = {"smallest_table": 2, "largest_table": size}
    in_teams = ready_made == "team-championship"
    count = 16 if in_teams else 9 if size == 2 else 19
    cup = Cup(ready_made, count, planned_rounds=2, **sizes)
    if in_teams:
        cup.set(planned_rounds=2)
        for name in "ABCD":
            four = cup.event.entrants.filter(team=None).values("pk")[:4]
            cup.event.entrants.filter(pk__in=four).update(team=cup.event.teams.create(name=name))
    if cup.event.stages.filter(format="bracket").exists():
        cup.change_stage(cup.event.stages.count(), third_place=True)
    cup.event.entrants.filter(name="P3").update(ranked=False)
    play_out(cup, Random(f"{ready_made} {size}"))
    assert all(stage.started for stage in stages_of(cup.event))
    copy = read_back(cup)
    assert titles(stages_of(copy)) == titles(stages_of(cup.event))


@pytest.mark.parametrize(("players", "size", "groups"), [(8, 2, 2), (7, 4, None)])
def test_so_do_fixtures_that_are_partly_played_and_struck(players, size, groups):
    season = Season(players, size, groups=groups)
    season.play_out("Ana")
    season.play_out("Bo")
    season.play_out("Chidi")
    season.withdraw("Bo", strike=True)
    season.withdraw("Dara", strike=False)
    read_back(season)


@pytest.mark.parametrize("ready_made", ["knockout", "double-elimination", "groups-bracket"])
@pytest.mark.parametrize("until", [1, 4])
def test_so_does_an_event_that_is_under_way(ready_made, until):
    cup = Cup(ready_made, 13, smallest_table=2, largest_table=2)
    play_out(cup, Random(until), until=until)
    read_back(cup, file_format="xlsx")


@pytest.mark.parametrize("ready_made", ["knockout", "bracket"])
def test_so_does_a_round_that_is_half_played(ready_made):
    cup = Cup(ready_made, 7, smallest_table=2, largest_table=2, games_to_win=2)
    cup.draw()
    read_back(cup)
    first, second, _third = cup.api().get(f"{cup.api_url}rounds/1/").json()["tables"]
    cup.record(first["number"], [2, 0])
    one_game = [
        {"player": seat["player_id"], "games": [{"score": seat["seat"]}]}
        for seat in second["seats"]
    ]
    url = f"{cup.api_url}rounds/1/tables/{second['number']}/result/"
    assert cup.api().put(url, {"seats": one_game}, format="json").status_code == 200
    read_back(cup)


@pytest.mark.parametrize("ready_made", ["double-elimination", "groups-bracket"])
def test_so_does_one_whose_tables_are_series(ready_made):
    cup = Cup(ready_made, 8, smallest_table=2, largest_table=2, games_to_win=2)
    cup.score_by("win-draw")
    play_out(cup, Random(1), scores=lambda dice, _seats: dice.sample([2, dice.randint(0, 1)], 2))
    assert {stage.games_to_win for stage in read_back(cup).stages.all()} == {2}


def test_a_ruling_in_a_group_a_moved_player_and_penalties_are_kept():
    cup = Groups(7)
    cup.then(1, format="round_robin")
    cup.rounds(3, {"P4": 99})
    cup.move(7, 1, "moves_results")
    advancing.settle_tie(*cup.desk, 1, cup.ids(4), toss=False, reason="Fair play")
    cup.cut("rounds_left")
    assert read_back(cup).stages.get(order=2).entries.count() == 2
    cup.round()
    add_penalty(*cup.desk, amount=5, reason="Late", entrant_id=cup.id("P2"))
    assert read_back(cup).stages.get(order=2).adjustments.count() == 1


def test_a_stage_whose_results_were_cleared_keeps_its_players():
    cup = Cup("knockout", 4, smallest_table=2, largest_table=2)
    cup.round()
    cup.cut()
    cup.round()
    for table in (1, 2):
        recording.clear_result(*cup.desk, 1, table)
    advancing.keep_field(*cup.desk, 2)
    assert len(current_standings(read_back(cup)).rows) == 4


def test_a_later_stage_keeps_scoring_of_its_own():
    cup = Cup("swiss", 4, smallest_table=2, largest_table=2)
    add_stage(*cup.desk, {"format": "swiss"})
    cup.round()
    cup.cut()
    cup.score_by(score_weight=-1, rank_by=["points", "column:Longest road"])
    cup.round()
    assert scoring_of(stages_of(read_back(cup))[1]) == scoring_of(stages_of(cup.event)[1])


def test_a_series_reads_back_as_a_series():
    table = SeriesTable()
    table.at_desk("88-70", "64-91", "W-")
    table.set(closing_games_to_win=[3], planned_rounds=4)
    stage = read_back(table).stages.get()
    assert (stage.games_to_win, stage.closing_games_to_win) == (2, [3])


def test_an_imported_bracket_can_be_corrected_and_played_on():
    cup = Cup("bracket", 4, smallest_table=2, largest_table=2)
    cup.round()
    cup.event = read_back(cup)
    cup.desk = cup.event, cup.owner
    loser = max(cup.plan()[0][1])
    cup.score(1, {loser: 100})
    assert loser in cup.seated(cup.draw())


def test_one_stage_can_be_exported_by_itself():
    cup = Groups(8, ready_made="groups-bracket")
    cup.rounds(3)
    cup.cut()
    cup.rounds(2)
    data = export(cup.event, "results", "csv", Scope(stage=2))
    assert shown(imported(cup, data)) == "1:P1 2:P2 3:P3 3:P4"


def test_plain_rounds_are_exported_with_no_further_columns():
    cup = Cup("swiss", 4)
    cup.round()
    cup.mark("dropped", "P1")
    [heading, *_rows] = csv.reader(export(cup.event, "results", "csv").decode().splitlines())
    assert heading[-1] == "date"


GROUPS = (
    "stage,group,round,table,player,score"
    "|Groups,A,1,1,Ana,2|Groups,A,1,1,Bo,1|Groups,B,1,2,Cy,2|Groups,B,1,2,Di,1"
)


@pytest.mark.parametrize(
    "text",
    [
        GROUPS,
        GROUPS.replace(",A,", ",Group 1,").replace(",B,", ",Group 2,"),
        GROUPS.replace(",A,", ",North,").replace(",B,", ",East,"),
        GROUPS.replace("B,1,2", "B,1,1"),
        "group,round,player,score|B,1,Cy,2|,,Di,1|A,1,Ana,2|,,Bo,1",
    ],
)
def test_groups_as_people_write_them(text):
    done = imported(Evening(), text)
    assert (shown(done), done.tables) == ("A1:Ana A2:Bo B1:Cy B2:Di", 2)


@pytest.mark.parametrize("round_", [1, 2, "Last"])
def test_a_final_comes_first_whether_or_not_its_rounds_start_again(round_):
    done = imported(Evening(), f"{GROUPS}|Final,,{round_},1,Cy,3|Final,,{round_},1,Ana,1")
    assert shown(done) == "1:Cy 2:Ana 3:Bo 3:Di"
    first, last = stages_of(done.event)
    assert (first.name, first.advance_per_group, last.format) == ("Groups", 1, "knockout")
    assert field_changes(done.event) == []


def test_a_later_stage_whose_tables_make_a_tree_is_a_bracket():
    opening = "|".join(f"1,1,1,{name},1" for name in "ABCDEF")
    games = [(2, "E", "D"), (3, "B", "C"), (3, "E", "A"), (4, "B", "E"), (4, "C", "A")]
    later = "|".join(
        f"2,{round_},{table},{winner},1|2,{round_},{table},{loser},0"
        for table, (round_, winner, loser) in enumerate(games, 1)
    )
    done = imported(Evening(), f"stage,round,table,player,score|{opening}|{later}")
    assert shown(done) == "1:B 2:E 3:C 4:A 5:D 6:F"
    assert [*titles(stages_of(done.event)).values()] == ["Qualifying", "Bracket"]


@pytest.mark.parametrize(
    ("column", "cells"),
    [
        ("stage", "Castle Castle Docks Docks Docks Docks Castle Castle"),
        ("group", "1 1 2 2 3 3 4 4"),
        ("group", "Reds Blues Greens Golds Reds Greens Blues Golds"),
    ],
)
def test_a_column_that_means_something_else_is_left_out(column, cells):
    rows = [
        "1,1,Ana,2",
        "1,1,Bo,1",
        "1,2,Cy,2",
        "1,2,Di,1",
        "2,1,Ana,2",
        "2,1,Cy,1",
        "2,2,Bo,2",
        "2,2,Di,1",
    ]
    lines = map(",".join, zip(rows, cells.split(), strict=True))
    done = imported(Evening(), "|".join([f"round,table,player,score,{column}", *lines]))
    assert shown(done) == "1:Ana 2:Bo 2:Cy 4:Di"
    assert f"“{column}” column was left out" in done.notes[0]


BRACKET = (
    "round,table,player,score,stage_seed,stage_format"
    "|1,1,Ana,2,1,bracket smallest_table=2 largest_table=2"
    "|1,1,Di,1,4,|1,2,Bo,2,2,|1,2,Cy,1,3,|2,1,Ana,1,1,|2,1,Bo,2,2,"
)


def test_seeds_alone_are_enough_to_tell_a_bracket():
    done = imported(Evening(), BRACKET.replace("bracket smallest_table=2 largest_table=2", ""))
    assert done.event.stages.get().format == "bracket"
    assert shown(done) == "1:Bo 2:Ana 3:Cy 3:Di"


@pytest.mark.parametrize(
    ("text", "code", "row"),
    [
        (f"{GROUPS}|Groups,B,2,1,Ana,1|Groups,A,2,1,Bo,2", "two_groups", 6),
        (f"{GROUPS}|Groups,,2,1,Ana,1|Groups,,2,1,Cy,2", "mixed_groups", 6),
        (f"{GROUPS}|Groups,,2,1,Ana,1|Groups,,2,1,Ed,2", "group_missing", 7),
        (f"{GROUPS}|Groups,A,2,1,Ana,1|Gruops,A,2,1,Bo,2|Final,,3,1,Ana,1", "two_stages", 7),
        (BRACKET.replace("2,1,Bo", "2,1,Cy"), "bracket_shape", 6),
        (BRACKET.replace("Di,1,4", "Di,1,3"), "bad_seeds", 2),
        (BRACKET.replace("Di,1,4", "Di,1,x"), "not_a_count", 3),
        (BRACKET.replace("bracket ", "ladders "), "no_format", 2),
        (BRACKET.replace("largest_table=2", "largest_table=two"), "bad_setting", 2),
        (BRACKET.replace("bracket ", "bracket third_place=7 "), "bad_setting", 2),
        (BRACKET.replace("bracket ", "bracket colour=1 "), "bad_setting", 2),
        (BRACKET.replace("bracket ", "bracket groups=2 "), "no_groups_in_format", 2),
        (BRACKET.replace("bracket ", "bracket places=99999999 "), "out_of_range", 2),
        ("round,player,score,player_status|1,Ana,1,gone|1,Bo,2,", "bad_status", 2),
        ("round,player,score,stage_rulings|1,Ana,1,first|1,Bo,2,", "bad_ruling", 2),
    ],
)
def test_what_does_not_fit_is_refused_with_its_row(text, code, row):
    evening = Evening()
    with refused(code) as caught:
        imported(evening, text)
    assert caught.value.message.startswith(f"Row {row}: ")
    assert evening.club.events.count() == 1
