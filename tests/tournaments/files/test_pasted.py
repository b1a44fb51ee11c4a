import pytest

from tournaments.errors import Refused
from tournaments.files import RosterRow, read_pasted_roster


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (" Ana \r\n\r\nBo", ["Ana", "Bo"]),
        ("1. Ana\n2) Bo\n3、陳大文\n- Cy\n• Di\n6.", ["Ana", "Bo", "陳大文", "Cy", "Di"]),
        ("50 Cent\n2Pac\n=1+1", ["50 Cent", "2Pac", "=1+1"]),
        ("Ana, Bo; Cy、陳大文", ["Ana", "Bo", "Cy", "陳大文"]),
        ("Lee, Jo\nLi, Ana", ["Lee, Jo", "Li, Ana"]),
        ('"Ace" Li\nNick', ['"Ace" Li', "Nick"]),
        ("Players:\nAna\nBo", ["Ana", "Bo"]),
        ("Players:\n1. Ana\n2. Bo", ["Ana", "Bo"]),
        ("1\tAna\n2\tBo", ["Ana", "Bo"]),
    ],
)
def test_lists(text, expected):
    assert [person.name for person in read_pasted_roster(text).people] == expected


@pytest.mark.parametrize(
    "text",
    ['"Lee, Jo" <jo@example.org>; Bo', "Lee, Jo, jo@example.org\nBo", "jo@example.org\tLee, Jo"],
)
def test_an_email_is_the_contact(text):
    assert read_pasted_roster(text).people[0] == RosterRow(1, "Lee, Jo", contact="jo@example.org")


def test_cells_with_headings_are_read_like_a_file():
    assert read_pasted_roster("Team\tName\nRed\tAna").people == [RosterRow(2, "Ana", team="Red")]


def test_cells_without_headings_give_a_note():
    roster = read_pasted_roster("Ana\tRed")
    assert roster.people == [RosterRow(1, "Ana")]
    assert roster.notes[0].startswith("Only names and emails were read.")


@pytest.mark.parametrize(
    ("text", "cause"), [(" \n", "no names"), ("Ana\n\n" + "x" * 101, "Row 3: .* is too long")]
)
def test_refusals(text, cause):
    with pytest.raises(Refused, match=cause):
        read_pasted_roster(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Reds: Ana, Bo\n2. Blues: Cy\nDi", ["Reds/Ana", "Reds/Bo", "Blues/Cy", "/Di"]),
        ("Reds:\n- Ana\n- Bo\n\n2: Cy\tDi", ["Reds/Ana", "Reds/Bo", "2/Cy", "2/Di"]),
        ("紅隊：陳大文、李小明", ["紅隊/陳大文", "紅隊/李小明"]),
        ('Reds: "Lee, Jo"', ["Reds/Lee, Jo"]),
        ("Ana, Bo", ["/Ana", "/Bo"]),
        ("Ana: ana@example.org", ["/Ana"]),
        ("name,team\nAna,Reds", ["Reds/Ana"]),
    ],
)
def test_teams_are_read_where_the_event_is_in_teams(text, expected):
    people = read_pasted_roster(text, in_teams=True).people
    assert [f"{each.team}/{each.name}" for each in people] == expected
