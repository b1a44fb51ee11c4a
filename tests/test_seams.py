"""What import-linter cannot see: a game or a format that is named in a string or a template."""

import re
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[1]
SOURCE = sorted(
    path.relative_to(PROJECT).as_posix()
    for package in ("config", "frontend", "games", "tournaments")
    for path in (PROJECT / package).rglob("*")
    if path.suffix in (".py", ".html", ".js", ".css") and "migrations" not in path.parts
)


def files_with(pattern):
    found = re.compile(pattern, re.IGNORECASE)
    return {name for name in SOURCE if found.search((PROJECT / name).read_text(encoding="utf-8"))}


@pytest.mark.parametrize(
    ("folder", "pattern"),
    [("pit", r"(?<![a-z])(pit|switching)(?![a-z])"), ("empire_builder", "empire")],
)
def test_only_its_own_folders_the_registry_and_the_demo_name_a_game(folder, pattern):
    naming = files_with(pattern)
    outside = {name for name in naming if f"/{folder}/" not in name and "demo" not in name}
    assert outside == {"games/registry.py"}


def test_nothing_outside_the_formats_asks_which_one_a_stage_has():
    asking = files_with(r"""\.format\s*(==|!=|in|not in)\s*[(\["']|__format=""")
    assert {name for name in asking if "/formats/" not in name} == set()
