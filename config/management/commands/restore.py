from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils.timesince import timesince

from tournaments.backups.access import KeptAccess
from tournaments.backups.automatic import list_backups, location
from tournaments.backups.file import read_manifest
from tournaments.backups.restoring import restore_backup
from tournaments.errors import Refused
from tournaments.management.base import RoundhouseCommand, prepare_database


class Command(RoundhouseCommand):
    help = "Replace everything with a backup. With no FILE, list the automatic backups."
    # It must work when the database does not, and leave it alone if the file is bad.
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", nargs="?", type=Path, metavar="FILE", help="a path, or a name from the list"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if (path := options["file"]) is None:
            self._list()
            return
        if not path.exists() and (location() / path).exists():
            path = location() / path
        made_at = read_manifest(path).made_at
        try:
            restored = restore_backup(path, prepare_database)
        except Refused as refusal:
            raise Refused(f"{refusal}\nNothing was restored.") from None
        self.stderr.write(f"Restored the data as it was on {made_at:%Y-%m-%d at %H:%M} UTC.")
        self.stderr.write(_about_access(restored.access))
        for column, count in restored.mended.items():
            self.stderr.write(f"Text changed so that PostgreSQL can store it: {count} in {column}.")
        if restored.replaced:
            self.stderr.write(f"What it replaced is in {restored.replaced}")

    def _list(self) -> None:
        backups = list_backups()
        if not backups:
            self.stderr.write(f"There are no automatic backups in {location()}")
            return
        self.stderr.write(f"Automatic backups in {location()}, newest last:")
        for each in backups:
            try:
                manifest = read_manifest(each.path)
                age = timesince(manifest.made_at, depth=1).replace("\xa0", " ")
                about = f"{age + ' ago':16}{manifest.occasion}"
            except Refused:
                about = "cannot be read"
            self.stdout.write(f"{each.path.name:33}{about}")
        self.stderr.write(f"To go back to one: roundhouse restore {backups[-1].path.name}")


def _about_access(kept: KeptAccess | None) -> str:
    if kept is None:
        return "Accounts, roles, tokens and links are the backup's: nothing newer is known here."
    when = f"were in {kept.source.name}" if kept.source else "were before this restore"
    notes = {
        "Stays private": kept.private,
        "Stays hidden": kept.players.hidden,
        "Anonymised again": kept.players.anonymised,
        "Has the id of a hidden or anonymised player, but is shown, as they may be someone else": (
            kept.players.doubtful
        ),
    }
    private = "".join(f"\n{note}: {name}" for note, names in notes.items() for name in names)
    return f"Accounts, roles, tokens and links stay as they {when}.{private}"
