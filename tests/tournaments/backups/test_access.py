"""A restore takes the data back, but lets nobody back in."""

import shutil

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client

from tests.support.backups import (
    SAMPLES,
    holder_of,
    installed,
    put_empty_database,
    ruin,
    run,
)
from tests.support.evening import Evening
from tournaments.accounts import clubs, tokens
from tournaments.accounts.actor import Actor
from tournaments.backups import automatic
from tournaments.backups.accounts import GRANTS
from tournaments.backups.links import HOLDERS
from tournaments.events.entrants import links
from tournaments.leagues.change import league_of
from tournaments.leagues.players.editing import set_own_link
from tournaments.leagues.settings import renew_link
from tournaments.members.calendar import set_own_calendar
from tournaments.models import Entrant, Event, Membership, Player, Role, User
from tournaments.models.fields import new_link, new_room_code


class Yes:
    def __contains__(self, _question):
        return True


YES = Yes()


def opens(path):
    return Client().get(path).status_code in (200, 302)


def link_of(name):
    return f"/link/player/{Entrant.objects.get(event__slug='tonight', name=name).link}/"


def roles(night):
    return dict(night.club.memberships.values_list("user__username", "role"))


@pytest.fixture
def night(laptop):
    night = Evening(name="Tonight", public=True)
    night.enter(4)
    league_of(night.club)
    return night


@pytest.fixture
def early(tmp_path):
    return tmp_path / "early.backup"


def all_links(night):
    event, own = Event.objects.get(pk=night.event.pk), league_of(night.club)
    members = night.club.players.exclude(link="").values_list("link", flat=True)
    calendars = night.club.players.exclude(calendar_link="").values_list("calendar_link", flat=True)
    return {
        *(f"/link/my-calendar/{link}/" for link in calendars),
        *(f"/link/screen/{event.screen_link}/", f"/link/sign-up/{event.signup_link}/"),
        *(f"/r/{event.room_code}/", f"/link/calendar/{own.calendar_link}/"),
        *(f"/link/member/{link}/" for link in (own.member_link, *members)),
        *(f"/link/player/{each.link}/" for each in event.entrants.all()),
        *(f"/link/invitation/{each.link}/" for each in night.club.invitations.all()),
    }


def test_every_secret_in_the_models_is_kept_or_can_never_be_revoked():
    secrets = {
        (model.__name__, field.name)
        for model in apps.get_app_config("tournaments").get_models()
        for field in model._meta.fields
        if field.default in (new_link, new_room_code)
        or field.name.endswith(("link", "code", "token", "digest"))
    }
    kept = {(each.model.__name__, link) for each in HOLDERS for link in each.links}
    kept |= {(each.model.__name__, column) for each in GRANTS for column in each.unique}
    # See backups/recipients.py.
    kept.add(("Recipient", "link"))
    assert secrets - kept == {("Match", "key"), ("Rotation", "key")}


@pytest.mark.parametrize(
    "database", ["sound", "damaged", "lost", pytest.param("postgresql", marks=pytest.mark.slow)]
)
def test_whatever_was_revoked_stays_revoked(request, laptop, early, database, capsys):
    url = request.getfixturevalue("postgres").new_database() if database == "postgresql" else ""
    with installed(laptop, url):
        night = Evening(name="Tonight", public=True)
        night.enter(4)
        club, owner = night.club, night.owner
        removed, lowered, heir = (night.staff(role) for role in ("organiser", "owner", "scorer"))
        ana, bo, chidi, dara = club.players.order_by("name")
        for member in (ana, bo, chidi):
            set_own_link(club, owner, member.pk, wanted=True)
        daras = Actor(links=[set_own_link(club, owner, dara.pk, wanted=True).link])
        for member in club.players.all():
            set_own_calendar(club, Actor(links=[member.link]), member.pk, wanted=True)
        invitation = clubs.invite(club, owner, Role.OWNER)
        token, sign_in = (
            tokens.create_token(heir.user, "Old"),
            tokens.create_one_time_link(heir.user),
        )
        signed_out, signed_in = night.browser(heir), night.browser(heir)
        old_links = all_links(night)
        run("backup", early)

        night.enter(["Later"])
        clubs.set_role(club, owner, removed.user.pk, None, YES)
        clubs.set_role(club, owner, lowered.user.pk, Role.SCORER, YES)
        newcomer = night.staff("owner")
        clubs.withdraw_invitation(club, owner, invitation.pk, YES)
        clubs.set_role(club, owner, owner.user.pk, None, YES)
        clubs.invite(club, newcomer, Role.SCORER)
        tokens.revoke_token(heir.user, heir.user.tokens.get().pk, YES)
        tokens.withdraw_one_time_links(heir.user)
        new_token = tokens.create_token(newcomer.user, "New")
        copied = Client()
        copied.cookies["roundhouse_session"] = signed_out.cookies["roundhouse_session"].value
        signed_out.post("/sign-out/")
        owner.user.set_password("changed")
        owner.user.save()
        Event.objects.filter(pk=night.event.pk).update(
            screen_link=new_link(), signup_link=new_link(), room_code=new_room_code(), public=False
        )
        links.reissue_all_links(night.event, newcomer, YES)
        for which in ("member", "calendar"):
            renew_link(club, newcomer, which, YES)
        set_own_link(club, newcomer, ana.pk, wanted=False)
        set_own_link(club, newcomer, bo.pk, wanted=True)
        set_own_calendar(club, daras, dara.pk, wanted=True)
        old_links.remove(f"/link/member/{daras.links[0]}/")
        Player.objects.filter(pk=chidi.pk).delete()
        new_links, new_roles = all_links(night) - {link_of("Later")}, roles(night)

        if database in ("damaged", "lost"):
            automatic.make_backup(automatic.Kind.CHANGES, "")
            ruin(laptop, database)
        run("restore", early)

        assert not Entrant.objects.filter(name="Later").exists()
        assert Player.objects.filter(pk=chidi.pk).exists()
        assert [path for path in old_links | {f"/link/sign-in/{sign_in}/"} if opens(path)] == []
        assert [path for path in new_links if not opens(path)] == []
        assert roles(night) == new_roles
        assert (tokens.token_user(token), tokens.token_user(new_token)) == (None, newcomer.user)
        assert User.objects.get(pk=owner.user.pk).check_password("changed")
        assert [each.get("/account/").status_code for each in (copied, signed_in)] == [302, 200]
        assert not opens(night.url)
        assert "Stays private: Tonight" in capsys.readouterr().err


