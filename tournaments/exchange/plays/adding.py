"""Carrying out a plan, in steps short enough that the club's other writes hardly wait."""

import secrets
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from django.db.models import F
from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor
from tournaments.db.bulk import batches
from tournaments.errors import Conflict, NotFound
from tournaments.exchange.history.records import WON_HIGH
from tournaments.exchange.pacing import PLAYS_AT_ONCE, SLOW_STEPS_AT_ONCE
from tournaments.exchange.plays.choices import Answer
from tournaments.exchange.plays.plan import Plan, no_open_season
from tournaments.exchange.plays.reconciling.changes import Change
from tournaments.exchange.plays.reconciling.rows import Row
from tournaments.exchange.plays.reconciling.versions import Known, Seat
from tournaments.files.plays import LoggedPlay, LoggedSeat
from tournaments.files.plays.places import over_sides
from tournaments.leagues.change import league_change
from tournaments.leagues.plays.adding import GameFinder, NewPlay, NewSeat, add_plays
from tournaments.leagues.plays.in_bulk import file_plays
from tournaments.leagues.plays.queries import find_play, latest_result
from tournaments.leagues.plays.recording import EnteredPlay, EnteredSeat, correct_play
from tournaments.leagues.seasons.editing import create_season
from tournaments.models import ImportedRow, ImportKind, ImportRecord, RecordState, Season, Table

# Questions about slips of the hand. The preview has shown the whole result.
_CONFIRMED = ("old_places", "no_first_place")


@dataclass(frozen=True)
class Step:
    """What one transaction did."""

    record: ImportRecord
    season: Season | None
    plays: int = 0
    players: int = 0


def carry_out(
    plan: Plan,
    actor: Actor,
    record: ImportRecord,
    note: Callable[[Step], None] = lambda _step: None,
) -> None:
    """`record` is saved with the first step, unless it is that of an earlier attempt.

    `note` is called inside each transaction, so what it notes is exactly what was written.
    After an interruption, a new plan of the same file holds just what is left.
    """
    plan.check()
    if plan.is_empty:
        return
    writer = _Writer(plan, actor, record, note)
    writer.begin()
    for changes in batches(plan.corrections, SLOW_STEPS_AT_ONCE):
        writer.correct(changes)
    corrected = {change.row for change in plan.corrections}
    for rows in batches((r for r in plan.recognised if r not in corrected), PLAYS_AT_ONCE):
        writer.recognise(rows)
    for plays in batches(plan.plays, PLAYS_AT_ONCE):
        writer.add(plays)
    for changes in batches(plan.answered(Answer.SEPARATE), PLAYS_AT_ONCE):
        writer.note_dropped(changes)


