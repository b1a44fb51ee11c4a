from importlib import import_module

from django.urls import path

from frontend.reminders import views

import_module("frontend.reminders.actions")  # They register themselves.

urlpatterns = [
    path("clubs/<slug:slug>/reminders/", views.settings, name="club-reminders"),
    path("link/reminders/<slug:link>/", views.confirm, name="confirm-reminders"),
    path("link/unsubscribe/<slug:link>/", views.stop, name="stop-reminders"),
]
