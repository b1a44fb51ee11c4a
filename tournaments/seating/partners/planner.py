"""Plan rounds of rotating partners.

The goals, in order: keep-apart rules, even turns at sitting out, no partner again while another is
possible, and even opponents. Rounds are planned in runs, each as long as the partnerships that have
played least can fill, so a partner is repeated only once those have run out.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from random import Random

from tournaments.seating.constraints import Constraints
from tournaments.seating.draws import Draw, Drawn
from tournaments.seating.layout import TableLayout, cut
from tournaments.seating.partners.board import fitted
from tournaments.seating.partners.bounds import fresh_rounds
from tournaments.seating.partners.review import review_partners
from tournaments.seating.partners.search import Search
from tournaments.seating.partners.tally import SEATS, Tally
from tournaments.seating.partners.whist import rest_of_whist
from tournaments.seating.planner import most_planned_rounds
from tournaments.seating.records import Progress, Seating
from tournaments.seating.search.effort import Effort, effort_for
from tournaments.seating.seat_sharing import share_seats
from tournaments.seating.sides import SHAPES

# A seat is given this much more effort than in a rotation, since it has two kinds of meeting.
_WORTH = 4
_MOST_ROUNDS = 100
# Beyond this, a field has so many partners to spare that its keep-apart pairs need no counting.
_MOST_PLAYERS_COUNTED = 600


def most_partner_rounds(players: int) -> int:
    """That are planned at once. Repeats to mend grow with the square of the rounds."""
    return min(_MOST_ROUNDS, most_planned_rounds(players))


def plan_partners(draw: Draw, progress: Progress | None = None) -> Drawn:
    """`draw.rounds_left` rounds at tables of four. An earlier plan stays unless it is bettered."""
    rounds = min(draw.rounds_left or 1, most_partner_rounds(len(draw.players)))
    if rounds < (draw.rounds_left or 1) and draw.planned:
        # The stage is longer than any plan, so this one is used up first.
        rounds = min(rounds, len(draw.planned))
    rules, effort = draw.constraints, effort_for(_WORTH * len(draw.players) * rounds, progress)
    later = TableLayout(draw.players, draw.sizes, rules.unlocked())
    first = TableLayout(draw.without_locked_byes().players, draw.sizes, rules)
    layouts = [first, *[later] * (rounds - 1)]

    def judged(plan: Sequence[Seating]) -> tuple[tuple[int, ...], Drawn]:
        review = review_partners(plan, draw.history)
        together = sum(len(rules.together(table)) for each in plan for table in each.tables)
        needless = review.repeats - review.unavoidable
        return (together, len(review.out_of_turn), needless), Drawn(plan, review.verdict)

    old = draw.planned[:rounds]
    fits = len(old) == rounds and all(map(TableLayout.admits, layouts, old))
    found = [judged(old)] if fits else []
    if not found or any(found[0][0]):
        found.append(judged(_planned(draw, layouts, effort)))
    effort.finish()
    return min(found, key=lambda each: each[0])[1]


def plan_chart(draw: Draw, progress: Progress | None = None) -> Drawn:
    """A plan for use with no event, which must therefore share out the seats too."""
    drawn = plan_partners(draw, progress)
    sides = {SEATS: SHAPES["2v2"].sides_at(SEATS)}
    return replace(drawn, plan=share_seats(drawn.plan, draw.history, sides=sides))


def _planned(draw: Draw, layouts: list[TableLayout], effort: Effort) -> list[Seating]:
    rng, plan = Random(f"{draw.seed}/{len(draw.history)}"), list[Seating]()
    if resting := draw.constraints.locked_byes:
        # This round is seated without them, and the later ones have them back.
        past = Tally(layouts[0].players, draw.history)
        (first,) = _run(layouts[:1], past, rng, effort.part(1 / len(layouts)))
        plan.append(replace(first, byes=(*first.byes, *resting)))
    past = Tally(draw.players, [*draw.history, *plan])
    while left := layouts[len(plan) :]:
        fresh = len(left)
        if len(past.players) <= _MOST_PLAYERS_COUNTED:
            fresh = fresh_rounds(past, len(left[0].split), _apart(left[0].constraints))
        run = left[: max(fresh, 1)]
        for seating in _run(run, past, rng, effort.part(len(run) / (len(left) + 0.1))):
            plan.append(seating)
            past.add(seating)
    return plan


def _apart(rules: Constraints) -> list[tuple[int, int]]:
    """Those who cannot be partners: by a rule, or because their fixed tables differ."""
    fixed = rules.fixed_tables
    elsewhere = [(a, b) for a, b in combinations(sorted(fixed), 2) if fixed[a] != fixed[b]]
    return [*elsewhere, *(each for group in rules.apart for each in combinations(group, 2))]


def _run(layouts: list[TableLayout], past: Tally, rng: Random, effort: Effort) -> list[Seating]:
    """As many of these rounds as are found without a needless repeat, and at least one."""
    plan = _draft(layouts, past, rng)
    while True:
        search = Search(plan, layouts[: len(plan)], past, rng)
        if search.part_partners(effort.part(0.6)) or len(plan) == 1 or not effort.left:
            search.even_opponents(effort.part(len(plan) / len(layouts)))
            return search.board.plan()
        plan = search.board.plan()[: len(plan) - 1 - len(plan) // 16]


def _draft(layouts: list[TableLayout], past: Tally, rng: Random) -> list[Seating]:
    """A whist schedule as far as there is one, and then at random."""
    whist, plan = rest_of_whist(past.players, past.rounds, rng), list[Seating]()
    turns = past.turns()
    for layout in layouts:
        queue = sorted(rng.sample(past.players, len(past.players)), key=turns.__getitem__)
        byes = layout.first_to_sit_out(queue)
        draft = whist.pop(0) if whist else None
        if draft is None or sorted(turns[p] for p in draft.byes) != [turns[p] for p in byes]:
            seated = sorted(set(queue).difference(byes))
            draft = Seating(cut(rng.sample(seated, len(seated)), layout.split), byes)
        plan.append(fitted(draft, layout))
        for player in plan[-1].byes:
            turns[player] = turns[player][0] + 1, turns[player][1]
    return plan
