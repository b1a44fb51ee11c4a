"""Seating a round group by group. A stage with no groups is seated as one, numbered 0."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.errors import Refused
from tournaments.events.format import Fault, Forecast, format_of
from tournaments.events.groups.placing import groups_to_draw
from tournaments.events.groups.queries import group_name, groups_of
from tournaments.models import Stage
from tournaments.seating import Seating, TableSizes, fewest_byes, split_players
from tournaments.seating.draws import Draw, Drawn
from tournaments.seating.group_draws import draw_among, join_groups, sharing_tables


class GroupDraws(NamedTuple):
    """`playing` has the draw of each group that has a table, and `resting` has the others'."""

    whole: Draw
    playing: dict[int, Draw]
    resting: dict[int, Draw]

    def joined(self, found: Sequence[Seating | Drawn]) -> Drawn:
        """`found` has the seats for each of `playing`."""
        drawn = [each if isinstance(each, Drawn) else Drawn([each]) for each in found]
        if 0 in self.playing:
            return drawn[0]
        joined = join_groups(drawn, self.whole.constraints)
        first, *later = joined.plan
        resting = [player for draw in self.resting.values() for player in draw.players]
        return replace(joined, plan=[replace(first, byes=(*first.byes, *resting)), *later])


def group_draws(stage: Stage, draw: Draw) -> GroupDraws:
    if not stage.groups:
        return GroupDraws(draw, {0: draw}, {})
    format_, playing, resting = format_of(stage), dict[int, Draw](), dict[int, Draw]()
    for number, players in groups_to_draw(stage, draw.players).items():
        own = draw_among(draw, players)
        enough = len(own.without_locked_byes().players) >= draw.sizes.smallest
        (playing if enough and format_.has_games_left(own) else resting)[number] = own
    return GroupDraws(draw, sharing_tables(playing, draw.sizes.max_tables), resting)


def check_group_sizes(stage: Stage, draws: GroupDraws) -> None:
    """At the start every group must be able to play. Later on, drops may leave one that cannot."""
    if not stage.groups:
        return
    known, smallest = draws.playing | draws.resting, draws.whole.sizes.smallest
    sizes = {n: len(known[n].players) if n in known else 0 for n in range(1, stage.groups + 1)}
    opening = not draws.whole.history
    if (opening or not draws.playing) and (short := [n for n in sizes if sizes[n] < smallest]):
        message = _(
            "A table needs %(smallest)s players. Checked in, in group %(group)s: %(count)s. "
            "Have fewer groups, move players under Groups, or allow smaller tables."
        )
        fields = {"smallest": smallest, "group": group_name(short[0]), "count": sizes[short[0]]}
        raise Refused(message % fields, code="group_too_small")
    if not draws.playing:
        raise Refused(_("No group has a game that it can play now."), code="all_met")
    if opening and (each := stage.advance_per_group or 0) > max(sizes.values()):
        message = _(
            "%(each)s are to go on from each group, but the largest has %(count)s players. "
            "Send fewer on, or have fewer groups."
        )
        raise Refused(message % {"each": each, "count": max(sizes.values())}, code="bad_cut")


def forecast_round(stage: Stage, players: Sequence[int], sizes: TableSizes) -> Forecast:
    """Of all the groups together. Refused if they cannot be drawn."""
    whole = format_of(stage).forecast(players, sizes)
    if not stage.groups or len(players) < sizes.smallest:
        return whole
    opening = not stage.rounds.exists()
    if whole.games is not None and not opening:
        return whole
    draws = group_draws(stage, Draw(players, sizes, seed=0))
    if opening:
        check_group_sizes(stage, draws)
    if whole.games is not None:
        return whole
    tables: list[int] = []
    for draw in draws.playing.values():
        seated = len(draw.players) - fewest_byes(len(draw.players), draw.sizes)
        tables += split_players(seated, draw.sizes) or []
    return whole._replace(tables=tables, byes=len(players) - sum(tables))


def in_group(number: int, text: str) -> str:
    """What is said of one group's players, with its name in front if it has one."""
    if not number:
        return text
    return _("Group %(group)s: %(text)s") % {"group": group_name(number), "text": text}


@contextmanager
def naming_the_group(number: int) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        if not number:
            raise
        message = in_group(number, refusal.message)
        raise Refused(message, code=refusal.code, details=refusal.details) from None


def mixed_tables(stage: Stage, tables: Mapping[int, Sequence[int]]) -> list[Fault]:
    message = _(
        "Table %(table)s has players of different groups. "
        "Seat the round afresh, or move a player under Groups."
    )
    group_of = groups_of(stage)
    return [
        Fault("mixed_groups", message % {"table": number})
        for number, players in tables.items()
        if len({group_of[player] for player in players if player in group_of}) > 1
    ]
