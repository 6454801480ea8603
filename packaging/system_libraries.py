"""The libraries that Qt's wheel leaves to a Linux system: finding those missing, and installing them."""

from __future__ import annotations

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

INSTALL = {
    "apt-get": [["apt-get", "update", "-qq"], ["apt-get", "install", "-y", "-qq", "--no-install-recommends"]],
    "dnf": [["dnf", "install", "-y"]],
    "zypper": [["zypper", "--non-interactive", "install"]],
    "pacman": [["pacman", "-S", "--needed", "--noconfirm"]],
}
"""Each package manager's commands. The packages follow the last."""

DEBIAN_EXCEPTIONS = {"libglib-2.0": "libglib2.0-0", "libgthread-2.0": "libglib2.0-0", "libz": "zlib1g"}
ARCH_PACKAGES = [
    *("dbus", "fontconfig", "glib2", "libglvnd", "libx11", "libxkbcommon-x11", "ttf-dejavu"),
    *("xcb-util-cursor", "xcb-util-image", "xcb-util-keysyms", "xcb-util-renderutil", "xcb-util-wm"),
]


def provide_qt_libraries(qt: Path) -> None:
    libraries = missing_libraries(qt / "plugins" / "platforms" / "libqxcb.so")
    if not libraries:
        return
    manager = next(filter(shutil.which, INSTALL), None)
    if manager is None:
        sys.exit(f"Qt needs these system libraries. Install them and try again: {' '.join(libraries)}")
    install_packages("Qt's system libraries", manager, packages_for(manager, libraries))


def missing_libraries(plugin: Path) -> list[str]:
    listing = subprocess.run(["ldd", plugin], capture_output=True, text=True).stdout
    return sorted(set(re.findall(r"(\S+) => not found", listing)))


def packages_for(manager: str, libraries: list[str]) -> list[str]:
    if manager == "apt-get":
        return sorted(set(map(_debian_package, libraries)))
    if manager == "pacman":
        return ARCH_PACKAGES
    return [f"{library}()(64bit)" for library in libraries]  # RPM finds a package by what it provides.


def install_packages(purpose: str, manager: str, packages: list[str]) -> None:
    """Installs them where that needs no password; otherwise stops with the line to run."""
    *first, last = INSTALL[manager]
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    commands = [[*sudo, *command] for command in (*first, last + packages)]
    if not sudo or (
        shutil.which("sudo") and subprocess.run(["sudo", "-n", "true"], capture_output=True).returncode == 0
    ):
        print(f"Installing {purpose}: {' '.join(packages)}", file=sys.stderr)
        quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        # One unreachable source fails an update, and need not fail the installation.
        codes = [subprocess.call(command, stdout=sys.stderr, env=quiet) for command in commands]
        if codes[-1] == 0:
            return
    line = " && ".join(map(shlex.join, commands))
    sys.exit(f"SameHand needs {purpose}. Run this line, then try again:\n\n    {line}\n")


def _debian_package(library: str) -> str:
    """Debian names a package after its library and that library's version."""
    name, _, version = library.lower().partition(".so.")
    return DEBIAN_EXCEPTIONS.get(name, f"{name}-{version}" if name[-1].isdigit() else name + version)
