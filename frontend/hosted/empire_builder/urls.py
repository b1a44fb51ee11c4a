from django.urls import path

from frontend.hosted.empire_builder.api import BoardView, ReviewView
from frontend.hosted.empire_builder.review import review
from frontend.hosted.empire_builder.views import map_data

urlpatterns = [
    path("games/empire-builder/map-<slug:fingerprint>.json", map_data, name="empire-map"),
    path("api/v1/games/empire-builder/board/", BoardView.as_view()),
    path("matches/<slug:key>/review/", review, name="review"),
    path("api/v1/matches/<slug:key>/review/", ReviewView.as_view(), name="api-review"),
]
