from datetime import date

import pytest

from tests.support.sheets import read, skipped, told
from tournaments.errors import Refused
from tournaments.files import Ambiguous
from tournaments.files.plays import PlayFile, PlayOptions, Role, Shape

TWO_PLAYS = ["Ana 10 #1, Bo 7 #2", "Ana 3 #3, Bo 9 #1, Cy 5 #2"]
BY_SEAT = (
    "date,play,player,score|2026-03-17,1,Ana,10|2026-03-17,1,Bo,7"
    "|2026-03-24,2,Ana,3|2026-03-24,2,Bo,9|2026-03-24,2,Cy,5"
)
BY_COLUMN = "Date,Ana,Bo,Cy|2026-03-17,10,7,|2026-03-24,3,9,5"
SPELLINGS = {
    "a row a seat": BY_SEAT,
    "no play numbers": "date,player,score|2026-03-17,Ana,10|2026-03-17,Bo,7"
    "|2026-03-24,Ana,3|2026-03-24,Bo,9|2026-03-24,Cy,5",
    "sorted by player": "date,player,score|2026-03-17,Ana,10|2026-03-24,Ana,3"
    "|2026-03-17,Bo,7|2026-03-24,Bo,9|2026-03-24,Cy,5",
    "merged cells": "date,game,player,score|17 Mar 2026,1,Ana,10|,,Bo,7"
    "|3/24/26,2,Ana,3|,,Bo,9|,,Cy,5",
    "a row a play": "Date,Player 1,Score 1,Player 2,Score 2,Player 3,Score 3"
    "|2026-03-17,Ana,10,Bo,7,,|2026-03-24,Ana,3,Bo,9,Cy,5",
    "scores apart and out of order": "Date,P1,P2,P3,,P3 points,P2 points,P1 points"
    "|2026-03-17,Ana,Bo,,,,7,10|2026-03-24,Ana,Bo,Cy,,5,9,3",
    "repeated headings": "Date;Name;Score;Name;Score;Name;Score"
    "|17.03.2026;Ana;10;Bo;7;;|24.03.2026;Ana;3;Bo;9;Cy;5",
    "names with addresses": "Timestamp,Player 1:,Player 1 score:,Player 2:,Player 2 score:,"
    "Player 2 bonus 1 score:,Player 3:,Player 3 score:"
    "|3/17/2026 20:01:02,Ana - ana@example.org,10,Bo <bo@example.org>,7,50,,"
    "|3/24/2026 21:00:00,Ana,3,Bo,9,,Cy (cy@example.org),5",
    "a column a player": BY_COLUMN,
    "no heading on the dates": ",Ana,Bo,Cy|2026-03-17,10,7,-|2026-03-24,3,9,5",
    "numbers that are not players": "Date,Minutes,tiles_left,Ana,Bo,Cy,Total"
    "|2026-03-17,45,3,10,7,,17|2026-03-24,50,4,3,9,5,17",
    "a summary beside": "Date,Ana,Bo,Cy,,Player,Wins,Ana"
    "|2026-03-17,10,7,,,Ana,1,10|2026-03-24,3,9,5,,Bo,#REF!,13|,,,,,Cy,0,",
    "a summary that touches": "Date,Ana,Bo,Cy,Leader,Lead"
    "|2026-03-17,10,7,,Ana,3|2026-03-24,3,9,5,Bo,3",
    "a summary below": BY_COLUMN + "|Total,13,16,5|Best,10,9,5|,6.5,8,5",
    "a title": "Sample league,,,|,,,|" + BY_COLUMN,
    "Chinese": "日期,玩家1,分數1,玩家2,分數2,玩家3,分數3"
    "|2026年3月17日,Ana,10,Bo,7,,|2026年3月24日,Ana,3,Bo,9,Cy,5",
}


@pytest.mark.parametrize("text", SPELLINGS.values(), ids=SPELLINGS)
def test_every_layout_gives_the_same_plays_with_the_same_keys(text):
    log = read(text)
    assert told(log) == TWO_PLAYS
    assert [play.played_on for play in log.plays] == [date(2026, 3, 17), date(2026, 3, 24)]
    assert [play.keys for play in log.plays] == [play.keys for play in read(BY_SEAT).plays]


