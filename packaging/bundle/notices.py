"""The licences of everything that SameHand brings along."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from importlib.metadata import Distribution, distribution, packages_distributions
from pathlib import Path

from packaging.requirements import Requirement

PROJECT = Path(__file__).resolve().parents[2] / "pyproject.toml"
TEXTS = Path(__file__).parent / "licences"
LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
PYTHON_LICENCE = ("LICENSE.txt", "LICENSE_PYTHON.txt")
CODE = (".py", ".pyc", ".pyi")

INTRODUCTION = """\
SameHand's own code is under the MIT licence. It brings along the software below, each under its own terms.

Qt and PySide6 (source at https://download.qt.io/official_releases/), libheif, libde265 and some system
libraries are used under the GNU Lesser General Public License, with no change to their code. They are
separate shared libraries in the folder _internal, and you may replace them with builds of your own. The
section on pillow_heif links to the exact source of libheif and libde265. Qt's source holds the notices of
the software within Qt. pikepdf (source at https://github.com/pikepdf/pikepdf) is used under the Mozilla
Public License 2.0, with no change to its code. A package's own notices may name parts that were left out.
"""
WITH_X265 = """\
The library that reads HEIC files is linked to the encoder x265 (copyright MulticoreWare, Inc), which is under
the GNU General Public License, version 2 or later. This folder as a whole is therefore passed on under the
GNU General Public License, version 3, with no warranty. Whoever passes it on must also offer the source of
SameHand and of the libraries under a GNU licence. The section on pillow_heif links to that of x265.
"""
WITH_FFMPEG = """\
FFmpeg (source at https://ffmpeg.org) is used under the GNU Lesser General Public License, on the same terms.
"""
WITH_STAND_INS = """\
This folder holds no code of x265 or FFmpeg. The small files that bear their libraries' names, and those of
OpenCV's libavif and OpenBLAS and Pillow's libxcb, are stand-ins that are part of SameHand. The data of Qt's
ICU is cut to what sorting needs.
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


def strangers() -> list[str]:
    """The modules of all other installed packages. No notice covers them, so no bundle may hold them."""
    known = {"samehand", "pyinstaller", *(package.name for package in dependencies())}
    modules = packages_distributions().items()
    return sorted(
        module for module, packages in modules if module.isidentifier() and known.isdisjoint(packages)
    )


def licence_name(package: Distribution) -> str:
    fields = package.metadata.get_all
    classifiers = [line.split(" :: ")[-1] for line in fields("Classifier", []) if "License ::" in line]
    return ", ".join(fields("License-Expression") or classifiers or fields("License", []))


def notices(binaries: Sequence[str]) -> str:
    """`binaries` are the paths from which others' shared libraries were copied into the bundle."""
    names = " ".join(Path(path).name for path in binaries)
    sections = [INTRODUCTION]
    sections += [WITH_X265] if "x265" in names else [WITH_STAND_INS]
    sections += [WITH_FFMPEG] if "avcodec" in names else []
    for title, files in _sources(binaries):
        texts = dict.fromkeys(
            file.read_text(encoding="utf-8", errors="replace") for file in files if file.is_file()
        )
        sections.append("\n\n".join([f"{'=' * 79}\n{title}\n{'=' * 79}", *texts]))
    return "\n\n".join(sections)


def _sources(binaries: Sequence[str]) -> Iterator[tuple[str, list[Path]]]:
    homes = sysconfig.get_path("stdlib"), sys.base_prefix
    yield f"Python {sys.version.split()[0]}", [Path(home, name) for home in homes for name in PYTHON_LICENCE]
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
    yield from _conda_packages(binaries)
    if any("icuuc" in path for path in binaries):
        yield "ICU, which comes with Qt", [TEXTS / "ICU.txt"]
    yield "The GNU licences", sorted(TEXTS.glob("*GPL*"))


def _conda_packages(binaries: Sequence[str]) -> Iterator[tuple[str, list[Path]]]:
    """Where Python is conda's, the packages that its libraries came from."""
    home, names = Path(sys.base_prefix), {Path(path).name.lower() for path in binaries}
    for record in sorted(home.glob("conda-meta/*.json")):
        package = json.loads(record.read_bytes())
        if names & {Path(file).name.lower() for file in package["files"]}:
            texts = sorted(Path(package["extracted_package_dir"], "info", "licenses").rglob("*"))
            title = f"{package['name']} {package['version']}: {package['license']}"
            yield title, [text for text in texts if text.suffix.lower() not in (".rtf", ".docx", ".pdf")]


def _system_packages(binaries: Iterable[str]) -> list[str]:
    """On Debian and Ubuntu, the packages that the build machine's own libraries came from."""
    patterns = [f"*/{Path(path).name}" for path in binaries if path.startswith(("/lib", "/usr/lib"))]
    if not patterns or not shutil.which("dpkg"):
        return []
    listing = subprocess.run(["dpkg", "--search", *patterns], capture_output=True, text=True).stdout
    return sorted(set(re.findall(r"^([a-z0-9.+-]+):", listing, re.MULTILINE)))
