from django.urls import path

from tournaments.api.views import imports

site = [
    path("clubs/<slug:club>/imports/", imports.Uploads.as_view()),
    path("clubs/<slug:club>/imports/<int:upload>/", imports.OneUpload.as_view()),
    path("clubs/<slug:club>/imports/<int:upload>/start/", imports.StartImport.as_view()),
    path("clubs/<slug:club>/archive/", imports.ClubArchive.as_view()),
    path("events/<slug:slug>/archive/", imports.EventArchive.as_view()),
]