def test_what_a_play_is_known_by_never_changes():
    assert read(BY_SEAT).plays[0].keys == (
        'sheet:1:["2026-03-17", "", [["name:ana", "10"], ["name:bo", "7"]]]',
    )


@pytest.mark.parametrize(
    "text",
    [
        "date,Ana,Bo|2026-03-17,1,0|2026-03-17,1,0",
        "date,play,player,score" + "|2026-03-17,1,Ana,1|2026-03-17,1,Bo,0" * 2,
        "date,player,score" + "|2026-03-17,Ana,1|2026-03-17,Bo,0" * 2,
    ],
)
def test_two_identical_plays_are_both_kept(text):
    first, second = read(text).plays
    assert first.seats == second.seats
    assert first.keys != second.keys


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Date,Winner,Loser|2026-03-17,Ana,Bo", "Ana #1, Bo #2"),
        ("Date,3rd,1st,2nd place|2026-03-17,Cy,Ana,Bo", "Cy #3, Ana #1, Bo #2"),
        ("Date,Winner,Winner score,Loser,Loser score|2026-03-17,Ana,5,Bo,5", "Ana 5 #1, Bo 5 #2"),
        ('Date,Players,Winner|2026-03-17,"Ana, Bo & Cy",Bo', "Ana, Bo #1, Cy"),
        ("Date,Winner,Opponents|2026-03-17,Ana,Bo / Cy", "Ana #1, Bo, Cy"),
        ("Date,White,Black,Winner|2026-03-17,Ana,Bo,Black", "Ana, Bo #1"),
        ("Date,White,Black,Winner|2026-03-17,Ana,Bo,draw", "Ana #1, Bo #1"),
        ("Date,Ana,Bo,Cy|2026-03-17,2,1,3", "Ana #2, Bo #1, Cy #3"),
        ("Date,Ana,Max|2026-03-17,2nd,1st", "Ana #2, Max #1"),
        ("Date,Ana,Bo,Cy|2026-03-17,0,DNF,-4", "Ana 0 #1, Bo, Cy -4 #2"),
        ("Date,Ana,Bo,Winner|2026-03-17,10,10,Bo", "Ana 10 #2, Bo 10 #1"),
        ("Date,Ana,Bo,Cy,Winner|2026-03-17,10,30,20,Ana", "Ana 10 #1, Bo 30 #3, Cy 20 #2"),
        ("Date,Player,Result|2026-03-17,Ana,L|2026-03-17,Bo,W", "Ana, Bo #1"),
    ],
)
def test_places_follow_from_whatever_is_recorded(text, expected):
    assert told(read(text)) == [expected]


def test_the_lowest_score_can_be_said_to_win():
    assert told(read(BY_COLUMN, lowest_wins=True))[0] == "Ana 10 #2, Bo 7 #1"


def test_a_column_called_game_is_a_title_only_if_it_holds_words():
    titled = read("Date,Game,Ana,Bo|2026-03-17,Go,5,4|2026-03-17,7 Wonders,3,9")
    assert [play.game for play in titled.plays] == ["Go", "7 Wonders"]
    numbered = read("Date,Game,Ana,Bo|2026-03-17,1,5,4|2026-03-17,Game 2,3,9")
    assert [play.game for play in numbered.plays] == ["", ""]


def test_scores_that_always_balance_show_which_columns_are_players():
    stakes = {day: day * 7 % 16 + 1 for day in range(13, 29)}
    rows = [f"|2026-03-{day},{stake},{stake},-{stake},," for day, stake in stakes.items()]
    log = read("date,faan,Ana,Bo,Cy,Di" + "".join(rows) + "|2026-03-30,3,8,,,-8")
    assert [person.name for person in log.people.values()] == ["Ana", "Bo", "Di"]


