"""What the window remembers from one start to the next. No finding depends on it: a case holds its own."""

from pathlib import Path
from typing import get_args

from PySide6.QtCore import QSettings

from samehand_app.window.theme import Appearance

RECENT_FILES = 10


def settings() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "SameHand", "window")


def flag(name: str, default: bool = False) -> bool:
    return bool(settings().value(name, default, bool))


def text(name: str, default: str = "") -> str:
    return str(settings().value(name, default, str))


def number(name: str) -> int:
    value = text(name)
    return int(value) if value.isdecimal() else 0


def appearance() -> Appearance:
    return next((each for each in get_args(Appearance) if each == text("theme")), "system")


def recent_files() -> list[Path]:
    """Newest first."""
    return [Path(line) for line in text("recent").splitlines()]


def remember_file(path: Path) -> None:
    paths = list(dict.fromkeys([path.absolute(), *recent_files()]))
    settings().setValue("recent", "\n".join(map(str, paths[:RECENT_FILES])))
