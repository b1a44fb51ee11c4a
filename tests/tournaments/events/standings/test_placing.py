from decimal import Decimal

from tournaments.events.results import penalties
from tournaments.events.stages.rules import current_stage
from tournaments.events.standings.current import current_standings
from tournaments.events.standings.placing import placing
from tournaments.events.standings.progress import progress


def reasons(evening, name):
    return placing(current_standings(evening.event), evening.id(name)).reasons


def test_a_player_is_told_what_puts_them_below_the_one_above(in_play):
    in_play.record(1, [10, 4, 3, 2])
    in_play.record(2, [7, 4, 3, 2])
    assert reasons(in_play, "Ana") == []
    assert reasons(in_play, "Emil") == [
        "Level with Ana on points and countback, but behind on score difference: 4 to 7."
    ]
    assert reasons(in_play, "Farah") == ["Behind Emil on points: 7 to 11."]


def test_players_who_share_a_rank_are_both_compared_with_the_rank_above(in_play):
    in_play.play()
    assert reasons(in_play, "Farah") == [
        "Behind Emil on points: 7 to 11.",
        "Level on every measure with Bo.",
    ]


def test_too_few_games_is_a_reason(in_play):
    in_play.score_by("opponents-beaten")
    in_play.play()
    assert reasons(in_play, "Ana") == ["No rank until 3 games are played."]


def test_rank_by_round_starts_when_a_player_does_and_ends_at_the_standings(evening):
    evening.enter(3)
    evening.seat_in_order()
    evening.play()
    evening.enter(["Dara"])
    evening.seat_in_order()
    evening.play(2)
    ana = evening.id("Ana")
    penalties.add_penalty(
        *evening.desk, entrant_id=ana, amount=Decimal(9), reason="x", round_number=2
    )
    found = progress(current_stage(evening.event))
    assert {found.labels[pk]: ranks for pk, ranks in found.ranks.items()} == {
        "Bo": [2, 1],
        "Ana": [1, 2],
        "Chidi": [3, 3],
        "Dara": [None, 4],
    }
