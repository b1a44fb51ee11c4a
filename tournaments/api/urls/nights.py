from django.urls import URLPattern, URLResolver, include, path

from tournaments.api.nights import views

_club = [
    path("nights/", views.NightsView.as_view()),
    path("nights/screen/", views.NightScreenView.as_view()),
    path("nights/<int:night>/", views.OneNightView.as_view()),
    path("nights/<int:night>/last/", views.LastNightView.as_view()),
    path("nights/<int:night>/log/", views.NightLogView.as_view()),
    path("nights/<int:night>/choices/", views.ChoicesView.as_view()),
    path("nights/<int:night>/allotment/", views.AllotmentView.as_view()),
    path("nights/<int:night>/tables/", views.OpenTablesView.as_view()),
    path("open-tables/<int:table>/", views.OneOpenTableView.as_view()),
    path("open-tables/<int:table>/chairs/", views.ChairsView.as_view()),
    path("open-tables/<int:table>/chairs/<int:player>/", views.OneChairView.as_view()),
    path("open-tables/<int:table>/start/", views.StartView.as_view()),
    path("open-tables/<int:table>/end/", views.EndView.as_view()),
    path("open-tables/<int:table>/result/", views.OpenTableResultView.as_view()),
]
site: list[URLPattern | URLResolver] = [path("clubs/<slug:slug>/", include(_club))]
