"""Making an event from a results file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor, require, role_in
from tournaments.common.checks import required_name, short_text
from tournaments.common.garbage_collection import garbage_collection_paused
from tournaments.common.text import excerpt, name_key
from tournaments.db.bulk import batches, update_rows
from tournaments.db.holding import Hold
from tournaments.db.slugs import free_slug
from tournaments.errors import Conflict, Refused
from tournaments.events.change import change
from tournaments.events.entrants.entering import Person, enter, find_players, players_named
from tournaments.events.entrants.members import Participant, name_pairs
from tournaments.events.journal import outdate
from tournaments.events.results.questions import unusual_scores, wrong_total
from tournaments.events.setup.settings import create_event, slug_taken
from tournaments.events.stages.queries import stages_of
from tournaments.events.stages.rules import current_stage
from tournaments.events.stages.seat_names import NAME_LISTS
from tournaments.events.standings.current import StageStandings, across_stages, compute
from tournaments.events.standings.storing import mark_published, store_standings
from tournaments.exchange.history.records import newest_player, record_entry
from tournaments.exchange.imported_rounds import lines_of, shape_of_tables, write_rounds
from tournaments.exchange.imported_seat_names import take_names
from tournaments.exchange.imported_stages import complete_stages, plan_stages, write_stages
from tournaments.exchange.pairs import ImportedPairs
from tournaments.files import FileTable, PenaltyRow, ResultsFile
from tournaments.files.account import ColumnAccount
from tournaments.files.cells import counted
from tournaments.models import (
    GHOST,
    Adjustment,
    Club,
    Entrant,
    EntrantStatus,
    Event,
    FormerGameName,
    Game,
    ImportKind,
    ImportRecord,
    Role,
    Round,
    Stage,
    Table,
)
from tournaments.scoring import Scoring, as_counted, as_partners, by_side, decide_places, is_series
from tournaments.scoring.sides import one_sided

_PROBLEMS_SHOWN = 10


@dataclass(frozen=True)
class EventImport:
    """`penalties` pairs each file's name with its rows. `notes` are on those and the scoring."""

    results: ResultsFile
    scoring: Scoring
    settings: Mapping[str, Any]
    slug: str = ""
    penalties: Sequence[tuple[str, Sequence[PenaltyRow]]] = field(default_factory=tuple)
    notes: Sequence[str] = ()
    filename: str = ""


@dataclass(frozen=True)
class Imported:
    event: Event
    standings: StageStandings
    players: int
    rounds: int
    tables: int
    notes: list[str]
    columns: list[ColumnAccount]
    record: ImportRecord


def import_results(
    club: Club, actor: Actor, source: EventImport, *, preview: bool = False
) -> Imported:
    """All or nothing: the event is written out of sight, and one last transaction shows it.

    A preview is the same import with that transaction rolled back, so it cannot differ from it.
    """
    results = source.results
    tables = [table for round_ in results.rounds for table in round_.tables]
    former = FormerGameName.objects.filter(game__club=club).select_related("game")
    games = {name_key(each.name): each.game for each in former}
    games |= {name_key(game.name): game for game in club.games.all()}
    notes = [*results.notes, *source.notes]
    notes += [*_unknown_games(tables, games), *_check_tables(tables, source)]
    planned = plan_stages(results, source.scoring)
    sizes = [max(2, len(table.seats)) for table in tables] or [4]
    settings = {
        "smallest_table": min(sizes),
        "largest_table": max(sizes),
        "sides": "" if planned else shape_of_tables(tables),
        "date": min((table.date for table in tables if table.date), default=None),
        "pairs": bool(results.pairs),
        **source.settings,
    }
    with Hold() as hold, garbage_collection_paused():
        with hold.step():
            event = create_event(club, actor, settings, slug=source.slug, scoring=source.scoring)
            hold.take(event)
            mark_published(event.pk, event.version)
        stage = current_stage(Event.objects.get(pk=event.pk))
        pairs = ImportedPairs(event, results) if results.pairs else None
        entrants = _enter(hold, event, results, pairs)
        ids = {key: entrant.pk for key, entrant in entrants.items()}
        stages = write_stages(hold, stage, planned, ids) if planned else [stage]
        by_stage, played = [each.rounds for each in planned] or [results.rounds], dict[int, int]()
        for each, rounds in zip(stages, by_stage, strict=True):
            named = take_names(each, rounds)
            with hold.step():
                each.save(update_fields=list(NAME_LISTS))
            played |= write_rounds(hold, each, named, ids, games, actor)
        alone = [
            each
            for key, each in entrants.items()
            if key not in results.ghosts and key not in results.bots
        ]
        people = pairs.write_lineups(hold, entrants) if pairs else alone
        penalties = _penalties(stages, source, entrants)
        for some in batches(penalties):
            with hold.step():
                Adjustment.objects.bulk_create(some)
        if planned:
            complete_stages(hold, stages, planned)
        standings = _complete(hold, stages, actor, len(penalties), len(tables))
        with hold.step():
            record = _release(event, actor, source, people, played)
            transaction.set_rollback(preview)
    counts = len(entrants), sum(map(len, by_stage)), len(tables)
    return Imported(event, standings, *counts, notes, results.columns, record)


