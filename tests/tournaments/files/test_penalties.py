from decimal import Decimal

import pytest

from tournaments.errors import Refused
from tournaments.files import PenaltyRow, read_penalties


def test_a_penalty_is_for_a_player_or_a_team_and_never_both():
    data = b"Player;Player ID;Team;Penalty;Reason;Round\nAna;7;Red;1,5;Late;R2\n;;Red;-2;;\n;8;;1;;"
    assert read_penalties(data) == [
        PenaltyRow(2, "Ana", "7", "", Decimal("1.5"), "Late", 2),
        PenaltyRow(3, "", "", "Red", Decimal(-2), "", None),
        PenaltyRow(4, "", "8", "", Decimal(1), "", None),
    ]


def test_a_bonus_is_a_negative_penalty():
    rows = read_penalties(b"player,penalty,bonus\nAna,,2\nBo,3,1\nTotal,3,3")
    assert [row.amount for row in rows] == [-2, 2]


def test_a_file_may_list_no_penalties():
    assert read_penalties(b"team,penalty\n") == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("who,penalty\nAna,1", "Row 1: There is no “player” or “team” column"),
        ("rank,player,points\n1,Ana,9", "Row 1: There is no “penalty” column"),
        ("player,penalty\nAna,", "Row 2: The penalty is missing"),
        ("player,penalty\n,1", "Row 2: The player or team is missing"),
        ("player,penalty\n,1.5", "Row 2: The player or team is missing"),
        ("player,penalty\nAna,two", "Row 2: “two” under “penalty” is not a number"),
        ("player,penalty\nAna,1,5", "Row 2: There are more cells than headings"),
        ("player,penalty,round\nAna,1,0", "Row 2: “0” under “round” should be a whole number"),
        ("player,penalty,reason\nAna,1," + "x" * 501, "Row 2: A reason may have 500 characters"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(Refused, match=cause):
        read_penalties(text.encode())
