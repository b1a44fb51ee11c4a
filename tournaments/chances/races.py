"""Chances in a stage that is ranked by its scoring."""

from dataclasses import replace

from tournaments.chances.boards import boards_of
from tournaments.chances.odds import estimate
from tournaments.chances.proofs import prove
from tournaments.chances.records import THROUGH, Chances, Goal, Odds, Part, Race, Verdict, chance_of
from tournaments.common.garbage_collection import garbage_collection_paused


@garbage_collection_paused()
def race_chances(race: Race, goal: Goal) -> Chances:
    """For every competitor."""
    boards = boards_of(race)
    verdicts = prove(race, boards, goal)
    # Someone who is out is never ahead of anyone who gets there, so they need not be ranked.
    running = {player for player, verdict in verdicts.items() if verdict.status != "out"}
    parts = [Part([x for x in part.players if x in running], part.places) for part in goal.parts]
    found = estimate(race, boards, replace(goal, parts=parts))
    by_player = {
        each.id: chance_of(
            verdicts.get(each.id, Verdict("out")), found.odds.get(each.id, Odds(0, 0))
        )
        for each in race.competitors
    }
    return Chances(by_player | dict.fromkeys(goal.granted, THROUGH), found.exact, found.by_scores)
