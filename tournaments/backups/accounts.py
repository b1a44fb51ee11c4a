"""Accounts, roles, tokens and invitations, which a restore must not take back."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session

from tournaments.accounts.backends import find_user
from tournaments.backups.schema import current
from tournaments.db.ids import last_id, set_last_id
from tournaments.models import ApiToken, Club, Invitation, Membership, OneTimeLink, User


class Grant(NamedTuple):
    """A model each row of which lets somebody in. It is its club's, or else its user's."""

    model: Any
    user: str
    unique: tuple[str, ...]
    of_club: bool = False


GRANTS = (
    Grant(ApiToken, "user", ("digest",)),
    Grant(OneTimeLink, "user", ("digest",)),
    Grant(Membership, "user", ("club_id", "user_id"), of_club=True),
    Grant(Invitation, "created_by", ("link",), of_club=True),
)


def _key(holder: User | Club | None) -> Hashable:
    """The same in every copy of an installation, and never given to another as an id can be."""
    if isinstance(holder, Club):
        return holder.pk, holder.slug
    return holder and (holder.date_joined, holder.username.casefold())


@dataclass
class Accounts:
    users: dict[Hashable, User] = field(default_factory=dict)
    # By the user or club that has them, even if that has none. A set-up link has neither.
    grants: dict[tuple[Grant, Hashable], list[Any]] = field(default_factory=dict)
    # For each user, the keys of all the sessions that were open beside their account.
    sessions: dict[Hashable, frozenset[str]] = field(default_factory=dict)
    last_ids: dict[Any, int] = field(default_factory=lambda: defaultdict(int))

    @classmethod
    def read(cls) -> "Accounts":
        found = cls({_key(user): user for user in User.objects.all()})
        clubs = [_key(club) for club in Club.objects.all()]
        for grant in GRANTS:
            holders = clubs if grant.of_club else [*found.users, None]
            found.grants |= {(grant, holder): [] for holder in holders}
            for row in grant.model.objects.select_related(grant.user, *["club"] * grant.of_club):
                found.grants[grant, _key(row.club if grant.of_club else row.user)].append(row)
        for model in (User, *(grant.model for grant in GRANTS)):
            found.last_ids[model] = last_id(current(), model)
        open_sessions = frozenset(Session.objects.values_list("pk", flat=True))
        found.sessions = dict.fromkeys(found.users, open_sessions)
        return found

    def add_older(self, older: "Accounts") -> None:
        self.users = older.users | self.users
        self.grants = older.grants | self.grants
        self.sessions = older.sessions | self.sessions
        for model, last in older.last_ids.items():
            self.last_ids[model] = max(last, self.last_ids[model])

    def impose_on(self, backup: "Accounts") -> None:
        """`backup` was read from the current database."""
        for model, last in self.last_ids.items():
            set_last_id(current(), model, last)
        self._end_sessions(backup)
        user_ids = self._save_users(backup)
        for (grant, holder), rows in self.grants.items():
            own = backup.grants.get((grant, holder))
            if own is None and grant.of_club:
                continue
            for row in own or ():
                # Otherwise it was made elsewhere, and cannot have been revoked here.
                user = _key(getattr(row, grant.user))
                if row.pk <= self.last_ids[grant.model] and (user is None or user in self.users):
                    grant.model.objects.filter(pk=row.pk).delete()
            for row in rows:
                if (user := _key(getattr(row, grant.user))) in user_ids:
                    setattr(row, f"{grant.user}_id", user_ids[user])
                    same = {column: getattr(row, column) for column in grant.unique}
                    grant.model.objects.filter(**same).delete()
                    _insert(row)

    def _save_users(self, backup: "Accounts") -> dict[Hashable, int | None]:
        """Newer accounts come too, or a club that has changed hands would have no owner."""
        ids: dict[Hashable, int | None] = {None: None}
        for key, user in self.users.items():
            if own := backup.users.get(key):
                user.pk = own.pk
                user.save_base(raw=True)
            elif user.is_demo or find_user(user.username):
                continue
            else:
                _insert(user)
            ids[key] = user.pk
        return ids

    def _end_sessions(self, backup: "Accounts") -> None:
        """Those that have signed out. A phone's holds only links, which are checked each time."""
        by_id = {str(user.pk): key for key, user in backup.users.items()}
        for session in Session.objects.all():
            user = by_id.get(session.get_decoded().get(SESSION_KEY, ""))
            if user in self.sessions and session.pk not in self.sessions[user]:
                session.delete()


def _insert(row: Any) -> None:
    """Under its own id if that is free, and with its own time of creation."""
    if type(row).objects.filter(pk=row.pk).exists():
        row.pk = None
    row.save_base(raw=True, force_insert=True)
