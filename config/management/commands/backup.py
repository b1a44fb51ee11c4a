from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from tournaments.backups.lineage import holds_anything
from tournaments.backups.saving import may_replace, save_backup
from tournaments.errors import Refused
from tournaments.management.base import RoundhouseCommand, database_in_words, no_data
from tournaments.models import Club, Event


class Command(RoundhouseCommand):
    help = "Write the whole installation to one file. The server may keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def needs_data(self, options: dict[str, Any]) -> bool:
        return True

    def handle(self, *args: Any, **options: Any) -> None:
        path = options["file"].resolve()
        is_own = path.name.startswith(("roundhouse.sqlite3", "secret-key"))
        if is_own and path.parent == settings.DATA_FOLDER:
            raise Refused(f"{path} is one of Roundhouse's own files. Choose another name.")
        if path.exists() and not path.is_file():
            raise Refused(f"{path} is not a file. Give the backup's name, such as club.backup.")
        if not holds_anything():
            raise no_data()
        if not may_replace(path):
            raise Refused(
                f"{path} is a backup of other or newer data than {database_in_words()} holds, so "
                "it was left alone. Check ROUNDHOUSE_DATA and DATABASE_URL, or choose another name."
            )
        save_backup(path)
        self.stderr.write(
            f"Saved {path} (clubs: {Club.objects.count()}, events: {Event.objects.count()}). "
            "It holds accounts and private links, so keep it to yourself."
        )
