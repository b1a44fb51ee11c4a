import pytest

from tests.support.league import Sample


@pytest.fixture
def sample(db):
    return Sample()