@pytest.mark.parametrize("error", ["#REF!", "#DIV/0!", "#N/A", "#BEZUG!", "#NAME?", "####"])
@pytest.mark.parametrize("spoilt", ["2026-03-24,2,Bo,9", "2026-03-24", ",2,", "Bo", "9"])
def test_an_error_in_one_row_costs_that_play_and_is_reported(error, spoilt):
    row = "2026-03-24,2,Bo,9"
    damaged = row.replace(spoilt, f",{error}," if spoilt == ",2," else error)
    log = read(BY_SEAT.replace(row, damaged + ",,," * (spoilt == row)))
    assert told(log) == TWO_PLAYS[:1]
    assert skipped(log) == [(5, "cell_error")]
    assert error in log.skipped[0].reason


def test_a_row_between_two_plays_with_no_number_is_not_given_to_either():
    log = read("play,player,score|1,Ana,1|1,Bo,2|,Cy,3|2,Di,4|2,Ed,5|3,Ana,6|3,Bo,7")
    assert told(log) == ["Ana 6 #2, Bo 7 #1"]
    assert {code for _row, code in skipped(log)} == {"which_play"}


def test_every_row_that_is_left_out_has_its_reason():
    log = read(
        BY_COLUMN + "|2026-03-25,4,,|2026-03-26,ten,3,|31/31/2026,1,5,|Summer break,,,"
        "|2026-03-27,4,5,|Average,5,6,7"
    )
    assert len(log.plays) == 3
    assert skipped(log) == [
        (4, "solo"),
        (5, "not_a_number"),
        (6, "not_a_date"),
        (7, "summary"),
        (9, "summary"),
    ]


def test_a_total_without_a_label_is_not_a_play():
    log = read(BY_COLUMN + "|2026-03-25,2,2,2|,15,18,7")
    assert (len(log.plays), skipped(log)) == (3, [(5, "summary")])


def test_a_summary_beside_the_plays_is_reported():
    file = PlayFile(SPELLINGS["a summary beside"].replace("|", "\n").encode(), PlayOptions())
    assert [each.letter for each in file.account if each.is_left_out] == ["F", "G", "H"]


def test_a_player_twice_in_a_play_is_reported():
    assert skipped(read(BY_SEAT.replace("Cy", "ana"))) == [(4, "player_twice")]


@pytest.mark.parametrize(
    "text", ["date,Ana,Bo|01/02/2026,5,4", "date,name,score|01/02/2026,Ana,5|01/02/2026,Bo,4"]
)
def test_an_ambiguous_date_is_asked_about(text):
    with pytest.raises(Ambiguous) as question:
        read(text)
    assert [value for value, _label in question.value.choices] == ["dmy", "mdy"]
    assert read(text, date_order="mdy").plays[0].played_on == date(2026, 1, 2)


def test_a_workbook_asks_for_its_sheet_and_reports_its_errors(workbook):
    head = ["Date", "Ana", "Bo"]
    data = workbook(
        Spring=[head, [date(2026, 3, 1), 1.5, 4], [date(2026, 3, 2), "#REF!", 4]],
        Autumn=[head, [date(2026, 9, 1), 9, 4]],
        Table=[["Player", "Wins"], ["Ana", 1]],
    )
    with pytest.raises(Ambiguous) as question:
        read(data)
    assert [value for value, _label in question.value.choices] == ["Spring", "Autumn"]
    log = read(data, sheet="Spring")
    assert (told(log), skipped(log)) == (["Ana 1.5 #2, Bo 4 #1"], [(3, "cell_error")])


def test_columns_can_be_mapped_by_hand():
    text = "a,b,c,d|x,Ana,5,1|x,Bo,6,1"
    roles = [Role.UNUSED, Role.PLAYER, Role.SCORE, Role.NUMBER]
    assert told(read(text, layout=Shape.ROW_PER_SEAT, columns=roles)) == ["Ana 5 #2, Bo 6 #1"]


