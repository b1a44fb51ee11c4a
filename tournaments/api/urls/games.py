"""The routes of hosted games. Each game's `urls` has any of its own."""

from django.urls import URLPattern, URLResolver, path

from tournaments.api.views import games
from tournaments.online.hosted_game import GAMES

round_: list[URLPattern | URLResolver] = [
    path("tables/<int:table_number>/online/", games.TableOnlineView.as_view()),
]
event = [
    path("players/bots/", games.BotsView.as_view()),
    *(path(f"{name}/", games.settings_view(game).as_view()) for name, game in GAMES.items()),
    path("matches/", games.EventMatchesView.as_view()),
]
site = [
    path("matches/", games.MatchesView.as_view()),
    path("matches/<slug:key>/", games.OneMatchView.as_view()),
    path("matches/<slug:key>/seat/", games.SitDownView.as_view()),
    path("matches/<slug:key>/orders/", games.MatchOrdersView.as_view()),
    path("matches/<slug:key>/replay/", games.ReplayView.as_view(), name="api-replay"),
    path("matches/<slug:key>/log/", games.MatchLogView.as_view(), name="api-log"),
    path("matches/<slug:key>/turns/", games.TurnsView.as_view(), name="api-turns"),
]
