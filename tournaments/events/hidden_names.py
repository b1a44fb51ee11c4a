"""Typed text as the public sees it, with no hidden player's name in it.

They go by what the standings call them for as long as they are hidden, so what is stored stays
as it was typed.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from tournaments.common.mentions import Rewrite, parts_of, replacer
from tournaments.common.text import name_key
from tournaments.models import Event, FormerName, Player, Team

T = TypeVar("T")


def without_hidden_names(event: Event, rows: Iterable[T], field: str) -> list[T]:
    """The rows with that field changed, to be shown and not saved."""
    listed = list(rows)
    text = "\n".join(getattr(row, field) for row in listed)
    if text and (hidden := _hidden(event.club_id)):
        people = event.pair_members if event.pairs else event.entrants
        entrants = list(people.values_list("player_id", "name", "nickname"))
        for disguise in _disguises(hidden, entrants, text):
            for row in listed:
                setattr(row, field, disguise(getattr(row, field)))
    return listed


def team_names(event_id: int) -> dict[int, str]:
    """An event's teams, which are often named after their players."""
    teams = list(Team.objects.filter(event_id=event_id).select_related("event"))
    shown = without_hidden_names(teams[0].event, teams, "name") if teams else []
    return {team.pk: team.name for team in shown}


def season_team_names(
    club_id: int, teams: Iterable[str], labels: Mapping[int, str]
) -> dict[str, str]:
    """For someone who is shown `labels`. Only its name tells a team apart, so none is shared."""
    typed = sorted(set(teams) - {""})
    hidden = (
        [each for each in _hidden(club_id) if labels.get(each.pk) == each.alias] if typed else []
    )
    people = [(pk, label, "") for pk, label in labels.items()] if hidden else []
    disguises = list(_disguises(hidden, people, "\n".join(typed)))
    shown: dict[str, str] = {}
    for number, team in enumerate(typed, 1):
        name = team
        for disguise in disguises:
            name = disguise(name)
        shown[team] = f"{name} #{number}" if name in shown.values() else name
    return shown


def _hidden(club_id: int) -> list[Player]:
    players = Player.objects.filter(club=club_id, anonymised=False).exclude(alias="")
    return list(players.order_by("pk"))


def _disguises(
    hidden: Sequence[Player], entrants: Sequence[tuple[int | None, str, str]], text: str
) -> Iterator[Rewrite]:
    """`entrants` has the player's id, the name and the nickname of each person who is listed."""
    former = list(FormerName.objects.filter(player__in=hidden).values_list("player_id", "name"))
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
