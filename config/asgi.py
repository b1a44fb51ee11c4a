"""The ASGI application: pages and API over HTTP, live events over WebSockets."""

import os

from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.core.asgi import get_asgi_application

from config.body_limit import BodyLimit

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
_http = get_asgi_application()

from tournaments.live.routing import socket_routes  # noqa: E402 (needs the apps loaded)

application = ProtocolTypeRouter(
    {"http": BodyLimit(_http, settings.BODY_BYTES), "websocket": URLRouter(socket_routes)}
)
