"""Lists of pairs, pasted or in files."""

import pytest

from tests.support.evening import refused
from tournaments.files.pair_roster import read_pair_roster, read_pasted_pairs


def names(roster):
    return [
        (each.name, each.partner and each.partner.name, *filter(None, [each.pair_name]))
        for each in roster.people
    ]


@pytest.mark.parametrize(
    "line",
    [
        *("Ana & Bo", "Ana&Bo", "Ana and Bo", "Ana AND Bo", "Ana + Bo", "Ana/Bo", "Ana, Bo"),
        *(
            "Ana\tBo",
            "3\tAna\tBo",
            "1. Ana & Bo",
            "- Ana und Bo",
            "Ana＆Bo",
            "Ana、Bo",
            "Ana & Bo,",
        ),
    ],
)
def test_two_names_on_a_line_are_a_pair(line):
    assert names(read_pasted_pairs(line)) == [("Ana", "Bo")]


@pytest.mark.parametrize(
    "line",
    [
        *("Salt and Pepper: Ana & Bo", "Salt and Pepper (Ana & Bo)", "Salt and Pepper: Ana, Bo"),
        *("Salt and Pepper - Ana & Bo", "Salt and Pepper\tAna & Bo"),
    ],
)
def test_a_pair_may_have_a_name(line):
    assert names(read_pasted_pairs(line)) == [("Ana", "Bo", "Salt and Pepper")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ana & Bo (Aces)", [("Ana", "Bo", "Aces")]),
        ("Ana & Bo\tAces", [("Ana", "Bo", "Aces")]),
        ("Ana (Leeds) & Bo (York)", [("Ana (Leeds)", "Bo (York)")]),
        ("Lee, Jo & Kim, Al", [("Lee, Jo", "Kim, Al")]),
        ("Ana & Bo, Cy & Dee", [("Ana", "Bo"), ("Cy", "Dee")]),
        (
            "Pairs\nSandy Anderson\nAna &\n周和平",
            [("Sandy Anderson", None), ("Ana", None), ("周和平", None)],
        ),
        ("Ana & Bo\nBo & Ana", [("Ana", "Bo")]),
        (
            "Player 1 & Player 2\nPlayer 3 & Player 4",
            [("Player 1", "Player 2"), ("Player 3", "Player 4")],
        ),
        ("Name\tPartner\nAna\tBo\nCy", [("Ana", "Bo"), ("Cy", None)]),
    ],
)
def test_other_ways_of_writing_a_list(text, expected):
    assert names(read_pasted_pairs(text)) == expected


@pytest.mark.parametrize(
    "line",
    ["Ana <a+1@example.org> & Bo <b@example.org>", "Ana\tBo\ta+1@example.org\tb@example.org"],
)
def test_each_email_goes_with_its_person(line):
    [ana] = read_pasted_pairs(line).people
    assert (ana.name, ana.contact) == ("Ana", "a+1@example.org")
    assert (ana.partner.name, ana.partner.contact) == ("Bo", "b@example.org")


@pytest.mark.parametrize("line", ["Ana & Bo & Cy", "Aces\tAna\tBo", "Ana, Bo, Cy", "x" * 50_000])
def test_what_is_not_one_pair_is_refused_with_its_row(line):
    with refused("not_a_pair") as caught:
        read_pasted_pairs(f"Dee & Emil\n{line}")
    assert "Row 2" in caught.value.message


@pytest.mark.parametrize(
    "text",
    [
        "Player 1,Player 2\nAna Li,Bo Wu",
        "player1;player2\nAna Li;Bo Wu",
        "name_2,name_1\nBo Wu,Ana Li",
        "Player A,Player B\nAna Li,Bo Wu",
        "Timestamp,Your name,Partner's name\n2024-01-01,Ana Li,Bo Wu",
        "Doubles night\n\nName,Partner\nAna Li,Bo Wu",
        "First name 1,Last name 1,First name 2,Last name 2\nAna,Li,Bo,Wu",
        "Spieler 1,Spieler 2\nAna Li,Bo Wu",
        "选手1,选手2\nAna Li,Bo Wu",
        "姓名,搭档\nAna Li,Bo Wu",
        "Pair,Name\n7,Ana Li\n7,Bo Wu",
        "Name,Email\nAna Li & Bo Wu,a@example.org",
        "Pair\nAna Li & Bo Wu",
        "Ana Li,Bo Wu",
    ],
)
def test_a_file_may_have_its_two_names_in_many_ways(text):
    assert names(read_pair_roster(text.encode())) == [("Ana Li", "Bo Wu")]


def test_each_has_their_own_details_and_what_is_left_out_is_said():
    text = "Pair name,Player 1,Email,Player 2,Player 2 email,Partner nickname,Paid\n"
    roster = read_pair_roster(f"{text}Aces,Ana,a@example.org,Bo,b@example.org,B,yes".encode())
    [ana] = roster.people
    assert (ana.pair_name, ana.contact, ana.nickname) == ("Aces", "a@example.org", "")
    assert (ana.partner.contact, ana.partner.nickname) == ("b@example.org", "B")
    assert len(roster.notes) == 1
    assert "Paid" in roster.notes[0]
    assert "Player 2" not in roster.notes[0]


def test_a_team_of_two_people_is_a_pair_and_a_larger_one_is_a_team():
    read = read_pair_roster(b"Name,Team\nAna,Aces\nCy,Kings\nBo,Aces")
    assert names(read) == [("Ana", "Bo", "Aces"), ("Cy", None, "Kings")]
    read = read_pair_roster(b"Name,Partner,Team\nAna,Bo,Leeds\nCy,Dee,Leeds")
    assert [(each.team, each.pair_name) for each in read.people] == [("Leeds", "")] * 2
