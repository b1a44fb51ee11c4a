"""The pages of online tables."""

from django.urls import path

from frontend.online.choosing import quick_game
from frontend.online.views import guided_game, order, replay, seat_link, table

urlpatterns = [
    path("play/", quick_game, name="quick-game"),
    path("play/guided/", guided_game, name="guided-game"),
    path("link/seat/<slug:link>/matches/<slug:key>/", seat_link, name="seat-link"),
    path("matches/<slug:key>/", table, name="match"),
    path("matches/<slug:key>/replay/", replay, name="replay"),
    path("matches/<slug:key>/do/", order, name="match-order"),
]
