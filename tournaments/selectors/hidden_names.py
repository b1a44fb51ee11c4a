"""Typed text as the public sees it, with no hidden player's name in it.

They go by what the standings call them for as long as they are hidden, so what is stored stays
as it was typed.
"""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from tournaments.mentions import Rewrite, parts_of, replacer
from tournaments.models import Event, FormerName, Player
from tournaments.text import name_key

T = TypeVar("T")


def without_hidden_names(event: Event, rows: Iterable[T], field: str) -> list[T]:
    """The rows with that field changed, to be shown and not saved."""
    listed = list(rows)
    text = "\n".join(getattr(row, field) for row in listed)
    for disguise in _disguises(event, text) if text else ():
        for row in listed:
            setattr(row, field, disguise(getattr(row, field)))
    return listed


def _disguises(event: Event, text: str) -> Iterator[Rewrite]:
    players = Player.objects.filter(club=event.club_id, anonymised=False).exclude(alias="")
    if not (hidden := list(players.order_by("pk"))):
        return
    entrants = list(event.entrants.values_list("player_id", "name", "nickname"))
    former = list(FormerName.objects.filter(player__in=players).values_list("player_id", "name"))
    ids = {player.pk for player in hidden}
    shown = {nickname or name for pk, name, nickname in entrants if pk not in ids}
    # Where someone who is not hidden has the name, it is public anyway, and may mean them.
    taken = set(map(name_key, shown | parts_of(shown)))

    def gives_away(name: str) -> bool:
        return name.casefold() in text.casefold() and name_key(name) not in taken

    by_word = []
    for player in hidden:
        own = [(name, nickname) for pk, name, nickname in entrants if pk == player.pk]
        names = {player.name, *(name for name, _nickname in own)}
        names |= {name for pk, name in former if pk == player.pk}
        stand_in = next((nickname for _name, nickname in own if nickname), player.alias)
        # One word is a name only as it is spelt: Will is a player, but the round will start.
        words = {name for name in names if " " not in name} | (parts_of(names) if own else set())
        yield replacer([*filter(gives_away, names - words)], shown, stand_in)
        by_word.append(replacer([*filter(gives_away, words)], shown, stand_in, any_case=False))
    yield from by_word
