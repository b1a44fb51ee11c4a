"""The real settings, kept away from the developer's own data."""

import os
import tempfile

_data = tempfile.TemporaryDirectory(prefix="roundhouse-tests-")
os.environ["ROUNDHOUSE_DATA"] = _data.name
for name in ("REDIS_URL", "ROUNDHOUSE_URL", "ROUNDHOUSE_DEBUG", "EMAIL_URL", "WEBHOOK_NETWORKS"):
    os.environ.pop(name, None)

from config.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# pytest-django knows SQLite only by Django's own engine name, and would look for a file per worker.
_database = DATABASES["default"]  # noqa: F405
if _database["ENGINE"] == "config.sqlite":
    _database["TEST"] = {"NAME": ":memory:"}
