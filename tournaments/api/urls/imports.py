from django.urls import path

from tournaments.api.views import imports

site = [
    path("clubs/<slug:club>/imports/", imports.UploadsView.as_view()),
    path("clubs/<slug:club>/imports/<int:upload>/", imports.OneUploadView.as_view()),
    path("clubs/<slug:club>/imports/<int:upload>/start/", imports.StartImportView.as_view()),
    path("clubs/<slug:club>/archive/", imports.ClubArchiveView.as_view()),
    path("events/<slug:slug>/archive/", imports.EventArchiveView.as_view()),
]
