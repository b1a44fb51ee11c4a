"""Imported plays keep their sides, and are known among those that were stored without them."""

import json

import pytest

from tests.support.imports import Upload, plays_of
from tournaments.exchange.history.undoing import undo_import
from tournaments.leagues.names import Audience, labels
from tournaments.leagues.players.anonymising import anonymise_player
from tournaments.leagues.plays.queries import play_ids, plays_data
from tournaments.models import ResultLine, Seat

CELLS = "Date,Game,Team 1,Team 2,Score 1,Score 2|2026-03-03,Tichu,Ana & Bo,Cy & Dee,1020,480"
ROWS = "Date,Game,Play,Player,Side,Place" + "".join(
    f"|2026-03-03,Tichu,1,{seat}" for seat in ("Ana,NS,1", "Cy,EW,2", "Bo,NS,1", "Dee,EW,2")
)
NAMES = ["Ana", "Bo", "Cy", "Dee"]


def bg_stats(*scores):
    seats = [
        {"playerRefId": n, "team": str(n // 2), "score": score, "winner": n < 2}
        for n, score in enumerate(scores)
    ]
    play = {"uuid": "A", "gameRefId": 1, "playDate": "2026-03-03", "usesTeams": True}
    players = [{"id": n, "uuid": name, "name": name} for n, name in enumerate(NAMES)]
    games = [{"id": 1, "name": "Tichu"}]
    return json.dumps(
        {"players": players, "games": games, "plays": [play | {"playerScores": seats}]}
    )


def bgg(*colours):
    players = "".join(
        f'<player name="{name}" color="{colour}" win="{int(n < 2)}"/>'
        for n, (name, colour) in enumerate(zip(NAMES, colours, strict=True))
    )
    play = f'<play id="1" date="2026-03-03"><item name="Tichu"/><players>{players}</players></play>'
    return f"<plays>{play}</plays>"


def stored(club):
    [play] = plays_data(play_ids(club), labels(club.pk, Audience.STAFF), private=True)
    return [
        ("&".join(sorted(x.label for x in side)), side[0].place, side[0].score)
        for side in play.sides
    ]


@pytest.mark.parametrize(
    ("file", "losers_place", "scores"),
    [
        (CELLS, 2, (1020, 480)),
        (ROWS, 2, (None, None)),
        (bg_stats("9", None, "4", "4"), 2, (9, 4)),
        (bg_stats("5", "4", "3", "1"), 2, (9, 4)),
        (bgg("Red", "red", "Blue", "Blue"), None, (None, None)),
    ],
    ids=["cells", "rows", "bg-stats", "bg-stats-own-scores", "bgg"],
)
def test_sides_are_kept_and_the_file_is_known_again(evening, file, losers_place, scores):
    upload = Upload(evening, file)
    assert "1. Ana &amp; Bo" in upload.text
    assert [row.wins for row in upload.page.context["table"].rows] == ["1", "1", "0", "0"]
    upload.run()
    assert stored(evening.club) == [("Ana&Bo", 1, scores[0]), ("Cy&Dee", losers_place, scores[1])]
    again = Upload(evening, file)
    assert again.sorted == (0, 1, 0)
    assert "without their sides" not in again.text


def test_a_colour_that_winners_and_losers_share_is_no_side(evening):
    Upload(evening, bgg("Elves", "Orcs", "Elves", "Orcs")).run()
    assert len(stored(evening.club)) == 4


@pytest.mark.parametrize(
    ("file", "key", "lines"),
    [
        (
            CELLS,
            "5d9399c5637030e9948163177913c578",
            [(1020, None), (1020, None), (480, None), (480, None)],
        ),
        (ROWS, "e427eb10211b92e3146a8a6384a84e17", [(None, 1), (None, 1), (None, 3), (None, 3)]),
        (
            bg_stats("5", "4", "3", "1"),
            "3ccb008aac3cec2bf1b2254965ad3b3b",
            [(5, 1), (4, 1), (3, 3), (1, 4)],
        ),
    ],
    ids=["cells", "rows", "bg-stats-own-scores"],
)
def test_a_play_that_was_imported_without_its_sides_is_known_and_left_alone(
    evening, file, key, lines
):
    """The keys and lines are as earlier versions stored them."""
    Upload(evening, file).run()
    evening.club.plays.update(source_key=key)
    Seat.objects.update(side=None)
    for name, (score, place) in zip(NAMES, lines, strict=True):
        ResultLine.objects.filter(entrant__name=name).update(score=score, place=place, side=None)
    again = Upload(evening, file)
    assert again.sorted == (0, 1, 0)
    assert again.page.context["plan"].rows[0].by_key
    assert "without their sides" in again.text


def test_a_file_corrects_a_play_with_sides_and_undoing_that_puts_them_back(evening):
    Upload(evening, bg_stats("9", "9", "4", "4")).run()
    Upload(evening, bg_stats("9", "9", "5", "5")).correct()
    assert stored(evening.club) == [("Ana&Bo", 1, 9), ("Cy&Dee", 2, 5)]
    record = evening.club.import_records.latest("pk")
    undo_import(record, evening.owner, ["undo_import"], wait=True)
    assert stored(evening.club) == [("Ana&Bo", 1, 9), ("Cy&Dee", 2, 4)]


def test_an_anonymised_partner_stays_on_their_side_when_a_file_corrects_the_play(evening):
    later = "|2026-03-04,Tichu,Bo & Eve,Cy & Dee,1100,300|2026-03-05,Tichu,Bo & Cy,Eve & Dee,9,5"
    sheet = CELLS + later
    Upload(evening, sheet).run()
    ana = evening.club.players.get(name="Ana").pk
    anonymise_player(evening.club, evening.owner, ana, ["anonymise"])
    Upload(evening, sheet.replace("480", "485")).correct()
    lines = ResultLine.objects.filter(result__revision=2).order_by("side")
    assert [*lines.values_list("side", "score")] == [(1, 1020), (1, 1020), (2, 485), (2, 485)]
    assert lines.get(entrant__player=ana).side == 1


def test_a_play_whose_only_opponents_are_left_out_ranks_nobody(evening):
    upload = Upload(evening, CELLS).match("Cy", "Leave out").match("Dee", "Leave out")
    upload.run()
    assert [play.split()[-1] for play in plays_of(evening.club)] == ["won"]
    assert Upload(evening, CELLS).sorted == (0, 1, 0)
