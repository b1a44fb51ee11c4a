"""What a play must be, and adding many at once."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor
from tournaments.common import limits
from tournaments.common.checks import check_range, short_text
from tournaments.common.garbage_collection import garbage_collection_paused
from tournaments.common.play_outcomes import Outcome
from tournaments.common.text import clean_name, name_key, within_limits
from tournaments.db.bulk import batches
from tournaments.errors import NotFound, Refused
from tournaments.events.change import Change
from tournaments.leagues.access import no_player
from tournaments.leagues.audit import log_once
from tournaments.leagues.change import league_change
from tournaments.leagues.plays.places import to_store
from tournaments.leagues.plays.storage import Entry, write_plays
from tournaments.models import Club, FormerGameName, Game, ImportRecord, Play, ResultSource, Season
from tournaments.online.game_names import is_title, titles_of
from tournaments.scoring import Line, as_partners

EARLIEST_DAY = date(1900, 1, 1)
_KEY_LENGTH = 200


@dataclass(frozen=True)
class NewSeat:
    player_id: int
    score: Decimal | None = None
    place: int | None = None
    winner: bool = False
    side: int | None = None


@dataclass(frozen=True)
class NewPlay:
    """A play whose `source_key` the club has is skipped. Anonymising a player erases theirs.

    A co-operative or solo play has an `outcome`, and at most one score.
    """

    game: str
    played_on: date | None
    seats: Sequence[NewSeat]
    source_key: str = ""
    note: str = ""
    lowest_wins: bool = False
    outcome: str = ""


@dataclass(frozen=True)
class Skipped:
    """`index` is the play's place in what was given. `code` is stable, and `reason` for people."""

    index: int
    play: NewPlay
    code: str
    reason: str


@dataclass(frozen=True)
class AddedPlays:
    added: list[Play]
    skipped: list[Skipped]


def _known_among(club: Club, plays: Sequence[NewPlay]) -> set[str]:
    asked = {play.source_key for play in plays if play.source_key.isprintable()} - {""}
    stored = club.plays.exclude(source_key="").values_list("source_key", flat=True)
    return {key for some in batches(asked) for key in stored.filter(source_key__in=some)}


def add_plays(
    club: Club,
    actor: Actor,
    plays: Sequence[NewPlay],
    *,
    season: Season | None = None,
    imported_by: ImportRecord | None = None,
) -> AddedPlays:
    """Add, in one transaction, each play that is new and that `check_play` accepts.

    Plays are filed under `season`, which then counts them whatever their dates. Ratings and tables
    follow in the worker, or at once with `recount(club)`.
    """
    with league_change(club, actor), garbage_collection_paused():
        if season and not club.seasons.filter(pk=season.pk).exists():
            raise NotFound(_("There is no such season, or it is private."), code="no_season")
        keys, games = _known_among(club, plays), GameFinder(club)
        players = dict(club.players.values_list("pk", "name"))
        entries, skipped = [], []
        for index, play in enumerate(plays):
            try:
                if play.source_key in keys:
                    raise Refused(_("The club has this play already."), code="known")
                entries.append(checked_entry(play, players, games))
            except Refused as refusal:
                skipped.append(Skipped(index, play, refusal.code, refusal.message))
            else:
                keys |= {play.source_key} - {""}

        def log(current: Change, written: list[Play]) -> None:
            current.log("results_imported", tables=len(written), penalties=0)

        _note_games_won_low(club, entries)
        origin = {"source": ResultSource.IMPORT, "entered_by": actor.user}
        filed = {"season": season, "imported_by": imported_by}
        added = write_plays(club, actor, entries, result=origin, play=filed, log=log)
        if season and added:
            log_once(season, actor, "plays_imported", count=len(added))
        return AddedPlays(added, skipped)


def _note_games_won_low(club: Club, entries: Sequence[Entry]) -> None:
    """A game's first plays show which way it is won, for the form and for best scores."""
    evidence = Counter[int]()
    for entry in (each for each in entries if not each.outcome):
        scored = [line for line in entry.lines if line.score is not None]
        if not any(line.place or line.winner for line in scored):
            evidence[entry.game.pk] -= len(scored) > 1
            continue
        won = [line.score or 0 for line in scored if line.place == 1 or line.winner]
        lost = [line.score or 0 for line in scored if line.place != 1 and not line.winner]
        if won and lost:
            evidence[entry.game.pk] += (max(won) < min(lost)) - (max(won) > min(lost))
    for game in +evidence:
        if not club.plays.filter(table__game=game, table__results__outcome="").exists():
            club.games.filter(pk=game).update(lowest_wins=True)


