"""The licences of everything that SameHand brings along."""

import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement

PROJECT = Path(__file__).resolve().parents[2] / "pyproject.toml"
LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
CODE = (".py", ".pyc", ".pyi")

INTRODUCTION = """\
SameHand's own code is under the MIT licence. It brings along the software below, each under its own terms.

The library that reads HEIC files is linked to the encoder x265 (copyright MulticoreWare, Inc), which is under
the GNU General Public License, version 2 or later. This folder as a whole is therefore passed on under the
GNU General Public License, version 3, with no warranty. Whoever passes it on must also offer the source of
SameHand and of the libraries under a GNU licence. The section on pillow_heif links to the exact source of
x265, libheif and libde265.

Qt and PySide6 (source at https://download.qt.io/official_releases/), libheif, libde265, FFmpeg (source at
https://ffmpeg.org) and some system libraries are used unchanged under the GNU Lesser General Public License.
They are separate shared libraries in the folder _internal, and you may replace them with builds of your own.
pikepdf (source at https://github.com/pikepdf/pikepdf) is used unchanged under the Mozilla Public License 2.0.
"""


def dependencies() -> list[Distribution]:
    """Every installed package that SameHand needs in order to run."""
    found: dict[str, Distribution] = {}
    waiting = tomllib.loads(PROJECT.read_text(encoding="utf-8"))["project"]["dependencies"]
    while waiting:
        requirement = Requirement(waiting.pop())
        if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
            package = distribution(requirement.name)
            if package.name not in found:
                found[package.name] = package
                waiting += package.requires or ()
    return sorted(found.values(), key=lambda package: package.name.lower())


def licence_name(package: Distribution) -> str:
    fields = package.metadata.get_all
    classifiers = [line.split(" :: ")[-1] for line in fields("Classifier", []) if "License ::" in line]
    return ", ".join(fields("License-Expression") or classifiers or fields("License", []))


def notices(binaries: Iterable[str]) -> str:
    """`binaries` are the paths from which shared libraries were copied into the bundle."""
    sections = [INTRODUCTION]
    for title, files in _sources(binaries):
        texts = dict.fromkeys(
            file.read_text(encoding="utf-8", errors="replace") for file in files if file.is_file()
        )
        sections.append("\n\n".join([f"{'=' * 79}\n{title}\n{'=' * 79}", *texts]))
    return "\n\n".join(sections)


def _sources(binaries: Iterable[str]) -> Iterator[tuple[str, list[Path]]]:
    homes = sysconfig.get_path("stdlib"), sys.base_prefix
    yield f"Python {sys.version.split()[0]}", [Path(home, "LICENSE.txt") for home in homes]
    for package in dependencies():
        files = [
            file for file in package.files or () if LICENCE_FILE.search(str(file)) and file.suffix not in CODE
        ]
        yield (
            f"{package.name} {package.version}: {licence_name(package)}",
            [Path(file.locate()) for file in files],
        )
    for name in _system_packages(binaries):
        yield f"System library {name}", [Path("/usr/share/doc", name, "copyright")]
    yield "The GNU licences", sorted((Path(__file__).parent / "licences").iterdir())


def _system_packages(binaries: Iterable[str]) -> list[str]:
    """On Debian and Ubuntu, the packages that the build machine's own libraries came from."""
    patterns = [f"*/{Path(path).name}" for path in binaries if path.startswith(("/lib", "/usr/lib"))]
    if not patterns or not shutil.which("dpkg"):
        return []
    listing = subprocess.run(["dpkg", "--search", *patterns], capture_output=True, text=True).stdout
    return sorted(set(re.findall(r"^([a-z0-9.+-]+):", listing, re.MULTILINE)))
