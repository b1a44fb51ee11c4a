"""A player's chance, and what they need, as sentences."""

from collections.abc import Callable

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from tournaments.chances.finishes import steps_at
from tournaments.chances.records import Chance, Condition, Need
from tournaments.events.chances.answers import Aim, Answer


def in_brief(chance: Chance, aim: Aim) -> str:
    """Only what is proven reads as certain."""
    if chance.status == "through":
        return pgettext("a chance", "Through") if aim == "cut" else pgettext("a chance", "Certain")
    if chance.status == "out":
        return pgettext("a chance", "Out")
    percent = 100 * chance.odds.after_ties
    return "<1%" if percent < 1 else ">99%" if percent > 99 else f"{percent:.0f}%"


def method(answer: Answer) -> str:
    if answer.is_decided:
        return _("Every result is in. A tie on the line counts as a fair toss.")
    if answer.exact:
        said = _("Percentages count every order at every table as equally likely.")
    else:
        said = _("Percentages are simulated, with every order at a table equally likely.")
    scores = _("Scores still to come are modelled on those so far.")
    return f"{said} {scores}" if answer.by_scores else said


def verdict(chance: Chance, aim: Aim) -> str:
    if chance.status == "through":
        return {
            "cut": _("You are through, whatever the other results."),
            "rank": _("You finish first, whatever the other results."),
            "promotion": _("You have a promotion place, whatever the other results."),
        }[aim]
    return {
        "cut": _("No results can take you through now."),
        "rank": _("No results can put you first now."),
        "promotion": _("No results can give you a promotion place now."),
    }[aim]


def needs(need: Need, aim: Aim, name: Callable[[int], str | None], *, by_round: bool) -> list[str]:
    """`name` is None for a rival whose standing may not be shown."""
    said = []
    if need.enough:
        said.append(_reaching(aim, goes_on=need.goes_on) % {"result": _enough(need)})
    if need.condition and (rival := name(need.condition.rival)):
        fields = {
            "result": _step(need.sides, need.enough + 1),
            "condition": _condition(need.condition, rival, by_round=by_round),
        }
        said.append(_("%(result)s is enough if %(condition)s.") % fields)
    if not said:
        said.append(_("Your own result may not settle it."))
    elif need.alone and need.tables == 1:
        said.append(_("A shared place may not be enough."))
    if need.fatal:
        message = (
            _("%(result)s and you are out.")
            if aim == "cut"
            else _("%(result)s and you are out of the running.")
        )
        said.append(message % {"result": _fatal(need.sides, need.fatal)})
    return [sentence[0].upper() + sentence[1:] for sentence in said]


def _reaching(aim: Aim, *, goes_on: bool) -> str:
    if goes_on:
        return _("%(result)s and you go on.")
    return {
        "cut": _("%(result)s and you are through."),
        "rank": _("%(result)s and you finish first."),
        "promotion": _("%(result)s and you have a promotion place."),
    }[aim]


def _step(sides: int, step: int) -> str:
    if sides == 2:
        return (_("a win"), _("a draw"), _("a loss"))[step - 1]
    return (
        pgettext("a place", "first"),
        pgettext("a place", "second"),
        pgettext("a place", "third"),
        pgettext("a place", "fourth"),
        pgettext("a place", "fifth"),
        pgettext("a place", "sixth"),
        pgettext("a place", "seventh"),
        pgettext("a place", "eighth"),
    )[step - 1]


def _enough(need: Need) -> str:
    if need.tables > 1:
        message = ngettext(
            "win the %(count)s game that you have left",
            "win the %(count)s games that you have left",
            need.tables,
        )
        return message % {"count": need.tables}
    if need.enough == 1:
        return _("win your game")
    if need.enough == steps_at(need.sides):
        return _("any result but a forfeit")
    if need.enough == 2:
        return _("win or draw") if need.sides == 2 else _("first or second")
    return _("finish in the top %(count)s") % {"count": need.enough}


def _fatal(sides: int, step: int) -> str:
    if sides == 2:
        return _("draw or lose") if step == 2 else _("lose your game")
    place = _step(sides, step)
    return place if step == sides else _("%(place)s or lower") % {"place": place}


def _condition(condition: Condition, rival: str, *, by_round: bool) -> str:
    fields: dict[str, object] = {"round": condition.round, "table": condition.table}
    where = _("round %(round)s, table %(table)s") if by_round else _("table %(table)s")
    fields = {
        "rival": rival,
        "where": _("your table") if condition.at_own_table else where % fields,
    }
    if condition.step == 1:
        return _("%(rival)s does not win at %(where)s") % fields
    if condition.sides == 2:
        return _("%(rival)s loses at %(where)s") % fields
    fields["place"] = _fatal(condition.sides, condition.step)
    return _("%(rival)s is %(place)s at %(where)s") % fields
