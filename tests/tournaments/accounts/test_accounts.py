import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from frontend.common import network
from tests.support.evening import refused
from tournaments.accounts import clubs, tokens
from tournaments.demo.club import create_demo, demo_user
from tournaments.errors import Refused
from tournaments.models import ApiToken, Club, Invitation, Membership, Role, User

pytestmark = pytest.mark.django_db
PASSWORD = "a-sample-passphrase"


def new_account(username):
    return {"username": username, "password1": PASSWORD, "password2": PASSWORD}


def test_the_set_up_link_makes_one_owner_and_then_no_link_works(client):
    first, second = (f"/link/set-up/{tokens.create_one_time_link(None)}/" for _ in range(2))
    reply = client.post(first, {"club": "Sample club", **new_account("sample")})
    assert (reply.url, clubs.needs_set_up()) == ("/clubs/sample-club/", False)
    assert [Client().get(link).status_code for link in (first, second)] == [404, 404]


def test_set_up_adopts_the_club_and_user_that_a_command_made(client, capsys):
    call_command("create_token", "sample", "--owner")
    token = capsys.readouterr().out.strip()
    assert clubs.needs_set_up()
    link = f"/link/set-up/{tokens.create_one_time_link(None)}/"
    client.post(link, {"club": "Sample club", **new_account("sample")})
    assert [club.name for club in Club.objects.all()] == ["Sample club"]
    assert tokens.token_user(token).check_password(PASSWORD)


def test_a_weak_password_keeps_the_link_and_what_was_typed(client):
    link = f"/link/set-up/{tokens.create_one_time_link(None)}/"
    weak = {"club": "Sample club", "username": "sample", "password1": "1", "password2": "1"}
    page = client.post(link, weak).text
    assert 'value="Sample club"' in page
    assert "too short" in page
    assert client.get(link).status_code == 200


def test_a_sign_in_link_sets_a_password_once(evening, client, capsys):
    call_command("sign_in_link", evening.owner.user.username)
    link = re.search(r"/link/\S+", capsys.readouterr().out)[0]
    client.post(link, {"new_password1": PASSWORD, "new_password2": PASSWORD})
    assert client.get(evening.url + "desk/").status_code == 200
    assert Client().get(link).status_code == 404


def test_usernames_match_in_any_case_and_guessing_is_locked_out(evening, client):
    name = evening.owner.user.username
    assert Client().post("/sign-in/", {"username": name.upper(), "password": "sample"}).url == "/"
    for attempt in range(10):
        client.post(
            "/sign-in/", {"username": name.upper() if attempt % 2 else name, "password": "x"}
        )
    assert client.post("/sign-in/", {"username": name, "password": "sample"}).status_code == 429


def test_an_invitation_admits_one_person_in_its_role(evening, client):
    link = f"/link/invitation/{clubs.invite(evening.club, evening.owner, Role.SCORER).link}/"
    client.post(link, new_account("helper"))
    assert evening.club.memberships.get(user__username="helper").role == "scorer"
    assert Client().post(link, new_account("second")).status_code == 404


def test_an_invitation_expires_and_never_lowers_a_role(evening):
    invitation = clubs.invite(evening.club, evening.owner, Role.SCORER)
    clubs.accept_invitation(invitation, evening.owner.user)
    assert evening.club.memberships.get().role == "owner"
    old = clubs.invite(evening.club, evening.owner, Role.OWNER)
    Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    with refused("link_spent"):
        clubs.find_invitation(old.link)


def test_only_owners_manage_staff_and_the_last_one_stays(evening):
    organiser = evening.staff("organiser")
    with refused("forbidden"):
        clubs.invite(evening.club, organiser, Role.OWNER)
    with refused("forbidden"):
        clubs.set_role(evening.club, organiser, organiser.user.pk, Role.OWNER)
    with pytest.raises(Refused, match="needs an owner"):
        clubs.set_role(evening.club, evening.owner, evening.owner.user.pk, None)
    clubs.set_role(evening.club, evening.owner, organiser.user.pk, None, ["remove_member"])
    assert evening.browser(organiser).get(evening.url).status_code == 404


def test_a_token_is_not_stored_and_stops_working_when_revoked(evening):
    token = tokens.create_token(evening.owner.user, "Script")
    stored = ApiToken.objects.get()
    assert token not in str(vars(stored))
    tokens.revoke_token(evening.owner.user, stored.pk, ["revoke_token"])
    assert tokens.token_user(token) is None


def test_the_demo_sign_in_needs_the_flag_and_reaches_the_demo_club_only(evening, client, settings):
    create_demo()
    create_demo()
    assert client.post("/sign-in/demo/").status_code == 404
    settings.DEMO = True
    client.post("/sign-in/demo/")
    assert client.get("/events/demo-swiss-evening/desk/").status_code == 200
    assert client.get(evening.url).status_code == 404
    assert client.post("/clubs/", {"name": "Mine now"}).status_code == 403
    with refused("demo"):
        clubs.accept_invitation(clubs.invite(evening.club, evening.owner, Role.OWNER), demo_user())
    assert (clubs.only_club(), Club.objects.count()) == (evening.club, 2)
    assert User.objects.filter(is_demo=True).count() == 1


@pytest.mark.parametrize(
    ("address", "host", "offered"),
    [
        ("127.0.0.1", "localhost:8000", True),
        ("192.0.2.5", "192.0.2.5:8000", True),
        ("192.0.2.77", "192.0.2.5:8000", False),
        ("192.0.2.77", "localhost:8000", False),
        ("127.0.0.1", "tunnel.example.org", False),
    ],
)
def test_the_demo_sign_in_is_for_the_laptop_only(settings, monkeypatch, address, host, offered):
    User.objects.create_user("demo", is_demo=True)
    monkeypatch.setattr(network, "own_addresses", lambda: ["192.0.2.5"])
    settings.DEMO, settings.PUBLIC_URL = True, "https://tunnel.example.org"
    settings.ALLOWED_HOSTS = ["localhost", "192.0.2.5", "tunnel.example.org"]
    visitor = Client(REMOTE_ADDR=address, headers={"Host": host})
    for page in ("/", "/sign-in/"):
        assert ("Sign in to the demo" in visitor.get(page).text) == offered
    assert visitor.post("/sign-in/demo/").status_code == (302 if offered else 404)
    assert (visitor.get("/account/").status_code == 200) == offered


def test_what_cannot_be_undone_is_asked_about_first(evening):
    owner, people = evening.browser(), f"/clubs/{evening.club.slug}/people/"
    me, scorer, partner = evening.owner, evening.staff("scorer"), evening.staff("owner")
    mine, _partners = (clubs.invite(evening.club, each, Role.SCORER) for each in (me, partner))
    tokens.create_token(me.user, "100% mine")

    def access():
        return [list(model.objects.values()) for model in (Membership, Invitation, ApiToken)]

    def asks(code, path, **form):
        before, question = access(), owner.post(path, form)
        assert (question.status_code, f'value="{code}"' in question.text) == (422, True)
        assert access() == before
        assert owner.post(path, {**form, "confirm": code}).status_code == 302
        assert access() != before

    asks("revoke_token", f"/account/tokens/{ApiToken.objects.get().pk}/revoke/")
    asks("withdraw_invitation", people, withdraw=mine.pk)
    asks("remove_member", people, user=scorer.user.pk, role="")
    asks("withdraw_invitation", people, user=partner.user.pk, role="scorer")
    for role in ("owner", "organiser", "owner"):
        assert owner.post(people, {"user": partner.user.pk, "role": role}).status_code == 302
    asks("step_down", people, user=me.user.pk, role="organiser")
