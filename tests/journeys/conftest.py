"""Every journey has settings and folders of its own, and may leave no thread running."""

import threading

import platformdirs
import pytest
from PySide6.QtCore import QSettings

from samehand_app.window.theme import apply_theme
from samehand_app.window.worker import THREAD_NAME, Worker


@pytest.fixture(autouse=True)
def own_desk(qapp, tmp_path, monkeypatch):
    home = tmp_path / "home"
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(home / "settings"))
    for kind in ("data", "state", "cache"):
        monkeypatch.setenv(f"XDG_{kind.upper()}_HOME", str(home / kind))
        monkeypatch.setattr(platformdirs, f"user_{kind}_path", lambda *_, kind=kind, **__: home / kind)
    apply_theme("light")
    before = set(threading.enumerate())
    yield
    started = set(threading.enumerate()) - before
    assert not [thread for thread in started if thread.name == THREAD_NAME or not thread.daemon]


@pytest.fixture
def worker(own_desk):
    worker = Worker()
    yield worker
    worker.close()
