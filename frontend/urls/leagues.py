"""The pages of a club's league, and of its seasons."""

from django.urls import URLPattern, URLResolver, include, path

from frontend.views import links
from frontend.views.leagues import club, club_actions, players, plays, season_actions, seasons

_club = [
    path("log/", plays.log, name="log-play"),
    path("plays/", plays.plays, name="plays"),
    path("plays/<int:play_id>/", plays.play, name="play"),
    path("ratings/", players.ratings, name="ratings"),
    path("players/", players.players, name="club-players"),
    path("players/<int:player_id>/", players.profile, name="profile"),
    path("players/<int:player_id>/manage/", players.manage, name="manage-player"),
    path("players/<int:player_id>/anonymise/", players.anonymise, name="anonymise-player"),
    path("league/", club.settings, name="league-settings"),
    path("league/poster/", club.poster, name="league-poster"),
    path("seeding/", club.seeding, name="seeding"),
    path("seasons/new/", seasons.new, name="new-season"),
    path("calendar.ics", club.public_calendar, name="calendar"),
    path("do/<slug:name>/", club_actions.perform, name="club-do"),
]
_season = [
    path("", seasons.table, name="season"),
    path("players/<int:player_id>/", seasons.player, name="season-player"),
    path("points/", seasons.counting, name="season-counting"),
    path("players/", seasons.members, name="season-members"),
    path("settings/", seasons.settings, name="season-settings"),
    path("log/", seasons.log, name="season-log"),
    path("export/<slug:kind>.<slug:extension>", seasons.export, name="season-export"),
    path("do/<slug:name>/", season_actions.perform, name="season-do"),
]
site: list[URLPattern | URLResolver] = [
    path("clubs/<slug:slug>/", include(_club)),
    path("seasons/<slug:slug>/", include(_season)),
    path("link/member/<slug:link>/", links.member, name="member-link"),
    path("link/calendar/<slug:link>/", club.private_calendar, name="calendar-link"),
]
