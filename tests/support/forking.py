"""Real Roundhouse processes that start sooner, as forks of one that has Django set up.

Each reads its own settings. Only `serve` begins with the pages loaded, so a command or a worker
still has nothing of Roundhouse but the apps and what it imports itself.
"""

import multiprocessing
import os
import subprocess
import sys
import threading
from multiprocessing import forkserver, resource_tracker
from unittest.mock import patch

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from config import cli
from tests.support.draws import SEEDED_MANAGE, seed_draws
from tests.support.server import PROJECT, Installation

# Only Linux forks safely. Elsewhere each process loads everything itself.
_context = multiprocessing.get_context("forkserver" if sys.platform == "linux" else "spawn")
_starting = threading.Lock()


def _parent_with(module):
    parent = forkserver.ForkServer()
    parent.set_forkserver_preload([module])
    return parent


_FOR_COMMANDS = _parent_with("tests.support.preloaded")
_FOR_SERVERS = _parent_with("tests.support.preloaded_pages")


class ForkedInstallation(Installation):
    """Its draws are seeded, too, and its passwords are hashed cheaply."""

    def launch(self, arguments, stdout, stderr):
        parent = _FOR_SERVERS if "serve" in arguments[:1] else _FOR_COMMANDS
        return _Fork(parent, arguments, self.env, self.data.parent, stdout, stderr)


class _Fork:
    """As much of `Popen` as the tests use."""

    def __init__(self, parent, *details):
        self._process = _context.Process(target=_run, args=details)
        # The standard library has no way to choose among several.
        from_it = patch.object(forkserver, "connect_to_new_process", parent.connect_to_new_process)
        with _starting, from_it:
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
    if not (preloaded := sys.modules.get("tests.support.preloaded")):
        seed_draws()
    elif not preloaded.read_settings_again():
        os.environ["PYTHONPATH"] = os.pathsep.join([str(PROJECT), *sys.path])
        os.execv(sys.executable, [*SEEDED_MANAGE, *arguments])
    cli.main()
