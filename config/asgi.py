"""The ASGI application: pages and API over HTTP, live events over WebSockets."""

import os

from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.core.asgi import get_asgi_application

from config.body_limit import BodyLimit
from config.request_lanes import RequestLanes

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
_http = BodyLimit(RequestLanes(get_asgi_application()), settings.BODY_BYTES)

from tournaments.live.routing import socket_routes  # noqa: E402 (needs the apps loaded)

application = ProtocolTypeRouter(
    {
        "http": _http,
        "websocket": URLRouter(socket_routes),
    }
)
