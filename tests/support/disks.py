"""A data folder whose disk a test can fill up, and then make room on."""

import json
import resource
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil

from tests.support.draws import SEEDED_MANAGE
from tests.support.records import Records
from tests.support.server import DATABASE, PROJECT, Installation, migrated_database

_QUERY = """import json, sqlite3, sys
print(json.dumps(sqlite3.connect(sys.argv[1], timeout=30).execute(sys.argv[2]).fetchall()))"""


@contextmanager
def fillable_disk(folder):
    """A small filesystem where the system lets us mount one, and otherwise a quota."""
    with ExitStack() as stack:
        holder = _mount(folder / "data", stack)
        disk = SmallDisk(folder, holder) if holder else Quota(folder)
        with disk.installation:
            yield disk


def _mount(path, stack):
    """Returns the process whose private mount namespace has it. It goes when that process does."""
    path.mkdir()
    script = 'mount -t tmpfs -o size=48m,mode=700 small "$0" && echo mounted && cat'
    command = ["unshare", "--user", "--map-root-user", "--mount", "sh", "-c", script, path]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with suppress(FileNotFoundError):
        holder = stack.enter_context(subprocess.Popen(command, **pipes))
        if holder.stdout.readline():
            return holder.pid
    path.rmdir()
    return None


class SmallDisk(Records):
    """Really full: the system answers ENOSPC."""

    def __init__(self, folder, holder):
        self._inside = ["nsenter", f"--target={holder}", "--user", "--mount"]
        self._inside += ["--preserve-credentials", f"--wd={folder}"]
        command = [*self._inside, *SEEDED_MANAGE]
        super().__init__(Installation(folder / "data", command, PYTHONPATH=str(PROJECT)))
        self._from_outside = Path(f"/proc/{holder}/root{self.installation.data}")
        shutil.copyfile(migrated_database(), self._from_outside / DATABASE)

    def rows(self, sql):
        query = [sys.executable, "-IS", "-c", _QUERY, self.installation.data / DATABASE, sql]
        return json.loads(subprocess.check_output([*self._inside, *query]))

    def fill(self, _server):
        # Otherwise the room left in the write-ahead log would last for minutes.
        while self.value("PRAGMA wal_checkpoint(TRUNCATE)"):
            pass
        with (self._from_outside / "filler").open("ab", buffering=0) as file, suppress(OSError):
            while True:
                file.write(bytes(1 << 20))

    def make_room(self, _server):
        (self._from_outside / "filler").unlink()


class Quota(Records):
    """No file may be written past its first few pages: the system answers EFBIG."""

    _BYTES = 32 * 1024

    def __init__(self, folder):
        super().__init__(Installation(folder / "data", SEEDED_MANAGE, PYTHONPATH=str(PROJECT)))

    def fill(self, server):
        self._limit(server, self._BYTES)
        self.installation.command = ["prlimit", f"--fsize={self._BYTES}", *SEEDED_MANAGE]

    def make_room(self, server):
        self._limit(server, resource.RLIM_INFINITY)
        self.installation.command = SEEDED_MANAGE

    def _limit(self, server, size):
        limits = (size, resource.RLIM_INFINITY)
        psutil.Process(server.process.pid).rlimit(resource.RLIMIT_FSIZE, limits)
