"""The real settings, kept away from the developer's own data."""

import os
import tempfile

_data = tempfile.TemporaryDirectory(prefix="roundhouse-tests-")
os.environ["ROUNDHOUSE_DATA"] = _data.name
for name in ("REDIS_URL", "ROUNDHOUSE_URL", "ROUNDHOUSE_DEBUG", "EMAIL_URL"):
    os.environ.pop(name, None)

from config.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
