"""Runs PyInstaller, adds what a lab needs beside the program, and packs the folder for carrying."""

import platform
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

from checksums import write_checksums

from samehand import __version__

ROOT = Path(__file__).resolve().parents[1]
RECIPE = ROOT / "packaging" / "bundle"
APART = "Windows" if sys.platform == "win32" else ""
"""Under Wine, one checkout builds for two systems."""
DIST, WORK = ROOT / "dist" / APART, ROOT / "build" / APART
BUNDLE = DIST / "SameHand"
CHECKSUMS = "SHA256SUMS"


def main() -> None:
    options = ["--noconfirm", "--clean", "--log-level=WARN", f"--distpath={DIST}", f"--workpath={WORK}"]
    subprocess.run(
        [sys.executable, "-m", "PyInstaller", RECIPE / "samehand.spec", *options], cwd=ROOT, check=True
    )
    shutil.copy(ROOT / "LICENSE", BUNDLE / "LICENSE.txt")
    shutil.copy(WORK / "samehand" / "THIRD-PARTY-LICENCES.txt", BUNDLE)
    shutil.copy(ROOT / "docs" / "install.md", BUNDLE / "INSTALL.md")
    if sys.platform == "linux":
        shutil.copy(ROOT / "resources" / "samehand_resources" / "icon.png", BUNDLE / "samehand.png")
        shutil.copy(RECIPE / "samehand.desktop", BUNDLE)
        shutil.copy(RECIPE / "add-to-menu.sh", BUNDLE)
    elif sys.platform == "darwin":
        shutil.move(DIST / "SameHand.app", BUNDLE)
    write_checksums(BUNDLE / CHECKSUMS, [path for path in BUNDLE.rglob("*") if path.is_file()])
    size = sum(path.lstat().st_size for path in BUNDLE.rglob("*") if path.is_file())
    print(f"Built {BUNDLE}: {size / 1e6:.0f} MB")
    if sys.platform != "win32":  # There, the installer carries it.
        pack()


def pack() -> None:
    archive = DIST / f"SameHand-{__version__}-{platform.system()}-{platform.machine()}.tar.gz"
    with tarfile.open(archive, "w:gz", compresslevel=4) as packed:  # Level 9 takes minutes longer.
        packed.add(BUNDLE, BUNDLE.name)
    write_checksums(DIST / f"{archive.name}.sha256", [archive])
    print(f"Packed it as {archive}: {archive.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