class _Writer:
    def __init__(
        self, plan: Plan, actor: Actor, record: ImportRecord, note: Callable[[Step], None]
    ) -> None:
        self.plan, self.club, self.actor = plan, plan.club, actor
        self.record, self.note, self.season = record, note, plan.season
        self.ids: dict[str, int | None] = {}

    def begin(self) -> None:
        """The record, and all that plays refer to: their season, players and games."""
        plan, record = self.plan, self.record
        with league_change(self.club, self.actor):
            if not plan.matching.is_current():
                raise _changed_meanwhile()
            if record.pk is None:
                self._describe()
            self._find_season()
            self.ids = plan.matching.settle(record)
            games = GameFinder(self.club)
            corrected = (plan.names.games[each.proposed.game] for each in plan.corrections)
            for name in dict.fromkeys([*(play.game for play in plan.plays), *corrected]):
                if games.find(name) is None:
                    self.club.games.filter(pk=games.named(name).pk).update(imported_by=record)
            with self._step(players=plan.new_players):
                pass

    def _describe(self) -> None:
        plan, record = self.plan, self.record
        record.kind = ImportKind.PLAYS if plan.log.plays else ImportKind.PLAYERS
        record.source, record.log = plan.log.source, plan.sorting.copied_log or secrets.token_hex(8)
        found = (row.stored.record for row in plan.rows if row.stored and row.stored.record)
        record.found = dict(Counter(map(str, found)))
        # A game's first plays can show that the lowest score wins it.
        unplayed = self.club.games.filter(lowest_wins=False).exclude(tables__play__isnull=False)
        record.before = {WON_HIGH: list(unplayed.values_list("pk", flat=True))}
        record.save()

    def _find_season(self) -> None:
        plan, seasons = self.plan, self.club.seasons
        if not (plan.plays or plan.unfiled):
            self.season = None
        elif self.season:
            if not seasons.filter(pk=self.season.pk, closed_at=None).exists():
                raise no_open_season()
        elif name := plan.choices.new_season:
            self.season = create_season(
                self.club, self.actor, {"name": name, "counts_plays": False}
            )
            seasons.filter(pk=self.season.pk).update(imported_by=self.record)

    @contextmanager
    def _step(self, plays: int = 0, players: int = 0, corrected: int = 0) -> Iterator[None]:
        with league_change(self.club, self.actor):
            standing = ImportRecord.objects.filter(pk=self.record.pk, state=RecordState.IMPORTED)
            counts = {"plays": plays, "players": players, "corrected": corrected}
            if not standing.update(**{name: F(name) + count for name, count in counts.items()}):
                raise Conflict(_("This import has been undone."), code="import_undone")
            yield
            self.note(Step(self.record, self.season, plays, players))

    def add(self, plays: Sequence[LoggedPlay]) -> None:
        new = [
            NewPlay(
                play.game,
                play.played_on,
                self._seats(play),
                play.keys[0],
                play.note,
                outcome=play.outcome,
            )
            for play in plays
        ]
        with self._step(plays=len(plays)):
            done = add_plays(
                self.club, self.actor, new, season=self.season, imported_by=self.record
            )
            if done.skipped:
                raise _changed_meanwhile()

    def _seats(self, play: LoggedPlay) -> list[NewSeat]:
        follow = _follow_scores([Seat(s.person, s.score, s.place) for s in play.seats])
        return [
            NewSeat(self.ids[s.person] or 0, s.score, None if follow else s.place, s.winner, s.side)
            for s in over_sides(play.seats)
        ]

    def correct(self, changes: Sequence[Change]) -> None:
        with self._step(corrected=len(changes)):
            for change in changes:
                try:
                    self._correct(change)
                except NotFound:
                    raise _changed_meanwhile() from None
            self._remember([change.row for change in changes])

    def _correct(self, change: Change) -> None:
        play, proposed = find_play(self.club, change.stored.play or 0), change.proposed
        old, table = latest_result(play), play.table
        self.record.corrections.create(
            play=play,
            result=old,
            status=old.status,
            game_id=table.game_id,
            played_on=table.played_on,
            revision_before=table.revision,
            revision_after=table.revision + 1,
        )
        game, seats = self.plan.names.games[proposed.game], change.row.play.seats
        ids: dict[Known, int | None] = {
            self.plan.people.players[seat.person]: self.ids.get(seat.person) for seat in seats
        }
        follow = _follow_scores(proposed.ranked) and not GameFinder(self.club).won_low(game)
        declared = any(seat.winner for seat in seats)
        sides, ranked = change.sides(self.plan.people), proposed.ranked
        placed = over_sides(
            [LoggedSeat("", place=x.place, side=sides.get(x.player)) for x in ranked]
        )
        entered = [
            EnteredSeat(
                each.player if isinstance(each.player, int) else ids[each.player] or 0,
                each.score,
                None if follow else own.place,
                declared and each.place == 1,
                side=own.side,
            )
            for each, own in zip(ranked, placed, strict=True)
        ]
        given = EnteredPlay(game, proposed.day, entered, play.note, outcome=proposed.outcome)
        correct_play(self.club, self.actor, play.pk, given, change.stored.revision, _CONFIRMED)

    def recognise(self, rows: Sequence[Row]) -> None:
        with self._step():
            self._remember(rows)

    def _remember(self, rows: Sequence[Row]) -> None:
        """So that the rows are known next time, whatever has become of their plays."""
        kept, filing = [], []
        for row in rows:
            if (play := row.stored) is None:
                continue
            filed = self.season is not None and play.play in self.plan.unfiled
            filing += [play.play] if filed and play.play else []
            if self.plan.stored.is_anonymous(play):
                keys = [""] if filed or not play.logs else []
            else:
                keys = [row.key] * (not row.by_key) + [row.content_key] * (row.version != play.now)
            others = bool(row.version.players - play.now.players) or any(
                seat.person in self.plan.people.left_out for seat in row.play.seats
            )
            kept += [
                ImportedRow(table_id=play.table, key=key, names_others=others, filed=filed)
                for key in keys
            ]
        self._save(kept)
        file_plays(filing, self.season)

    def note_dropped(self, changes: Sequence[Change]) -> None:
        """Or each later row that is like the club's play would be offered as its correction."""
        with self._step():
            self._save([ImportedRow(table_id=each.stored.table, dropped=True) for each in changes])

    def _save(self, rows: Sequence[ImportedRow]) -> None:
        if Table.objects.filter(pk__in=(ids := {row.table_id for row in rows})).count() < len(ids):
            raise _changed_meanwhile()
        for row in rows:
            row.club, row.imported_by = self.club, self.record
        ImportedRow.objects.bulk_create(rows)


def _changed_meanwhile() -> Conflict:
    return Conflict(_("The club's players changed meanwhile."), code="players_changed")


def _follow_scores(seats: Sequence[Seat]) -> bool:
    """Places that follow from the scores are not stored, so correcting a score corrects them."""
    scores = sorted((seat.score for seat in seats if seat.score is not None), reverse=True)
    return len(scores) == len(seats) and all(
        seat.score is not None and seat.place == scores.index(seat.score) + 1 for seat in seats
    )
