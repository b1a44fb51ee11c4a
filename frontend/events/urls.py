"""The pages under `events/SLUG/`."""

from importlib import import_module

from django.urls import URLPattern, URLResolver, include, path

from frontend.events.brackets.views import seeds
from frontend.events.cuts.views import cut
from frontend.events.desk import paper
from frontend.events.desk import views as desk
from frontend.events.dispatch import perform
from frontend.events.due.views import overdue
from frontend.events.fixtures.views import next_season, schedule
from frontend.events.groups.views import groups
from frontend.events.ladder.views import history
from frontend.events.phone.views import join, me, opened
from frontend.events.pictures import views as pictures
from frontend.events.public import views as public
from frontend.events.seating.views import plan, seating_rules, swap
from frontend.events.setup.views import general, scoring, scoring_file
from frontend.events.stages.views import stages
from frontend.events.timetable.views import heats, timetable
from frontend.online.choosing import settings as game_settings

_FEATURES = """brackets cuts due entrants fixtures groups ladder pairs phone results rounds seating
setup stages timetable"""
for _feature in _FEATURES.split():
    import_module(f"frontend.events.{_feature}.actions")  # They register themselves.
import_module("frontend.online.actions")

_desk = [
    path("", desk.overview, name="desk"),
    path("players/", desk.players, name="desk-players"),
    path("players/<int:entrant_id>/", desk.player, name="desk-player"),
    path("rounds/<int:number>/", desk.round_results, name="desk-round"),
    path("rounds/<int:number>/seats/", desk.round_seats, name="desk-seats"),
    path("rounds/<int:number>/tables/<int:table_number>/", desk.table, name="desk-table"),
    path("game/", game_settings, name="desk-game"),
    path("rounds/<int:number>/swap/", swap, name="desk-swap"),
    path("rounds/<int:number>/plan/", plan, name="desk-plan"),
    path("next-season/", next_season, name="desk-next-season"),
    path("overdue/", overdue, name="desk-overdue"),
    path("groups/", groups, name="desk-groups"),
    path("picture/", pictures.desk, name="desk-picture"),
    path("seeds/", seeds, name="desk-seeds"),
    path("heats/", heats, name="desk-heats"),
    path("cut/<int:order>/", cut, name="desk-cut"),
    path("format/", stages, name="desk-format"),
    path("timetable/", timetable, name="desk-timetable"),
    path("seating/", seating_rules, name="desk-seating"),
    path("penalties/", desk.penalties, name="desk-penalties"),
    path("share/", desk.share, name="desk-share"),
    path("log/", desk.log, name="desk-log"),
    path("settings/", general, name="desk-settings"),
    path("scoring/", scoring, name="desk-scoring"),
    path("scoring.toml", scoring_file, name="scoring-file"),
]
urlpatterns: list[URLPattern | URLResolver] = [
    path("", public.event, name="event"),
    path("rounds/<int:number>/", public.round_results, name="event-round"),
    path("players/<int:entrant_id>/", public.player, name="event-player"),
    path("picture/", pictures.public, name="event-picture"),
    path("schedule/", schedule, name="event-schedule"),
    path("challenges/", history, name="event-challenges"),
    path("screen/", public.screen, name="screen"),
    path("export/<slug:kind>.<slug:extension>", public.export, name="export"),
    path("print/<slug:kind>/", paper.print_out, name="print"),
    path("join/", join, name="join"),
    path("me/", me, name="me"),
    path("me/opened/", opened, name="link-opened"),
    path("do/<slug:name>/", perform, name="do"),
    path("desk/", include(_desk)),
]
