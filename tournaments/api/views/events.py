"""Clubs, events and their settings."""

from django.urls import reverse
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.accounts.clubs import listed_clubs, organised_club
from tournaments.api import inputs, outputs
from tournaments.api.fields import ConfirmableInput
from tournaments.api.views.base import CONFIRM, Data, EventView, View, no_content, paged, takes
from tournaments.errors import Refused
from tournaments.events import announcements
from tournaments.events.access import listed_events
from tournaments.events.announcements import public_announcements
from tournaments.events.audit import audit_entries
from tournaments.events.entrants import links
from tournaments.events.setup.deleting import delete_event
from tournaments.events.setup.settings import (
    create_event,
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
        return Response(outputs.ClubOutput(listed_clubs(self.actor), many=True).data)


def _describe_preset(name: str) -> dict[str, object]:
    words = {"name": name, "title": preset_title(name), "summary": preset_summary(name)}
    return {**words, "rules": preset(name).to_data()}


class PresetsView(View):
    @extend_schema(responses=outputs.PresetOutput(many=True))
    def get(self, request: Request) -> Response:
        """The scoring presets."""
        return Response([_describe_preset(name) for name in PRESET_NAMES])


class EventsView(View):
    output = outputs.EventOutput

    @paged(outputs.EventSummaryOutput, operation_id="events_list")
    def get(self, request: Request) -> Response:
        """Public events and those of your clubs, newest first."""
        return self.page(listed_events(self.actor), outputs.EventSummaryOutput)

    @takes(inputs.NewEventInput, responses={201: output})
    def post(self, data: Data) -> Response:
        """Create an event."""
        club = organised_club(self.actor, data.get("club"))
        chosen = {key: data[key] for key in ("slug", "ready_made")}
        scoring = preset(data["preset"]) if "preset" in data else None
        event = create_event(club, self.actor, data, scoring=scoring, **chosen)
        return self.reply(event, 201)


class OneEventView(EventView):
    output = outputs.EventOutput

    def get(self, request: Request) -> Response:
        """An event's settings."""
        return self.reply(self.event)

    @takes(inputs.EventSettingsInput, partial=True)
    def patch(self, data: Data) -> Response:
        """Change some of an event's settings."""
        update_event(self.event, self.actor, data)
        return self.reply(self.event)

    @extend_schema(parameters=[CONFIRM])
    @no_content
    def delete(self, request: Request) -> None:
        """Delete an event for good. For owners."""
        delete_event(self.event, self.actor, self.confirmed)


class EventScoringView(EventView):
    output = outputs.EventOutput

    @takes(inputs.ScoringChoiceInput, parameters=[inputs.OfStageInput])
    def put(self, data: Data) -> Response:
        """Replace a stage's scoring with a preset, or with rules of your own."""
        if len(data) != 1:
            raise Refused(_("Give either a preset or rules."))
        scoring = preset(data["preset"]) if "preset" in data else parse_scoring(data["rules"])
        set_scoring(self.event, self.actor, scoring, self.stage_asked)
        return self.reply(self.event)


class FinishEventView(EventView):
    @takes(ConfirmableInput)
    def post(self, data: Data) -> Response:
        """Close every round and mark the standings as final."""
        finish_event(self.event, self.actor, data["confirm"])
        return self.done()


class ReopenEventView(EventView):
    def post(self, request: Request) -> Response:
        """Undo finishing."""
        reopen_event(self.event, self.actor)
        return self.done()


class _LinksView(EventView):
    output = outputs.LinksOutput
    read_role = Role.ORGANISER

    def links(self) -> Response:
        return self.done(
            screen=reverse("screen-link", args=[self.event.screen_link]),
            room=reverse("room-link", args=[self.event.room_code]),
            signup=reverse("signup", args=[self.event.signup_link]),
        )


class LinksView(_LinksView):
    def get(self, request: Request) -> Response:
        """The links for the projector, the room and signing up."""
        return self.links()


class RenewScreenLinkView(_LinksView):
    def post(self, request: Request) -> Response:
        """Revoke the projector's link and the room's code, and make new ones."""
        renew_screen_link(self.event, self.actor)
        return self.links()


class RenewSignupLinkView(_LinksView):
    def post(self, request: Request) -> Response:
        """Revoke the sign-up link, and make a new one."""
        renew_signup_link(self.event, self.actor)
        return self.links()


class RenewPlayerLinksView(EventView):
    @takes(ConfirmableInput)
    def post(self, data: Data) -> Response:
        """Reissue every player's link, which frees every name."""
        links.reissue_all_links(self.event, self.actor, data["confirm"])
        return self.done()


class AnnouncementsView(EventView):
    @extend_schema(responses=outputs.AnnouncementOutput(many=True))
    def get(self, request: Request) -> Response:
        """The announcements that are up, newest first."""
        listed = public_announcements(self.event)
        return Response(outputs.AnnouncementOutput(listed, many=True).data)

    @takes(inputs.NewAnnouncementInput, responses={201: outputs.CreatedOutput})
    def post(self, data: Data) -> Response:
        """Show a message on every open page."""
        return self.done(201, id=announcements.announce(self.event, self.actor, data["text"]).pk)


class OneAnnouncementView(EventView):
    def delete(self, request: Request, announcement: int) -> Response:
        """Take an announcement down."""
        announcements.take_down(self.event, self.actor, announcement)
        return self.done()


class EventLogView(EventView):
    read_role = Role.SCORER

    @paged(outputs.LogEntryOutput)
    def get(self, request: Request) -> Response:
        """Who did what, newest first."""
        return self.page(audit_entries(self.event), outputs.LogEntryOutput)
