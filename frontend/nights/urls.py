"""The pages of club nights. Their forms post to the club's own actions."""

from importlib import import_module

from django.urls import URLPattern, URLResolver, include, path

from frontend.nights import views

import_module("frontend.nights.actions")  # They register themselves.

_club = [
    path("tonight/", views.tonight, name="tonight"),
    path("nights/", views.nights, name="nights"),
    path("nights/screen/", views.screen, name="night-screen"),
    path("nights/<int:night_id>/", views.night, name="night"),
    path("nights/<int:night_id>/settings/", views.night_settings, name="night-settings"),
    path("open-tables/<int:table_id>/", views.table, name="open-table"),
    path("open-tables/<int:table_id>/result/", views.table_result, name="open-table-result"),
]
urlpatterns: list[URLPattern | URLResolver] = [
    path("clubs/<slug:slug>/", include(_club)),
    path("link/night-screen/<slug:link>/", views.screen_link, name="night-screen-link"),
    path("link/tonight/<slug:link>/", views.tonight_link, name="tonight-link"),
]
