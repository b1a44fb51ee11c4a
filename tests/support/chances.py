"""Random small races, and what the real standings and the real cut make of any ending."""

from decimal import Decimal
from itertools import groupby, permutations, product

from tournaments.chances.records import Goal, OpenTable, Part, Race
from tournaments.scoring import Bye, Competitor, Line, PlayedTable
from tournaments.scoring.cuts import make_cut
from tournaments.scoring.groups import GroupScoreboards, across_groups


def seat_at_random(dice, players, size, number, *, pairs=False, low=False):
    """Whoever is left over has a bye."""
    order, tables = dice.sample(players, len(players)), []
    while len(order) >= max(2, size - (not pairs)):
        seated, order = order[:size], order[size:]
        sides = [seated[::2], seated[1::2]] if pairs else [[each] for each in seated]
        tables.append(OpenTable(number, len(tables) + 1, tuple(map(tuple, sides)), lowest_wins=low))
    return tables, [Bye(number, each) for each in order]


def played(table, figures, absent=(), unplaced=()):
    """`figures` has each side's, such as {"place": 1}."""
    has_sides = len(table.sides) < len(table.players)
    lines = [
        Line(
            player,
            side=number if has_sides else None,
            forfeit=player in absent,
            **({} if player in absent or side in unplaced else own),
        )
        for number, (side, own) in enumerate(zip(table.sides, figures, strict=True), 1)
        for player in side
    ]
    return PlayedTable(table.round, lines, lowest_wins=table.lowest_wins)


def any_result(dice, table, *, scores=True):
    """Ties, forfeits, unplaced seats and absurd scores are all common."""
    figures = [{"place": dice.randint(1, len(table.sides))} for _side in table.sides]
    if scores:
        most = dice.choice([2, 12, 100_000])
        figures = [{"score": Decimal(dice.randint(-most // 4, most))} for _side in table.sides]
    rate = dice.choice([0, 0, 0, 0, 0.3, 0.8])
    absent = [player for player in table.players if dice.random() < rate]
    unplaced = [side for side in table.sides[1:] if not absent and dice.random() < 0.08]
    return played(table, figures, absent, unplaced)


def random_race(dice, scoring, *, sizes, size, rounds, left, scores=True, pairs=False, low=False):
    """`sizes` are those of its groups. All but the last `left` of its tables have results."""
    group_of, tables, byes = {}, [], []
    for group, count in enumerate(sizes, 1):
        group_of |= dict.fromkeys(range(len(group_of) + 1, len(group_of) + count + 1), group)
    for number, group in product(range(1, rounds + 1), range(1, len(sizes) + 1)):
        members = [player for player in group_of if group_of[player] == group]
        drawn, resting = seat_at_random(dice, members, size, number, pairs=pairs, low=low)
        tables += [
            OpenTable(number, len(tables) + x.number, x.sides, lowest_wins=low) for x in drawn
        ]
        byes += resting
    competitors = [
        Competitor(
            pk,
            f"P{pk}",
            ranked=dice.random() > 0.06,
            toss=dice.randrange(1000),
            penalty=Decimal(dice.choice([0] * 8 + ["0.5", -1])),
        )
        for pk in group_of
    ]
    results = [any_result(dice, table, scores=scores) for table in tables[:-left]]
    groups = group_of if len(sizes) > 1 else {}
    return Race(scoring, competitors, results, tables[-left:], byes, groups)


def goal_for(race, each, total=0, **more):
    groups = {}
    for player in (x.id for x in race.competitors if x.ranked):
        groups.setdefault(race.group_of.get(player), []).append(player)
    return Goal([Part(players, each) for players in groups.values()], total, **more)


def every_order(race):
    def orders(table):
        places = permutations(range(1, len(table.sides) + 1))
        return [played(table, [{"place": place} for place in each]) for each in places]

    return list(product(*map(orders, race.open)))


def rankings(race, results, byes=()):
    boards = GroupScoreboards(race.scoring, [*race.byes, *byes], race.group_of)
    boards.update(dict(enumerate([*race.played, *results])), {x.id: x for x in race.competitors})
    return boards.boards


def tiers_of(ranking):
    ranked = ranking.order[: ranking.ranked]
    return [list(tier) for _level, tier in groupby(ranked, lambda each: each.level)]


def reaching(race, goal, results, byes=()):
    """Those who surely reach the goal, and those who do or may by a toss."""
    boards, each = rankings(race, results, byes), goal.parts[0].places
    tiers = [tiers_of(board.ranking) for board in boards.values()]
    ids = [[[x.competitor.id for x in tier] for tier in group] for group in tiers]
    cuts = [make_cut(group, top=each) for group in ids]
    if goal.total and not any(cut.ties for cut in cuts):
        low = any(board.lowest_wins for board in boards.values())
        order = across_groups(tiers, race.scoring, places=each, lowest_wins=low)
        cuts = [make_cut(order, top=goal.total, per_table=each, tables=dict(enumerate(ids)))]
    elif goal.total:
        return None
    sure = {player for cut in cuts for player in cut.through}
    possible = sure.union(*(tie.players for cut in cuts for tie in cut.ties))
    return sure if goal.ties_are_broken else possible, possible
