"""Other people's data, which is read where it lies and never copied into the project."""

import os
from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parents[2]


def shared_data(relative):
    """A test that calls this is marked `shared_data`, by which CI finds it."""
    path = Path(os.environ.get("ROUNDHOUSE_SHARED_DATA", PROJECT / "../shared/data")) / relative
    if not path.exists():
        pytest.skip("ROUNDHOUSE_SHARED_DATA does not lead to the real events")
    return path.resolve()
