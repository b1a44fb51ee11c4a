"""A stage as a `Race`: its results, its open tables and what is still to be drawn."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from random import Random
from typing import NamedTuple

from django.db.models import Exists, Max, OuterRef

from tournaments.chances.records import Guess, OpenTable, Race
from tournaments.common import limits
from tournaments.events.format import format_of
from tournaments.events.groups.queries import groups_of, sort_into_groups
from tournaments.events.lookups import published_rounds
from tournaments.events.results.queries import GAME_WON_LOW
from tournaments.events.stages.queries import field_of
from tournaments.events.stages.rules import scoring_of, table_sizes
from tournaments.events.stages.series_lengths import planned_games_to_win
from tournaments.events.standings.reading import read_results
from tournaments.models import EntrantStatus, Result, ResultStatus, Seat, Stage, Table
from tournaments.scoring import Bye, by_side
from tournaments.seating import fewest_byes, split_players
from tournaments.seating.sides import SHAPES

# A small field is seated in several ways, as far as so many seats go.
_MOST_GUESSES, _SEATS_FOR_GUESSES = 12, 2_000


class ToDraw(NamedTuple):
    """`rounds` is None if the stage has no set end. `pairings` are its games, if known."""

    rounds: int | None
    pairings: Sequence[tuple[int, int]] | None = None

    @property
    def is_known(self) -> bool:
        return self.rounds == 0 or self.pairings is not None


def left_to_draw(stage: Stage) -> ToDraw:
    its_format, most = format_of(stage), limits.CHANCE_SEATS // 2
    rounds = its_format.rounds_to_draw()
    if rounds == 0 or (games := its_format.pairings_to_draw()) is None:
        return ToDraw(rounds)
    if len(pairings := list(islice(games, most + 1))) > most:
        return ToDraw(limits.ROUNDS if rounds is None else rounds)
    needed = max(_games_each(pairings).values(), default=0)
    return ToDraw(needed, pairings) if rounds is None or needed <= rounds else ToDraw(rounds)


def _games_each(pairings: Sequence[tuple[int, int]]) -> Counter[int]:
    return Counter(player for pair in pairings for player in pair)


def open_tables(stage: Stage) -> dict[int, OpenTable]:
    """By id: the published ones that have no accepted result, and are not void."""
    accepted = Result.objects.filter(table=OuterRef("pk"), status=ResultStatus.ACCEPTED)
    tables = Table.objects.filter(~Exists(accepted), round__in=published_rounds(stage), void="")
    seated = defaultdict(list)
    seats = Seat.objects.filter(table__in=tables).order_by("position")
    for pk, *seat in seats.values_list("table_id", "entrant_id", "side", "absence"):
        seated[pk].append(seat)
    found = {}
    listed = tables.annotate(is_low=GAME_WON_LOW).select_related("round")
    for table in listed.order_by("round__number", "number"):
        if table.pk in seated:
            table.round.stage = stage
            players, sides, absences = zip(*seated[table.pk], strict=True)
            found[table.pk] = OpenTable(
                table.round.number,
                table.number,
                tuple(map(tuple, by_side(players, sides))),
                frozenset(x for x, absence in zip(players, absences, strict=True) if absence),
                table.is_low,
                planned_games_to_win(table),
            )
    return found


def read_race(stage: Stage, tables: Sequence[OpenTable], to_draw: ToDraw) -> Race | None:
    """None if too much is left to play, or its groups are not drawn."""
    play, group_of = read_results(stage), groups_of(stage)
    players = [each for each in play.players if not stage.groups or each.id in group_of]
    race = Race(scoring_of(stage), players, [*play.tables.values()], tables, play.byes, group_of)
    ids = {each.id for each in players}
    # With no set end, the percentages are as if the stage ended as soon as it can.
    rounds = int(not tables) if to_draw.rounds is None else to_draw.rounds
    undrawn: Mapping[int, int] = dict.fromkeys(ids if rounds else (), rounds)
    if to_draw.pairings is not None:
        undrawn = _games_each(to_draw.pairings)
    seats = sum(len(table.players) for table in tables) + sum(undrawn.values())
    if not players or seats > limits.CHANCE_SEATS:
        return None
    if not undrawn:
        return race
    first = (stage.rounds.aggregate(last=Max("number"))["last"] or 0) + 1
    if to_draw.pairings is not None:
        games = [
            _table(stage, number, pair)
            for number, pair in enumerate(to_draw.pairings, first)
            if ids.issuperset(pair)
        ]
        return replace(race, undrawn=undrawn, guesses=[Guess(games)], largest_table=2)
    playing = field_of(stage).filter(status=EntrantStatus.PLAYING).values_list("pk", flat=True)
    here = sorted(ids.intersection(playing))
    groups = [*sort_into_groups(here, group_of).values()] if group_of else [here]
    seats += sum(len(table.lines) for table in race.played)
    dice, count = Random(0), min(max(_SEATS_FOR_GUESSES // seats, 1), _MOST_GUESSES)
    guesses = [_guess(stage, groups, range(first, first + rounds), dice) for _each in range(count)]
    return replace(race, undrawn=undrawn, guesses=guesses)


def _guess(stage: Stage, groups: Sequence[Sequence[int]], rounds: range, dice: Random) -> Guess:
    """Seated at random, whatever the format would do."""
    sizes, pays = table_sizes(stage), format_of(stage).pays_byes
    tables: list[OpenTable] = []
    byes: list[Bye] = []
    for group in groups:
        split = split_players(len(group) - fewest_byes(len(group), sizes), sizes) or []
        for number in rounds:
            waiting: Iterator[int] = iter(dice.sample(group, len(group)))
            tables += [_table(stage, number, [*islice(waiting, size)]) for size in split]
            byes += [Bye(number, player) for player in waiting if pays]
    return Guess(tables, byes)


def _table(stage: Stage, number: int, players: Sequence[int]) -> OpenTable:
    shape, game = SHAPES.get(stage.sides), stage.event.game
    sides = by_side(players, shape.sides_at(len(players)) if shape else [None] * len(players))
    is_low = bool(game and game.lowest_wins)
    return OpenTable(number, 0, tuple(map(tuple, sides)), frozenset(), is_low, stage.games_to_win)
