"""Installations inside the test's own process, on real files, and the first release's data."""

import gzip
import json
import os
import shutil
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from django.apps import apps
from django.core.management import call_command
from django.db import connections
from django.db.utils import ConnectionHandler
from django.test import Client, override_settings

from config import settings as real_settings
from tests.support.server import migrated_database

FIRST_RELEASE = Path(__file__).parents[1] / "tournaments" / "backups" / "version-1"
FIRST_BACKUP = FIRST_RELEASE / "club.backup"
SAMPLES = json.loads((FIRST_RELEASE / "samples.json").read_text())


def put_first_database(folder):
    folder.mkdir(exist_ok=True)
    packed = (FIRST_RELEASE / "roundhouse.sqlite3.gz").read_bytes()
    (folder / "roundhouse.sqlite3").write_bytes(gzip.decompress(packed))


def put_empty_database(folder):
    folder.mkdir(exist_ok=True)
    shutil.copyfile(migrated_database(), folder / "roundhouse.sqlite3")
    return folder


def ruin(folder, how):
    """The database is "damaged", or is "lost" and a server has made a new one."""
    connections["default"].close()
    if how == "lost":
        put_empty_database(folder)
    else:
        (folder / "roundhouse.sqlite3").write_bytes(b"\xff" * 5000)


@contextmanager
def installed(folder, url="", key=SAMPLES["secret_key"]):
    """As if ROUNDHOUSE_DATA, DATABASE_URL and SECRET_KEY were these."""
    with (
        mock.patch.dict(os.environ, DATABASE_URL=url),
        mock.patch.object(real_settings, "DATA_FOLDER", folder),
    ):
        own = ConnectionHandler({"default": real_settings._database()})["default"]
    usual, connections["default"] = connections["default"], own
    try:
        with override_settings(DATA_FOLDER=folder, SECRET_KEY=key):
            yield folder
    finally:
        connections["default"] = usual
        own.close()


def run(*arguments):
    call_command(*map(str, arguments))


def everything():
    return {
        model._meta.label: list(model.objects.order_by("pk").values())
        for model in apps.get_models(include_auto_created=True)
        if model._meta.app_label != "axes"
    }


def holder_of(session):
    client = Client()
    client.cookies["roundhouse_session"] = SAMPLES[session]
    return client


def points(path):
    rows = Client().get(f"/api/v1/{path}/standings/").json()["results"]
    return [(row["player"], row["points"]) for row in rows]
