"""The folder that holds an installation's database and secret key."""

import os
import secrets
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path


def locate(setting: str) -> Path:
    chosen = Path(setting).expanduser() if setting else user_data_path("roundhouse", False)
    return chosen.resolve()


def secret_key(folder: Path) -> str:
    """The installation's key, made on first use and readable by its owner alone."""
    path = folder / "secret-key"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(folder / "secret-key.lock"):
            if not path.exists() or not path.stat().st_size:
                descriptor = os.open(path, os.O_WRONLY | os.O_CREAT, 0o600)
                with os.fdopen(descriptor, "w") as file:
                    file.write(secrets.token_urlsafe(48))
            return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot use the data folder {folder}: {error.strerror}. "
            "Set ROUNDHOUSE_DATA to a folder that you can write to."
        ) from error
