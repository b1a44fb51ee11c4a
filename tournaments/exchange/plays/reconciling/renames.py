"""Names that the club does not know, but whose plays it has under another name."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from typing import NamedTuple

from tournaments.exchange.plays.reconciling.pairing import first_come
from tournaments.exchange.plays.reconciling.rows import Row
from tournaments.exchange.plays.reconciling.stored import StoredPlay, StoredPlays
from tournaments.exchange.plays.reconciling.versions import (
    Known,
    Seat,
    figures,
    is_stranger,
    outcome,
)

# One play that fits could be a correction, or chance.
_ENOUGH = 2
# Two people who play two games each week have the same winner in both half the time.
_WITHOUT_SCORES = 0.4
_MOST_COMPARED = 20
_SHARE_OF_GAME, _SHARE_OF_PLAYER = 0.9, 2 / 3


class LikelyGame(NamedTuple):
    pk: int
    is_sure: bool


def likely_games(
    rows: Sequence[Row], stored: StoredPlays, *, named: Collection[Known | None], from_sheet: bool
) -> dict[Known | None, LikelyGame]:
    """By the game that `rows` have. `named` are the games that the file calls by their own name."""
    imported = [play for play in stored.plays if play.logs]
    sizes = Counter(play.versions[-1].game for play in imported)
    days, games_with = {row.version.day for row in rows}, defaultdict(set)
    for play in imported:
        for version in play.versions:
            if version.day in days:
                games_with[version.day, outcome(version.seats, stored.is_anonymised)].add(
                    version.game
                )
    scored = defaultdict(list)
    for play in imported:
        if (first := play.versions[-1]).scores and first.day in days:
            scored[first.day, first.scores].append(first)
    groups = defaultdict(list)
    for row in rows if imported else ():
        groups[row.version.game].append(row)
    likely = {}
    for own, group in groups.items():
        fitting, weight = Counter[Known | None](), defaultdict[Known | None, float](float)
        for row in group:
            version = row.version
            keyed = {play.versions[-1].game for play in stored.by_key.get(row.key, ())}
            if keyed and from_sheet and row.given.game:
                # The key was made from this very name.
                fitting.update(dict.fromkeys(keyed, len(group)))
                weight.update(dict.fromkeys(keyed, _ENOUGH))
            elif version.outcome and not (keyed or version.scores):
                # That the same people won or lost something that day says nothing of what.
                continue
            elif version.day or version.scores or not row.play.game:
                alike = games_with.get((version.day, outcome(version.seats, is_stranger)), set())
                # A player may have been renamed in the same copy.
                members = {seat for seat in version.seats if not is_stranger(seat.player)}
                same = (
                    scored.get((version.day, version.scores), ())[:_MOST_COMPARED]
                    if members
                    else ()
                )
                alike = alike | {each.game for each in same if members <= each.seats}
                for game in (keyed | alike).difference(named):
                    fitting[game] += 1
                    by_id = game in keyed and not from_sheet
                    weight[game] += 1 if version.scores or by_id else _WITHOUT_SCORES
        game = max(fitting, key=lambda each: (fitting[each], each == own), default=None)
        if isinstance(game, int) and game != own:
            share = fitting[game] / max(min(len(group), sizes[game]), 1)
            if not group[0].play.game and share >= 1 / 2:
                likely[own] = LikelyGame(game, is_sure=True)
            elif share >= _SHARE_OF_GAME:
                likely[own] = LikelyGame(game, is_sure=weight[game] >= _ENOUGH)
    return likely


def likely_players(
    rows: Sequence[Row],
    plays: Sequence[StoredPlay],
    present: Collection[Known],
    is_missed: Callable[[StoredPlay], bool],
) -> dict[Known, int]:
    """Each stranger who has the seats of a player whom the file no longer names."""
    rows = [row for row in rows if any(map(is_stranger, row.version.players))]
    plays = [play for play in plays if play.logs] if rows else []

    def is_absent(player: Known) -> bool:
        return player not in present

    def of_row(row: Row) -> Iterator[Hashable]:
        yield *row.version[:2], outcome(row.version.seats, is_stranger)

    def of_play(play: StoredPlay) -> Iterator[Hashable]:
        first = play.versions[-1]
        absent = sum(map(is_absent, first.players))
        if absent and (
            is_missed(play) or first.scores or (first.day and absent < len(first.seats))
        ):
            yield *first[:2], outcome(first.seats, is_absent)

    votes, logs = Counter[tuple[Known, Known]](), set[str]()
    for row, play in first_come(rows, plays, of_row, of_play):
        logs.update(play.logs)
        gone = _by_figure(play.versions[-1].seats, is_absent)
        for figure, strangers in _by_figure(row.version.seats, is_stranger).items():
            if len(strangers) == 1:
                votes[strangers[0], gone[figure][0]] += 1
    theirs = (play.versions[-1].players for play in plays if logs.intersection(play.logs))
    played = Counter(player for players in theirs for player in players)
    likely: dict[Known, int] = {}
    for (stranger, player), count in votes.most_common():
        if count >= max(_ENOUGH, _SHARE_OF_PLAYER * played[player]):
            likely.setdefault(stranger, int(player))
    return likely


def _by_figure(
    seats: Collection[Seat], wanted: Callable[[Known], bool]
) -> dict[object, list[Known]]:
    found = defaultdict(list)
    for seat, (_player, figure) in zip(seats, figures(seats), strict=True):
        if wanted(seat.player):
            found[figure].append(seat.player)
    return dict(found.items())
