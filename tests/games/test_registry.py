import subprocess
import sys
from pathlib import Path

import pytest

from games import registry
from games.engine import Refusal


@pytest.mark.parametrize("name", registry.NAMES)
def test_each_name_finds_its_game(name):
    assert registry.engine(name).name == name
    assert callable(registry.simulator(name))


@pytest.mark.parametrize("find", [registry.engine, registry.simulator])
def test_an_unknown_name_is_refused_with_the_known_ones(find):
    with pytest.raises(Refusal, match=r"no game called chess.*empire-builder"):
        find("chess")


def test_no_game_is_imported_until_it_is_asked_for():
    code = "import sys, games.registry; print({'scipy', 'games.empire_builder'} & set(sys.modules))"
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root).strip() == b"set()"
