import pytest
from django.db import transaction

from tests.access.world import World


@pytest.fixture(scope="module")
def built_world(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        yield World()
        transaction.set_rollback(True)


@pytest.fixture
def world(built_world, db):
    """Built once for a module. What a test does to the database is undone after it."""
    return built_world
