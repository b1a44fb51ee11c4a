"""A night's tables as one visitor sees them, with what they may do at each."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.models import Game
from tournaments.nights.access import Rights
from tournaments.nights.board import Board, Sitter, TableCard

_CHOICES_OFFERED = 5


@dataclass(frozen=True)
class Shown:
    card: TableCard
    rights: Rights

    @property
    def sizes(self) -> str:
        table = self.card.table
        return str(table.most) if table.fewest == table.most else f"{table.fewest}–{table.most}"

    @property
    def own(self) -> Sitter | None:
        return next((x for x in self.card.seated if x.chair.player_id == self.rights.me), None)

    @property
    def queue_place(self) -> int | None:
        queue = [each.chair.player_id for each in self.card.waiting]
        return queue.index(self.rights.me) + 1 if self.rights.me in queue else None

    @property
    def may_join(self) -> bool:
        """Staff who are not playing have no use for the button."""
        is_playing = self.rights.me is not None or not self.rights.is_staff
        return is_playing and not (self.own or self.queue_place)

    @property
    def may_change(self) -> bool:
        return self.rights.may_change(self.card.table)

    @property
    def may_run(self) -> bool:
        return self.rights.may_run(self.card.table, self.card.player_ids)

    @property
    def people(self) -> list[tuple[Sitter, bool]]:
        """Each with whether this visitor may take them off the table."""
        everyone = (*self.card.seated, *self.card.waiting)
        return [(each, self.rights.may_unseat(each.chair)) for each in everyone]


def sections(board: Board, rights: Rights) -> list[tuple[str, list[Shown]]]:
    """The visitor's own come first, and a table stays there until it has its result."""
    titles = {
        "own": _("Your tables"),
        **dict.fromkeys(("gathering", "ready"), _("Open tables")),
        "playing": _("Being played"),
        "finished": _("Finished"),
        "unopened": _("Not played"),
    }
    found: dict[str, list[Shown]] = {title: [] for title in titles.values()}
    for shown in (Shown(card, rights) for card in board.cards):
        is_own = board.is_on and (shown.own or shown.queue_place) and not shown.card.play
        found[titles["own" if is_own else shown.card.state]].append(shown)
    return [(title, tables) for title, tables in found.items() if tables]


def games_on_offer(board: Board) -> dict[int, Game]:
    return {card.table.game_id: card.table.game for card in board.cards if card.to_start}


def choice_fields(board: Board, player_id: int | None) -> list[int | None]:
    """What each list of the form for ranking games starts with."""
    offered = games_on_offer(board)
    own = next((each.games for each in board.choosers if each.player_id == player_id), [])
    chosen = [game for game in own if game in offered]
    return [*chosen, *[None] * (min(len(offered), _CHOICES_OFFERED) - len(chosen))]


def on_screen(board: Board) -> list[TableCard]:
    """What is about to start, and then where there is a chair. Later sittings come after."""
    waiting = (card for card in board.cards if card.to_start)
    return sorted(waiting, key=lambda card: (card.starts_at, not card.free, card.table.number))
