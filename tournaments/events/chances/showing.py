"""What pages and scripts are given of an answer. `shown` has the standings that the reader may see.

A player whose row is not among those has no chance shown, and is named in nobody's.
"""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from django.utils.translation import gettext as _

from tournaments.chances.records import Chance
from tournaments.events.chances import words
from tournaments.events.chances.answers import Aim, Answer, Entry
from tournaments.events.standings.rows import Rows

View = dict[str, Any]

_MOST_ROWS = 200
_NEVER_CERTAIN = 0.001
_BY_STATUS = {"through": 0, "open": 1, "out": 2}
_TOP_DIVISION = "A"


def for_scripts(answer: Answer, shown: Rows | None) -> list[View]:
    return [
        {
            "player": each.player,
            "player_id": each.player_id,
            "chance": _as_decimal(each.chance, exact=answer.exact),
            "status": each.chance.status,
        }
        for each in _visible(answer, shown)
    ]


def _as_decimal(chance: Chance, *, exact: bool) -> str:
    odds = chance.odds.by_rank
    if chance.status == "open" and not exact:
        odds = min(max(odds, _NEVER_CERTAIN), 1 - _NEVER_CERTAIN)
    return f"{odds:.6f}".rstrip("0").rstrip(".")


def _visible(answer: Answer, shown: Rows | None) -> Iterator[Entry]:
    return (each for each in answer.entries.values() if _may_see(shown, each.player_id))


def _may_see(shown: Rows | None, player: int) -> bool:
    return shown is None or shown.position(player) is not None


def _aim_of(answer: Answer, group: str) -> Aim:
    return "rank" if answer.aim == "promotion" and group == _TOP_DIVISION else answer.aim


def _has_news(answer: Answer) -> bool:
    """Once all has been played, the standings say who is first."""
    return bool(answer.entries) and not (answer.is_decided and answer.aim == "rank")


def everyones(answer: Answer, shown: Rows | None) -> View | None:
    """The likeliest first, group by group."""
    entries = [each for each in _visible(answer, shown) if each.is_ranked]
    if not (entries and _has_news(answer)):
        return None
    groups = [(group, list(own)) for group, own in groupby(entries, lambda each: each.group)]
    most, lists = max(_MOST_ROWS // len(groups), 1), []
    for group, own in groups:
        own.sort(key=lambda x: (_BY_STATUS[x.chance.status], -round(x.chance.odds.after_ties, 2)))
        aim = _aim_of(answer, group)
        rows = [_row(each, aim) for each in own[:most]]
        lists.append({"title": _group_title(answer, group), "rows": rows})
    notes = [words.method(answer), _("A word in place of a percentage is proven.")]
    if sum(len(each["rows"]) for each in lists) < len(entries):
        notes.append(_("Only the likeliest are listed. Each player's phone has their own."))
    title = {
        "cut": _("Chances of going through"),
        "rank": _("Chances of finishing first"),
        "promotion": _("Chances of promotion"),
    }[answer.aim]
    return {"title": title, "lists": lists, "method": notes[0], "note": " ".join(notes)}


def _row(entry: Entry, aim: Aim) -> View:
    return {
        "player_id": entry.player_id,
        "label": entry.label,
        "status": entry.chance.status,
        "text": words.in_brief(entry.chance, aim),
        "percent": round(100 * entry.chance.odds.after_ties),
    }


def _group_title(answer: Answer, group: str) -> str:
    if answer.aim != "promotion":
        return group and _("Group %(group)s") % {"group": group}
    if group == _TOP_DIVISION:
        return _("Division %(group)s, to finish first") % {"group": group}
    return _("Division %(group)s") % {"group": group}


def own(answer: Answer, shown: Rows | None, player: int) -> View | None:
    entry = answer.entries.get(player)
    if not (entry and entry.is_ranked and _has_news(answer) and _may_see(shown, player)):
        return None
    chance, aim = entry.chance, _aim_of(answer, entry.group)
    if chance.status == "out" and aim == "rank":
        # Most of the room cannot win, and need not be told so.
        return None

    def name(rival: int) -> str | None:
        return answer.entries[rival].label if _may_see(shown, rival) else None

    lines, note = [words.verdict(chance, aim)], ""
    if chance.status == "open":
        need, note = chance.need, words.method(answer)
        lines = words.needs(need, aim, name, by_round=answer.has_schedule) if need else []
    title = {
        "cut": _("Your chance of going through"),
        "rank": _("Your chance of finishing first"),
        "promotion": _("Your chance of promotion"),
    }[aim]
    return _row(entry, aim) | {"title": title, "lines": lines, "note": note}