@pytest.mark.parametrize(
    ("layout", "columns", "code"),
    [
        ("seats", "date unused score", "missing_column"),
        ("seats", "date player", "missing_column"),
        ("seats", "date player score score", "repeated_column"),
        ("plays", "player player score", "unpaired_columns"),
        ("columns", "date score", "missing_column"),
        ("columns", "player score score", "bad_option"),
    ],
)
def test_a_mapping_that_cannot_work_is_refused(layout, columns, code):
    with pytest.raises(Refused) as refusal:
        read(BY_SEAT, layout=Shape(layout), columns=[Role(each) for each in columns.split()])
    assert refusal.value.code == code


@pytest.mark.parametrize(
    "text", ["Ana|Bo", "Name|Ana|Bo", "rank,club.name,rating,games|1,Ana,1500,3|2,Bo,1400,4"]
)
def test_a_file_without_plays_is_a_list_of_players(text):
    file = PlayFile(text.replace("|", "\n").encode(), PlayOptions())
    assert file.columns.shape == Shape.PLAYERS
    assert [person.name for person in file.read().people.values()] == ["Ana", "Bo"]


def test_too_many_plays_are_refused():
    with pytest.raises(Refused, match="50,000 plays"):
        read("date,Ana,Bo" + "|2026-03-17,5,4" * 50_001)


@pytest.mark.parametrize("slip", ["2026-03-25,2,Go,Ana", "2026-03-24,2,Go.,Ana"])
def test_a_slip_in_one_rows_date_or_game_does_not_shrink_its_play(slip):
    text = BY_SEAT.replace("play,", "play,game,").replace(",1,", ",1,Go,").replace(",2,", ",2,Go,")
    log = read(text.replace("2026-03-24,2,Go,Ana", slip))
    assert (told(log), skipped(log)) == (TWO_PLAYS[:1], [(4, "which_play")])


@pytest.mark.parametrize("slip", ["1?", "about 1"])
def test_a_slip_in_one_rows_number_does_not_give_its_win_to_the_runner_up(slip):
    log = read(f"play,player,score|{slip},Ana,9|1,Bo,2|1,Cy,3|2,Ana,6|2,Bo,7|3,Ana,6|3,Bo,7")
    assert (told(log), skipped(log)) == (["Ana 6 #2, Bo 7 #1"] * 2, [(2, "which_play")])


def test_a_row_of_units_is_a_remark():
    log = read(BY_SEAT.replace("score|", "score|,,,pts|"))
    assert (told(log), skipped(log)) == (TWO_PLAYS, [(2, "summary")])


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("date,game,player|2026-03-17,Go,Ana", "missing_column"),
        ("date,game,score|2026-03-17,Go,5", "missing_column"),
        ("Date,Game,Score 1,Player 2,Score 2|2026-03-17,Go,5,Bo,4", "missing_column"),
        ("Date,Ana,Bo", "empty_file"),
    ],
)
def test_plays_that_lack_something_do_not_pass_for_a_list_of_players(text, code):
    with pytest.raises(Refused) as refusal:
        read(text)
    assert refusal.value.code == code


IN_WORDS = {
    "verdicts by seat": "Date,Game,Player,Result|2026-03-17,Go,Ana,Loss|2026-03-17,Go,Bo,Win"
    "|2026-03-24,Go,Ana,Draw|2026-03-24,Go,Bo,Draw",
    "verdicts in Chinese": "日期,遊戲,玩家,Result|2026-03-17,Go,Ana,負|2026-03-17,Go,Bo,勝"
    "|2026-03-24,Go,Ana,和|2026-03-24,Go,Bo,和",
    "verdicts by column": "Date,Ana,Bo|2026-03-17,L,W|2026-03-24,D,D",
    "ticks and a winner": "Date,Ana,Bo,Winner|2026-03-17,x,x,Bo|2026-03-24,x,x,Tie",
}


@pytest.mark.parametrize("text", IN_WORDS.values(), ids=IN_WORDS)
def test_wins_losses_and_draws_are_results(text):
    assert told(read(text)) == ["Ana, Bo #1", "Ana #1, Bo #1"]


