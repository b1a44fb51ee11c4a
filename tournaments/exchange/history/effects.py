"""What undoing an import would take away. The summary counts these rows, and undoing deletes them.

Each query holds at any point of an undoing, so one that was interrupted can start again.
"""

from functools import cached_property
from typing import Any

from django.db.models import Count, F, Q, QuerySet

from tournaments.exchange.history.records import ALIASES, EVENT_LOG, SEASON_LOG
from tournaments.leagues.plays.queries import plays_of
from tournaments.leagues.season_plays import counted_by
from tournaments.models import (
    LIVE_STATUSES,
    Attendance,
    AuditEntry,
    Chair,
    Entrant,
    EntrantStatus,
    Event,
    EventKind,
    FinalRow,
    Game,
    ImportedCorrection,
    ImportRecord,
    NamedTable,
    Night,
    NightSeries,
    OpenTable,
    PairMember,
    Play,
    Player,
    Presence,
    RecordState,
    Result,
    ResultLine,
    ResultSource,
    ScoreSheet,
    Season,
    SeasonEntry,
    SeasonGame,
    SeasonMember,
    Seat,
    Slot,
    StandingTable,
    Table,
    Wish,
)


class Effects:
    def __init__(self, record: ImportRecord) -> None:
        self.record, self.club = record, record.club
        # What an earlier undoing had to leave goes with the last import that uses it.
        self._made = Q(imported_by=record) | Q(imported_by__state=RecordState.UNDONE)

    @property
    def plays(self) -> QuerySet[Play]:
        return Play.objects.filter(imported_by=self.record)

    @property
    def corrected_plays(self) -> QuerySet[Play]:
        """Those of its own that have been corrected since."""
        since = Result.objects.filter(created_at__gt=self.record.created_at, revision__gt=1)
        corrected = since.filter(status__in=LIVE_STATUSES).exclude(source=ResultSource.IMPORT)
        return self.plays.filter(table__in=corrected.values("table"))

    @property
    def removed_plays(self) -> QuerySet[Play]:
        since = AuditEntry.objects.filter(pk__gt=self.record.before.get(EVENT_LOG, 0))
        removing = since.filter(event__club=self.club, action="play_removed").values("event")
        removed = plays_of(self.club, "removed").filter(imported_by=self.record)
        return removed.filter(table__round__event__in=removing)

    @property
    def corrections(self) -> QuerySet[ImportedCorrection]:
        """Those that can be taken back: the play is as it was left, and its players still exist."""
        return (
            self.record.corrections.filter(play__table__revision=F("revision_after"))
            .annotate(seats=Count("result__lines"))
            .annotate(players=Count("result__lines__entrant__player", distinct=True))
            .filter(seats=F("players"))
        )

    @property
    def filed_plays(self) -> QuerySet[Play]:
        """Plays of the club's own that it put in its season."""
        rows = self.club.imported_rows.filter(imported_by=self.record, filed=True)
        return self.club.plays.filter(table__in=rows.values("table"), season__isnull=False)

    @property
    def events(self) -> QuerySet[Event]:
        """An archive's club nights go when their plays have, since later plays share them."""
        return self.club.events.filter(imported_by=self.record, kind=EventKind.TOURNAMENT)

    @property
    def entrants_added(self) -> QuerySet[Entrant]:
        return Entrant.objects.filter(imported_by=self.record)

    @property
    def entrants(self) -> QuerySet[Entrant]:
        """Those whom it added to an event, and who are part of no round."""
        seated = Attendance.objects.filter(presence__in=(Presence.IN, Presence.BYE))
        own = seated.filter(entrant__imported_by=self.record).values("entrant")
        # Where one score sheet runs a whole stage, whoever is checked in has a seat or awaits one.
        on_one_sheet = ScoreSheet.objects.filter(table=None).values("stage__event")
        playing = Q(status=EntrantStatus.PLAYING, event__in=on_one_sheet)
        return self.entrants_added.filter(lines=None).exclude(pk__in=own).exclude(playing)

    @property
    def _nights_in_use(self) -> QuerySet[Night]:
        return self.club.nights.filter(log__created_at__gt=self.record.created_at)

    @property
    def night_series(self) -> QuerySet[NightSeries]:
        """One stays, with all its nights, if anyone has used one of them since."""
        used = self._nights_in_use.exclude(series=None).values("series")
        return self.club.night_series.filter(imported_by=self.record).exclude(pk__in=used)

    @property
    def nights(self) -> QuerySet[Night]:
        going = Q(imported_by=self.record, series=None) | Q(series__in=self.night_series)
        return self.club.nights.filter(going).exclude(pk__in=self._nights_in_use.values("pk"))

    def _at_nights(self) -> tuple[QuerySet[OpenTable], QuerySet[Wish], QuerySet[StandingTable]]:
        """What is left of the club's nights."""
        standing = StandingTable.objects.exclude(series__in=self.night_series)
        tables = OpenTable.objects.exclude(night__in=self.nights)
        return tables, Wish.objects.exclude(night__in=self.nights), standing

    def work_in(self, made: Event | Season) -> int:
        """How many changes its log has had since the import."""
        if isinstance(made, Event):
            last = self.record.before.get(EVENT_LOG, 0)
            return AuditEntry.objects.filter(event=made, pk__gt=last).count()
        entries = SeasonEntry.objects.filter(
            season=made, pk__gt=self.record.before.get(SEASON_LOG, 0)
        )
        return entries.exclude(action__in=("created", "plays_imported", "import_undone")).count()

    @cached_property
    def seasons(self) -> list[Season]:
        going = [each for each in self.club.seasons.filter(self._made) if not self._is_used(each)]
        following = dict(self.club.seasons.exclude(previous=None).values_list("previous", "pk"))
        while True:
            ids = {season.pk for season in going}
            free = [season for season in going if following.get(season.pk, season.pk) in ids]
            if len(free) == len(going):
                return going
            going = free

    def _is_used(self, season: Season) -> bool:
        if season.closed_at and season.closed_at > (season.imported_by or self.record).created_at:
            return True
        others = self.club.plays.exclude(imported_by=self.record)
        others = others.exclude(pk__in=self.filed_plays.values("pk"))
        counted = Q(season=season) if season.closed_at else _counted_by(season)
        events = season.counted_events.exclude(event__in=self.events)
        return others.filter(counted).exists() or events.exists()

    @cached_property
    def seasons_affected(self) -> list[Season]:
        """Those that stay, and that count any play or event which goes or changes."""
        corrected = self.corrections.values("play")
        touched = (self.plays, self.filed_plays, Play.objects.filter(pk__in=corrected))
        return [
            season
            for season in self.club.seasons.select_related("previous").order_by("pk")
            if season not in self.seasons
            if any(plays.filter(_counted_by(season)).exists() for plays in touched)
            or season.counted_events.filter(event__in=self.events).exists()
        ]

    @cached_property
    def players(self) -> set[int]:
        made = self.club.players.filter(self._made)
        # A restore needs the row of someone who has been hidden here, to keep them so.
        came_with = {"", *self.record.before.get(ALIASES, ())}
        plain = made.filter(link="").values_list("pk", "alias")
        entered = Entrant.objects.filter(event__kind=EventKind.TOURNAMENT)
        paired = PairMember.objects.exclude(event__in=self.events)
        open_tables, wishes, standing = self._at_nights()
        return _unused(
            {pk for pk, alias in plain if alias in came_with},
            made,
            (Seat.objects.filter(table__in=self._tables_left), "entrant__player"),
            (
                ResultLine.objects.filter(result__in=self._corrections_left.values("result")),
                "entrant__player",
            ),
            (entered.exclude(event__in=self.events).exclude(pk__in=self.entrants), "player"),
            (paired.exclude(entrant__in=self.entrants), "player"),
            (SeasonMember.objects.exclude(season__in=self.seasons), "player"),
            (FinalRow.objects.exclude(season__in=self.seasons), "player"),
            (self.club.plays.exclude(imported_by=self.record), "logged_by"),
            (self.club.imported_names.exclude(imported_by=self.record), "player"),
            (Chair.objects.filter(table__in=open_tables), "player"),
            (open_tables, "offered_by"),
            (wishes, "player"),
            (standing, "host"),
        )

    @cached_property
    def games(self) -> set[int]:
        made = self.club.games.filter(self._made)
        tournaments = self.club.events.filter(kind=EventKind.TOURNAMENT)
        events = tournaments.exclude(imported_by=self.record)
        return _unused(
            set(made.values_list("pk", flat=True)),
            made,
            (self._tables_left, "game"),
            (self._corrections_left, "game"),
            (self.club.plays.exclude(imported_by=self.record), "first_game"),
            (events, "game"),
            (Table.objects.filter(round__event__in=events), "game"),
            (Slot.objects.filter(stage__event__in=events), "game"),
            (NamedTable.objects.filter(event__in=events), "game"),
            (SeasonGame.objects.exclude(season__in=self.seasons), "game"),
            *((rows, "game") for rows in self._at_nights()),
        )

    def made(self, model: type[Player | Game | Season]) -> QuerySet[Any]:
        """By this import, whether they go or stay."""
        return model.objects.filter(imported_by=self.record)

    @property
    def _tables_left(self) -> QuerySet[Table]:
        """Of the plays that stay as they are."""
        plays = self.club.plays.exclude(imported_by=self.record)
        return Table.objects.filter(play__in=plays.exclude(pk__in=self.corrections.values("play")))

    @property
    def _corrections_left(self) -> QuerySet[ImportedCorrection]:
        """Those that this undoing or a later one may take back, which needs what they replaced."""
        own = Q(pk__in=self.corrections.values("pk")) | ~Q(imported_by=self.record)
        staying = self.club.plays.exclude(imported_by=self.record)
        return ImportedCorrection.objects.filter(own, play__in=staying)


def _counted_by(season: Season) -> Q:
    return counted_by(season, filed="season", day="table__played_on", play="pk")


def _unused(ids: set[int], made: QuerySet[Any], *uses: tuple[QuerySet[Any], str]) -> set[int]:
    for rows, field in uses:
        if ids:
            using = rows.filter(**{f"{field}__in": made})
            ids = ids.difference(using.values_list(field, flat=True).distinct())
    return ids
