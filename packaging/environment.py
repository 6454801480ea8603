"""The checkout's own Python environment, made on first use. Needs only the standard library."""

from __future__ import annotations

import hashlib
import os
import subprocess
import sys
from pathlib import Path

from system_libraries import install_packages, provide_qt_libraries

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / ".venv"
PROGRAMS = FOLDER / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 14)


def prepare(extra: str = "") -> None:
    """Installs SameHand, one of its extras, and Qt's system libraries. Needs no network once done."""
    if not OLDEST_PYTHON <= sys.version_info[:2] <= NEWEST_PYTHON:
        sys.exit(f"SameHand needs Python 3.11 to 3.14, and this is {sys.version.split()[0]}.")
    # The editable install holds the checkout's path, so a moved checkout is installed again.
    state = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    done = FOLDER / f"installed-{extra or 'app'}"
    if not (PYTHON.exists() and done.exists() and done.read_text() == state):
        if not (PYTHON.exists() and _succeeds(PYTHON, "-m", "pip", "--version")):
            _create()
        print(f"Installing SameHand into {FOLDER}. This takes a minute or two, once.", file=sys.stderr)
        install = [
            str(PYTHON),
            "-m",
            "pip",
            "install",
            "--quiet",
            "--disable-pip-version-check",
            "--editable",
        ]
        if subprocess.call([*install, f".[{extra}]" if extra else "."], cwd=ROOT, stdout=sys.stderr):
            sys.exit("The installation failed, for the reason above. Run the same command to try again.")
        done.write_text(state)
    if sys.platform == "linux":
        provide_qt_libraries(next(FOLDER.glob("lib/python*/site-packages/PySide6/Qt")))


def run(*arguments: str | Path, folder: Path | None = None) -> int:
    """Runs the environment's Python as if the environment were activated, and gives its exit code."""
    path = os.pathsep.join([str(PROGRAMS), os.environ.get("PATH", os.defpath)])
    try:
        return subprocess.call([PYTHON, *arguments], cwd=folder, env={**os.environ, "PATH": path})
    except KeyboardInterrupt:
        return 130


def _create() -> None:
    if not _succeeds(sys.executable, "-c", "import ensurepip"):  # Debian and Ubuntu package it apart.
        install_packages("Python's venv module", "apt-get", [f"python3.{sys.version_info.minor}-venv"])
    if subprocess.call([sys.executable, "-m", "venv", "--clear", FOLDER], stdout=sys.stderr):
        sys.exit(f"The environment {FOLDER} could not be made, for the reason above.")


def _succeeds(*command: str | Path) -> bool:
    return subprocess.run(command, capture_output=True).returncode == 0