def _enter(
    hold: Hold, event: Event, results: ResultsFile, pairs: ImportedPairs | None
) -> dict[str, Entrant]:
    """Not yet as the club's players, whose pages would show it. Those who are hidden stay so."""
    held, entrants = Event.objects.get(pk=event.pk), []
    if pairs:
        people = [pairs.as_entered(each.key) for each in results.players]
    else:
        names = [required_name(each.name) for each in results.players]
        found = zip(names, find_players(event, names), strict=True)
        people = [Person(name, player.alias) for name, player in found]
    unranked = results.unranked | results.ghosts | results.bots
    people = [
        replace(person, team=each.team, ranked=each.key not in unranked)
        for each, person in zip(results.players, people, strict=True)
    ]
    for some in batches(people):
        with hold.step():
            entrants += enter(held, some, EntrantStatus.PLAYING, as_players=False)
    by_key = {each.key: entrant for each, entrant in zip(results.players, entrants, strict=True)}
    with hold.step():
        gone = {by_key[key].pk: EntrantStatus.DROPPED for key in results.dropped}
        update_rows(Entrant, "status", gone)
        if not pairs:
            # A file does not say how well its bots played.
            kinds = dict.fromkeys(results.bots, "normal") | dict.fromkeys(results.ghosts, GHOST)
            update_rows(Entrant, "bot", {by_key[key].pk: kind for key, kind in kinds.items()})
    return by_key


def _complete(
    hold: Hold, stages: Sequence[Stage], actor: Actor, penalties: int, tables: int
) -> StageStandings:
    """With its standings stored, so that the web server has nothing to count."""
    event = stages[0].event
    with hold.step():
        with change(event, actor, role=None) as current:
            current.log("results_imported", tables=tables, penalties=penalties)
        mark_published(event.pk, event.version)
    standings = across_stages([*map(compute, stages)], stages_of(event))
    store_standings(standings)
    return standings


def _release(
    event: Event,
    actor: Actor,
    source: EventImport,
    people: Sequence[Participant],
    games: Mapping[int, int],
) -> ImportRecord:
    club = event.club
    require(role_in(club.pk, actor), Role.ORGANISER)
    known, players = newest_player(club), players_named(event, [each.name for each in people])
    found = list(zip(people, players, strict=True))
    lost_games = {*games.values()}.difference(club.games.values_list("pk", flat=True))
    if lost_games or any(person.nickname != player.alias for person, player in found):
        raise Conflict(_("The club's players changed meanwhile."), code="players_changed")
    if people:
        update_rows(type(people[0]), "player", {person.pk: player.pk for person, player in found})
    if name_pairs(event):
        outdate(Event.objects.filter(pk=event.pk))
    update_rows(Table, "game", games)
    ids = [player.pk for player in players]
    record = record_entry(event, actor, ImportKind.RESULTS, source.filename, ids, known)
    event.imported_by = record
    event.slug = source.slug or free_slug(Event, event.name, event.date)
    try:
        event.save(update_fields=["club", "slug", "public", "imported_by"])
    except IntegrityError:
        raise slug_taken(event.slug) from None
    event.refresh_from_db()
    return record


def _unknown_games(tables: Sequence[FileTable], games: Mapping[str, Game]) -> list[str]:
    """No game is added, since that column often holds codes, or numbers the rounds or tables."""
    named = dict.fromkeys(t.game for t in tables if t.game not in ("", t.name))
    unknown = [excerpt(x) for x in named if name_key(x) not in games and counted(x) is None]
    message = _("The club has no such games, so they were left out: %(games)s.")
    return [message % {"games": ", ".join(unknown[:_PROBLEMS_SHOWN])}] if unknown else []


