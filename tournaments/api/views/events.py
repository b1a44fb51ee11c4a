"""Clubs, events and their settings."""

from django.urls import reverse
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.accounts.clubs import clubs_of, organised_club
from tournaments.api import inputs, outputs
from tournaments.api.fields import ConfirmableInput
from tournaments.api.views.base import CONFIRM, EventView, View
from tournaments.errors import Refused
from tournaments.events import announcements
from tournaments.events.access import listed_events
from tournaments.events.announcements import public_announcements
from tournaments.events.audit import audit_entries
from tournaments.events.entrants import links
from tournaments.events.setup.settings import (
    create_event,
    delete_event,
    finish_event,
    renew_screen_link,
    renew_signup_link,
    reopen_event,
    set_scoring,
    update_event,
)
from tournaments.models import Role
from tournaments.scoring import PRESET_NAMES, parse_scoring, preset, preset_summary, preset_title


class Clubs(View):
    @extend_schema(responses=outputs.Club(many=True))
    def get(self, request: Request) -> Response:
        """The clubs that you belong to."""
        return Response(outputs.Club(clubs_of(self.actor), many=True).data)


class Presets(View):
    @extend_schema(responses=outputs.Preset(many=True))
    def get(self, request: Request) -> Response:
        """The scoring presets."""
        return Response(
            [
                {
                    "name": name,
                    "title": preset_title(name),
                    "summary": preset_summary(name),
                    "rules": preset(name).to_data(),
                }
                for name in PRESET_NAMES
            ]
        )


class Events(View):
    @extend_schema(
        "events_list", parameters=[inputs.Paging], responses=outputs.page_of(outputs.EventSummary)
    )
    def get(self, request: Request) -> Response:
        """Public events and those of your clubs, newest first."""
        return self.page(listed_events(self.actor), outputs.EventSummary().to_representation)

    @extend_schema(request=inputs.NewEvent, responses={201: outputs.Event})
    def post(self, request: Request) -> Response:
        """Create an event."""
        data = self.read(inputs.NewEvent)
        club = organised_club(self.actor, data.get("club"))
        scoring = preset(data["preset"])
        event = create_event(
            club,
            self.actor,
            data,
            slug=data["slug"],
            scoring=scoring,
            ready_made=data["ready_made"],
        )
        return Response(outputs.Event(event).data, 201)


class OneEvent(EventView):
    @extend_schema(responses=outputs.Event)
    def get(self, request: Request) -> Response:
        """An event's settings."""
        return Response(outputs.Event(self.event).data)

    @extend_schema(request=inputs.EventSettings, responses=outputs.Event)
    def patch(self, request: Request) -> Response:
        """Change some of an event's settings."""
        update_event(self.event, self.actor, self.read(inputs.EventSettings, partial=True))
        return Response(outputs.Event(self.event).data)

    @extend_schema(parameters=[CONFIRM], responses={204: None})
    def delete(self, request: Request) -> Response:
        """Delete an event for good. For owners."""
        delete_event(self.event, self.actor, self.confirmed)
        return Response(status=204)


class EventScoring(EventView):
    @extend_schema(
        parameters=[inputs.OfStage], request=inputs.ScoringChoice, responses=outputs.Event
    )
    def put(self, request: Request) -> Response:
        """Replace a stage's scoring with a preset, or with rules of your own."""
        data = self.read(inputs.ScoringChoice)
        if len(data) != 1:
            raise Refused(_("Give either a preset or rules."))
        scoring = preset(data["preset"]) if "preset" in data else parse_scoring(data["rules"])
        set_scoring(self.event, self.actor, scoring, self.stage_asked)
        return Response(outputs.Event(self.event).data)


class Finish(EventView):
    @extend_schema(request=ConfirmableInput, responses=outputs.Version)
    def post(self, request: Request) -> Response:
        """Close every round and mark the standings as final."""
        finish_event(self.event, self.actor, self.read(ConfirmableInput)["confirm"])
        return self.done()


class Reopen(EventView):
    @extend_schema(request=None, responses=outputs.Version)
    def post(self, request: Request) -> Response:
        """Undo finishing."""
        reopen_event(self.event, self.actor)
        return self.done()


class _LinksView(EventView):
    read_role = Role.ORGANISER

    def links(self) -> Response:
        return self.done(
            screen=reverse("screen-link", args=[self.event.screen_link]),
            room=reverse("room-link", args=[self.event.room_code]),
            signup=reverse("signup", args=[self.event.signup_link]),
        )


class Links(_LinksView):
    @extend_schema(responses=outputs.Links)
    def get(self, request: Request) -> Response:
        """The links for the projector, the room and signing up."""
        return self.links()


class RenewScreenLink(_LinksView):
    @extend_schema(request=None, responses=outputs.Links)
    def post(self, request: Request) -> Response:
        """Revoke the projector's link and the room's code, and make new ones."""
        renew_screen_link(self.event, self.actor)
        return self.links()


class RenewSignupLink(_LinksView):
    @extend_schema(request=None, responses=outputs.Links)
    def post(self, request: Request) -> Response:
        """Revoke the sign-up link, and make a new one."""
        renew_signup_link(self.event, self.actor)
        return self.links()


class RenewPlayerLinks(EventView):
    @extend_schema(request=ConfirmableInput, responses=outputs.Version)
    def post(self, request: Request) -> Response:
        """Reissue every player's link, which frees every name."""
        links.reissue_all_links(self.event, self.actor, self.read(ConfirmableInput)["confirm"])
        return self.done()


class Announcements(EventView):
    @extend_schema(responses=outputs.Announcement(many=True))
    def get(self, request: Request) -> Response:
        """The announcements that are up, newest first."""
        return Response(outputs.Announcement(public_announcements(self.event), many=True).data)

    @extend_schema(request=inputs.NewAnnouncement, responses={201: outputs.Created})
    def post(self, request: Request) -> Response:
        """Show a message on every open page."""
        text = self.read(inputs.NewAnnouncement)["text"]
        return self.done(201, id=announcements.announce(self.event, self.actor, text).pk)


class OneAnnouncement(EventView):
    @extend_schema(responses=outputs.Version)
    def delete(self, request: Request, announcement: int) -> Response:
        """Take an announcement down."""
        announcements.take_down(self.event, self.actor, announcement)
        return self.done()


class Log(EventView):
    read_role = Role.SCORER

    @extend_schema(parameters=[inputs.Paging], responses=outputs.page_of(outputs.LogEntry))
    def get(self, request: Request) -> Response:
        """Who did what, newest first."""
        return self.page(audit_entries(self.event), outputs.LogEntry().to_representation)
