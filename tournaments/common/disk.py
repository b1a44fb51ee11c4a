"""Making sure that a file would outlast a power cut."""

import os
import sys
from contextlib import suppress
from pathlib import Path


def move_into_place(finished: Path, path: Path) -> None:
    """`path` is either as it was or complete, whenever this stops. Only its owner may read it."""
    # A memory stick may have no permissions to set, and Windows cannot flush a folder.
    with suppress(OSError):
        finished.chmod(0o600)
    with finished.open("r+b") as file:
        _flush(file.fileno())
    finished.replace(path)
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            _flush(folder)
        finally:
            os.close(folder)


def _flush(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There `fsync` stops at the drive's own cache. Network drives have nothing better.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
