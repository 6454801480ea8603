"""Every journey has settings and folders of its own, and may leave no thread running."""

import threading

import pytest
from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QApplication

from samehand_app.window.controllers.worker import THREAD_NAME, Worker
from samehand_app.window.widgets.theme import apply_theme


@pytest.fixture(autouse=True)
def own_desk(qapp, tmp_path, monkeypatch):
    home = tmp_path / "home"
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(home / "settings"))
    for kind in ("config", "data", "state", "cache"):
        monkeypatch.setenv(f"XDG_{kind.upper()}_HOME", str(home / kind))
    monkeypatch.setenv("SAMEHAND_RECOVERY", str(home / "recovery"))
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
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


@pytest.fixture
def start(own_desk, qtbot):
    """Opens a window, as often as it is called, and gives the examiner at it."""
    from tests.journeys.examiner import Examiner

    started = []

    def start():
        started.append(Examiner(qtbot))
        return started[-1]

    yield start
    for each in started:
        each.window.leave()
        each.window.deleteLater()


@pytest.fixture
def examiner(start):
    return start()


@pytest.fixture
def example(examiner):
    """An examiner with the synthetic example open."""
    examiner.click("Open an example")
    return examiner


@pytest.fixture(scope="session")
def scans(tmp_path_factory):
    """Short synthetic scans: three by one writer, then one by another."""
    from samehand.simulation.synthetic import synthetic_scan

    folder, paths = tmp_path_factory.mktemp("scans"), []
    for writer, seed in (3, 1), (3, 2), (3, 3), (8, 4):
        scan = synthetic_scan(writer, seed, 130)
        paths.append(folder / scan.name)
        paths[-1].write_bytes(scan.data)
    return paths
