"""The routes of the built-in games."""

from django.urls import URLPattern, URLResolver, include, path

from tournaments.api.views import games, pit

_sheet = [
    path("", pit.SheetView.as_view()),
    path("hands/", pit.HandsView.as_view()),
    path("hands/<int:hand>/", pit.OneHandView.as_view()),
    path("stop/", pit.NoHandView.as_view()),
    path("end/", pit.EndGameView.as_view()),
    path("commodities/", pit.OwnCardsView.as_view()),
]
round_: list[URLPattern | URLResolver] = [
    path("tables/<int:table_number>/online/", games.TableOnlineView.as_view()),
    path("tables/<int:table_number>/sheet/", include(_sheet)),
]
event = [
    path("players/bots/", pit.BotsView.as_view()),
    path("pit/", pit.PitSettingsView.as_view()),
    path("empire-builder/", games.EmpireBuilderEventView.as_view()),
    path("switching/", pit.RaceView.as_view()),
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
    path("games/empire-builder/board/", games.BoardView.as_view()),
]
