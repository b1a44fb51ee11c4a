"""The pages of the built-in games."""

from django.urls import path

from frontend.views import empire, games, matches, pit

desk = [
    path("rounds/<int:number>/tables/<int:table_number>/sheet/", pit.sheet, name="sheet"),
    path("game/", games.settings, name="desk-game"),
    path("pit/estimate/", pit.estimate, name="pit-estimate"),
]
site = [
    path("play/", games.quick_game, name="quick-game"),
    path("games/empire-builder/map-<slug:fingerprint>.json", empire.map_data, name="empire-map"),
    path("link/seat/<slug:link>/matches/<slug:key>/", matches.seat_link, name="seat-link"),
    path("matches/<slug:key>/", matches.table, name="match"),
    path("matches/<slug:key>/replay/", matches.replay, name="replay"),
    path("matches/<slug:key>/do/", matches.order, name="match-order"),
]
