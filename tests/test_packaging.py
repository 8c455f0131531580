"""What is pinned, promised and run in CI stays in step with pyproject.toml."""

import re
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tools.pins import pins, settings

ROOT = Path(__file__).parents[1]
CI, README, MAKEFILE = (
    (ROOT / name).read_text("utf-8") for name in (".ci/run", "README.md", "Makefile")
)


def test_every_dependency_is_pinned_at_a_version_that_it_allows():
    project, groups = settings()["project"], settings()["dependency-groups"]
    lists = [project["dependencies"], *project["optional-dependencies"].values(), *groups.values()]
    pinned = dict(pin.partition(" ;")[0].split("==") for pin in pins())
    for needed in (Requirement(each) for listed in lists for each in listed):
        version = pinned.get(canonicalize_name(needed.name))
        assert version, f"{needed} is not pinned. Run `make lock`."
        assert version in needed.specifier, f"{needed} is pinned at {version}. Run `make lock`."


def test_ci_runs_the_oldest_and_the_newest_python_that_are_supported():
    oldest, newest = map(int, re.findall(r"get_python 3\.(\d+)", CI))
    assert settings()["project"]["requires-python"] == f">=3.{oldest},<3.{newest + 1}"
    assert f"(3, {oldest}) <= sys.version_info < (3, {newest + 1})" in MAKEFILE
    assert f"Python 3.{oldest} to 3.{newest}" in README


def test_ci_runs_the_readmes_test_command():
    [command] = re.findall(r"(?m)^uv run .*pytest", README)
    assert f"\ncheck {command}\n" in CI
