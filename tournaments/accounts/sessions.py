"""Sessions. A browser's private links and game seats are its own, and outlast any sign-in."""

from typing import Any

from django.contrib.sessions.backends import db


class SessionStore(db.SessionStore):
    def flush(self) -> None:
        """Django calls this on signing out, on changing account and after a change of password."""
        kept = self._browsers_own()
        super().flush()
        if kept:
            self.update(kept)

    def _browsers_own(self) -> dict[str, Any]:
        """Django's own keys, the account's among them, start with an underscore."""
        return {key: value for key, value in self.items() if not key.startswith("_")}


class SocketSession(SessionStore):
    # Django would derive another from this class's name, and then read no session at all.
    key_salt = "django.contrib.sessions.SessionStore"

    def flush(self) -> None:
        """A socket cannot hand out a new cookie, so the next page is left to replace this one."""
        kept = self._browsers_own()
        self.clear()
        self.update(kept)
