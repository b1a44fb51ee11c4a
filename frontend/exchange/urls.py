from django.urls import path

from frontend.exchange.views import (
    archives,
    club_archive,
    event_archive,
    one_import,
    skipped,
    upload_plays,
)

urlpatterns = [
    path("clubs/<slug:slug>/import-plays/", upload_plays, name="import-plays"),
    path("clubs/<slug:slug>/imports/<int:pk>/", one_import, name="file-import"),
    path("clubs/<slug:slug>/imports/<int:pk>/skipped.csv", skipped, name="import-skipped"),
    path("clubs/<slug:slug>/archives/", archives, name="archives"),
    path("clubs/<slug:slug>/archive/", club_archive, name="club-archive"),
    path("events/<slug:slug>/archive/", event_archive, name="event-archive"),
]
