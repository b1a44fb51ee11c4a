"""Clubs, events and their settings."""

from django.urls import reverse
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.accounts.clubs import clubs_of, organised_club
from tournaments.api import inputs, outputs
from tournaments.api.fields import ConfirmableInput
from tournaments.api.views.base import CONFIRM, EventView, View, paged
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


class ClubsView(View):
    @extend_schema(responses=outputs.ClubOutput(many=True))
    def get(self, request: Request) -> Response:
        """The clubs that you belong to."""
        return Response(outputs.ClubOutput(clubs_of(self.actor), many=True).data)


def _describe_preset(name: str) -> dict[str, object]:
    words = {"name": name, "title": preset_title(name), "summary": preset_summary(name)}
    return {**words, "rules": preset(name).to_data()}


class PresetsView(View):
    @extend_schema(responses=outputs.PresetOutput(many=True))
    def get(self, request: Request) -> Response:
        """The scoring presets."""
        return Response([_describe_preset(name) for name in PRESET_NAMES])


class EventsView(View):
    @paged(outputs.EventSummaryOutput, operation_id="events_list")
    def get(self, request: Request) -> Response:
        """Public events and those of your clubs, newest first."""
        return self.page(listed_events(self.actor), outputs.EventSummaryOutput().to_representation)

    @extend_schema(request=inputs.NewEventInput, responses={201: outputs.EventOutput})
    def post(self, request: Request) -> Response:
        """Create an event."""
        data = self.read(inputs.NewEventInput)
        club = organised_club(self.actor, data.get("club"))
        chosen = {key: data[key] for key in ("slug", "ready_made")}
        event = create_event(club, self.actor, data, scoring=preset(data["preset"]), **chosen)
        return Response(outputs.EventOutput(event).data, 201)


class OneEventView(EventView):
    @extend_schema(responses=outputs.EventOutput)
    def get(self, request: Request) -> Response:
        """An event's settings."""
        return Response(outputs.EventOutput(self.event).data)

    @extend_schema(request=inputs.EventSettingsInput, responses=outputs.EventOutput)
    def patch(self, request: Request) -> Response:
        """Change some of an event's settings."""
        update_event(self.event, self.actor, self.read(inputs.EventSettingsInput, partial=True))
        return Response(outputs.EventOutput(self.event).data)

    @extend_schema(parameters=[CONFIRM], responses={204: None})
    def delete(self, request: Request) -> Response:
        """Delete an event for good. For owners."""
        delete_event(self.event, self.actor, self.confirmed)
        return Response(status=204)


class EventScoringView(EventView):
    @extend_schema(
        parameters=[inputs.OfStageInput],
        request=inputs.ScoringChoiceInput,
        responses=outputs.EventOutput,
    )
    def put(self, request: Request) -> Response:
        """Replace a stage's scoring with a preset, or with rules of your own."""
        data = self.read(inputs.ScoringChoiceInput)
        if len(data) != 1:
            raise Refused(_("Give either a preset or rules."))
        scoring = preset(data["preset"]) if "preset" in data else parse_scoring(data["rules"])
        set_scoring(self.event, self.actor, scoring, self.stage_asked)
        return Response(outputs.EventOutput(self.event).data)


class FinishEventView(EventView):
    @extend_schema(request=ConfirmableInput, responses=outputs.VersionOutput)
    def post(self, request: Request) -> Response:
        """Close every round and mark the standings as final."""
        finish_event(self.event, self.actor, self.read(ConfirmableInput)["confirm"])
        return self.done()


class ReopenEventView(EventView):
    @extend_schema(request=None, responses=outputs.VersionOutput)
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


class LinksView(_LinksView):
    @extend_schema(responses=outputs.LinksOutput)
    def get(self, request: Request) -> Response:
        """The links for the projector, the room and signing up."""
        return self.links()


class RenewScreenLinkView(_LinksView):
    @extend_schema(request=None, responses=outputs.LinksOutput)
    def post(self, request: Request) -> Response:
        """Revoke the projector's link and the room's code, and make new ones."""
        renew_screen_link(self.event, self.actor)
        return self.links()


class RenewSignupLinkView(_LinksView):
    @extend_schema(request=None, responses=outputs.LinksOutput)
    def post(self, request: Request) -> Response:
        """Revoke the sign-up link, and make a new one."""
        renew_signup_link(self.event, self.actor)
        return self.links()


class RenewPlayerLinksView(EventView):
    @extend_schema(request=ConfirmableInput, responses=outputs.VersionOutput)
    def post(self, request: Request) -> Response:
        """Reissue every player's link, which frees every name."""
        links.reissue_all_links(self.event, self.actor, self.read(ConfirmableInput)["confirm"])
        return self.done()


class AnnouncementsView(EventView):
    @extend_schema(responses=outputs.AnnouncementOutput(many=True))
    def get(self, request: Request) -> Response:
        """The announcements that are up, newest first."""
        listed = public_announcements(self.event)
        return Response(outputs.AnnouncementOutput(listed, many=True).data)

    @extend_schema(request=inputs.NewAnnouncementInput, responses={201: outputs.CreatedOutput})
    def post(self, request: Request) -> Response:
        """Show a message on every open page."""
        text = self.read(inputs.NewAnnouncementInput)["text"]
        return self.done(201, id=announcements.announce(self.event, self.actor, text).pk)


class OneAnnouncementView(EventView):
    @extend_schema(responses=outputs.VersionOutput)
    def delete(self, request: Request, announcement: int) -> Response:
        """Take an announcement down."""
        announcements.take_down(self.event, self.actor, announcement)
        return self.done()


class EventLogView(EventView):
    read_role = Role.SCORER

    @paged(outputs.LogEntryOutput)
    def get(self, request: Request) -> Response:
        """Who did what, newest first."""
        return self.page(audit_entries(self.event), outputs.LogEntryOutput().to_representation)
