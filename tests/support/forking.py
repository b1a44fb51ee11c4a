"""Real Roundhouse processes that start sooner, as forks of one that has the libraries loaded.

Settings, Django's apps and all that depends on them still load in each process, as usual.
"""

import multiprocessing
import os
import subprocess
import sys
from multiprocessing import resource_tracker

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from tests.support.draws import run_seeded
from tests.support.server import Installation

# Only Linux forks safely. Elsewhere each process loads everything itself.
_context = multiprocessing.get_context("forkserver" if sys.platform == "linux" else "spawn")
_context.set_forkserver_preload(["tests.support.preloaded"])


class ForkedInstallation(Installation):
    """Its draws are seeded, too, and its passwords are hashed cheaply."""

    def launch(self, arguments, stdout, stderr):
        return _Fork(arguments, self.env, self.data.parent, stdout, stderr)


class _Fork:
    """As much of `Popen` as the tests use."""

    def __init__(self, *details):
        self._process = _context.Process(target=_run, args=details)
        self._process.start()
        self.pid = self._process.pid
        self.kill, self.terminate = self._process.kill, self._process.terminate

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("roundhouse", timeout)
        return self.poll()


def _run(arguments, env, folder, stdout, stderr):
    os.environ.clear()
    os.environ.update(env)
    os.chdir(folder)
    for stream, path in ((sys.stdout, stdout), (sys.stderr, stderr)):
        with path.open("ab") as file:
            os.dup2(file.fileno(), stream.fileno())
    # Its own, as usual: pytest's would keep each killed server's semaphores until the run ends.
    resource_tracker._resource_tracker.__init__()
    sys.argv = ["roundhouse", *arguments]
    PBKDF2PasswordHasher.iterations = 1000
    run_seeded()
