from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from tournaments.accounts.actor import COMMAND_LINE
from tournaments.accounts.clubs import only_club
from tournaments.errors import Refused
from tournaments.exchange.archive.document import compressed
from tournaments.exchange.archive.exporting import make_archive, unfinished_games
from tournaments.management.base import RoundhouseCommand
from tournaments.management.files import write_output
from tournaments.models import Club, Event


class Command(RoundhouseCommand):
    help = "Write an event, or a whole club, as an archive that another installation can import."

    def add_arguments(self, parser: CommandParser) -> None:
        which = parser.add_mutually_exclusive_group()
        which.add_argument("--event", metavar="SLUG", help="by default, the whole club")
        which.add_argument("--club", help="the club's slug or name, if there are several")
        parser.add_argument(
            "--output", type=Path, metavar="FILE", help="by default, printed; .gz compresses it"
        )
        parser.add_argument(
            "--with-seeds",
            action="store_true",
            help="keep unfinished online games as they stand; the file then reveals their cards",
        )

    def needs_data(self, options: dict[str, Any]) -> bool:
        return True

    def handle(self, *args: Any, **options: Any) -> None:
        source, path = _source(options["event"], options["club"]), options["output"]
        data = make_archive(source, COMMAND_LINE, with_secrets=options["with_seeds"])
        write_output(path, compressed(data) if path and path.suffix.lower() == ".gz" else data)
        if not options["with_seeds"] and (games := unfinished_games(source)):
            self.stderr.write(f"Unfinished games, to be dealt again: {games}. See --with-seeds.")


def _source(slug: str | None, club: str | None) -> Club | Event:
    if slug is None:
        if club is None and not Club.objects.filter(is_demo=False).exists():
            raise Refused("There is no club to archive. Is ROUNDHOUSE_DATA the right folder?")
        return only_club(club)
    if event := Event.objects.filter(slug=slug).first():
        return event
    raise Refused(f"There is no event “{slug}”.")
