"""What the window remembers from one start to the next. No finding depends on it: a case holds its own."""

import configparser
from pathlib import Path
from typing import get_args

from PySide6.QtCore import QSettings

from samehand.errors import InputError
from samehand.files import unreadable
from samehand_app.window.widgets.theme import Appearance

RECENT_FILES = 10


def settings() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "SameHand", "window")


def path() -> Path:
    return Path(settings().fileName())


def check() -> None:
    """Raises `InputError` if the file cannot be read, where Qt would give the defaults without a word."""
    try:
        configparser.RawConfigParser(strict=False).read_string(path().read_text("utf-8-sig", "replace"))
    except FileNotFoundError:
        return
    except OSError as error:
        raise unreadable(path(), error) from error
    except configparser.Error as error:
        raise InputError(f"{path()}: is damaged") from error


def store(changed: QSettings) -> None:
    """For a setting that findings depend on: it is on the disk now, or this raises `InputError`."""
    changed.sync()
    if changed.status() == QSettings.Status.AccessError:
        raise InputError(f"{path()}: cannot be written, so this will be forgotten when SameHand closes")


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
