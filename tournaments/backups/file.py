"""The backup file: a zip of a manifest, the secret key and an SQLite database.

The database carries its own list of migrations, which is how a later version opens it.
"""

import json
import shutil
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import AwareDatetime, BaseModel

from tournaments.common.disk import move_into_place
from tournaments.errors import Refused

FORMAT = 1
_MANIFEST, _KEY, _DATABASE = "roundhouse-backup.json", "secret-key", "database.sqlite3"
_SCRATCH = ".roundhouse-unfinished-"
_ABANDONED_SECONDS = 3600
# What zipfile raises for damage, depending on which byte it is in.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError)


class Manifest(BaseModel):
    format: int = FORMAT
    made_at: AwareDatetime
    occasion: str = ""
    # By these the server knows what it has yet to save: the newest audit entry, and `fingerprint`.
    last_entry: int = 0
    fingerprint: str = ""
    # When its database was created. A backup with another `origin` does not carry this one on.
    origin: AwareDatetime | None = None


@contextmanager
def scratch_in(folder: Path) -> Iterator[Path]:
    """A private folder, on the same disk so that a finished file can be moved into place."""
    for left in folder.glob(f"{_SCRATCH}*"):
        with suppress(OSError):
            if left.stat().st_mtime < time.time() - _ABANDONED_SECONDS:
                shutil.rmtree(left)
    with TemporaryDirectory(prefix=_SCRATCH, dir=folder, ignore_cleanup_errors=True) as scratch:
        yield Path(scratch)


def pack(path: Path, manifest: Manifest, secret_key: str, database: Path) -> None:
    """`path` is either as it was or complete, whenever this stops."""
    packed = database.with_suffix(".zip")
    with zipfile.ZipFile(packed, "x", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(_MANIFEST, manifest.model_dump_json(indent=2))
        archive.writestr(_KEY, secret_key)
        archive.write(database, _DATABASE)
    move_into_place(packed, path)


def read_manifest(path: Path) -> Manifest:
    with _opened(path) as (_archive, manifest):
        return manifest


def unpack(path: Path, database: Path) -> str:
    """Writes its database to `database`, and returns its secret key."""
    with _opened(path) as (archive, _manifest):
        with archive.open(_DATABASE) as packed, database.open("xb") as unpacked:
            shutil.copyfileobj(packed, unpacked)
        return archive.read(_KEY).decode()


@contextmanager
def _opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, Manifest]]:
    try:
        file = path.open("rb")
    except OSError as error:
        raise Refused(f"Cannot read {path}: {error.strerror}.") from None
    with file:
        # The manifest's name is in the first bytes even of a file that was cut short.
        if _MANIFEST.encode() not in file.read(100) and not _has_manifest(path):
            raise Refused(
                f"{path} is not a Roundhouse backup. "
                "If it is the archive of an event or a club, use import_archive."
            )
        try:
            with zipfile.ZipFile(file) as archive:
                fields = json.loads(archive.read(_MANIFEST))
                if fields["format"] > FORMAT:
                    raise too_new(path)
                yield archive, Manifest.model_validate(fields)
        except (*_DAMAGE, TypeError):
            raise damaged(path) from None


def _has_manifest(path: Path) -> bool:
    with suppress(OSError, *_DAMAGE), zipfile.ZipFile(path) as archive:
        return _MANIFEST in archive.namelist()
    return False


def damaged(path: Path) -> Refused:
    return Refused(f"{path} is damaged or was cut short. Copy it again, or use another backup.")


def too_new(path: Path) -> Refused:
    return Refused(f"A newer Roundhouse made {path}. Upgrade this one first.", code="too_new")
