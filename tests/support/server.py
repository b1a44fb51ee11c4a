"""Real Roundhouse processes on a data folder of their own. The benchmarks use this too."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, Self, TypeVar

import httpx
import psutil
from filelock import FileLock
from websockets.sync.client import ClientConnection, connect

PROJECT = Path(__file__).resolve().parents[2]
MANAGE = (sys.executable, str(PROJECT / "manage.py"))
DATABASE = "roundhouse.sqlite3"
OWN_SETTINGS = ("DJANGO_SETTINGS_MODULE", "DATABASE_URL", "REDIS_URL", "SECRET_KEY", "PYTHONPATH")
Value = TypeVar("Value")


def eventually(
    check: Callable[[], Value | None], seconds: float = 60, longest_pause: float = 0.5
) -> Value:
    """Asks less often as the wait grows, since asking can cost more than what is waited for."""
    began = time.monotonic()
    while not (value := check()):
        if (waited := time.monotonic() - began) > seconds:
            raise TimeoutError("It never came true")
        time.sleep(min(max(waited / 20, 0.05), longest_pause))
    return value


def next_frame(socket: ClientConnection, kind: str = "standings", version: int = 0) -> Any:
    while True:
        frame = json.loads(socket.recv(timeout=30))
        if frame["type"] == kind and frame.get("version", 0) >= version:
            return frame


class Server:
    def __init__(self, process: "subprocess.Popen[bytes]", log: Path) -> None:
        self.process, self.log = process, log
        self.url = eventually(self._address)
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False)
        eventually(lambda: self.http.get("/healthz").is_success)

    def _address(self) -> str | None:
        if self.process.poll() is not None:
            raise RuntimeError(self.output())
        found = re.search(r"running at (\S+)/\n", self.output())
        return found[1] if found else None

    def output(self) -> str:
        return self.log.read_text(encoding="utf-8")

    def call(self, token: str, method: str, path: str, **body: Any) -> Any:
        headers = {"Authorization": f"Token {token}"}
        reply = self.http.request(method, f"/api/v1/{path}", json=body or None, headers=headers)
        if reply.is_error:
            raise RuntimeError(f"{method} {path}: {reply.status_code} {reply.text}")
        return reply.json() if reply.content else None

    def start_event(self, token: str, slug: str, players: int, **settings: Any) -> Any:
        """Returns its published first round."""
        self.call(token, "POST", "events/", name=slug, slug=slug, **settings)
        people = [{"name": f"Player {number}"} for number in range(1, players + 1)]
        self.call(token, "POST", f"events/{slug}/players/", players=people, checked_in=True)
        self.call(token, "POST", f"events/{slug}/rounds/", seed=1)
        return self.call(token, "POST", f"events/{slug}/rounds/1/publish/")

    def record(self, token: str, slug: str, table: Any, scores: Sequence[int]) -> int:
        """Returns the event's new version."""
        pairs = zip(table["seats"], scores, strict=False)
        seats = [{"player": seat["player_id"], "score": score} for seat, score in pairs]
        path = f"events/{slug}/rounds/1/tables/{table['number']}/result/"
        return int(self.call(token, "PUT", path, seats=seats)["version"])

    def socket_url(self, slug: str) -> str:
        return f"ws{self.url.removeprefix('http')}/ws/events/{slug}/"

    def socket(self, slug: str, **headers: str) -> ClientConnection:
        return connect(self.socket_url(slug), additional_headers=headers, proxy=None)