def test_hunting_through_backups_loses_no_revocation_and_no_link(night, good, early, tmp_path):
    token = tokens.create_token(night.owner.user, "Script")
    kept, revoked = link_of("Ana"), link_of("Bo")
    run("backup", early)
    links.reissue_link(*night.desk, Entrant.objects.get(event=night.event, name="Bo").pk)
    night.enter(["Later"])
    renewed, later, staff = link_of("Bo"), link_of("Later"), roles(night)
    run("restore", good)
    assert not Event.objects.filter(slug="tonight").exists()
    run("restore", early)
    assert [opens(path) for path in (kept, revoked, renewed, later)] == [True, False, True, False]
    run("restore", automatic.list_backups()[0].path)
    assert [opens(path) for path in (kept, revoked, renewed, later)] == [True, False, True, True]
    assert (tokens.token_user(token), roles(night)) == (night.owner.user, staff)


def test_a_deleted_event_returns_with_its_last_links_and_a_removed_player_with_a_new_one(
    night, early
):
    kept, revoked, of_removed = link_of("Ana"), link_of("Bo"), link_of("Chidi")
    run("backup", early)
    night.event.entrants.filter(name="Bo").update(link=new_link())
    night.event.entrants.filter(name="Chidi").delete()
    automatic.make_backup(automatic.Kind.CHANGES, "")
    Event.objects.filter(pk=night.event.pk).delete()
    run("restore", early)
    assert [opens(path) for path in (kept, revoked, of_removed)] == [True, False, False]
    assert opens(link_of("Chidi"))


def test_a_link_that_a_merge_moved_has_one_holder_afterwards(night, early):
    ana, bo, *_others = night.club.players.order_by("name")
    set_own_link(night.club, night.owner, bo.pk, wanted=True)
    link = Player.objects.get(pk=bo.pk).link
    run("backup", early)
    Player.objects.filter(pk=bo.pk).delete()
    Player.objects.filter(pk=ana.pk).update(link=link)
    run("restore", early)
    assert [Player.objects.get(pk=each.pk).link for each in (ana, bo)] == [link, ""]


def test_another_installations_backup_takes_nothing_from_the_same_ids(good, tmp_path, capsys):
    with installed(put_empty_database(tmp_path / "other")):
        run("create_token", "sample", "--owner")
        own_token = capsys.readouterr().out.strip()
        other = Evening()
        other.enter(4)
        own_links = all_links(other)
        run("restore", good)
        assert "nothing newer is known" in capsys.readouterr().err
        assert tokens.token_user(own_token) is None
        assert not any(map(opens, own_links))
        assert tokens.token_user(SAMPLES["token"]).username == "sample"
        assert opens(f"/link/player/{SAMPLES['player_link']}/")
        assert holder_of("desk_session").get("/events/night/desk/").status_code == 200


def copy_of(laptop, folder):
    folder.mkdir()
    connection.close()
    shutil.copy(laptop / "roundhouse.sqlite3", folder)
    return installed(folder)


def test_ids_given_out_twice_in_two_copies_let_nobody_in_as_another(night, laptop, early, tmp_path):
    with copy_of(laptop, tmp_path / "server"):
        theirs = night.staff("scorer").user
        their_token = tokens.create_token(theirs, "Theirs")
        night.enter(["Theirs"])
        run("backup", early)
    ours = night.staff("owner").user
    our_token = tokens.create_token(ours, "Ours")
    night.enter(["Ours"])
    our_link, browser = link_of("Ours"), night.browser(Actor(ours))
    assert ours.pk == theirs.pk
    run("restore", early)
    assert not opens(our_link)
    assert tokens.token_user(our_token).username == ours.username
    assert tokens.token_user(their_token).username == theirs.username
    assert (roles(night)[ours.username], roles(night)[theirs.username]) == ("owner", "scorer")
    assert theirs.username not in browser.get("/account/").text


def test_a_backup_that_is_further_on_than_the_database_has_the_last_word(
    night, laptop, early, tmp_path
):
    organiser = night.staff("organiser").user
    with copy_of(laptop, tmp_path / "server"):
        clubs.set_role(night.club, night.owner, organiser.pk, None, YES)
        run("backup", early)
    run("restore", early)
    assert not Membership.objects.filter(user=organiser).exists()
