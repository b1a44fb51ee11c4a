from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.db import transaction

from tournaments.accounts.actor import COMMAND_LINE
from tournaments.accounts.clubs import only_club
from tournaments.errors import Refused
from tournaments.exchange.history import undoing
from tournaments.exchange.history.records import new_record
from tournaments.exchange.plays.adding import carry_out
from tournaments.exchange.plays.choices import Answer, Choices
from tournaments.exchange.plays.matching import LEAVE_OUT, known_names
from tournaments.exchange.plays.plan import Plan
from tournaments.files import Sheet, write_csv
from tournaments.files.plays import (
    KnownNames,
    LoggedPlays,
    PlayFile,
    PlayOptions,
    Role,
    Shape,
    Source,
)
from tournaments.files.plays.reading import refuse_plays_early
from tournaments.leagues.recount import recount
from tournaments.management.account import plays_account, sheet_account
from tournaments.management.base import RoundhouseCommand
from tournaments.management.files import add_reading_options, read_file
from tournaments.management.imports import how_to_undo, reconciling_report
from tournaments.models import Club, ImportRecord

_CHOICES = (
    "encoding",
    "decimal",
    "sheet",
    "date_order",
    "year",
    "layout",
    "columns",
    "lowest_wins",
    "tables",
    "all_new",
    "game",
)


class Command(RoundhouseCommand):
    gives_way = True
    help = "Add a club's plays from a spreadsheet, BG Stats' JSON or BoardGameGeek's XML."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--game", help="for plays whose game the file does not name")
        parser.add_argument("--season", metavar="NAME", help="an open season, or one to make")
        parser.add_argument(
            "--no-season", action="store_true", help="not even that of an earlier copy of the file"
        )
        parser.add_argument(
            "--changed",
            choices=[answer.value for answer in Answer],
            help="what to do with plays that the club has differently; by default, only list them",
        )
        parser.add_argument(
            "--all-new", action="store_true", help="add even those plays whose result the club has"
        )
        parser.add_argument("--lowest-wins", action="store_true")
        parser.add_argument("--layout", choices=[shape.value for shape in Shape])
        parser.add_argument(
            "--columns",
            type=lambda text: text.split(","),
            metavar="ROLE,…",
            help=f"what each column holds, from the left: {', '.join(Role)}",
        )
        parser.add_argument(
            "--tables",
            metavar="one, skip or SEATS",
            help="for a night with no table numbers whose places do not show its tables",
        )
        parser.add_argument("--preview", action="store_true", help="print the plays, and add none")
        parser.add_argument("--club", help="the club's slug or name, if there are several")
        add_reading_options(parser)

    def only_looks(self, options: dict[str, Any]) -> bool:
        return bool(options["preview"])

    def handle(self, *args: Any, **options: Any) -> None:
        choices = Choices().changed({name: options[name] for name in _CHOICES if options[name]})
        # Finding the only club makes one if there is none.
        with transaction.atomic():
            club = only_club(options["club"])
            known = known_names(club)
            transaction.set_rollback(True)
        log = read_file(options["file"], partial(self._read, choices.reading, known))
        if not options["preview"]:
            club = only_club(options["club"])
        plan = Plan(club, log, choices.changed(_reconciling(club, options)))
        self._report(plan)
        for line in reconciling_report(plan):
            self.stderr.write(line)
        if not (plan.plays or plan.known or plan.changes or plan.matching.matches):
            raise Refused(f"{options['file']}: nothing in it can be imported.")
        if options["preview"]:
            self.stdout.write(write_csv(_as_sheet(plan)).decode("utf-8-sig"), ending="")
        elif plan.lacks_game:
            raise Refused("The file does not name its game. Add --game NAME.")
        else:
            title = " · ".join(filter(None, (options["file"].name, choices.sheet)))
            _carry_out_whole(plan, record := new_record(club, COMMAND_LINE, title))
            recount(club)
            if record.pk:
                self.stderr.write(how_to_undo(record))
        self.stderr.write(
            f"{'Would add' if options['preview'] else 'Added'} plays: {len(plan.plays)}. "
            f"Imported before: {plan.known}. Skipped: {len(plan.skipped)}. "
            f"New players: {plan.new_players}."
        )

    def _read(self, options: PlayOptions, known: KnownNames, data: bytes) -> LoggedPlays:
        """The columns are told first, since they explain a refusal or a question."""
        refuse_plays_early(data, lambda part: PlayFile(part, options, known))
        file = PlayFile(data, options, known)
        for line in sheet_account(file):
            self.stderr.write(line)
        return file.read()

    def _report(self, plan: Plan) -> None:
        for note in (*plays_account(plan), *plan.log.notes):
            self.stderr.write(note)
        unit = "row" if plan.log.source == Source.SPREADSHEET else "play"
        for each in plan.skipped:
            self.stderr.write(f"Skipped {unit} {each.position}: {each.reason}")
        for match in plan.matching.matches.values():
            if match.offers and match.makes_player:
                names = ", ".join(map(plan.matching.name_of, match.offers))
                self.stderr.write(f"{match.person.name} is a new player, but could be {names}.")
            elif match.outcome == LEAVE_OUT:
                self.stderr.write(f"{match.person.name} is left out.")


def _carry_out_whole(plan: Plan, record: ImportRecord) -> None:
    try:
        carry_out(plan, COMMAND_LINE, record)
    except BaseException:
        if undoing.mark_for_undoing(record, COMMAND_LINE):
            undoing.carry_on(record.pk)
        raise


def _reconciling(club: Club, options: dict[str, Any]) -> dict[str, Any]:
    """The choices for changed plays, and of a season."""
    chosen, name = {"other_changes": options["changed"]}, options["season"]
    if name and options["no_season"]:
        raise Refused("Give --season or --no-season, but not both.")
    if season := club.seasons.filter(name=name or "", closed_at=None).first():
        return chosen | {"season": season.slug}
    return chosen | {"new_season": name or "", "season": "" if options["no_season"] else None}


def _as_sheet(plan: Plan) -> Sheet:
    has_outcomes = any(play.outcome for play in plan.plays)
    rows = [
        [number, play.played_on, play.game, plan.log.people[s.person].name, s.score, s.place]
        + [play.outcome] * has_outcomes
        for number, play in enumerate(plan.plays, 1)
        for s in play.seats
    ]
    return Sheet(
        "plays",
        ["play", "date", "game", "player", "score", "place"] + ["outcome"] * has_outcomes,
        rows,
    )