class Installation(ExitStack):
    """`token` and `serve` begin with a copy of a migrated database, unless it is a `first_run`."""

    def __init__(
        self,
        data: Path,
        command: Sequence[str] = MANAGE,
        *,
        first_run: bool = False,
        **settings: str,
    ) -> None:
        super().__init__()
        self.first_run = first_run
        self.data, self.command, self._started = data, command, 0
        inherited = {k: v for k, v in os.environ.items() if k not in OWN_SETTINGS}
        self.env = inherited | {"ROUNDHOUSE_DATA": str(data)} | settings

    def __enter__(self) -> Self:
        return self

    def launch(
        self, arguments: Sequence[str], stdout: Path, stderr: Path
    ) -> "subprocess.Popen[bytes]":
        command, folder = [*self.command, *arguments], self.data.parent
        with stdout.open("ab") as out, stderr.open("ab") as err:
            return subprocess.Popen(command, env=self.env, cwd=folder, stdout=out, stderr=err)

    def run(self, *arguments: object) -> "subprocess.CompletedProcess[bytes]":
        words = [*map(str, arguments)]
        with tempfile.TemporaryDirectory() as folder:
            out, err = Path(folder, "stdout"), Path(folder, "stderr")
            process = self.launch(words, out, err)
            try:
                status = process.wait(300)
            finally:
                kill(process)
            return subprocess.CompletedProcess(words, status, out.read_bytes(), err.read_bytes())

    def output_of(self, *arguments: object) -> str:
        done = self.run(*arguments)
        if done.returncode:
            raise RuntimeError(done.stderr.decode())
        return done.stdout.decode("utf-8-sig")

    def _spare_migrating(self) -> None:
        if not (self.first_run or "DATABASE_URL" in self.env or self.data.exists()):
            self.data.mkdir(mode=0o700)
            shutil.copyfile(migrated_database(), self.data / DATABASE)

    def token(self, username: str = "sample") -> str:
        self._spare_migrating()
        return self.output_of("create_token", username, "--owner").strip()

    def start(self, *arguments: str) -> tuple["subprocess.Popen[bytes]", Path]:
        self._started += 1
        log = self.data.parent / f"{arguments[0]}-{self._started}.log"
        log.write_bytes(b"")
        process = self.launch(arguments, log, log)
        self.callback(kill, process)
        return process, log

    def logs(self) -> str:
        """Of every process that was started."""
        logs = sorted(self.data.parent.glob("*.log"))
        return "".join(log.read_text(encoding="utf-8") for log in logs)

    def serve(self, *arguments: str, port: int = 0) -> Server:
        self._spare_migrating()
        server = Server(*self.start("serve", "--port", str(port), *arguments))
        self.callback(server.http.close)
        return server


def for_these_migrations(suffix: str, make: Callable[[Path], Path]) -> Path:
    """The file that `make` puts in a folder, made once for each state of the migrations."""
    sources = [*sorted(PROJECT.glob("tournaments/migrations/*.py")), PROJECT / "requirements.txt"]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
    template = PROJECT / ".tests_cache" / f"{digest[:16]}.{suffix}"
    template.parent.mkdir(exist_ok=True)
    with FileLock(f"{template}.lock"):
        if not template.exists():
            with tempfile.TemporaryDirectory(dir=template.parent) as folder:
                make(Path(folder)).rename(template)
    return template


def migrated_database() -> Path:
    """An empty SQLite database."""

    def migrate(folder: Path) -> Path:
        Installation(folder).output_of("migrate", "--skip-checks")
        return folder / DATABASE

    return for_these_migrations("sqlite3", migrate)


def kill(process: "subprocess.Popen[bytes]") -> None:
    """As `kill -9` does, children included."""
    if process.poll() is None:
        children = psutil.Process(process.pid).children(recursive=True)
        process.kill()
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.kill()
    process.wait()


def children_of(process: "subprocess.Popen[bytes]") -> list[psutil.Process]:
    """Those that do a server's or a worker's work, oldest first."""
    found = []
    for child in psutil.Process(process.pid).children():
        with suppress(psutil.NoSuchProcess):
            if (command := " ".join(child.cmdline())) and "resource_tracker" not in command:
                found.append(child)
    return sorted(found, key=lambda child: (child.create_time(), child.pid))


def has_ended(process: psutil.Process) -> bool:
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
