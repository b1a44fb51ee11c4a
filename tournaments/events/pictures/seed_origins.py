"""Which place in which group will hold each seed of a stage that has not started."""

from tournaments.models import Stage


def seed_origins(stage: Stage, seeds: int) -> dict[int, str]:
    return {}
