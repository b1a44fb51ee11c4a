from importlib import import_module

from django.urls import include, path

from frontend.hosted.pit import api, views

import_module("frontend.hosted.pit.actions")  # They register themselves.

_TABLE = "rounds/<int:round_number>/tables/<int:table_number>"
_sheet = [
    path("", api.SheetView.as_view()),
    path("hands/", api.HandsView.as_view()),
    path("hands/<int:hand>/", api.OneHandView.as_view()),
    path("stop/", api.NoHandView.as_view()),
    path("end/", api.EndGameView.as_view()),
    path("commodities/", api.OwnCardsView.as_view()),
]
_pages = [
    path("desk/rounds/<int:number>/tables/<int:table_number>/sheet/", views.sheet, name="sheet"),
    path("desk/pit/estimate/", views.estimate, name="pit-estimate"),
    path("print/score-sheet/", views.print_score_sheets),
    path("print/rules-card/", views.print_rules_cards),
    path("print/race/", views.print_race),
]
urlpatterns = [
    path("events/<slug:slug>/", include(_pages)),
    path("api/v1/events/<slug:slug>/switching/", api.RaceView.as_view()),
    path(f"api/v1/events/<slug:slug>/{_TABLE}/sheet/", include(_sheet)),
    path(
        "api/v1/matches/<slug:key>/hands/<int:hand>/",
        api.FinishedHandView.as_view(),
        name="api-pit-hand",
    ),
]
