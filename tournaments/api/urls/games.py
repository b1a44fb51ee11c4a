"""The routes of the built-in games."""

from django.urls import URLPattern, URLResolver, include, path

from tournaments.api.views import games, pit

_sheet = [
    path("", pit.Sheet.as_view()),
    path("hands/", pit.Hands.as_view()),
    path("hands/<int:hand>/", pit.OneHand.as_view()),
    path("stop/", pit.NoHand.as_view()),
    path("end/", pit.EndGame.as_view()),
    path("commodities/", pit.OwnCards.as_view()),
]
round_: list[URLPattern | URLResolver] = [
    path("tables/<int:table_number>/online/", games.TableOnline.as_view()),
    path("tables/<int:table_number>/sheet/", include(_sheet)),
]
event = [
    path("players/bots/", pit.Bots.as_view()),
    path("pit/", pit.Settings.as_view()),
    path("empire-builder/", games.EmpireBuilderEvent.as_view()),
    path("switching/", pit.Race.as_view()),
    path("matches/", games.EventMatches.as_view()),
]
site = [
    path("matches/", games.Matches.as_view()),
    path("matches/<slug:key>/", games.OneMatch.as_view()),
    path("matches/<slug:key>/seat/", games.SitDown.as_view()),
    path("matches/<slug:key>/orders/", games.Orders.as_view()),
    path("matches/<slug:key>/replay/", games.Replay.as_view(), name="api-replay"),
    path("matches/<slug:key>/log/", games.Log.as_view(), name="api-log"),
    path("matches/<slug:key>/turns/", games.Turns.as_view(), name="api-turns"),
    path("games/empire-builder/board/", games.Board.as_view()),
]
