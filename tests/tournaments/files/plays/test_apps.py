import json
from decimal import Decimal

import pytest

from tournaments.errors import Refused
from tournaments.files.plays import PlayOptions, read_play_file
from tournaments.files.plays.typed_scores import typed_scores


def read(text, encoding="utf-8"):
    return read_play_file(text.encode(encoding), PlayOptions())


def places(log):
    return [[seat.place for seat in play.seats] for play in log.plays]


def bg_stats(*scores, game=(), **play):
    players = [{"id": n, "uuid": f"U{n}", "name": name} for n, name in enumerate(["Ana", "Ana"])]
    players += [{"id": 2, "name": "Cy"}, {"id": 3, "name": "Anonymous", "isAnonymous": True}]
    players += [{"id": 4, "name": "Automa", "metaData": '{"isNpc":1}'}]
    seats = [{"playerRefId": n, "rank": 0, "score": None} | s for n, s in enumerate(scores)]
    play = {"uuid": "A", "gameRefId": 1, "playDate": "2026-03-17 23:30:00", **play}
    games = [{"id": 1, "name": "Sample game", **dict(game)}]
    document = {"players": players, "games": games, "plays": [play | {"playerScores": seats}]}
    return read(json.dumps(document))


@pytest.mark.parametrize(
    ("text", "score"),
    [
        ("6+7+13-10", "16"),
        ("6+7+", "13"),
        (" 12 ", "12"),
        ("-3-4", "-7"),
        ("3*4+1", "13"),
        ("5+-2", "3"),
        ("1.5+1,5", "3"),
        ("9-", "9"),
        ("1,200", "1200"),
        ("7.125", "7.125"),
        ("1.234.567", "1234567"),
        ("40--2", "42"),
        ("10+4.+7", "21"),
        (".5+05", "5.5"),
        ("(3)", "3"),
        ("2×(3+4", "14"),
        ("-(1+2)*-3", "9"),
        ("10÷3", "3.333333"),
        ("10/3*3=", "10"),
        ("0.30000000000000004", "0.3"),
        ("+".join("1" * 200), "200"),
    ],
)
def test_a_sum_is_worked_out(text, score):
    assert typed_scores([text]) == [Decimal(score)]


@pytest.mark.parametrize(
    "text",
    [
        "2**99",
        "7//2",
        "lots",
        "1/0",
        "9*" * 200 + "9",
        "+",
        "1 2",
        "1.2.3+1",
        "()",
        "2(3)",
        "n",
        "(" * 400 + "1",
    ],
    ids=lambda text: text[:10],
)
def test_anything_else_is_not_a_score(text):
    with pytest.raises(Refused):
        typed_scores([text])


@pytest.mark.parametrize(("other", "score"), [("11", "7.125"), ("6800", "7125"), ("0", "7125")])
def test_the_other_scores_show_what_a_comma_means(other, score):
    assert typed_scores(["7,125", other, ""]) == [Decimal(score), Decimal(other), None]


WON = {"winner": True}


@pytest.mark.parametrize(
    ("scores", "settings", "expected"),
    [
        ([{"score": "5"}, {"score": "3+4"}, {"score": 6}], {}, [3, 1, 2]),
        ([{"score": "5"}, {"score": "7"}], {"game": {"highestWins": False}}, [1, 2]),
        ([{"score": "5"} | WON, {"score": "7"}, {"score": "6"}], {}, [1, 3, 2]),
        ([{"score": "5"} | WON, {"score": "7"}, {"score": "6"}], {"manualWinner": True}, [1, 2, 3]),
        ([{"rank": 2}, {"rank": 1}, {}], {}, [2, 1, None]),
        ([WON, {}, WON], {}, [1, None, 1]),
        ([{"rank": 1}, {"rank": 2}, {"rank": 3} | WON], {"manualWinner": True}, [2, 3, 1]),
        ([{"rank": 1} | WON, {"rank": 2}, {"rank": 3} | WON], {"manualWinner": True}, [1, 3, 1]),
        ([{"team": "0", "score": "4"}, {"team": "1", "score": "2"}, {"team": "0"}],
         {"usesTeams": True}, [1, 3, 1]),
        ([WON, {}, {}], {"game": {"cooperative": True}, "usesTeams": True}, [1, None, None]),
    ],
)  # fmt: skip
def test_bg_stats_places(scores, settings, expected):
    assert places(bg_stats(*scores, **settings)) == [expected]


@pytest.mark.parametrize(
    ("scores", "settings", "code"),
    [
        ([WON, {}], {"ignored": True}, "ignored"),
        ([{}, {}], {}, "no_result"),
        ([WON, {"playerRefId": 99}], {}, "name_missing"),
        ([WON, {}], {"gameRefId": 99}, "no_game"),
        ([WON, {"rank": "high"}], {}, "damaged"),
        ([WON, {}], {"playDate": "soon"}, "not_a_date"),
        ([WON, {}], {"playDate": "01/02/2026"}, "not_a_date"),
    ],
)
def test_bg_stats_plays_that_cannot_count_are_listed(scores, settings, code):
    log = bg_stats(*scores, **settings)
    assert (log.plays, [each.code for each in log.skipped], log.people) == ([], [code], {})


@pytest.mark.parametrize("text", ["2026-03-17 23:30:00", "2026/03/17 23:30", "17 Mar 2026"])
def test_a_date_that_has_one_meaning_is_read(text):
    assert str(bg_stats(WON, {}, playDate=text).plays[0].played_on) == "2026-03-17"


COOP, AUTOMA, TEAM = {"game": {"cooperative": True}}, {"playerRefId": 4}, {"team": "0"}


