"""All that a club has which a file's play could be: its plays, and the tables of its events."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache, partial

from django.db.models import F, QuerySet

from tournaments.db.snapshot import snapshot
from tournaments.events.entrants.lineups import Lineups
from tournaments.events.stages.rules import scoring_of
from tournaments.exchange.plays.reconciling.versions import Seat, Version
from tournaments.leagues.players.import_traces import ANONYMOUS, SENT
from tournaments.leagues.sources import day_of
from tournaments.models import (
    LIVE_STATUSES,
    Club,
    Entrant,
    Event,
    EventKind,
    ImportedCorrection,
    Result,
    ResultLine,
    ResultSource,
    ResultStatus,
    Stage,
)
from tournaments.scoring import Line, Scoring, decide_places

# After it, a stored key has what tells it from the same key of another play.
KEY_SUFFIX = "-"


@dataclass(eq=False, slots=True)
class StoredPlay:
    """`versions` has it as it is now and, if it has been corrected, as it came.

    `logs` marks each log that it has been in; see `ImportRecord.log`. `apps` are the kinds of file
    from which it has a key. An event's table has an `event`, and no `play`.
    """

    table: int
    versions: list[Version]
    revision: int = 0
    status: str = ResultStatus.ACCEPTED
    play: int | None = None
    event: Event | None = None
    season: int | None = None
    record: int | None = None
    logs: tuple[str, ...] = ()
    apps: tuple[str, ...] = ()
    # The first release kept no earlier day or game of a play that it corrected.
    lacks_first_day: bool = False
    dropped: bool = False
    # The import that made its newest version, and the keys that it has had from that one on.
    corrected_by: int | None = None
    keys_since: tuple[str, ...] = ()
    # A logged play's sides now, by player. Versions leave them out.
    sides: Mapping[int, int] = field(default_factory=dict)

    @property
    def now(self) -> Version:
        return self.versions[0]

    @property
    def is_removed(self) -> bool:
        return self.status not in LIVE_STATUSES


@dataclass
class StoredPlays:
    """`by_key` has first the play that a key was last found to be."""

    plays: list[StoredPlay] = field(default_factory=list)
    by_key: dict[str, list[StoredPlay]] = field(default_factory=dict)
    source_keys: set[str] = field(default_factory=set)
    anonymised: set[int] = field(default_factory=set)

    def is_anonymised(self, player: object) -> bool:
        return player in self.anonymised

    def is_anonymous(self, play: StoredPlay) -> bool:
        """Whether an anonymised player has ever been in it."""
        return bool(self.anonymised) and any(self.anonymised & v.players for v in play.versions)


def stored_plays(club: Club, since: datetime | None = None) -> StoredPlays:
    """With `since`, only those that were imported from then on."""
    with snapshot():
        reader = _Reader(club)
        reader.read_plays()
        reader.read_event_tables()
        reader.read_rows()
    stored = reader.stored
    if since:
        records = set(
            club.import_records.filter(created_at__gte=since).values_list("pk", flat=True)
        )
        stored.plays = [play for play in stored.plays if play.record in records]
        stored.by_key = {
            k: [p for p in own if p.record in records] for k, own in stored.by_key.items()
        }
    return stored


class _Reader:
    def __init__(self, club: Club) -> None:
        self.club, self.stored = club, StoredPlays()
        self.stored.anonymised = set(
            club.players.filter(anonymised=True).values_list("pk", flat=True)
        )
        self._origins = {
            pk: (log, source)
            for pk, log, source in club.import_records.values_list("pk", "log", "source")
        }
        entrants = Entrant.objects.filter(event__club=club).values_list("pk", "player")
        # A bot, or a player who has been deleted, is nobody in any file.
        self._players = {pk: player or -pk for pk, player in entrants}

    def read_plays(self) -> None:
        results = Result.objects.filter(table__play__club=self.club)
        lines = _lines_of(results)
        outcomes = dict(results.exclude(outcome="").values_list("pk", "outcome"))

        def result_of(pk: int) -> tuple[frozenset[Seat], str]:
            if pk not in outcomes:
                return self._seats(lines[pk], Scoring()), ""
            seats = (Seat(self._players[x.entrant], x.score, None) for x in lines[pk])
            return frozenset(seats), outcomes[pk]

        history = defaultdict(list)
        for table, result, status, source in results.order_by("revision").values_list(
            "table", "pk", "status", "source"
        ):
            history[table].append((result, status, source))
        for (
            pk,
            table,
            revision,
            key,
            season,
            record,
            day,
            game,
            first_day,
            first_game,
        ) in self.club.plays.order_by("pk").values_list(
            *("pk", "table", "table__revision", "source_key", "season", "imported_by"),
            *("table__played_on", "table__game", "first_played_on", "first_game"),
        ):
            (first, _status, source), (last, status, _source) = (
                history[table][0],
                history[table][-1],
            )
            now = Version(day, game, *result_of(last))
            play = StoredPlay(table, [now], revision, status, pk, season=season)
            play.sides = {self._players[x.entrant]: x.side for x in lines[last] if x.side}
            if first != last:
                came = (first_day, first_game) if first_game else (day, game)
                play.versions.append(Version(*came, *result_of(first)))
                play.lacks_first_day = first_game is None
            if source == ResultSource.IMPORT:
                play.record = record
                self._note_origin(play, record, "" if key.startswith((SENT, ANONYMOUS)) else key)
            self.stored.source_keys.add(key)
            self.stored.plays.append(play)

    def read_event_tables(self) -> None:
        events = self.club.events.filter(kind=EventKind.TOURNAMENT)
        stages = Stage.objects.filter(event__in=events).select_related("event").in_bulk()
        scorings = {pk: scoring_of(stage) for pk, stage in stages.items()}
        results = Result.objects.filter(table__round__event__in=events, status__in=LIVE_STATUSES)
        lines = _lines_of(results)
        lineups = cache(Lineups.read)
        for pk, table, stage, number, day, game, low in results.order_by("table").values_list(
            *("pk", "table", "table__round__stage", "table__round__number"),
            *("table__played_on", "table__game", "lowest_wins"),
        ):
            if len(lines[pk]) > 1:
                event = stages[stage].event
                in_pair = partial(lineups(event).players, round_number=number)
                seats = self._seats(lines[pk], scorings[stage], low, in_pair)
                version = Version(day or day_of(event), game or event.game_id, seats)
                self.stored.plays.append(StoredPlay(table, [version], event=event))

    def read_rows(self) -> None:
        by_table = {play.table: play for play in self.stored.plays}
        standing = ImportedCorrection.objects.filter(
            play__club=self.club, play__table__revision=F("revision_after")
        )
        for table, record in standing.values_list("play__table", "imported_by"):
            by_table[table].corrected_by = record
        rows = self.club.imported_rows.order_by("pk")
        for table, key, dropped, record in rows.values_list(
            "table", "key", "dropped", "imported_by"
        ):
            if play := by_table.get(table):
                play.dropped = dropped
                if play.corrected_by and (record or 0) >= play.corrected_by:
                    play.keys_since += (key,)
                if not dropped:
                    self._note_origin(play, record, key)

    def _note_origin(self, play: StoredPlay, record: int | None, key: str) -> None:
        log, source = self._origins.get(record or 0, ("", ""))
        # What came before records were kept, or in an archive, is told apart only by its season.
        if (log := log or f"season:{play.season}") not in play.logs:
            play.logs += (log,)
        if key:
            play.apps += (source,)
            self.stored.by_key.setdefault(key.partition(KEY_SUFFIX)[0], []).insert(0, play)

    def _seats(
        self,
        lines: list[Line],
        scoring: Scoring,
        low: bool = False,
        in_pair: Callable[[int], list[int]] = lambda _entrant: [],
    ) -> frozenset[Seat]:
        """Placed as a file's are, over the seats and not the sides."""
        places = decide_places(lines, scoring, lowest_wins=low)
        seats = [
            (player, line.score, place)
            for line, place in zip(lines, places, strict=True)
            if not line.forfeit
            for player in in_pair(line.entrant) or [self._players[line.entrant]]
        ]
        order = sorted([place for _player, _score, place in seats if place])
        return frozenset([Seat(pk, score, at and order.index(at) + 1) for pk, score, at in seats])


def _lines_of(results: QuerySet[Result]) -> dict[int, list[Line]]:
    lines = defaultdict(list)
    stored = ResultLine.objects.filter(result__in=results)
    for result, entrant, score, place, winner, forfeit, side, length in stored.values_list(
        "result", "entrant", "score", "place", "winner", "forfeit", "side", "result__games_to_win"
    ):
        lines[result].append(
            Line(entrant, score, place, winner, forfeit=forfeit, side=side, in_series=length > 1)
        )
    return lines
