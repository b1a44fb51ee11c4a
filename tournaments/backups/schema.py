"""Which version of the tables a database has."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.utils import ConnectionHandler


def current() -> Any:
    """The connection itself, which stays the same one inside `working_on`."""
    return connections[DEFAULT_DB_ALIAS]


@contextmanager
def working_on(path: Path) -> Iterator[Any]:
    """For this thread, models and migrations use the SQLite file `path` as their database."""
    options = {"init_command": "PRAGMA synchronous=OFF"}
    described = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options}
    usual, copy = current(), ConnectionHandler({DEFAULT_DB_ALIAS: described})[DEFAULT_DB_ALIAS]
    connections[DEFAULT_DB_ALIAS] = copy
    try:
        yield copy
    finally:
        connections[DEFAULT_DB_ALIAS] = usual
        copy.close()


class Schema:
    """Of the current database, as it stood when this was made."""

    def __init__(self) -> None:
        self._executor = MigrationExecutor(current())
        loader = self._executor.loader
        self._latest = loader.graph.leaf_nodes()
        keys = loader.graph.nodes
        self._applied = [key for key in keys if key in loader.applied_migrations]
        self.is_behind = len(self._applied) < len(keys)
        ours = [key for key in loader.applied_migrations if key[0] == "tournaments"]
        self.is_empty = not ours
        self.is_newer = any(key not in loader.disk_migrations for key in ours)

    @cached_property
    def models(self) -> list[Any]:
        state = self._executor.loader.project_state(self._applied)
        return list(state.apps.get_models(include_auto_created=True))

    def migrate(self) -> None:
        """Without the `migrate` command's signals, one of which makes a backup."""
        self._executor.migrate(self._latest)

    def create_in(self, empty: Any) -> None:
        """The same tables in another database, in a tenth of the time that migrating it takes."""
        with empty.schema_editor() as editor:
            for model in self.models:
                if not model._meta.auto_created:
                    editor.create_model(model)
        recorder = MigrationRecorder(empty)
        for app, name in self._applied:
            recorder.record_applied(app, name)