@pytest.mark.parametrize(
    ("scores", "settings", "outcome", "shared"),
    [
        ([WON, WON], COOP, "won", [None, None]),
        ([{"score": "3"}, {}], COOP, "lost", [3, 3]),
        ([WON, WON, WON], {}, "won", [None, None, None]),
        ([TEAM | WON, TEAM], {"usesTeams": True}, "won", [None, None]),
        ([WON], {}, "won", [None]),
        ([{"score": "81"}], {}, "played", [81]),
        ([{}], {"manualWinner": True}, "lost", [None]),
        ([{"score": "70"}, AUTOMA | WON | {"score": "80"}], {}, "lost", [70]),
        ([WON, WON, AUTOMA], COOP, "won", [None, None]),
        ([{}, {}, AUTOMA | WON], {}, "lost", [None, None]),
        ([WON, WON], {}, "", [None, None]),
        ([WON, {}], COOP, "", [None, None]),
    ],
)
def test_bg_stats_cooperative_and_solo_plays(scores, settings, outcome, shared):
    [play] = bg_stats(*scores, **settings).plays
    assert (play.outcome, [seat.score for seat in play.seats]) == (outcome, shared)
    assert any(seat.place for seat in play.seats) != bool(outcome)


def test_bg_stats_namesakes_stay_apart_and_placeholders_are_guests():
    log = bg_stats(WON, {}, {"playerRefId": 3}, {"playerRefId": 3}, bggId=77)
    assert [(person.name, person.is_guest) for person in log.people.values()] == [
        ("Ana", False),
        ("Ana", False),
        ("Anonymous", True),
        ("Anonymous (2)", True),
    ]
    assert log.plays[0].keys == ("bgstats:a", "bgg:77")


def bgg(*players, attributes=""):
    seats = "".join(f"<player {player}/>" for player in players)
    return (
        f'<plays total="1"><play id="7" date="2026-03-17" {attributes}><item name="Goryō"/>'
        f"{f'<players>{seats}</players>' if seats else ''}</play></plays>"
    )


PAIR = ('name="Ana" userid="0" score=" 12 "', 'name="Bo" userid="0" score="30" win="1"')


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_bgg_guests_are_told_apart_by_name(encoding):
    log = read("\n<?xml version='1.0'?>" + bgg(*PAIR), encoding)
    assert (places(log), log.plays[0].game, log.plays[0].keys) == ([[2, 1]], "Goryō", ("bgg:7",))
    assert [person.name for person in log.people.values()] == ["Ana", "Bo"]


@pytest.mark.parametrize(("name", "is_guest"), [("Chris", False), ("Guest", True)])
def test_namesakes_at_one_table_keep_their_seats_unless_they_are_stand_ins(name, is_guest):
    log = read(bgg(f'name="{name}" score="5"', f'name="{name}" score="6"', PAIR[0]))
    assert [(person.name, person.is_guest) for person in log.people.values()] == [
        (name, is_guest),
        (f"{name} (2)", is_guest),
        ("Ana", False),
    ]
    assert places(log) == [[3, 2, 1]]
    assert any("Chris (2)" in note for note in log.notes) != is_guest


@pytest.mark.parametrize(
    ("plays", "outcomes"),
    [
        (["1 1", "0 0"], ["won", "lost"]),
        (["0"], ["played"]),
        (["0", "1"], ["lost", "won"]),
        (["1:9 1:9"], ["won"]),
        (["1:9 1:9", "1:9 0:4", "0 0"], ["", ""]),
    ],
)
def test_bgg_outcomes_go_by_the_games_other_plays(plays, outcomes):
    def play(number, seats):
        cells = (seat.partition(":") for seat in seats.split())
        players = (
            f'<player name="P{n}" win="{x[0]}" score="{x[2]}"/>' for n, x in enumerate(cells)
        )
        return f'<play id="{number}"><item name="Go"/><players>{"".join(players)}</players></play>'

    log = read(f"<plays>{''.join(play(*each) for each in enumerate(plays))}</plays>")
    assert [each.outcome for each in log.plays] == outcomes


def test_bgg_counts_one_result_once_and_says_so():
    log = read(bgg(*PAIR, attributes='quantity="3"'))
    assert len(log.plays) == 1
    assert "several plays" in log.notes[0]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (bgg(), "no_players"),
        (bgg('name="Ana"', 'name="Bo"'), "no_result"),
        (bgg(*PAIR, attributes='incomplete="1"'), "unfinished"),
        (bgg(*PAIR, attributes='nowinstats="1"'), "ignored"),
    ],
)
def test_bgg_plays_that_cannot_count_are_listed(text, code):
    assert [each.code for each in read(text).skipped] == [code]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<!DOCTYPE plays [<!ENTITY a "aaaa">]><plays>&a;</plays>', "DOCTYPE"),
        (bgg(*PAIR)[:-20], "cut short"),
        ("<html><body>Sign in</body></html>", "not a list of plays"),
        ('{"plays": [', "cut short"),
        ('{"a":' * 100_000, "cannot be read"),
        ('{"plays": []}', "“players” is missing"),
    ],
    ids=lambda text: text[:20],
)
def test_other_documents_are_refused_clearly(text, message):
    with pytest.raises(Refused, match=message):
        read(text)


@pytest.mark.parametrize(
    "around", ["```\n%s\n```\n", "// Saved today\n%s", "This XML file does not appear to have…\n%s"]
)
def test_what_is_copied_along_with_a_document_is_ignored(around):
    assert places(read(around % bgg(*PAIR))) == [[2, 1]]
    assert read(around % '{"players": [], "games": [], "plays": []}').source == "bgstats"
