"""The XML in which BoardGameGeek gives a user's plays."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from tournaments.common.play_outcomes import Outcome
from tournaments.common.text import clean_name, name_key
from tournaments.common.translation import gettext as _
from tournaments.errors import Refused
from tournaments.files.plays.apps import logged_date, seat_people, short_note
from tournaments.files.plays.places import (
    check_seat_count,
    games_won_low,
    low_scores_note,
    sides_of,
    with_places,
)
from tournaments.files.plays.records import (
    LoggedPlay,
    LoggedPlays,
    LoggedSeat,
    Person,
    Source,
    check_play_count,
)
from tournaments.files.plays.sides import side_numbers
from tournaments.files.plays.typed_scores import typed_scores
from tournaments.files.plays.unranked import contested_games, everyone_won, is_unscored, unranked

# What BG Stats calls its placeholder when it posts a play.
_GUEST_NAMES = ("", "anonymous player")


def read_bgg(text: str) -> LoggedPlays:
    root = _parse(text)
    elements = root.findall("play")
    check_play_count(len(elements))
    log = LoggedPlays(Source.BGG)
    read: dict[str, LoggedPlay] = {}
    several = 0
    for position, element in enumerate(elements, 1):
        game, day = "", None
        try:
            item = element.find("item")
            game = clean_name(_value(item, "name")) if item is not None else ""
            day = logged_date(_value(element, "date"))
            if not (number := _value(element, "id")):
                message = _("“%(field)s” is missing or damaged.") % {"field": "id"}
                raise Refused(message, code="damaged")
            if number in read:
                raise Refused(_("The file lists this play twice."), code="repeated")
            seats, note = _seats(log, element), short_note(element.findtext("comments", ""))
            read[number] = LoggedPlay(position, game, day, seats, (f"bgg:{number}",), note)
            several += _value(element, "quantity") not in ("", "0", "1")
        except Refused as why:
            log.skip(position, why, game, day)
    _place(log, list(read.values()))
    if several:
        message = _("Entries that stand for several plays have one result, so count once: %(n)s.")
        log.notes.append(message % {"n": several})
    total = _value(root, "total")
    if total.isdecimal() and len(total) < 10 and int(total) > len(elements):
        message = _("This file has %(here)s of %(total)s plays. Import the other pages in turn.")
        log.notes.append(message % {"here": len(elements), "total": total})
    return log


def _parse(text: str) -> Element:
    try:
        root = fromstring(text, forbid_dtd=True)
    except DefusedXmlException:
        message = _("This XML has a DOCTYPE, which BoardGameGeek's plays never have.")
        raise Refused(message, code="not_a_log") from None
    except ParseError as error:
        message = _("Line %(line)s: this XML is damaged or cut short. Save it again.")
        raise Refused(message % {"line": error.position[0]}, code="not_a_log") from None
    if root.tag != "plays":
        raise Refused(_("This XML is not a list of plays from BoardGameGeek."), code="not_a_log")
    return root


def _value(element: Element, name: str) -> str:
    return element.get(name, "").strip()


def _seats(log: LoggedPlays, play: Element) -> tuple[LoggedSeat, ...]:
    if _value(play, "incomplete") == "1":
        raise Refused(_("It is marked as unfinished."), code="unfinished")
    if _value(play, "nowinstats") == "1":
        raise Refused(_("It is marked as not counting in statistics."), code="ignored")
    players = play.findall("players/player")
    check_seat_count(len(players))
    scores = typed_scores([_value(player, "score") for player in players])
    sides = side_numbers([name_key(_value(player, "color")) for player in players])
    seats = [
        LoggedSeat("", score, None, _value(player, "win") == "1", side)
        for player, score, side in zip(players, scores, sides, strict=True)
    ]
    # The site's one box is for a team or a colour, and people put factions and roles in it too.
    if any(len(set(side)) > 1 for side in sides_of(seats)):
        seats = [seat._replace(side=None) for seat in seats]
    return tuple(seat_people(log, zip(map(_person, players), seats, strict=True)))


def _person(player: Element) -> Person:
    name = clean_name(_value(player, "name") or _value(player, "username"))
    if (user := _value(player, "userid")) not in ("", "0"):
        return Person(f"bgg:{user}", name or "?")
    key = name_key(name)
    return Person(f"bgg:name:{key}", name or "?", is_guest=key in _GUEST_NAMES)


def _place(log: LoggedPlays, plays: list[LoggedPlay]) -> None:
    """The file does not say which games the lowest score wins, or which are co-operative."""
    if low := games_won_low((play.game, play.seats) for play in plays):
        log.notes.append(low_scores_note(low))
    contested = contested_games(plays)
    won = {play.game for play in plays if everyone_won(play.seats)}
    for play in plays:
        try:
            if outcome := _outcome(play.seats, play.game in won, play.game in contested):
                log.add(unranked(play, outcome))
                continue
            seats = with_places(play.seats, lowest_wins=play.game in low)
            log.add(play._replace(seats=seats, as_written=play.seats))
        except Refused as why:
            log.skip(play.position, why, play.game, play.played_on)


def _outcome(seats: Sequence[LoggedSeat], is_ever_won: bool, is_contested: bool) -> str:
    """An empty box for the win means a loss only in a game for which it is sometimes ticked."""
    if everyone_won(seats):
        is_draw = is_contested and len(seats) > 1 and not is_unscored(seats)
        return "" if is_draw else Outcome.WON
    if len(seats) == 1:
        return Outcome.LOST if is_ever_won else Outcome.PLAYED
    return Outcome.LOST if is_ever_won and not is_contested else ""
