"""A club's pages: its events, its people, and making or importing an event."""

from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from frontend.accounts.forms import MemberForm, NameForm
from frontend.common.forms import posted, whole_number
from frontend.common.pages import actor, is_enhanced
from frontend.events.setup.forms import ImportForm
from frontend.exchange.sheet import posted_roles, sheet_context
from frontend.leagues.pages import ClubVisit, league_page
from frontend.leagues.plays.views import latest_plays
from tournaments.accounts import clubs
from tournaments.accounts.actor import role_in
from tournaments.errors import NotFound, Refused
from tournaments.events.access import listed_events
from tournaments.exchange.imports import import_results
from tournaments.exchange.uploads import event_sheet, event_spellings, read_event_upload
from tournaments.files import Ambiguous
from tournaments.files.result_columns import RESULT_ROLES
from tournaments.leagues.access import league_access
from tournaments.models import Club, Role, User

_PREVIEW_ROWS = 20


@login_required
@require_POST
def create(request: HttpRequest) -> HttpResponse:
    name, zone = posted(NameForm, request)["name"], request.POST.get("time_zone", "")
    made = clubs.create_club(cast(User, request.user), name, zone)
    return redirect("club", made.slug)


def club(request: HttpRequest, slug: str) -> HttpResponse:
    """Staff who follow a bookmark are asked to sign in, whether or not there is such a club."""
    try:
        return _overview(request, slug)
    except NotFound:
        if request.user.is_authenticated:
            raise
        return redirect_to_login(request.get_full_path())


@league_page()
def _overview(visit: ClubVisit) -> HttpResponse:
    access = visit.access
    return visit.render(
        "clubs/club.html",
        clubs=[visit.club] if access.is_staff else [],
        page=visit.page_of(listed_events(access.actor, visit.club), 30),
        seasons=access.seasons(),
        plays=latest_plays(access, 4),
    )


@login_required
def people(request: HttpRequest, slug: str) -> HttpResponse:
    found = clubs.find_club(actor(request), slug, Role.OWNER)
    if request.method == "POST":
        _change_people(request, found)
        still_owner = role_in(found.pk, actor(request)) == Role.OWNER
        return redirect("club-people", slug) if still_owner else redirect("home")
    context = {
        "roles": Role.choices,
        "members": clubs.staff_of(found),
        "invitations": clubs.open_invitations(club=found),
    }
    return ClubVisit(request, league_access(slug, actor(request))).render(
        "clubs/people.html", **context
    )


def _change_people(request: HttpRequest, club: Club) -> None:
    owner, confirmed = actor(request), request.POST.getlist("confirm")
    if "name" in request.POST:
        clubs.rename_club(club, owner, posted(NameForm, request)["name"])
    elif "withdraw" in request.POST:
        clubs.withdraw_invitation(club, owner, whole_number(request.POST["withdraw"]), confirmed)
    elif (data := posted(MemberForm, request))["user"] is not None:
        role = Role(data["role"]) if data["role"] else None
        clubs.set_role(club, owner, data["user"], role, confirmed)
    else:
        clubs.invite(club, owner, Role(data["role"] or Role.SCORER))
    messages.success(request, _("Saved."))


@login_required
def import_event(request: HttpRequest, slug: str) -> HttpResponse:
    found = clubs.find_club(actor(request), slug, Role.ORGANISER)
    if request.method != "POST":
        return render(request, "clubs/import.html", {"club": found, "form": ImportForm()})
    form = request.POST.dict() | posted(ImportForm, request)
    if roles := ",".join(posted_roles(request.POST)):
        form["columns"] = roles
    # Nobody has yet seen what a changed role gives.
    preview = "import" not in request.POST or roles != form.get("shown_columns", roles)
    try:
        imported = import_results(found, actor(request), read_event_upload(form), preview=preview)
    except Refused as refusal:
        if not (roles and preview) or isinstance(refusal, Ambiguous):
            raise
        # The sheet stays, so that the role can be put right.
        context = {**sheet_context(event_sheet(form), RESULT_ROLES), "refusal": refusal}
        return _results_preview(request, found, context)
    if not preview:
        messages.success(request, _("Imported. Its results can still be corrected."))
        return redirect("desk", imported.event.slug)
    context = {
        **sheet_context(imported.columns, RESULT_ROLES),
        "imported": imported,
        "rows": imported.standings.rows[:_PREVIEW_ROWS],
        "spellings": event_spellings(form),
        "encoding": form.get("encoding", ""),
    }
    return _results_preview(request, found, context)


def _results_preview(request: HttpRequest, found: Club, context: dict[str, Any]) -> HttpResponse:
    if is_enhanced(request):
        return render(request, "clubs/preview.html", context)
    context |= {"club": found, "form": ImportForm(initial=request.POST.dict())}
    return render(request, "clubs/import.html", context)
