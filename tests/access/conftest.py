import json

import pytest
from django.db import transaction
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer

from tests.access.world import World


@pytest.fixture(scope="module")
def built_world(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        yield World()
        transaction.set_rollback(True)


@pytest.fixture
def world(built_world, db, settings):
    """Built once for a module. What a test does to the database is undone after it."""
    # Under the test client it starts a thread for each request, and no route needs it.
    settings.MIDDLEWARE = [name for name in settings.MIDDLEWARE if "servestatic" not in name]
    return built_world


@pytest.fixture(scope="session")
def schema():
    return json.loads(OpenApiJsonRenderer().render(SchemaGenerator().get_schema(public=True)))
