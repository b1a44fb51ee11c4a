from django.urls import path

from frontend.views import imports

site = [
    path("clubs/<slug:slug>/import-plays/", imports.upload_plays, name="import-plays"),
    path("clubs/<slug:slug>/imports/<int:pk>/", imports.one_import, name="file-import"),
    path("clubs/<slug:slug>/imports/<int:pk>/skipped.csv", imports.skipped, name="import-skipped"),
    path("clubs/<slug:slug>/archives/", imports.archives, name="archives"),
    path("clubs/<slug:slug>/archive/", imports.club_archive, name="club-archive"),
    path("events/<slug:slug>/archive/", imports.event_archive, name="event-archive"),
]
