"""The JSON that the BG Stats app exports."""

import re
from contextlib import suppress
from decimal import Decimal
from itertools import compress
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator
from pydantic.alias_generators import to_camel

from tournaments.common.play_outcomes import Outcome
from tournaments.common.text import clean_name, name_key
from tournaments.common.translation import gettext as _
from tournaments.errors import Refused
from tournaments.files.plays.apps import logged_date, seat_people, short_note
from tournaments.files.plays.places import check_seat_count, sides_of, with_places
from tournaments.files.plays.records import (
    LoggedPlay,
    LoggedPlays,
    LoggedSeat,
    Person,
    Source,
    check_play_count,
)
from tournaments.files.plays.sides import side_numbers, side_score
from tournaments.files.plays.typed_scores import typed_scores
from tournaments.files.plays.unranked import everyone_won, is_shared, is_unscored, unranked

_NON_PLAYER = re.compile(r'"isNpc"\s*:\s*(1|true)')
_Text = Annotated[str, BeforeValidator(lambda v: str(v) if type(v) in (int, float) else v)]


class _Record(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        return {name: value for name, value in given.items() if value is not None}


class _Player(_Record):
    id: int
    name: _Text = ""
    uuid: str = ""
    is_anonymous: bool = False
    meta_data: Any = ""

    @property
    def is_automaton(self) -> bool:
        """The app's “non-player”, which it notes in JSON inside a string."""
        return isinstance(self.meta_data, str) and bool(_NON_PLAYER.search(self.meta_data))


class _Game(_Record):
    id: int
    name: _Text
    cooperative: bool = False
    highest_wins: bool = True
    no_points: bool = False


class _Score(_Record):
    player_ref_id: int
    score: _Text = ""
    winner: bool = False
    rank: int = 0
    seat_order: int = 0
    team: _Text = ""


class _Play(_Record):
    uuid: str
    game_ref_id: int
    play_date: str = ""
    bgg_id: int = 0
    ignored: bool = False
    manual_winner: bool = False
    uses_teams: bool = False
    comments: _Text = ""
    player_scores: list[_Score] = Field([], fail_fast=True)


class _Export(_Record):
    players: list[dict[str, Any]] = Field(fail_fast=True)
    games: list[dict[str, Any]] = Field(fail_fast=True)
    plays: list[Any]


_Listed = TypeVar("_Listed", _Player, _Game)


def read_bg_stats(document: Any) -> LoggedPlays:
    try:
        export = _Export.model_validate(document)
    except ValidationError as error:
        message = _("This is not a BG Stats export: “%(field)s” is missing or damaged.")
        raise Refused(message % {"field": _field(error)}, code="not_a_log") from None
    check_play_count(len(export.plays))
    log = LoggedPlays(Source.BG_STATS)
    players = _by_id(_Player, export.players)
    games = _by_id(_Game, export.games)
    seen: set[str] = set()
    for position, given in enumerate(export.plays, 1):
        name, day = "", None
        try:
            play = _play(given)
            if (game := games.get(play.game_ref_id)) is None:
                raise Refused(_("Its game is not in the file."), code="no_game")
            name, day = clean_name(game.name), logged_date(play.play_date)
            keys = [f"bgstats:{play.uuid.lower()}", *[f"bgg:{play.bgg_id}"] * (play.bgg_id > 0)]
            if keys[0] in seen:
                raise Refused(_("The file lists this play twice."), code="repeated")
            seen.add(keys[0])
            bare = LoggedPlay(position, name, day, (), tuple(keys), short_note(play.comments))
            log.add(_with_result(bare, log, play, game, players))
        except Refused as why:
            log.skip(position, why, name, day)
    return log


def _by_id(kind: type[_Listed], records: list[dict[str, Any]]) -> dict[int, _Listed]:
    """A damaged record is left out, and costs only the plays that refer to it."""
    found = {}
    for given in filter(lambda each: "id" in each, records):
        with suppress(ValidationError):
            record = kind.model_validate(given)
            found[record.id] = record
    return found


def _play(given: Any) -> _Play:
    try:
        return _Play.model_validate(given)
    except ValidationError as error:
        message = _("“%(field)s” is missing or damaged.") % {"field": _field(error)}
        raise Refused(message, code="damaged") from None


def _field(error: ValidationError) -> str:
    return ".".join(map(str, error.errors()[0]["loc"])) or "plays"


def _with_result(
    bare: LoggedPlay, log: LoggedPlays, play: _Play, game: _Game, players: dict[int, _Player]
) -> LoggedPlay:
    if play.ignored:
        raise Refused(_("It is marked as not counting in statistics."), code="ignored")
    scores = sorted(play.player_scores, key=lambda score: score.seat_order)
    check_seat_count(len(scores))
    seats = seat_people(
        log,
        (
            (_person(players, score), LoggedSeat("", points, max(score.rank, 0) or None, won))
            for score, (points, won) in zip(scores, _outcomes(play, scores), strict=True)
        ),
    )
    is_human = [not players[score.player_ref_id].is_automaton for score in scores]
    people = list(compress(seats, is_human))
    if outcome := _shared_outcome(play, game, people, seats):
        return unranked(bare._replace(seats=tuple(people)), outcome)
    placed, apart = _placed(play, game, scores, seats)
    return bare._replace(seats=placed, apart=apart)


def _shared_outcome(
    play: _Play, game: _Game, people: list[LoggedSeat], seats: list[LoggedSeat]
) -> str:
    """Empty if they played against each other, as in a co-operative game with a traitor."""
    if len({seat.winner for seat in people}) != 1:
        return ""
    automaton_won = any(seat.winner for seat in seats if seat not in people)
    teams = {score.team for score in play.player_scores}
    is_together = (
        game.cooperative
        or len(people) == 1
        or (play.uses_teams and len(teams) == 1 and "" not in teams)
        # The co-operative version of a game. Two who both win may only have drawn.
        or (len(people) > 2 and everyone_won(people) and is_unscored(people))
        or (automaton_won and not people[0].winner and is_shared(people))
    )
    if not is_together:
        return ""
    if people[0].winner:
        return Outcome.WON
    if game.cooperative or automaton_won or play.manual_winner:
        return Outcome.LOST
    # Ranks or scores against an automaton tell who won, once it has been left out.
    is_told = len(seats) > len(people) and any(x.place or x.score is not None for x in seats)
    return "" if is_told else Outcome.PLAYED


def _placed(
    play: _Play, game: _Game, scores: list[_Score], seats: list[LoggedSeat]
) -> tuple[tuple[LoggedSeat, ...], tuple[LoggedSeat, ...]]:
    """A play's `seats` and `apart`."""
    if any(seat.winner for seat in seats):
        # The app keeps its old ranks when a winner is picked by hand, so they order only the rest.
        seats = [s._replace(place=1 if s.winner else s.place and s.place + 1) for s in seats]
    apart = with_places(seats, lowest_wins=_lowest_wins(play, game, seats))
    sides = side_numbers([score.team if play.uses_teams else "" for score in scores])
    if not any(sides):
        return apart, ()
    seats = _as_sides([seat._replace(side=side) for seat, side in zip(seats, sides, strict=True)])
    joined = with_places(seats, lowest_wins=_lowest_wins(play, game, seats))
    return joined, () if tuple(seat._replace(side=None) for seat in joined) == apart else apart


def _as_sides(seats: list[LoggedSeat]) -> list[LoggedSeat]:
    """The app lets each player of a team have a score and a rank, but a side has one of each."""
    shared = {
        side[0].side: (
            side_score([seat.score for seat in side]),
            min((seat.place for seat in side if seat.place), default=None),
        )
        for side in sides_of(seats)
    }
    return [LoggedSeat(x.person, *shared[x.side], x.winner, x.side) for x in seats]


def _lowest_wins(play: _Play, game: _Game, seats: list[LoggedSeat]) -> bool:
    """A play can have a rule other than its game's. A winner that the app chose shows which."""
    scores = {seat.score for seat in seats if seat.score is not None}
    winning = {seat.score for seat in seats if seat.winner}
    if not play.manual_winner and len(scores) > 1 and winning in ({min(scores)}, {max(scores)}):
        return winning == {min(scores)}
    return not game.highest_wins and not game.no_points


def _outcomes(play: _Play, scores: list[_Score]) -> list[tuple[Decimal | None, bool]]:
    """Each seat's score and whether it won. What a team has only once holds for all of it."""
    typed = typed_scores([score.score for score in scores])
    own = [(points, score.winner) for points, score in zip(typed, scores, strict=True)]
    if not play.uses_teams:
        return own
    outcomes = []
    for score, (points, won) in zip(scores, own, strict=True):
        team = [
            outcome
            for mate, outcome in zip(scores, own, strict=True)
            if score.team and mate.team == score.team
        ]
        shared = {each for each, _won in team if each is not None}
        outcomes.append(
            (shared.pop() if len(shared) == 1 else points, won or any(w for _points, w in team))
        )
    return outcomes


def _person(players: dict[int, _Player], score: _Score) -> Person:
    if (player := players.get(score.player_ref_id)) is None:
        raise Refused(_("One of its players is not in the file."), code="name_missing")
    name = clean_name(player.name)
    key = f"bgstats:{player.uuid.lower() or f'{player.id}:{name_key(name)}'}"
    return Person(key, name or "?", is_guest=player.is_anonymous or player.is_automaton or not name)
