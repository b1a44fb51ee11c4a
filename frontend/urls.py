"""Paths under `link/`, `r/` and `matches/` hold secrets, which config/logs.py redacts."""

from django.urls import include, path
from django.views.i18n import set_language

from frontend.accounts import views as accounts
from frontend.events.seating import public_planner
from frontend.events.setup.views import new_event
from frontend.site import clubs, home, links
from tournaments.online.hosted_game import GAMES

urlpatterns = [
    path("", home.home, name="home"),
    path("healthz", home.health),
    path("language/", set_language, name="language"),
    path("check/", home.check, name="check"),
    path("connection/", home.connection, name="connection"),
    path("sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-in/demo/", accounts.demo_sign_in, name="demo-sign-in"),
    path("sign-in/forgotten/", accounts.forgotten_password, name="forgotten-password"),
    path("sign-out/", accounts.sign_out, name="sign-out"),
    path("account/", accounts.account, name="account"),
    path("account/email/", accounts.email_address, name="email-address"),
    path("account/tokens/<int:token_id>/revoke/", accounts.revoke_token, name="revoke-token"),
    path("clubs/", clubs.create, name="new-club"),
    path("clubs/<slug:slug>/", clubs.club, name="club"),
    path("clubs/<slug:slug>/people/", clubs.people, name="club-people"),
    path("clubs/<slug:slug>/new/", new_event, name="new-event"),
    path("clubs/<slug:slug>/import/", clubs.import_event, name="import"),
    # Before the events, so that a game can have print-outs of its own.
    *(path("", include(game.urls)) for game in GAMES.values() if game.urls),
    path("events/<slug:slug>/", include("frontend.events.urls")),
    path("", include("frontend.online.urls")),
    path("", include("frontend.leagues.urls")),
    path("", include("frontend.nights.urls")),
    path("", include("frontend.exchange.urls")),
    path("", include("frontend.reminders.urls")),
    path("planner/", public_planner.planner, name="planner"),
    path("link/rotation/<slug:key>/", public_planner.rotation, name="rotation"),
    path("r/", links.typed_room_code, name="room-code"),
    path("r/<slug:code>/", links.room, name="room-link"),
    path("link/set-up/<slug:link>/", accounts.set_up, name="set-up"),
    path("link/sign-in/<slug:link>/", accounts.sign_in_link, name="sign-in-link"),
    path("link/invitation/<slug:link>/", accounts.invitation, name="invitation"),
    path("link/screen/<slug:link>/", links.screen, name="screen-link"),
    path("link/player/<slug:link>/", links.player, name="player-link"),
    path("link/sign-up/<slug:link>/", links.sign_up, name="signup"),
]
