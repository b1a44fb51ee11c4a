"""The folder that holds an installation's database and secret key."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

from tournaments.common.disk import move_into_place
from tournaments.errors import Refused


def locate(setting: str) -> Path:
    chosen = Path(setting).expanduser() if setting else user_data_path("roundhouse", False)
    return chosen.resolve()


@contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    """Makes the folder, for its owner alone, and says what to do if it cannot be used."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise Refused(
            f"Cannot use the data folder {folder}: {error.strerror}. "
            "Set ROUNDHOUSE_DATA to a folder that you can write to."
        ) from None


def secret_key(folder: Path) -> str:
    """The installation's key, made on first use and readable by its owner alone."""
    path = folder / "secret-key"
    with writing_in(folder), FileLock(folder / "secret-key.lock"):
        if not path.exists() or not path.stat().st_size:
            new = path.with_suffix(".new")
            new.touch(0o600)
            new.write_text(secrets.token_urlsafe(48))
            move_into_place(new, path)
        return path.read_text().strip()
