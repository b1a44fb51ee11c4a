"""Players and history in, tables and a review out. Pure; see `docs/reference/seating.md`."""

from tournaments.seating.constraints import Constraints, check_constraints
from tournaments.seating.ladder import seat_up_and_down
from tournaments.seating.planner import most_planned_rounds, plan_rounds, round_robin_rounds
from tournaments.seating.records import PastRound, PlanReview, Rematch, Review, Seating
from tournaments.seating.review import review_plan, review_seating
from tournaments.seating.round_robin import Unplayed, check_round_robin, plan_round_robin
from tournaments.seating.rounds import seat_at_random, seat_round
from tournaments.seating.sizes import TableSizes, WaysOut, fewest_byes, split_players, ways_out
from tournaments.seating.snake import seat_snake

__all__ = [
    "Constraints",
    "PastRound",
    "PlanReview",
    "Rematch",
    "Review",
    "Seating",
    "TableSizes",
    "Unplayed",
    "WaysOut",
    "check_constraints",
    "check_round_robin",
    "fewest_byes",
    "most_planned_rounds",
    "plan_round_robin",
    "plan_rounds",
    "review_plan",
    "review_seating",
    "round_robin_rounds",
    "seat_at_random",
    "seat_round",
    "seat_snake",
    "seat_up_and_down",
    "split_players",
    "ways_out",
]
