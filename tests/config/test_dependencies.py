"""The page that lists our uses of dependencies' private parts, held to the bounds and the code."""

import re
import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

PROJECT = Path(__file__).parents[2]
PAGE = (PROJECT / "docs/development/dependencies.md").read_text(encoding="utf-8")
LISTED = {
    name: SpecifierSet(versions)
    for name, versions in re.findall(r"^\| `([\w-]+)` \| `(.+?)` \|", PAGE, re.MULTILINE)
}


def test_each_listed_dependency_has_both_bounds_and_they_are_the_projects():
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared = {each.name: each.specifier for each in map(Requirement, project["dependencies"])}
    assert "uvicorn" in LISTED
    assert {name: declared[name] for name in LISTED} == LISTED
    for name, versions in LISTED.items():
        assert {bound.operator for bound in versions} == {">=", "<"}, name


def test_the_pinned_versions_are_within_the_bounds():
    pins = dict(re.findall(r"^(\S+)==(\S+)", (PROJECT / "requirements.txt").read_text(), re.M))
    assert [name for name, versions in LISTED.items() if pins[name] not in versions] == []


def test_the_files_that_it_names_exist():
    named = re.findall(r"`((?:\w+/)+\w+\.(?:py|html))`", PAGE)
    assert named
    assert [path for path in named if not (PROJECT / path).exists()] == []
