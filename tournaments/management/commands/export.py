import sys
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from tournaments.accounts.actor import COMMAND_LINE
from tournaments.errors import NotFound, Refused
from tournaments.events.access import access_to
from tournaments.exchange.exports import CONTENT_TYPES, Scope, export, export_kinds
from tournaments.management.base import RoundhouseCommand
from tournaments.management.files import write_output


class Command(RoundhouseCommand):
    help = "Write an event's standings, teams, results, seating, penalties, hands or moves."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("kind", choices=export_kinds())
        parser.add_argument("--event", required=True, metavar="SLUG")
        parser.add_argument(
            "--format", choices=list(CONTENT_TYPES), help="by default, the output file's, or csv"
        )
        parser.add_argument("--stage", type=int, metavar="N", help="by default, the whole event")
        parser.add_argument("--output", type=Path, metavar="FILE", help="by default, printed")

    def needs_data(self, options: dict[str, Any]) -> bool:
        return True

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            event = access_to(options["event"], COMMAND_LINE).event
        except NotFound:
            raise Refused(f"There is no event “{options['event']}”.") from None
        path = options["output"]
        named = path.suffix.lower().lstrip(".") if path else ""
        file_format = options["format"] or (named if named in CONTENT_TYPES else "csv")
        content = export(event, options["kind"], file_format, Scope(stage=options["stage"]))
        if not path and file_format == "xlsx" and sys.stdout.isatty():
            raise Refused("A workbook cannot be shown in a terminal. Add --output FILE.")
        write_output(path, content)
