"""What every player's phone shows of their own, apart from their rank, at one version.

It is read in bulk, and then only where something changes. Nothing here is altered once it is read,
and two values are equal only if they look the same, so a socket can tell when a phone has news.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from frontend.events.ladder.phone import OwnRung, own_rung
from frontend.events.phone.progress import Progress, progress_of
from frontend.events.results.forms import ResultForm, result_form
from tournaments.events.entrants.lineups import Lineups, Member
from tournaments.events.entrants.roster import Companion, Listed, companions_by_player, listed
from tournaments.events.entrants.waiting_list import queue_places
from tournaments.events.event_time import event_today
from tournaments.events.format import format_of
from tournaments.events.journal import Touched
from tournaments.events.ladder.showing import ShownLadder
from tournaments.events.lookups import (
    holders_of_places,
    open_table_ids,
    published_rounds,
    rounds_to_list,
    table_ids_in,
    table_ids_of,
)
from tournaments.events.pictures.current import outlooks_of
from tournaments.events.pictures.outlook import Outlook
from tournaments.events.results.queries import penalties_by_player
from tournaments.events.results.sides import SidedTables, company_at, sided_tables
from tournaments.events.results.tables import VOID, TableData, tables_data
from tournaments.events.rounds.data import RoundData, round_data, rounds_data, rounds_on_show
from tournaments.events.rounds.next_tables import NextTable, NextTables
from tournaments.events.stages.queries import is_over, title_of
from tournaments.events.stages.rules import current_stage
from tournaments.events.standings.recaps import GamesPlayed, games_played
from tournaments.events.standings.ties import SettledTies, settled_ties
from tournaments.events.timetable.queries import heats_of
from tournaments.models import (
    Adjustment,
    Entrant,
    EntrantStatus,
    Event,
    Reporting,
    ResultStatus,
    Round,
    RoundState,
    Stage,
)
from tournaments.online.hosted_game import HostedGame, hosted_game
from tournaments.online.tables import matches_by_table

_NOT_SIGNING_UP = (EntrantStatus.WAITING, EntrantStatus.DROPPED)
_NOT_ON_A_PHONE = ("clock", "tables", "byes", "sitting_out")


class MatchLink(NamedTuple):
    key: str
    is_over: bool


@dataclass(frozen=True)
class PlayedAt:
    """A table, which its players share. `drawn` is for whoever draws it to keep that in."""

    round: dict[str, Any]
    table: TableData
    match: MatchLink | None
    may_report: bool
    # It follows from the table and the stage.
    form: ResultForm = field(compare=False)
    drawn: dict[object, str] = field(default_factory=dict, compare=False)

    def seat_of(self, player_id: int | None) -> Any:
        return next((seat for seat in self.table["seats"] if seat["player_id"] == player_id), None)


@dataclass(frozen=True)
class RoundInPlay:
    """`seated` is by player. Of a round that is not on show, it may lack the finished tables."""

    model: Round
    facts: dict[str, Any]
    byes: frozenset[int]
    sitting_out: frozenset[int]
    seated: dict[int, PlayedAt]


@dataclass(frozen=True)
class Player:
    me: Listed
    place_in_queue: int | None
    in_field: bool
    # Models are equal if their keys are, so `looks` has the values of these.
    companions: list[Companion] = field(compare=False)
    penalties: list[Adjustment] = field(compare=False)
    looks: object
    # Those who are in it now, if it is a pair.
    members: list[Member]


class Own(NamedTuple):
    """`round` and `at` are the latest. `other_tables` are any that still need a result."""

    setting: object
    player: Player
    heats_chosen: list[bool]
    round: dict[str, Any] | None = None
    at: PlayedAt | None = None
    has_bye: bool = False
    sits_out: bool = False
    other_tables: tuple[PlayedAt, ...] = ()
    outlook: Outlook = ()
    progress: Progress | None = None
    next_table: NextTable | None = None
    # In place of a round and its table, all of theirs in a schedule, the earliest due first.
    fixtures: tuple[PlayedAt, ...] = ()
    # On a ladder, with the table of each of its open challenges.
    ladder: OwnRung | None = None
    challenges: tuple[PlayedAt, ...] = ()


@dataclass(frozen=True)
class Hall:
    """`common` is for the templates, and `setting` has whatever they show of it."""

    event: Event
    common: dict[str, Any]
    setting: object
    on_show: list[int]
    rounds: dict[int, RoundInPlay]
    outlooks: dict[int, Outlook]
    own: dict[int, Own] = field(default_factory=dict)
    progress: dict[int, Progress] = field(default_factory=dict)
    next_tables: NextTables | None = None
    # No narrow change alters a seat or a name.
    sided: dict[int, SidedTables] = field(default_factory=dict)
    settled: SettledTies = field(default_factory=dict)
    played: GamesPlayed = field(default_factory=dict)
    ladder: ShownLadder | None = None
    # By round and table number.
    challenges: dict[tuple[int, int], PlayedAt] = field(default_factory=dict)

    @classmethod
    def read(cls, event: Event, only: Entrant | None = None) -> "Hall":
        on_show, every_round = rounds_on_show(event), list(rounds_to_list(event))
        if on_show and is_over(on_show[-1].stage):
            on_show = []
        has_schedule = bool(on_show) and format_of(on_show[-1].stage).has_schedule
        in_play = _read_schedule(event, on_show[-1].stage, only) if has_schedule else {}
        for each in every_round if on_show and not has_schedule else ():
            if each in on_show or each.state == RoundState.PUBLISHED:
                wanted = None if each in on_show else open_table_ids(each)
                in_play[each.number] = _read_round(
                    event, each, table_ids_of(only, each) if only else wanted
                )
        common = _common(event, every_round)
        numbers, outlooks = [each.number for each in on_show], outlooks_of(common["stage"])
        hall = cls(event, common, _setting(common), numbers, in_play, outlooks)
        next_tables = NextTables.read(on_show[-1]) if on_show else None
        hall = replace(hall, progress=progress_of(common["stage"]), next_tables=next_tables)
        hall = replace(hall, sided=sided_tables(event, only.pk if only else None))
        hall = replace(
            hall, settled=settled_ties(event), played=games_played(event, only.pk if only else None)
        )
        if common["format"].has_rungs:
            shown = ShownLadder.read(common["stage"])
            hall = replace(hall, ladder=shown, challenges=_challenges(common["stage"], shown, only))
        return hall._with(hall._read_players([only.pk] if only else None))

    def following(self, touched: Touched) -> "Hall":
        """After narrow changes, which have left the same rounds on show."""
        if self.event.finished_at and touched.tables:
            # A correction alters the recaps, in rounds that are no longer on show.
            return Hall.read(self.event)
        if self.ladder and (touched.tables or touched.entrants):
            # A result, or someone's going away, changes whom others can challenge.
            return Hall.read(self.event)
        if touched.entrants and self.common["heats"]:
            # Whoever drops makes room in a heat.
            return Hall.read(self.event)
        if touched.entrants and self.common["format"].players_move_on:
            # Whoever joins or leaves can change anyone's next table.
            return Hall.read(self.event)
        rounds, players, next_tables = dict(self.rounds), dict[int, Player](), self.next_tables
        ids = [table.pk for table in touched.tables if table.round in rounds]
        for number, tables in (
            tables_data(self.event, ids, unconfirmed=True) if ids else {}
        ).items():
            old = rounds[number]
            fresh = _seated(self.event, old.model, old.facts, tables)
            rounds[number] = replace(old, seated=old.seated | fresh)
            players |= {pk: self.own[pk].player for pk in fresh}
            if next_tables and number == self.on_show[-1]:
                next_tables = next_tables.following(tables)
                players |= {
                    pk: own.player
                    for pk, own in self.own.items()
                    if own.next_table != next_tables.by_player.get(pk)
                }
        outlooks = outlooks_of(self.common["stage"])
        if outlooks is not self.outlooks:
            moved = (
                pk for pk in outlooks | self.outlooks if outlooks.get(pk) != self.outlooks.get(pk)
            )
            players |= {pk: self.own[pk].player for pk in moved}
        if touched.entrants:
            # One player's status moves the queue, and shows on the phone that signed them up.
            tied = (
                pk
                for pk, own in self.own.items()
                if own.player.place_in_queue or own.player.companions
            )
            players |= self._read_players(touched.entrants.union(tied))
        progress = progress_of(self.common["stage"])
        gone_on = (pk for pk in progress if progress[pk] != self.progress.get(pk))
        players = {pk: self.own[pk].player for pk in gone_on} | players
        fresher = replace(
            self, rounds=rounds, outlooks=outlooks, progress=progress, next_tables=next_tables
        )
        return fresher._with(players) if players else self

    def company_by_round(self, player_id: int) -> dict[int, str]:
        return company_at(self.sided.get(player_id, {}), player_id)

    def game_with_a_form(self, own: Own) -> HostedGame | None:
        """The game, if it may have a form of its own for this player's table."""
        if own.at is None or own.at.match or own.at.form.series:
            return None
        game = own.at.form.game
        return game if type(game).phone_context is not HostedGame.phone_context else None

    def _with(self, players: dict[int, Player]) -> "Hall":
        fresh = {pk: self._with_progress(self._own(each)) for pk, each in players.items()}
        return replace(self, own=self.own | fresh)

    def _with_progress(self, own: Own) -> Own:
        """In a bracket, a table that they have played another since is no longer theirs."""
        if (progress := self.progress.get(own.player.me.pk)) is None:
            return own
        is_old = own.at and own.at.round["number"] < progress.last_round
        return own._replace(progress=progress, at=None if is_old else own.at)

    def _own(self, player: Player) -> Own:
        pk, heats = player.me.pk, self.common["heats"]
        may_sign_up = player.in_field and player.me.status not in _NOT_SIGNING_UP
        chosen = [pk in heat.signed_up for heat in heats] if may_sign_up else []
        if self.ladder:
            rung = own_rung(self.ladder, pk, event_today(self.event))
            tables = tuple(self.challenges[each.round, each.table] for each, _may in rung.open)
            return Own(self.setting, player, chosen, ladder=rung, challenges=tables)
        if not self.on_show:
            return Own(self.setting, player, chosen, outlook=self.outlooks.get(pk, ()))
        seated = [number for number, each in self.rounds.items() if pk in each.seated]
        if self.common["format"].has_schedule:
            fixtures = sorted((self.rounds[each].seated[pk] for each in seated), key=_due_on)
            return Own(self.setting, player, chosen, fixtures=tuple(fixtures))
        # Of heats that run side by side, the one that they are in.
        number = max((each for each in seated if each in self.on_show), default=self.on_show[-1])
        latest = self.rounds[number]
        others = (self.rounds[each].seated[pk] for each in seated if each != number)
        return Own(
            self.setting,
            player,
            chosen,
            latest.facts,
            latest.seated.get(pk),
            pk in latest.byes,
            pk in latest.sitting_out,
            tuple(
                at
                for at in others
                if at.round["state"] == RoundState.PUBLISHED
                and at.table["status"] not in (ResultStatus.ACCEPTED, VOID)
            ),
            self.outlooks.get(pk, ()),
            next_table=self.next_tables.by_player.get(pk) if self.next_tables else None,
        )

    def _read_players(self, only: Collection[int] | None) -> dict[int, Player]:
        event, queue = self.event, queue_places(self.event)
        in_field = holders_of_places(self.common["stage"], only)
        companions, penalties = companions_by_player(event, only), penalties_by_player(event, only)
        players, lineups = {}, Lineups.read(event, only)
        for me in listed(event, only):
            with_them, given = companions.get(me.pk, []), penalties.get(me.pk, [])
            looks = (
                [
                    (_values(each.entrant), each.label, each.place, each.has_phone)
                    for each in with_them
                ],
                [_values(each) for each in given],
            )
            players[me.pk] = Player(
                me,
                queue.get(me.pk),
                me.pk in in_field,
                with_them,
                given,
                looks,
                lineups.present(me.pk),
            )
        return players


