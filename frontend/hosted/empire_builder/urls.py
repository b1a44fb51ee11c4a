from django.urls import path

from frontend.hosted.empire_builder.api import BoardView
from frontend.hosted.empire_builder.views import map_data

urlpatterns = [
    path("games/empire-builder/map-<slug:fingerprint>.json", map_data, name="empire-map"),
    path("api/v1/games/empire-builder/board/", BoardView.as_view()),
]
