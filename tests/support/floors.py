"""Fails unless each dependency is installed at the lowest version that pyproject.toml allows.

A floor that another package rules out could not be tested, and so may be false.
"""

import sys
import tomllib
from importlib.metadata import version

from packaging.requirements import Requirement
from packaging.version import Version

from tests.support.servers import ROOT


def requirements():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    return [Requirement(line) for line in project["dependencies"]]


def untested_floors():
    for needed in requirements():
        if needed.marker and not needed.marker.evaluate():
            continue
        (floor,) = (one.version for one in needed.specifier if one.operator == ">=")
        if Version(installed := version(needed.name)) != Version(floor):
            yield f"pyproject.toml allows {needed.name} {floor}, but {installed} is installed."


if __name__ == "__main__":
    sys.exit("\n".join(untested_floors()) or 0)
