"""What `forking.py` loads once for all its processes: the libraries, and Django's apps."""

import gc
import os
import pkgutil
import sys
from contextlib import contextmanager
from importlib import import_module
from unittest.mock import PropertyMock, patch

import django
from django.conf import Settings, settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connections
from django.db.migrations.loader import MigrationLoader

from tests.support.draws import seed_draws
from tests.support.server import OWN_SETTINGS

_LIBRARIES = """
    celery.app.base celery.apps.worker celery.worker.consumer channels.routing channels_redis.pubsub
    django.contrib.admin django.contrib.postgres.fields django.core.management.commands.migrate
    django.db.migrations.executor django.forms django.test django.views.generic environ filelock
    icalendar ifaddr kombu.transport.memory kombu.transport.redis openskill.models psycopg_pool
    pygments.formatters.html pygments.lexers requests scipy.optimize uvicorn zxingcpp
    uvicorn.protocols.http.h11_impl uvicorn.protocols.websockets.websockets_sansio_impl
    tests.support.forking
"""
_WITHOUT_DJANGO = ("games", "tournaments.files", "tournaments.scoring", "tournaments.seating")
_SETTINGS = "config.settings"
# A fork connects, and sets up its logging, for itself.
_APPLIED_AGAIN = {"DATABASES", "LOGGING"}


@contextmanager
def loading():
    asked = AssertionError("Ask which database it is in a function, and not as a module loads")
    gc.disable()
    with patch.object(type(connections["default"]), "vendor", PropertyMock(side_effect=asked)):
        yield
    gc.freeze()
    gc.enable()


def read_settings_again():
    """In a fork. False if they are refused, or if what is loaded would have been different."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", _SETTINGS)
    del sys.modules[_SETTINGS]
    try:
        own = Settings(os.environ["DJANGO_SETTINGS_MODULE"])
    except ImproperlyConfigured:
        return False
    for name in vars(settings._wrapped).keys() - _WRITTEN_IN_SETTINGS:
        setattr(own, name, getattr(settings._wrapped, name))
    # Django keeps each setting that has been read.
    used = {name for name in vars(settings) if name.isupper()} - _APPLIED_AGAIN
    if any(getattr(own, name, None) != getattr(settings, name) for name in used):
        return False
    if "init_command" in (options := own.DATABASES["default"].get("OPTIONS", {})):
        # Only a power cut could show the difference: a killed process loses nothing by it.
        options["init_command"] += "; PRAGMA synchronous=OFF"
    settings._wrapped = own
    del connections["default"], connections.settings
    connections._settings = None
    return True


for name in OWN_SETTINGS:
    os.environ.pop(name, None)
os.environ["DJANGO_SETTINGS_MODULE"] = _SETTINGS
# Apps add their defaults to these as they load.
_WRITTEN_IN_SETTINGS = set(vars(Settings(_SETTINGS)))
with loading():
    for library in _LIBRARIES.split():
        import_module(library)
    for package in _WITHOUT_DJANGO:
        for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
            import_module(module.name)
    seed_draws()
    django.setup()
    MigrationLoader(None)
    import_module("rest_framework.views")
