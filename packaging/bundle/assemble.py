"""Runs PyInstaller, adds what a lab needs beside the program, and packs the folder for carrying."""

import hashlib
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from samehand import __version__

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
DIST = ROOT / "dist"
BUNDLE = DIST / "SameHand"
CHECKSUMS = "SHA256SUMS"


def main() -> None:
    options = ["--noconfirm", "--clean", "--log-level=WARN"]
    subprocess.run(
        [sys.executable, "-m", "PyInstaller", HERE / "samehand.spec", *options], cwd=ROOT, check=True
    )
    shutil.copy(ROOT / "LICENSE", BUNDLE / "LICENSE.txt")
    shutil.copy(ROOT / "build" / "samehand" / "THIRD-PARTY-LICENCES.txt", BUNDLE)
    shutil.copy(ROOT / "docs" / "install.md", BUNDLE / "INSTALL.md")
    if sys.platform == "linux":
        shutil.copy(ROOT / "resources" / "samehand_resources" / "icon.png", BUNDLE / "samehand.png")
        shutil.copy(HERE / "samehand.desktop", BUNDLE)
        shutil.copy(HERE / "add-to-menu.sh", BUNDLE)
    elif sys.platform == "darwin":
        shutil.move(DIST / "SameHand.app", BUNDLE)
    write_checksums(BUNDLE / CHECKSUMS, [path for path in BUNDLE.rglob("*") if path.is_file()])

    name = f"SameHand-{__version__}-{platform.system()}-{platform.machine()}"
    kind = "zip" if sys.platform == "win32" else "gztar"
    archive = Path(shutil.make_archive(str(DIST / name), kind, DIST, BUNDLE.name))
    write_checksums(DIST / f"{archive.name}.sha256", [archive])
    print(f"Built {BUNDLE}, and packed it as {archive}")


def write_checksums(listing: Path, files: list[Path]) -> None:
    """In the form that `sha256sum --check` reads."""
    lines = []
    for path in sorted(files):
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        lines.append(f"{digest}  {path.relative_to(listing.parent).as_posix()}\n")
    listing.write_text("".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
