"""The pages of a club's league, and of its seasons."""

from importlib import import_module

from django.urls import URLPattern, URLResolver, include, path

from frontend.leagues.dispatch import perform_for_club, perform_for_season
from frontend.leagues.players import views as players
from frontend.leagues.plays import views as plays
from frontend.leagues.seasons import views as seasons
from frontend.leagues.views import poster, private_calendar, public_calendar, seeding, settings
from frontend.members import views as members
from frontend.site import links

for _feature in ("leagues", "leagues.players", "leagues.plays", "leagues.seasons", "members"):
    import_module(f"frontend.{_feature}.actions")  # They register themselves.

_club = [
    path("log/", plays.log, name="log-play"),
    path("me/", members.page, name="member"),
    path("players/links/", members.links, name="member-links"),
    path("players/cards/", members.cards, name="member-cards"),
    path("plays/", plays.plays, name="plays"),
    path("plays/<int:play_id>/", plays.play, name="play"),
    path("export/plays.<slug:extension>", plays.export, name="export-plays"),
    path("ratings/", players.ratings, name="ratings"),
    path("players/", players.players, name="club-players"),
    path("players/<int:player_id>/", players.profile, name="profile"),
    path("players/<int:player_id>/manage/", players.manage, name="manage-player"),
    path("players/<int:player_id>/anonymise/", players.anonymise, name="anonymise-player"),
    path("league/", settings, name="league-settings"),
    path("league/poster/", poster, name="league-poster"),
    path("seeding/", seeding, name="seeding"),
    path("seasons/new/", seasons.new, name="new-season"),
    path("calendar.ics", public_calendar, name="calendar"),
    path("do/<slug:name>/", perform_for_club, name="club-do"),
]
_season = [
    path("", seasons.table, name="season"),
    path("players/<int:player_id>/", seasons.player, name="season-player"),
    path("points/", seasons.counting, name="season-counting"),
    path("players/", seasons.members, name="season-members"),
    path("settings/", seasons.settings, name="season-settings"),
    path("log/", seasons.log, name="season-log"),
    path("export/<slug:kind>.<slug:extension>", seasons.export, name="season-export"),
    path("do/<slug:name>/", perform_for_season, name="season-do"),
]
urlpatterns: list[URLPattern | URLResolver] = [
    path("clubs/<slug:slug>/", include(_club)),
    path("seasons/<slug:slug>/", include(_season)),
    path("link/member/<slug:link>/", links.member, name="member-link"),
    path("link/calendar/<slug:link>/", private_calendar, name="calendar-link"),
    path("link/my-calendar/<slug:link>/", members.calendar, name="member-calendar"),
]
