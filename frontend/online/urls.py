"""The pages of the built-in games."""

from django.urls import path

from frontend.hosted.empire_builder.views import map_data
from frontend.hosted.pit.views import estimate, sheet
from frontend.online.choosing import quick_game, settings
from frontend.online.views import order, replay, seat_link, table

desk = [
    path("rounds/<int:number>/tables/<int:table_number>/sheet/", sheet, name="sheet"),
    path("game/", settings, name="desk-game"),
    path("pit/estimate/", estimate, name="pit-estimate"),
]
urlpatterns = [
    path("play/", quick_game, name="quick-game"),
    path("games/empire-builder/map-<slug:fingerprint>.json", map_data, name="empire-map"),
    path("link/seat/<slug:link>/matches/<slug:key>/", seat_link, name="seat-link"),
    path("matches/<slug:key>/", table, name="match"),
    path("matches/<slug:key>/replay/", replay, name="replay"),
    path("matches/<slug:key>/do/", order, name="match-order"),
]
