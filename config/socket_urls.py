from typing import Any

from django.urls import path, re_path

from frontend.events.phone.socket import PhoneConsumer
from tournaments.leagues.live import LeagueConsumer, SeasonConsumer
from tournaments.live.consumers import EventConsumer
from tournaments.live.sockets import RefusingConsumer
from tournaments.nights.live import NightScreenConsumer
from tournaments.online.consumers import MatchConsumer

_event: Any = EventConsumer.as_asgi()
_phone: Any = PhoneConsumer.as_asgi()
_match: Any = MatchConsumer.as_asgi()
_league: Any = LeagueConsumer.as_asgi()
_season: Any = SeasonConsumer.as_asgi()
_night_screen: Any = NightScreenConsumer.as_asgi()
_unknown: Any = RefusingConsumer.as_asgi()
socket_routes: list[Any] = [
    path("ws/events/<slug:name>/", _event),
    path("ws/events/<slug:name>/me/", _phone),
    path("ws/matches/<slug:name>/", _match),
    path("ws/clubs/<slug:name>/", _league),
    path("ws/clubs/<slug:name>/screen/", _night_screen),
    path("ws/seasons/<slug:name>/", _season),
    re_path("", _unknown),
]