def test_chess_results_are_read_for_both_sides():
    games = (
        "|2026-03-17,Ana,Bo,0-1|2026-03-17,Ana,Cy,½–½|2026-03-24,Bo,Cy,1 - 0|2026-03-24,Ana,Bo,*"
    )
    log = read("Date,White,Black,Result" + games)
    assert told(log) == ["Ana #2, Bo #1", "Ana #1, Cy #1", "Bo #1, Cy #2"]
    assert [each.position for each in log.skipped] == [5]


def test_a_score_and_a_place_under_one_name_are_one_player():
    log = read(
        "Date,Ana score,Ana place,Bo's score,Bo (place)|2026-03-17,9,2,9,1|2026-03-24,5,1,4,2"
    )
    assert told(log) == ["Ana 9 #2, Bo 9 #1", "Ana 5 #1, Bo 4 #2"]
    assert told(read("Date,Ana Place,Bo|2026-03-17,9,7")) == ["Ana Place 9 #1, Bo 7 #2"]


def test_a_play_that_everyone_won_is_cooperative_and_no_draw():
    log = read("Date,Game,Player,Won|2026-03-17,Pandemic,Ana,yes|2026-03-17,Pandemic,Bo,yes")
    assert (told(log), log.plays[0].outcome) == (["Ana, Bo"], "won")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Date,Game,Player,Result|2026-03-17,Hanabi,Ana,Lost|2026-03-17,Hanabi,Bo,Lost"
            "|2026-03-18,Go,Ana,Lost|2026-03-18,Go,Bo,Won|2026-03-19,Onirim,Cy,Won",
            ["Ana, Bo: lost", "Ana, Bo #1: ", "Cy: won"],
        ),
        (
            "Date,Game,Players,Winner|2026-03-17,Hanabi,Ana; Bo,Everyone|2026-03-18,Go,Ana; Bo,Bo"
            "|2026-03-19,Hanabi,Ana; Cy,The game|2026-03-20,Hanabi,Bo; Cy,|2026-03-21,Go,Bo; Cy,Bo",
            ["Ana, Bo: won", "Ana, Bo #1: ", "Ana, Cy: lost", "Bo, Cy: played", "Bo #1, Cy: "],
        ),
        (
            "Date,Game,Players,Result|2026-03-17,Hanabi,Ana; Bo,Co-op win"
            "|2026-03-18,Hanabi,Ana; Cy,All lost|2026-03-19,Onirim,Bo,Lost",
            ["Ana, Bo: won", "Ana, Cy: lost", "Bo: lost"],
        ),
    ],
)
def test_words_tell_a_cooperative_or_solo_play(text, expected):
    log = read(text)
    assert [f"{x}: {p.outcome}" for x, p in zip(told(log), log.plays, strict=True)] == expected


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Date,Ana,Bo|2026-03-17,10,sevn|2026-03-24,3,9", "Ana 3 #2, Bo 9 #1"),
        ("Date,Ana,Bo,Cy,Di|2026-03-17,8,sevn,4,6|2026-03-24,3,9,,", "Ana 3 #2, Bo 9 #1"),
        ("Date,Ana,Bo,Cy,Di|2026-03-17,8,sevn,4,6|2026-03-24,3,,9,", "Ana 3 #2, Cy 9 #1"),
    ],
)
def test_a_mistyped_score_in_a_short_column_costs_its_play_and_no_player(text, kept):
    log = read(text)
    assert told(log) == [kept]
    assert [row for row, _code in skipped(log)] == [2]


def test_columns_of_players_with_one_left_are_asked_for_as_such():
    with pytest.raises(Refused, match="Choose the players' columns"):
        read("Date,Ana,Bo|2026-03-17,10,sevn")


def test_a_shared_score_may_be_written_once_and_a_lone_row_is_pointed_out():
    log = read(
        "Date,Game,Player,Score,Result|2026-03-17,Hanabi,Ana,,Lost|2026-03-17,Hanabi,Bo,17,Lost"
        "|2026-03-18,Go,Ana,30,Lost|2026-03-18,Go,Bo,41,Won|2026-03-19,Onirim,Cy,5,Won"
    )
    assert (told(log)[0], log.plays[0].outcome) == ("Ana 17, Bo 17", "lost")
    assert "solo plays: rows 6." in log.notes[-1]
