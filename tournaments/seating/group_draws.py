"""A round in groups: each group is drawn as if it were alone, and the tables are then joined."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count, zip_longest

from tournaments.common.translation import gettext as _
from tournaments.errors import Refused
from tournaments.seating.constraints import Constraints, contradiction
from tournaments.seating.draws import Draw, Drawn, Verdict
from tournaments.seating.records import PastRound, Review, Seating
from tournaments.seating.review import quality_of, review_seating


def draw_among(draw: Draw, players: Sequence[int]) -> Draw:
    """The part of a draw that concerns one group."""
    here = set(players)
    rules = draw.constraints.among(here)
    planned = (_numbered([_among(each, here)], rules.unlocked()) for each in draw.planned)
    return replace(
        draw,
        players=list(players),
        history=[_among(each, here) for each in draw.history],
        constraints=rules,
        planned=[each for each in planned if each.tables],
        seeds=[player for player in draw.seeds if player in here],
    )


def _among(past: PastRound | Seating, here: set[int]) -> PastRound:
    tables = [table for table in past.tables if not here.isdisjoint(table)]
    return PastRound(tables, [player for player in past.byes if player in here])


def sharing_tables(draws: Mapping[int, Draw], most: int | None) -> dict[int, Draw]:
    """Each group gets one of the `most` tables. Each further one goes where most lack a seat."""
    _refuse_shared_tables([*draws.values()])
    if most is None or not draws:
        return dict(draws)
    if most < len(draws):
        message = _(
            "%(groups)s groups need a table each, but there are %(tables)s. "
            "Allow more tables under Format, or have fewer groups."
        )
        raise Refused(message % {"groups": len(draws), "tables": most}, code="too_few_tables")
    share = dict.fromkeys(draws, 1)
    for _table in range(min(most, sum(len(each.players) for each in draws.values())) - len(draws)):
        needy = max(draws, key=lambda n: len(draws[n].players) - share[n] * draws[n].sizes.largest)
        share[needy] += 1
    return {
        number: replace(draw, sizes=replace(draw.sizes, max_tables=share[number]))
        for number, draw in draws.items()
    }


def _refuse_shared_tables(draws: Sequence[Draw]) -> None:
    taken: dict[int, list[int]] = {}
    for rules in (draw.constraints for draw in draws):
        for table, players in rules.held_at.items():
            if (others := taken.setdefault(table, players)) is not players:
                raise contradiction(
                    _("Players of different groups are held to table %(table)s: %(players)s."),
                    table=table,
                    players=rules.named([*others, *players]),
                )


def join_groups(drawn: Sequence[Drawn], rules: Constraints) -> Drawn:
    """The groups' tables in order. A group whose plan is shorter has none in the last rounds."""
    rounds = zip_longest(*(each.plan for each in drawn), fillvalue=Seating(()))
    plan = [_numbered(parts, rules.unlocked() if n else rules) for n, parts in enumerate(rounds)]
    verdicts = [each.verdict for each in drawn if each.verdict]
    if not verdicts:
        return Drawn(plan)
    repeats = sum(each["repeats"] for each in verdicts)
    unavoidable = sum(each["unavoidable"] for each in verdicts)
    quality = quality_of(repeats, unavoidable)
    return Drawn(plan, Verdict(quality=quality, repeats=repeats, unavoidable=unavoidable))


def _numbered(parts: Sequence[PastRound | Seating], rules: Constraints) -> Seating:
    """One table after another, except that a table with a player who is held to one has that."""
    tables = [tuple(table) for part in parts for table in part.tables]
    held = {rules.held_to[p]: table for table in tables for p in table if p in rules.held_to}
    number_of = {table: number for number, table in held.items()}
    free = (number for number in count(1) if number not in number_of.values())
    numbered = dict(sorted((number_of.get(table) or next(free), table) for table in tables))
    byes = tuple(player for part in parts for player in part.byes)
    return Seating(tuple(numbered.values()), byes, tuple(numbered))


def review_by_group(
    seating: Seating, history: Sequence[PastRound], rules: Constraints, group_of: Mapping[int, int]
) -> Review:
    """Turns for byes, and what is unavoidable, are judged within each group."""
    whole = review_seating(seating, history, rules)
    if not group_of:
        return whole
    parts = [
        review_seating(
            Seating(
                [table for table in seating.tables if group_of.get(table[0]) == group],
                [player for player in seating.byes if group_of.get(player) == group],
            ),
            history,
        )
        for group in sorted(set(group_of.values()))
    ]
    unavoidable = sum(part.unavoidable for part in parts)
    return replace(
        whole,
        quality=quality_of(whole.repeats, unavoidable),
        unavoidable=unavoidable,
        repeat_byes=[player for part in parts for player in part.repeat_byes],
        repeat_short=[player for part in parts for player in part.repeat_short],
    )
