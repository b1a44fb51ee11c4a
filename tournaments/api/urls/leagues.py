from django.urls import URLPattern, URLResolver, include, path

from tournaments.api.leagues import club, members, players, plays, reminders, seasons

_club = [
    path("league/", club.LeagueSettingsView.as_view()),
    path("league/links/member/", club.RenewMemberLinkView.as_view()),
    path("league/links/calendar/", club.RenewCalendarLinkView.as_view()),
    path("league/links/players/", members.OwnLinksView.as_view()),
    path("chat/", reminders.ChatView.as_view()),
    path("chat/test/", reminders.ChatTestView.as_view()),
    path("games/", club.GamesView.as_view()),
    path("games/<int:game>/", club.OneGameView.as_view()),
    path("releases/<slug:event>/", club.ReleaseView.as_view()),
    path("seeds/<slug:event>/", club.SeedsView.as_view()),
    path("exports/plays.<slug:extension>", plays.PlaysExportView.as_view()),
    path("plays/", plays.PlaysView.as_view()),
    path("plays/<int:play>/", plays.OnePlayView.as_view()),
    path("plays/<int:play>/approve/", plays.ApprovePlayView.as_view()),
    path("plays/<int:play>/restore/", plays.RestorePlayView.as_view()),
    path("ratings/", players.RatingsView.as_view()),
    path("players/", players.ClubPlayersView.as_view()),
    path("players/<int:player>/", players.OneClubPlayerView.as_view()),
    path("players/<int:player>/history/", players.PlayerHistoryView.as_view()),
    path("players/<int:player>/merge/", players.MergeView.as_view()),
    path("players/<int:player>/anonymise/", players.AnonymiseView.as_view()),
    path("players/<int:player>/link/", players.OwnLinkView.as_view()),
    path("players/<int:player>/page/", members.MembersPageView.as_view()),
    path("players/<int:player>/reminders/", reminders.OwnRemindersView.as_view()),
    path("seasons/", seasons.SeasonsView.as_view()),
]
_season = [
    path("", seasons.OneSeasonView.as_view()),
    path("standings/", seasons.SeasonStandingsView.as_view()),
    path("teams/", seasons.SeasonTeamsView.as_view()),
    path("players/<int:player>/", seasons.MemberView.as_view()),
    path("openings/", seasons.OpeningsView.as_view()),
    path("events/", seasons.SeasonEventsView.as_view()),
    path("events/<slug:event>/", seasons.OneSeasonEventView.as_view()),
    path("games/<int:game>/", seasons.GameWeightView.as_view()),
    path("divisions/", seasons.DivisionsView.as_view()),
    path("close/", seasons.CloseSeasonView.as_view()),
    path("reopen/", seasons.ReopenSeasonView.as_view()),
    path("next/", seasons.NextSeasonView.as_view()),
    path("log/", seasons.SeasonLogView.as_view()),
    path("exports/<slug:kind>.<slug:extension>", seasons.SeasonExportView.as_view()),
]
site: list[URLPattern | URLResolver] = [
    path("clubs/<slug:slug>/", include(_club)),
    path("seasons/<slug:slug>/", include(_season)),
]
