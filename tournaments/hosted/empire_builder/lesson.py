"""The guided first game of Empire Builder."""

from tournaments.online.hosted_game import Lesson

# In this deal the learner starts, and one turn's track and one turn's run serve `FIRST_DEMAND`.
LESSON = Lesson(
    options={"events": False, "fast_trains": True, "goal_cash": 70, "goal_cities": 2},
    seed=308,
    bots=("easy",),
)
FIRST_DEMAND = {"card": 70, "good": "Cattle"}
