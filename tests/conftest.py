import os
import sys
from functools import partialmethod
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from pytestqt.qtbot import QtBot

from tests.patience import PATIENCE

if sys.platform != "win32":  # There, the offscreen platform finds no fonts.
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=40,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
QtBot.waitUntil = partialmethod(QtBot.waitUntil, timeout=1000 * PATIENCE)


@pytest.fixture(autouse=True)
def lab_file(tmp_path_factory, monkeypatch):
    """No test sees the settings of the lab in which it runs, or of another test."""
    path = tmp_path_factory.getbasetemp() / "lab.json"
    monkeypatch.setenv("SAMEHAND_LAB", str(path))
    yield path
    path.unlink(missing_ok=True)


@pytest.fixture(scope="session")
def corpus():
    """The folder of real handwriting, which is not part of the project."""
    beside = Path(__file__).parents[2] / "shared" / "corpus"
    folder = Path(os.environ.get("SAMEHAND_CORPUS", beside))
    if not folder.is_dir():
        pytest.skip("no corpus of real handwriting: set SAMEHAND_CORPUS")
    return folder
