"""A club's logged plays, as they are listed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any, Literal, get_args

from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils.translation import gettext as _

from tournaments.common.text import name_order
from tournaments.errors import NotFound
from tournaments.leagues.plays.places import follows_scores
from tournaments.models import LIVE_STATUSES, Club, Game, Play, Result, ResultLine, ResultStatus
from tournaments.scoring import Line, Scoring, by_side, decide_places

Status = Literal["counted", "pending", "removed"]
STATUSES: tuple[Status, ...] = get_args(Status)
_RECENT_PLAYS = 60


@dataclass(frozen=True)
class PlaySeat:
    player_id: int | None
    label: str
    score: Decimal | None
    place: int | None
    given_place: int | None
    winner: bool
    side: int | None


@dataclass(frozen=True)
class PlayData:
    """`seats` are in order of place. With `by_score`, their places follow from their scores, which
    are ranked as `lowest_wins` says. Otherwise that is the game's rule. A play with an `outcome`
    has no places.
    """

    id: int
    revision: int
    status: Status
    game: str
    played_on: date | None
    note: str
    logged_by: str
    seats: list[PlaySeat]
    by_score: bool
    lowest_wins: bool
    outcome: str

    @property
    def shared_score(self) -> Decimal | None:
        return self.seats[0].score if self.outcome and self.seats else None

    @property
    def sides(self) -> list[list[PlaySeat]]:
        """Someone who played alone is a side of one."""
        return by_side(self.seats, [seat.side for seat in self.seats])


def find_play(club: Club, play_id: int) -> Play:
    if play := club.plays.select_related("table__round__event").filter(pk=play_id).first():
        return play
    raise NotFound(_("There is no such play."), code="no_play")


def latest_result(play: Play) -> Result:
    return play.table.results.latest("revision")


def plays_of(club: Club, status: Status = "counted", game_id: int | None = None) -> QuerySet[Play]:
    """Newest first, and undated ones last."""
    live = Result.objects.filter(table=OuterRef("table"), status__in=LIVE_STATUSES)
    if status == "removed":
        plays = club.plays.filter(~Exists(live))
    else:
        wanted = ResultStatus.ACCEPTED if status == "counted" else ResultStatus.PENDING
        plays = club.plays.filter(table__results__status=wanted)
    if game_id is not None:
        plays = plays.filter(table__game=game_id)
    return plays.order_by(F("table__played_on").desc(nulls_last=True), "-pk")


def play_ids(club: Club, status: Status = "counted", game_id: int | None = None) -> QuerySet[Any]:
    return plays_of(club, status, game_id).values_list("pk", flat=True)


def count_pending(club: Club) -> int:
    return plays_of(club, "pending").count()


def plays_data(
    wanted: Iterable[int], labels: Mapping[int, str], *, private: bool
) -> list[PlayData]:
    """Notes, and who logged each play, are given only if `private`."""
    ids = list(wanted)
    plays = Play.objects.select_related("table__game").in_bulk(ids)
    results = Result.objects.filter(table__play__in=ids)
    latest = {result.table_id: result for result in results.order_by("revision")}
    lines = defaultdict(list)
    stored = ResultLine.objects.filter(result__in=latest.values()).annotate(
        player_id=F("entrant__player_id")
    )
    for line in stored.order_by("pk"):
        lines[line.result_id].append(line)
    listed = []
    for play in (plays[pk] for pk in ids if pk in plays):
        result, table = latest[play.table_id], play.table
        own = lines[result.pk]
        figures = [Line(x.pk, x.score, x.place, x.winner, side=x.side) for x in own]
        places = [None] * len(own) if result.outcome else decide_places(figures, Scoring())
        by_score, lowest_wins = _how_ranked([] if result.outcome else figures, table.game)
        seats = [
            PlaySeat(
                x.player_id, labels.get(x.player_id, "?"), x.score, place, x.place, x.winner, x.side
            )
            for x, place in zip(own, places, strict=True)
        ]
        by = labels.get(play.logged_by_id or 0, "")
        listed.append(
            PlayData(
                id=play.pk,
                revision=table.revision,
                status=_status(result),
                game=table.game.name if table.game else "",
                played_on=table.played_on,
                note=play.note if private else "",
                logged_by=by if private else "",
                seats=sorted(seats, key=lambda seat: (seat.place or len(own) + 1, seat.side or 0)),
                by_score=by_score,
                lowest_wins=lowest_wins,
                outcome=result.outcome,
            )
        )
    return listed


def _how_ranked(lines: list[Line], game: Game | None) -> tuple[bool, bool]:
    won_low = game is not None and game.lowest_wins
    if won_low and follows_scores(lines, lowest_wins=True):
        return True, True
    if any(line.score is not None for line in lines) and not any(line.place for line in lines):
        return True, False
    return False, won_low


def _status(result: Result) -> Status:
    if result.status not in LIVE_STATUSES:
        return "removed"
    return "counted" if result.status == ResultStatus.ACCEPTED else "pending"


def logged_games(club: Club) -> list[Game]:
    """Not those known only from tournaments, which may be private, or from plays that were
    taken back or that nobody has approved.
    """
    logged = Play.objects.filter(
        table__game=OuterRef("pk"), table__results__status=ResultStatus.ACCEPTED
    )
    return sorted(club.games.filter(Exists(logged)), key=lambda game: name_order(game.name))


def lately(club: Club) -> tuple[list[int], list[int]]:
    """The games and the players of the latest plays, the most frequent first."""
    tables = list(club.plays.order_by("-pk").values_list("table", "table__game")[:_RECENT_PLAYS])
    lines = ResultLine.objects.filter(
        result__table__in=[table for table, _game in tables], result__status__in=LIVE_STATUSES
    )
    players = Counter(lines.order_by("-pk").values_list("entrant__player_id", flat=True))
    games = Counter(game for _table, game in tables)
    return [pk for pk, _n in games.most_common() if pk], [p for p, _n in players.most_common() if p]
