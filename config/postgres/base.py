"""Django's PostgreSQL backend, made to fail at once while the server is away, and recover at once.

Left to itself the pool keeps each request waiting for half a minute, sleeps for longer after each
dead connection that it finds, and after a long outage may not try again for minutes.
"""

import threading
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool

_CONNECT_SECONDS = 3
# Pages give up after 15 seconds. Once the pool stops trying, the next request starts it again.
_POOL = {"timeout": 10, "reconnect_timeout": 1}
_connection_lost = threading.Event()


class DatabaseWrapper(base.DatabaseWrapper):
    @property
    def pool(self) -> Any:
        options = self.settings_dict["OPTIONS"]
        if options.get("pool") and self.alias not in self._connection_pools:  # type: ignore[attr-defined]
            options["pool"] = _POOL | options["pool"]
            # Connections are checked below instead.
            self.settings_dict["CONN_HEALTH_CHECKS"] = False
        return super().pool  # type: ignore[misc]

    def get_connection_params(self) -> dict[str, Any]:
        return {"connect_timeout": _CONNECT_SECONDS} | super().get_connection_params()

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if not self.pool:
            return super().get_new_connection(conn_params)
        while True:
            if _connection_lost.is_set():
                # Raises while the server is away, where the pool would wait for it.
                psycopg.connect(**conn_params).close()
                _connection_lost.clear()
            connection = None
            try:
                connection = super().get_new_connection(conn_params)
                ConnectionPool.check_connection(connection)
            except psycopg.OperationalError:
                _connection_lost.set()
                if connection is None:
                    raise
                self.pool.putconn(connection)
            else:
                return connection

    def _close(self) -> None:
        if self.connection is not None and self.connection.broken:
            _connection_lost.set()
        super()._close()  # type: ignore[misc]