def _check_tables(tables: Sequence[FileTable], source: EventImport) -> list[str]:
    """Refuse what the scoring cannot take, and return notes on what it finds unusual."""
    players, scoring = source.results.players, source.scoring
    ids = {player.key: index for index, player in enumerate(players)}
    names = {index: player.name for index, player in enumerate(players)}
    problems, notes = [], []
    for table in tables:
        lines = lines_of(table, ids)
        try:
            sides = by_side(table.seats, [seat.side for seat in table.seats])
            if len(sides) == 1 < len(table.seats):
                raise one_sided()
            scoring.check_table_size(len(sides))
            if lines:
                decide_places(as_partners(lines, names), scoring)
            totals = [] if is_series(lines) else wrong_total(as_counted(lines), scoring)
            notes += [_at_row(table.row, each) for each in totals]
        except Refused as refusal:
            problems.append(_at_row(table.row, refusal.message))
        notes += [
            _at_row(table.row, _("Unusual score for %(score)s.") % {"score": score})
            for score in unusual_scores(lines, names, scoring)
        ]
    for table in tables:
        if lines_of(table, ids) and all(seat.place is None for seat in table.seats):
            message = _("%(player)s has no score, so counts as unplaced.")
            notes += [
                _at_row(seat.row, message % {"player": names[ids[seat.player]]})
                for seat in table.seats
                if seat.score is None
                and not seat.forfeit
                and not any(x.score is not None and x.side == (seat.side or 0) for x in table.seats)
                and any(other.score is not None for other in table.seats)
            ]
    given = {name_key(name) for table in tables for seat in table.seats for name in seat.extras}
    for column in scoring.extra_columns:
        if name_key(column) not in given and f"column:{column}" in scoring.rank_by:
            message = _("The scoring ranks by “%(column)s”, but the file has no such column.")
            notes.insert(0, message % {"column": column})
    _refuse_if_any(_("The results do not fit the scoring, so nothing was imported."), problems)
    return _first_few(notes)


def _penalties(
    stages: Sequence[Stage], source: EventImport, entrants: Mapping[str, Entrant]
) -> list[Adjustment]:
    by_name: dict[str, list[Entrant]] = {}
    for player in source.results.players:
        by_name.setdefault(name_key(player.name), []).append(entrants[player.key])
    teams = {name_key(each.team.name): [each.team] for each in entrants.values() if each.team}
    rounds = {round_.number: round_ for round_ in stages[0].event.rounds.all()}
    named = {name_key(each.name or str(each.order)): each.pk for each in stages}
    penalties, problems = [], []
    for filename, rows in source.penalties:
        for row in rows:
            found: Sequence[Any]
            if row.player or row.player_id:
                field_name = "entrant"
                found = _players_meant(row, entrants, by_name)
            else:
                field_name, found = "team", teams.get(name_key(row.team), [])
            if problem := _penalty_problem(row, len(found), rounds, named):
                problems.append(f"{filename}: {_at_row(row.row, problem)}")
            elif row.amount:
                round_, stage_id = rounds.get(row.round or 0), named.get(name_key(row.stage))
                penalties.append(
                    Adjustment(
                        stage_id=round_.stage_id if round_ else stage_id or stages[0].pk,
                        round=round_,
                        amount=row.amount,
                        reason=short_text(row.reason),
                        **{field_name: found[0]},
                    )
                )
    _refuse_if_any(_("The penalties do not fit the results, so nothing was imported."), problems)
    return penalties


def _players_meant(
    row: PenaltyRow, by_id: Mapping[str, Entrant], by_name: Mapping[str, list[Entrant]]
) -> list[Entrant]:
    """An id counts only if the name agrees, since it may come from another event's export."""
    named, identified = by_name.get(name_key(row.player), []), by_id.get(row.player_id)
    return [identified] if identified and (identified in named or not row.player) else named


def _penalty_problem(
    row: PenaltyRow, matches: int, rounds: Mapping[int, Round], stages: Mapping[str, int]
) -> str | None:
    fields = {"name": row.player or row.player_id or row.team, "round": row.round}
    if matches == 0:
        return _("“%(name)s” is not in the results.") % fields
    if matches > 1:
        return _("Several players are called “%(name)s”. Add a player_id column.") % fields
    if row.round is not None and row.round not in rounds:
        return _("The results have no round %(round)s.") % fields
    if row.stage and len(stages) > 1 and name_key(row.stage) not in stages:
        return _("The results have no stage “%(stage)s”.") % {"stage": row.stage}
    return None


def _at_row(row: int, message: str) -> str:
    return _("Row %(row)s: %(message)s") % {"row": row, "message": message}


def _first_few(lines: list[str]) -> list[str]:
    if len(lines) <= _PROBLEMS_SHOWN:
        return lines
    more = _("And %(count)s more.") % {"count": len(lines) - _PROBLEMS_SHOWN}
    return [*lines[:_PROBLEMS_SHOWN], more]


def _refuse_if_any(message: str, problems: list[str]) -> None:
    if problems:
        raise Refused(message, code="bad_rows", details=_first_few(problems))
