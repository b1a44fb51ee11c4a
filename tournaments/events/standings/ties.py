"""The ties that a toss or the organiser settled, as they concern each player."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.common.translation import list_of
from tournaments.events.standings.current import StageStandings
from tournaments.events.standings.knockouts import partnerships
from tournaments.models import Event, TieBreak
from tournaments.scoring.cuts import Tiers

_NAMED = 5


class Settled(NamedTuple):
    """`stage` is an order."""

    stage: int
    tiers: Tiers
    by_toss: bool


SettledTies = Mapping[int, Sequence[Settled]]


class Outcome(NamedTuple):
    """The labels of the first few who were put ahead of a player, and of those put behind."""

    by_toss: bool
    ahead: list[str]
    behind: list[str]


def settled_ties(event: Event) -> SettledTies:
    """By entrant id, oldest first."""
    stored = TieBreak.objects.filter(stage__event=event).select_related("stage").order_by("pk")
    ties = defaultdict(list)
    for each in stored:
        tie = Settled(each.stage.order, _partners_together(each), each.by_toss)
        for player in chain.from_iterable(tie.tiers):
            ties[player].append(tie)
    return dict(ties)


def _partners_together(tie: TieBreak) -> Tiers:
    """Partners are stored one after the other, but neither has beaten the other."""
    tier_of = {player: index for index, tier in enumerate(tie.tiers) for player in tier}
    tiers: dict[int, list[int]] = defaultdict(list)
    for side in partnerships(tie.stage, [*tier_of]):
        tiers[tier_of[side[0]]] += side
    return [*tiers.values()]


def outcome_in(part: StageStandings, settled: SettledTies, player: int) -> Outcome | None:
    """Only against those who are shown, and still level: a correction can undo a tie."""
    ties = [tie for tie in settled.get(player, ()) if tie.stage == part.stage.order]
    if not ties or (own := part.rows.find(player)) is None:
        return None

    def still_level(tiers: Tiers) -> list[str]:
        rows = filter(None, map(part.rows.find, chain.from_iterable(tiers)))
        level = (
            row["label"]
            for row in rows
            # Groups are compared by other figures than those in their rows.
            if row.get("group") != own.get("group") or all(row[x] == own[x] for x in part.rank_by)
        )
        return list(islice(level, _NAMED + 1))

    for tie in ties:
        at = next(index for index, tier in enumerate(tie.tiers) if player in tier)
        ahead, behind = still_level(tie.tiers[:at]), still_level(tie.tiers[at + 1 :])
        if ahead or behind:
            return Outcome(tie.by_toss, ahead, behind)
    return None


def tie_lines(standings: StageStandings, settled: SettledTies, player: int) -> Iterator[str]:
    for part in standings.parts or (standings,):
        if (outcome := outcome_in(part, settled, player)) is None:
            continue
        if outcome.by_toss:
            lost, won = _("Lost a toss to %(players)s."), _("Won a toss against %(players)s.")
        else:
            lost = _("The organiser settled a tie in favour of %(players)s.")
            won = _("The organiser put this player ahead of %(players)s, to settle a tie.")
        for message, labels in ((lost, outcome.ahead), (won, outcome.behind)):
            if labels:
                more = "…" if labels[_NAMED:] else ""
                yield message % {"players": list_of(labels[:_NAMED]) + more}
