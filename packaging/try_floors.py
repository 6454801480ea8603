"""Runs the tests on the oldest versions that pyproject.toml allows. Arguments are passed on to pytest."""

import re
import subprocess
import sys
import tomllib
import venv

from environment import NEWEST_PYTHON, OLDEST_PYTHON, PYTHON, ROOT

FOLDER = ROOT / "build" / "floors"


def floors(requirements: list[str]) -> list[str]:
    """Each requirement, held to its lower bound."""
    if unbounded := [requirement for requirement in requirements if ">=" not in requirement.split(";")[0]]:
        sys.exit(f"These state no oldest version: {', '.join(unbounded)}")
    return [re.sub(r">=([^,;]+)[^;]*", r"==\1", requirement, count=1) for requirement in requirements]


def main() -> int:
    if sys.version_info[:2] != OLDEST_PYTHON:
        sys.exit("Run this with Python {}.{}, for which the old versions have wheels.".format(*OLDEST_PYTHON))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"]
    oldest = floors([*project["dependencies"], *extras["train"], *extras["bundle"]])
    newest = ["--dry-run", "--target", str(FOLDER), "--python-version", "{}.{}".format(*NEWEST_PYTHON)]
    venv.create(FOLDER, clear=True, with_pip=True)
    install = ["pip", "install", "--quiet", "--only-binary", ":all:"]
    for step in (
        [*install, *newest, *project["dependencies"]],
        [*install, *oldest, "--editable", ".[test]"],
        ["pytest", *sys.argv[1:]],
    ):
        if code := subprocess.call([FOLDER / PYTHON.parent.name / PYTHON.name, "-m", *step], cwd=ROOT):
            return code
    return 0


if __name__ == "__main__":
    sys.exit(main())
