from django.urls import URLPattern, URLResolver, include, path

from tournaments.api.leagues import club, players, plays, seasons

_club = [
    path("league/", club.Settings.as_view()),
    path("league/links/member/", club.RenewMemberLink.as_view()),
    path("league/links/calendar/", club.RenewCalendarLink.as_view()),
    path("games/", club.Games.as_view()),
    path("games/<int:game>/", club.OneGame.as_view()),
    path("releases/<slug:event>/", club.Release.as_view()),
    path("seeds/<slug:event>/", club.Seeds.as_view()),
    path("plays/", plays.Plays.as_view()),
    path("plays/<int:play>/", plays.OnePlay.as_view()),
    path("plays/<int:play>/approve/", plays.ApprovePlay.as_view()),
    path("plays/<int:play>/restore/", plays.RestorePlay.as_view()),
    path("ratings/", players.Ratings.as_view()),
    path("players/", players.Players.as_view()),
    path("players/<int:player>/", players.OnePlayer.as_view()),
    path("players/<int:player>/history/", players.History.as_view()),
    path("players/<int:player>/merge/", players.Merge.as_view()),
    path("players/<int:player>/anonymise/", players.Anonymise.as_view()),
    path("players/<int:player>/link/", players.OwnLink.as_view()),
    path("seasons/", seasons.Seasons.as_view()),
]
_season = [
    path("", seasons.OneSeason.as_view()),
    path("standings/", seasons.Standings.as_view()),
    path("teams/", seasons.Teams.as_view()),
    path("players/<int:player>/", seasons.Member.as_view()),
    path("events/", seasons.Events.as_view()),
    path("events/<slug:event>/", seasons.OneEvent.as_view()),
    path("games/<int:game>/", seasons.GameWeight.as_view()),
    path("divisions/", seasons.Divisions.as_view()),
    path("close/", seasons.Close.as_view()),
    path("reopen/", seasons.Reopen.as_view()),
    path("next/", seasons.Next.as_view()),
    path("log/", seasons.Log.as_view()),
    path("exports/<slug:kind>.<slug:extension>", seasons.Export.as_view()),
]
site: list[URLPattern | URLResolver] = [
    path("clubs/<slug:slug>/", include(_club)),
    path("seasons/<slug:slug>/", include(_season)),
]