def _common(event: Event, rounds: list[Round]) -> dict[str, Any]:
    stage = current_stage(event)
    return {
        "event": event,
        "stage": stage,
        "stage_title": title_of(stage),
        "format": format_of(stage),
        "hosted": hosted_game(stage.engine),
        "rounds": rounds,
        "heats": [] if event.finished_at else heats_of(stage),
    }


def _setting(common: dict[str, Any]) -> object:
    event, heats = common["event"], common["heats"]
    return (
        (event.name, event.slug, event.finished_at, event.time_zone),
        (_values(common["stage"]), common["stage_title"]),
        [(_values(each.slot), each.name, bool(each.round), each.is_full) for each in heats],
        [each.slot.game and _values(each.slot.game) for each in heats],
    )


def _read_round(event: Event, round_: Round, tables: Collection[int] | None) -> RoundInPlay:
    return _in_play(event, round_, round_data(event, round_, unconfirmed=True, only_tables=tables))


def _read_schedule(event: Event, stage: Stage, only: Entrant | None) -> dict[int, RoundInPlay]:
    rounds, tables = published_rounds(stage), table_ids_in(only, stage) if only else None
    data = rounds_data(event, rounds, unconfirmed=True, only_tables=tables)
    return {x.number: _in_play(event, x, its) for x, its in zip(rounds, data, strict=True)}


