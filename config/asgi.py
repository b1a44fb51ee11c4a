"""The ASGI application: pages and API over HTTP, live events over WebSockets."""

import os

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.db import connection

from config.server.body_limit import BodyLimit
from config.server.http_handler import OneThreadHandler
from config.server.request_lanes import RequestLanes

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)
_lanes = RequestLanes(OneThreadHandler(), database_is_remote=connection.vendor != "sqlite")
_http = BodyLimit(_lanes, settings.BODY_BYTES)

from config.socket_urls import socket_routes  # noqa: E402 (needs the apps loaded)

application = ProtocolTypeRouter(
    {
        "http": _http,
        "websocket": URLRouter(socket_routes),
    }
)
