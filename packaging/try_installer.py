"""Tries the installer in dist/ as an examiner would use it. try_windows.py runs this, on Windows or Wine."""

import sys

assert sys.platform == "win32"

import ctypes
import json
import os
import re
import shutil
import subprocess
import time
import winreg
from collections.abc import Callable
from contextlib import suppress
from ctypes import wintypes
from pathlib import Path

from checksums import checksums
from environment import ROOT
from PIL import ImageGrab
from platformdirs import user_cache_path, user_config_path, user_state_path

from samehand import __version__

INSTALLER = ROOT / "dist" / "Windows" / f"SameHand-{__version__}-setup.exe"
WORK = ROOT / "build" / "Windows" / "trial"
CASES = WORK / "Fälle 2"
HOME = Path(os.environ["LOCALAPPDATA"], "Programs", "SameHand")
RESOURCES = HOME / "_internal" / "samehand_resources"
SHORTCUT = Path(os.environ["APPDATA"], "Microsoft", "Windows", "Start Menu", "Programs", "SameHand.lnk")
KEYS = (
    r"Software\Classes\.samehand",
    r"Software\Classes\SameHand.Case",
    r"Software\Microsoft\Windows\CurrentVersion\Uninstall\SameHand",
)
MOST_BYTES = 400_000_000
PATIENCE = 300
WM_CLOSE, WM_KEYDOWN, VK_F1 = 0x10, 0x100, 0x70
user32 = ctypes.windll.user32


def main() -> None:
    if HOME.exists() or registered():
        sys.exit("SameHand is installed for this user, and the trial would remove it. Uninstall it first.")
    shutil.rmtree(WORK, ignore_errors=True)
    CASES.mkdir(parents=True)
    # The bundle must find nothing of this Python's.
    for name in [name for name in os.environ if name.startswith(("PYTHON", "WINEPATH", "QT_"))]:
        del os.environ[name]
    os.environ["PATH"] = str(Path(os.environ["WINDIR"], "system32"))
    try:
        try_installing()
        try_commands()
        try_start_menu()
        try_opening_a_case()
        try_upgrading()
        try_removing()
    finally:
        if registered():
            subprocess.call([HOME / "uninstall.exe", "/S"])
            soon(lambda: not registered())
    print(f"Look at the screenshots and reports in {WORK}")


def try_installing() -> None:
    check(b'level="asInvoker"' in INSTALLER.read_bytes(), "the installer asks for no administrator")
    check(subprocess.call([INSTALLER, "/S"]) == 0 and registered() == KEYS, "it installs for this user")
    check(is_whole(), "every file has its checksum")
    check(sum(path.stat().st_size for path in HOME.rglob("*")) < MOST_BYTES, "it takes under 400 MB")
    pages = re.findall(r"\]\((.+?)\)", (RESOURCES / "docs" / "README.md").read_text("utf-8"))
    check(pages and all((RESOURCES / "docs" / page).is_file() for page in pages), "Help has all its pages")


def try_commands() -> None:
    for suffix in "png", "jpg":
        shutil.copy(RESOURCES / "self_test" / f"synthetic.{suffix}", CASES)
    check("passed all" in samehand("--self-test"), "the self-test passes")
    check(len(json.loads(samehand("inspect", "--json", "synthetic.*"))) == 2, "a wildcard is expanded")
    compare = ["compare", "synthetic.png", "synthetic.jpg", "--report"]
    samehand(*compare, "report.pdf", "--save", "Müller letter.samehand")
    check((CASES / "report.pdf").read_bytes().startswith(b"%PDF"), "compare writes a PDF report")
    samehand(*compare, "report.docx")
    check((CASES / "report.docx").read_bytes().startswith(b"PK"), "and a DOCX statement")


def try_start_menu() -> None:
    os.startfile(SHORTCUT)
    window = shown("SameHand")
    check(window, "the Start menu entry opens the window")
    user32.PostMessageW(window, WM_KEYDOWN, VK_F1, 0)
    check(manual := shown("SameHand manual"), "F1 opens the manual")
    screenshot("manual")
    close(manual, window)


