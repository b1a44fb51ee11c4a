"""Finding the bracket that an imported stage's tables were played in."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from copy import copy

from tournaments.db.bulk import update_rows
from tournaments.events.brackets.drawing import table_for
from tournaments.events.brackets.reading import stored_tables
from tournaments.events.format import StageSettings, format_of
from tournaments.events.stages.editing import STAGE_SETTINGS
from tournaments.models import Seat, Stage, Table
from tournaments.seating.bracket import Bracket, Drawn

# Given the sizes of the tables that were played, the settings that might have made them.
Guesses = Callable[[set[int]], Iterator[StageSettings]]


def recognise(stage: Stage, guesses: Guesses) -> bool:
    """Its entries have their `place`. Of several that fit, one that is played out wins."""
    placed = stage.entries.filter(place__isnull=False).values_list("entrant_id", "place", "retired")
    seeds = {pk: place for pk, place, _retired in placed if place}
    retired = {pk for pk, _place, has_retired in placed if has_retired}
    # A seed far past the field would ask for a bracket of any size.
    if not seeds or len({*seeds.values()}) < len(seeds) or max(seeds.values()) > 2 * len(seeds):
        return False
    rounds, fits = _rounds(stage), []
    sizes = {len(table.players) for tables in rounds for table in tables.values()}
    for settings in guesses(sizes) if sizes else ():
        trial = _with(copy(stage), settings, max(seeds.values()))
        graph = format_of(trial).graph_for(max(seeds.values()))
        if graph and (fit := _fit(Bracket(graph, seeds, {}, retired), rounds)):
            fits.append((settings, *fit))
    if not fits:
        return False
    settings, _bracket, keys = max(fits, key=lambda fit: fit[1].is_complete)
    _with(stage, settings, max(seeds.values())).save()
    update_rows(Table, "key", keys)
    return True


def _with(stage: Stage, settings: StageSettings, size: int) -> Stage:
    stage.bracket_size = size
    for key, value in settings.items():
        if key in STAGE_SETTINGS:
            setattr(stage, key, value)
        else:
            stage.format_settings = stage.format_settings | {key: value}
    return stage


def _rounds(stage: Stage) -> list[dict[int, Drawn]]:
    """Each round's tables, by id."""
    rounds: dict[int, dict[int, Drawn]] = defaultdict(dict)
    for pk, (_key, table) in stored_tables(stage, Seat.objects.filter(round__stage=stage)).items():
        rounds[table.round][pk] = table
    return [rounds[number] for number in sorted(rounds)]


def _fit(
    bracket: Bracket, rounds: list[dict[int, Drawn]]
) -> tuple[Bracket, Mapping[int, str]] | None:
    """The bracket with all these tables in it, and their keys by id."""
    drawn, keys = dict[str, Drawn](), {}
    for tables in rounds:
        for pk, table in tables.items():
            if (found := table_for(bracket, table.players)) is None:
                return None
            drawn[found.node.key], keys[pk] = table, found.node.key
        bracket = Bracket(bracket.graph, bracket.seeds, drawn, bracket.retired)
    return bracket, keys
