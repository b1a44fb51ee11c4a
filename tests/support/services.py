"""A PostgreSQL and a Redis of the tests' own, on spare loopback ports."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import psycopg
import pytest
import redis

from tests.support.forking import ForkedInstallation
from tests.support.server import eventually, for_these_migrations

_TEMPLATE = "migrated"


def spare_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def program(name):
    """Debian keeps PostgreSQL's programs off the path."""
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return shutil.which(name) or (debian[-1] if debian else pytest.skip(f"{name} is not installed"))


class _Service:
    """Keeps its port and its folder through a restart."""

    user = None

    def __enter__(self):
        # Not under pytest's own folder, which no other user may enter.
        self.folder = Path(tempfile.mkdtemp(prefix="roundhouse-service-"))
        self.port, self.process = spare_port(), None
        try:
            self.prepare()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_error):
        self.stop()
        shutil.rmtree(self.folder)

    def prepare(self):
        pass

    def start(self):
        if self.process is not None:
            return
        log = self.folder / "log"
        with log.open("ab") as file:
            self.process = subprocess.Popen(
                self.command(), cwd=self.folder, user=self.user, stdout=file, stderr=file
            )
        eventually(lambda: self.process.poll() is not None or self.answers())
        assert self.process.poll() is None, log.read_text()

    def stop(self, *, crash=False):
        if self.process is not None:
            self.process.send_signal(self.crashes_on if crash else self.stops_on)
            self.process.wait()
            self.process = None


class Postgres(_Service):
    # Its "fast" and "immediate" shutdowns. After the second it recovers from its log.
    stops_on, crashes_on = signal.SIGINT, signal.SIGQUIT

    def __init__(self, *, fsync=False):
        self.fsync = fsync

    def prepare(self):
        self._databases, self._has_template = count(), False
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            self.user = "nobody"
            shutil.chown(self.folder, self.user)
        options = ["-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "--no-sync"]
        command = [program("initdb"), "-D", "data", *options]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, capture_output=True)

    def command(self):
        address = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        return [program("postgres"), "-D", "data", *address, "-c", f"fsync={self.fsync}"]

    def url(self, database="postgres"):
        return f"postgresql://postgres@127.0.0.1:{self.port}/{database}"

    def answers(self):
        with suppress(psycopg.OperationalError):
            return self._execute("SELECT 1")

    def _execute(self, sql):
        with psycopg.connect(self.url(), autocommit=True) as admin:
            return admin.execute(sql)

    def new_database(self, *, migrated=True):
        """Returns its address. A copy of a migrated one is seconds quicker to start on."""
        if migrated and not self._has_template:
            self._execute(f"CREATE DATABASE {_TEMPLATE}")
            dump = for_these_migrations(f"{self._version()}.sql", self._migrate_and_dump)
            self._run("psql", "-X", "--set=ON_ERROR_STOP=1", "-f", dump, self.url(_TEMPLATE))
            self._has_template = True
        name = f"roundhouse_{next(self._databases)}"
        self._execute(f"CREATE DATABASE {name} TEMPLATE {_TEMPLATE if migrated else 'template1'}")
        return self.url(name)

    def _version(self):
        return (self.folder / "data" / "PG_VERSION").read_text().strip()

    def _migrate_and_dump(self, folder):
        url = self.new_database(migrated=False)
        ForkedInstallation(folder / "data", DATABASE_URL=url).output_of("migrate", "--skip-checks")
        self._run("pg_dump", "-f", folder / "dump.sql", url)
        return folder / "dump.sql"

    def _run(self, name, *arguments):
        subprocess.run([program(name), *arguments], check=True, stdout=subprocess.DEVNULL)


class Redis(_Service):
    """It saves nothing, so it comes back from a restart empty."""

    stops_on, crashes_on = signal.SIGTERM, signal.SIGKILL

    def command(self):
        address = ["--bind", "127.0.0.1", "--port", str(self.port)]
        return [program("redis-server"), *address, "--save", ""]

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}"

    def client(self):
        return redis.Redis.from_url(self.url)

    def answers(self):
        with suppress(redis.ConnectionError), self.client() as client:
            return client.ping()

    def empty(self):
        with self.client() as client:
            client.flushall()

    @contextmanager
    def hung(self):
        """It takes connections, and answers nothing."""
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)


class TlsRedis(Redis):
    """It also speaks TLS, on `tls_port`, with a self-signed `certificate` for localhost."""

    def prepare(self):
        self.tls_port, self.certificate = spare_port(), self.folder / "certificate.pem"
        key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", "key"]
        name = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
        command = [program("openssl"), "req", "-x509", *key, *name, "-out", self.certificate]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)

    def command(self):
        files = ["--tls-cert-file", self.certificate, "--tls-key-file", "key"]
        tls = ["--tls-port", str(self.tls_port), "--tls-auth-clients", "no"]
        return [*super().command(), *tls, *files]


def cluster_on(database_url, redis_url, folder):
    """An installation whose `serve` is one web process of a cluster, and which has `worker`."""
    settings = {"DATABASE_URL": database_url, "REDIS_URL": redis_url}
    secret = "a-sample-key-for-tests-and-nothing-else-0123456789-abcdefghij"
    return ForkedInstallation(folder / "data", SECRET_KEY=secret, **settings)
