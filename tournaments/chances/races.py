"""Chances in a stage that is ranked by its scoring."""

from tournaments.chances.boards import boards_of
from tournaments.chances.odds import estimate
from tournaments.chances.proofs import prove
from tournaments.chances.records import THROUGH, Chances, Goal, Odds, Race, Verdict, chance_of
from tournaments.common.garbage_collection import garbage_collection_paused


@garbage_collection_paused()
def race_chances(race: Race, goal: Goal) -> Chances:
    """For every competitor."""
    boards = boards_of(race)
    verdicts, found = prove(race, boards, goal), estimate(race, boards, goal)
    by_player = {
        each.id: chance_of(
            verdicts.get(each.id, Verdict("out")), found.odds.get(each.id, Odds(0, 0))
        )
        for each in race.competitors
    }
    return Chances(by_player | dict.fromkeys(goal.granted, THROUGH), found.exact, found.by_scores)
