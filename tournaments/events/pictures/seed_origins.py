"""Which place in which group will hold each seed of a stage that has not started."""

from tournaments.events.format import format_of
from tournaments.events.groups.queries import group_name
from tournaments.events.stages.queries import previous_stage
from tournaments.models import Stage
from tournaments.seating.group_seeds import Qualifier, crossed


def seed_origins(stage: Stage, seeds: int) -> dict[int, str]:
    """Such as “A1”, by seed. Empty where the seeds will depend on how the groups compare."""
    source = previous_stage(stage)
    if source is None or not (source.groups and source.advance_per_group):
        return {}
    places, groups = range(1, source.advance_per_group + 1), range(1, source.groups + 1)
    qualifiers = [Qualifier(0, group, place) for place in places for group in groups]
    if len(qualifiers) != seeds:
        return {}
    seeded = crossed(qualifiers, format_of(stage).seed_paths(seeds))
    return {seed: f"{group_name(each.group)}{each.pot}" for seed, each in enumerate(seeded, 1)}