def _due_on(at: PlayedAt) -> str:
    return at.table["due"]["on"] if at.table["due"] else ""


def _in_play(event: Event, round_: Round, data: RoundData) -> RoundInPlay:
    facts = {key: value for key, value in data.items() if key not in _NOT_ON_A_PHONE}
    seated = _seated(event, round_, facts, data["tables"])
    return RoundInPlay(round_, facts, _ids(data["byes"]), _ids(data["sitting_out"]), seated)


def _challenges(
    stage: Stage, shown: ShownLadder, only: Entrant | None
) -> dict[tuple[int, int], PlayedAt]:
    event, waiting = stage.event, shown.ladder.open_for(only.pk) if only else shown.ladder.open
    by_round = tables_data(event, [each.table_id for each in waiting], unconfirmed=True)
    may_report = event.reporting != Reporting.OFF
    return {
        (number, table["number"]): PlayedAt(
            facts, table, None, may_report, result_form(table, stage)
        )
        for number, tables in by_round.items()
        for facts in [{"number": number, "heat": None, "state": RoundState.PUBLISHED}]
        for table in tables
    }


def _seated(
    event: Event, round_: Round, facts: dict[str, Any], tables: list[TableData]
) -> dict[int, PlayedAt]:
    matches = matches_by_table(round_) if round_.stage.engine else {}
    may_report = event.reporting != Reporting.OFF and round_.state == RoundState.PUBLISHED
    seated: dict[int, PlayedAt] = {}
    for table in tables:
        match = matches.get(table["number"])
        link = MatchLink(match.key, bool(match.outcome)) if match else None
        at = PlayedAt(facts, table, link, may_report, result_form(table, round_.stage))
        seated |= dict.fromkeys(_ids(table["seats"]), at)
    return seated


def _ids(players: Iterable[Any]) -> frozenset[int]:
    return frozenset(player["player_id"] for player in players)


def _values(model: Any) -> list[object]:
    return [getattr(model, each.attname) for each in model._meta.concrete_fields]