def try_opening_a_case() -> None:
    double_click(CASES / "Müller letter.samehand")
    check(window := shown("Müller letter"), "a .samehand file opens in the window")
    time.sleep(20)  # For the finding to appear in the screenshot.
    screenshot("case")
    # With _?= it runs in place, and so gives its exit code. That argument takes no quotes.
    refused = subprocess.call(f'"{HOME / "uninstall.exe"}" /S _?={HOME}') == 2
    check(refused and registered() == KEYS, "the program is not removed while it runs")
    close(window)


def try_upgrading() -> None:
    (HOME / "_internal" / "of an earlier version.dll").touch()
    check(subprocess.call([INSTALLER, "/S"]) == 0 and is_whole(), "installing again leaves no stale file")


def try_removing() -> None:
    folders = [HOME, user_config_path("SameHand", False, roaming=True)]
    folders += [path("SameHand", False) for path in (user_state_path, user_cache_path)]
    kept = {folder / "kept by the trial.samehand" for folder in folders}
    for path in kept:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    subprocess.run([HOME / "uninstall.exe", "/S"], check=True)
    check(soon(lambda: not registered()), "uninstalling removes the file type and the entry among the apps")
    check(not SHORTCUT.exists() and set(HOME.iterdir()) <= kept, "and the Start menu entry and the program")
    check(all(map(Path.exists, kept)), "users' files stay, even in the program's folder")
    for path in kept:
        path.unlink()
    HOME.rmdir()


def check(holds: object, claim: str) -> None:
    if not holds:
        screenshot("failure")
        sys.exit(f"FAILED: {claim}")
    print(f"ok: {claim}")


def samehand(*arguments: str) -> str:
    done = subprocess.run(
        [HOME / "samehand.exe", *arguments], cwd=CASES, capture_output=True, encoding="utf-8"
    )
    if done.returncode or done.stderr:
        sys.exit(f"FAILED with {done.returncode}: samehand {' '.join(arguments)}\n{done.stdout}{done.stderr}")
    return done.stdout


def double_click(path: Path) -> None:
    if "WINEPREFIX" not in os.environ:
        os.startfile(path)
        return
    # Wine's shell knows only the whole machine's file types, so this follows the user's as Windows's does.
    kind = winreg.QueryValue(winreg.HKEY_CURRENT_USER, rf"Software\Classes\{path.suffix}")
    command = winreg.QueryValue(winreg.HKEY_CURRENT_USER, rf"Software\Classes\{kind}\shell\open\command")
    quiet = subprocess.DEVNULL
    subprocess.Popen(command.replace("%1", str(path)), stdin=quiet, stdout=quiet, stderr=quiet)


def is_whole() -> bool:
    listing = HOME / "SHA256SUMS"
    files = set(filter(Path.is_file, HOME.rglob("*"))) - {listing, HOME / "uninstall.exe"}
    return checksums(HOME, files) == listing.read_text("utf-8")


def registered() -> tuple[str, ...]:
    found = []
    for key in KEYS:
        with suppress(FileNotFoundError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, key):
            found.append(key)
    return tuple(found)


def shown(words: str) -> int:
    """A window of Qt's with these words in its title, or 0 if none comes."""

    def find() -> int:
        window, title, kind = 0, ctypes.create_unicode_buffer(256), ctypes.create_unicode_buffer(256)
        while window := user32.FindWindowExW(None, wintypes.HWND(window), None, None):
            user32.GetWindowTextW(window, title, len(title))
            user32.GetClassNameW(window, kind, len(kind))
            if words in title.value and kind.value.startswith("Qt") and user32.IsWindowVisible(window):
                break
        return window

    return soon(find)


def close(*windows: int) -> None:
    for window in windows:
        user32.PostMessageW(window, WM_CLOSE, 0, 0)
    check(soon(has_ended), "the window closes, and its program ends")


def has_ended() -> bool:
    with suppress(PermissionError), (HOME / "samehand-window.exe").open("r+b"):
        return True
    return False


def screenshot(name: str) -> None:
    time.sleep(3)
    ImageGrab.grab().save(WORK / f"{name}.png")


def soon(found: Callable[[], int]) -> int:
    deadline = time.monotonic() + PATIENCE
    while not (result := found()) and time.monotonic() < deadline:
        time.sleep(0.5)
    return result


if __name__ == "__main__":
    main()