class GameFinder:
    """The club's games, found however their names are capitalised, and added when new.

    A file finds a game by its `former_names` too. A person who types one means a new game.
    """

    def __init__(self, club: Club, *, former_names: bool = False) -> None:
        self._club = club
        self._games = {name_key(game.name): game for game in club.games.order_by("-pk")}
        for game in [game for game in self._games.values() if is_title(game.name)]:
            for title in titles_of(game.name):
                self._games.setdefault(name_key(title), game)
        if former_names:
            former = FormerGameName.objects.filter(game__club=club).select_related("game")
            for each in former.order_by("-pk"):
                self._games.setdefault(name_key(each.name), each.game)

    def find(self, name: str) -> Game | None:
        return self._games.get(name_key(name))

    def won_low(self, name: str) -> bool:
        game = self.find(name)
        return game is not None and game.lowest_wins

    def named(self, name: str) -> Game:
        key = name_key(name)
        if key not in self._games:
            self._games[key] = self._club.games.get_or_create(name=clean_name(name))[0]
        return self._games[key]


def checked_entry(play: NewPlay, players: Mapping[int, str], games: GameFinder) -> Entry:
    """`players` has the names of the club's players, as whoever is refused may see them."""
    if unknown := [seat.player_id for seat in play.seats if seat.player_id not in players]:
        raise no_player(unknown[0])
    lines = check_play(play, players)
    note = short_text(play.note)
    return Entry(games.named(play.game), play.played_on, lines, play.source_key, note, play.outcome)


def check_play(play: NewPlay, names: Mapping[int, str] | None = None) -> list[Line]:
    """The play's lines, or the refusal that `add_plays` would skip it for. Reads no database."""
    if not clean_name(play.game):
        raise Refused(_("Say which game was played."), code="no_game")
    if len(play.source_key) > _KEY_LENGTH or not play.source_key.isprintable():
        raise Refused(_("The play's id is too long, or is not plain text."), code="bad_key")
    short_text(play.note)
    # Somewhere it is tomorrow already.
    latest = timezone.now().date() + timedelta(days=1)
    if play.played_on and not EARLIEST_DAY <= play.played_on <= latest:
        raise Refused(_("The date must be between 1900 and today."), code="bad_date")
    if play.outcome:
        return _unranked_lines(play)
    if len(play.seats) < 2:
        message = _("Ranking takes two players. Log a solo play as won or lost.")
        raise Refused(message, code="solo")
    if len({seat.side for seat in play.seats}) == 1 and play.seats[0].side is not None:
        raise Refused(_("Everyone is on one side, so there is nobody to rank."), code="one_side")
    lines = as_partners([_line(seat) for seat in play.seats], names)
    if all(line.winner and line.score is None and line.place is None for line in lines):
        raise Refused(
            _("Everyone won. Log it as co-operative or, for a draw, give equal scores or places."),
            code="cooperative",
        )
    if not any(line.winner or line.score is not None or line.place for line in lines):
        raise Refused(_("Give the scores or the places, or mark the winner."), code="empty_result")
    return to_store(lines, lowest_wins=play.lowest_wins)


def _unranked_lines(play: NewPlay) -> list[Line]:
    """A score that is given once is everyone's."""
    if play.outcome not in list(Outcome):
        raise Refused(_("Say whether the play was won or lost."), code="bad_outcome")
    if not play.seats:
        raise Refused(_("Say who played."), code="no_players")
    lines = [_line(seat) for seat in play.seats]
    if len({line.entrant for line in lines}) < len(lines):
        raise Refused(_("A player is listed twice at this table."), code="duplicate_player")
    scores = {line.score for line in lines} - {None}
    if len(scores) > 1 or any(line.place or line.winner or line.side for line in lines):
        message = _("A co-operative or solo play has one score, and no places, winners or sides.")
        raise Refused(message, code="mixed_result")
    return [Line(line.entrant, next(iter(scores), None)) for line in lines]


def _line(seat: NewSeat) -> Line:
    check_range(_("A place"), seat.place, 1, limits.TABLE_SEATS)
    check_range(_("A side"), seat.side, 1, limits.TABLE_SEATS)
    score = None if seat.score is None else within_limits(Decimal(seat.score))
    return Line(seat.player_id, score, seat.place, seat.winner, side=seat.side)
