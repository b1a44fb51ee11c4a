"""A restore takes the data back, but not who may get in.

That is read from the present database. What it cannot say, because it is damaged or an event has
gone from it, is read from the automatic backups that are newer than the one being restored.
"""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from django.db import transaction

from tournaments.backups import automatic
from tournaments.backups.accounts import Accounts
from tournaments.backups.file import read_manifest
from tournaments.backups.lineage import Lineage
from tournaments.backups.links import Links
from tournaments.backups.opening import looking_into
from tournaments.backups.privacy import KeptPrivate, Privacy, log_moments
from tournaments.backups.recipients import Recipients
from tournaments.backups.schema import working_on
from tournaments.errors import Refused


class KeptAccess(NamedTuple):
    # The newest backup that it was read from, or None for the present database.
    source: Path | None
    # The names of what stays private although it was public in the backup.
    private: list[str]
    players: KeptPrivate


@dataclass
class _Newer:
    """The newest that is known of each account, link and player."""

    backup: Lineage
    privacy: Privacy
    accounts: Accounts = field(default_factory=Accounts)
    links: Links = field(default_factory=Links)
    recipients: Recipients = field(default_factory=Recipients)
    sources: list[Path | None] = field(default_factory=list)

    def learn(self, source: Path | None, *, before_restore: bool = False) -> None:
        """From the current database, which must be older than those learnt from so far."""
        if Lineage.read().follows(self.backup):
            self.accounts.add_older(Accounts.read())
            self.links.add_older(Links.read(), before_restore=before_restore)
            self.privacy.learn()
            self.recipients.learn()
            self.sources.append(source)


def keep_access(path: Path, copy: Path, *, present_can_be_read: bool) -> KeptAccess | None:
    """Changes `copy`, the database of the backup `path`. None if nothing newer is known of it."""
    with working_on(copy):
        newer = _Newer(Lineage.read(), Privacy(log_moments()))
        accounts, links = Accounts.read(), Links.read()
    if present_can_be_read:
        newer.learn(None)
    for each in reversed(_made_since(path)):
        before_restore = each.kind == automatic.Kind.RESTORE
        lacks_a_place = not (newer.sources and links.places <= newer.links.places)
        lacks_a_link = not links.rows.keys() <= newer.links.rows.keys()
        if lacks_a_place or (before_restore and lacks_a_link):
            with suppress(Refused), looking_into(each.path):
                newer.learn(each.path, before_restore=before_restore)
    if not newer.sources:
        return None
    with working_on(copy), transaction.atomic():
        newer.accounts.impose_on(accounts)
        newer.links.impose_on(links)
        newer.recipients.impose()
        private = newer.links.keep_private(links)
        return KeptAccess(newer.sources[0], private, newer.privacy.impose())


def _made_since(path: Path) -> list[automatic.AutomaticBackup]:
    """Oldest first. With itself, if it was made for a restore: it shows what that dropped."""
    backups = automatic.list_backups()
    for index, each in enumerate(backups):
        if each.path.samefile(path):
            return backups[index if each.kind == automatic.Kind.RESTORE else index + 1 :]
    made_at = read_manifest(path).made_at
    return [each for each, its in automatic.manifests(backups).items() if its.made_at >= made_at]
