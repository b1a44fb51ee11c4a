"""Which ready-made format suits so many players, seats and hours. It reads no database."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.common import limits
from tournaments.common.checks import check_range
from tournaments.errors import Refused
from tournaments.events.estimates import Estimate, Goal, Occasion
from tournaments.events.format import ready_made_formats
from tournaments.scoring import DEFAULT_PRESET, preset
from tournaments.seating import TableSizes, ways_out
from tournaments.seating.partners.tally import SEATS

# For handing in results, finding the next table and setting the game up again.
MINUTES_BETWEEN_ROUNDS = 10
_PLAIN_BRACKET = "bracket"


@dataclass(frozen=True)
class Suggestion:
    """`rounds` and `minutes` are the most that it takes. `settings` create the event that way."""

    ready_made: str
    title: str
    why: str
    rounds: int
    games_for_all: int
    minutes: int
    settings: Mapping[str, Any]

    @property
    def length(self) -> str:
        message = ngettext("%(count)s round, %(time)s", "%(count)s rounds, %(time)s", self.rounds)
        return message % {"count": self.rounds, "time": _duration(self.minutes)}


@dataclass(frozen=True)
class Advice:
    """The best suggestion is first. If there is none, the `note` says what to change."""

    suggestions: list[Suggestion]
    note: str = ""


def advise(
    *,
    players: int,
    smallest_table: int,
    largest_table: int,
    hours: Decimal,
    game_minutes: int,
    goal: Goal,
    partners: bool = False,
) -> Advice:
    """Of the formats that fit in the hours, the one that gives every player the most games.

    A game of `partners` is two against two, whatever sizes are given.
    """
    if partners:
        smallest_table = largest_table = SEATS
    check_range(_("The number of players"), players, 2, limits.ENTRANTS)
    check_range(_("The minutes for a game"), game_minutes, 1, limits.CLOCK_MINUTES)
    occasion = Occasion(players, TableSizes(smallest_table, largest_table), goal, partners)
    minutes = int(hours * 60)
    if players < smallest_table:
        message = _("%(count)s players cannot fill a table of %(smallest)s. Allow a smaller table.")
        if partners:
            message = _("Two against two takes %(smallest)s players, and you have %(count)s.")
        return Advice([], message % {"count": players, "smallest": smallest_table})
    if not (fitting := _fitting(occasion, minutes, game_minutes)):
        return Advice([], _what_to_change(occasion, minutes, game_minutes))
    ranked = sorted(fitting, key=lambda each: (-each.games_for_all, each.minutes))
    # The runner-up, and then the quickest of the rest for whoever would like time in hand.
    quickest = sorted((each for each in fitting if each in ranked[2:]), key=lambda s: s.rounds)
    offered = ranked[:2] + quickest[:1]
    if occasion.sizes.largest == 2:
        # What most people expect of a two-player championship is never left out.
        offered += [x for x in ranked if x.ready_made == _PLAIN_BRACKET and x not in offered]
    return Advice(offered, _who_sits_out(occasion))


def advise_on(*, pairs: bool = False, **answers: Any) -> Advice:
    """As `advise`. With fixed `pairs`, `players` are people, and a table's size counts pairs."""
    if not pairs:
        return advise(**answers)
    if answers.get("partners"):
        return Advice([], _("Partners either change or are fixed. Choose one of the two."))
    check_range(_("The number of players"), answers["players"], 4, 2 * limits.ENTRANTS)
    count, odd = divmod(answers["players"], 2)
    advice = advise(**answers | {"players": count})
    notes = [
        _("That is %(count)s pairs, and each counts as one player here.") % {"count": count},
        _("One person will need a partner.") if odd else "",
        advice.note,
    ]
    suggestions = [replace(x, settings={**x.settings, "pairs": True}) for x in advice.suggestions]
    return Advice(suggestions, " ".join(filter(None, notes)))


def _fitting(occasion: Occasion, minutes: int, game_minutes: int) -> list[Suggestion]:
    """The best way to run each format in the time."""
    best: dict[str, Suggestion] = {}
    for each in _ways(occasion, game_minutes):
        if each.minutes <= minutes:
            best.setdefault(each.ready_made, each)
    return list(best.values())


def _ways(occasion: Occasion, game_minutes: int) -> Iterator[Suggestion]:
    usual = {
        "smallest_table": occasion.sizes.smallest,
        "largest_table": occasion.sizes.largest,
        "preset": _preset_for(occasion),
    }
    for name, made in ready_made_formats(occasion.seats).items():
        if made.estimate is None or made.partners != occasion.partners:
            continue
        for way in made.estimate(occasion):
            if (clock := _games_in_a_round(way) * game_minutes) <= limits.CLOCK_MINUTES:
                yield Suggestion(
                    ready_made=name,
                    title=str(made.title),
                    why=way.why,
                    rounds=way.rounds,
                    games_for_all=way.games_for_all,
                    minutes=way.rounds * clock + (way.rounds - 1) * MINUTES_BETWEEN_ROUNDS,
                    settings={"ready_made": name, **usual, "round_minutes": clock, **way.settings},
                )


def _games_in_a_round(way: Estimate) -> int:
    games_to_win: int = way.settings.get("games_to_win", 1)
    return 2 * games_to_win - 1


def _preset_for(occasion: Occasion) -> str:
    if occasion.sizes.largest == 2:
        return "win-draw"
    try:
        preset(DEFAULT_PRESET).check_table_size(occasion.sizes.largest)
    except Refused:
        return "most-wins"
    return DEFAULT_PRESET


def _what_to_change(occasion: Occasion, minutes: int, game_minutes: int) -> str:
    shortest = min(_ways(occasion, game_minutes), key=lambda each: each.minutes)
    message = _("Nothing fits in %(time)s. The shortest is “%(format)s”: %(length)s.")
    words = {"time": _duration(minutes), "format": shortest.title, "length": shortest.length}
    breaks = (shortest.rounds - 1) * MINUTES_BETWEEN_ROUNDS
    if (game := (minutes - breaks) // shortest.rounds) > 0:
        remedy = _("Allow that long, or play a game that takes at most %(time)s.")
        sentences = [message % words, remedy % {"time": _duration(game)}]
    else:
        sentences = [message % words, _("Allow that long.")]
    if _fitting(replace(occasion, goal="ranking"), minutes, game_minutes):
        sentences.append(_("There is time for a ranking, without a final."))
    return " ".join(sentences)


def _who_sits_out(occasion: Occasion) -> str:
    """At tables of two, one bye is what everyone expects."""
    if occasion.sizes.largest == 2 or not occasion.byes:
        return ""
    if occasion.partners:
        message = ngettext(
            "%(count)s player sits out each round, by turn.",
            "%(count)s players sit out each round, by turn.",
            occasion.byes,
        )
        return message % {"count": occasion.byes}
    wider = ways_out(occasion.players, occasion.sizes).wider or occasion.sizes
    message = ngettext(
        "At these tables %(count)s player sits out each round. "
        "Tables of %(smallest)s to %(largest)s would seat everyone.",
        "At these tables %(count)s players sit out each round. "
        "Tables of %(smallest)s to %(largest)s would seat everyone.",
        occasion.byes,
    )
    return message % {"count": occasion.byes, "smallest": wider.smallest, "largest": wider.largest}


def _duration(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    if hours and rest:
        return _("%(hours)s h %(minutes)s min") % {"hours": hours, "minutes": rest}
    if hours:
        return _("%(hours)s h") % {"hours": hours}
    return _("%(minutes)s min") % {"minutes": rest}
