"""Take the guide's screenshots of the synthetic example: `python resources/make_screenshots.py`."""

import os
import tempfile
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QSettings, QThread
from PySide6.QtWidgets import QApplication

from samehand_app.window.main_window import MainWindow
from samehand_app.window.pages.tools.kit import BOXES, PAN
from samehand_app.window.widgets import theme

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SIZE = 1366, 768


def settle(window: MainWindow) -> None:
    QApplication.processEvents()
    while window.worker.topics:
        QApplication.processEvents()
        QThread.msleep(10)
    QApplication.processEvents()


def shoot(window: MainWindow, name: str) -> None:
    settle(window)
    Image.fromqpixmap(window.grab()).convert("RGB").save(IMAGES / name, optimize=True)


def take(window: MainWindow) -> None:
    window.tasks.open_example()
    shoot(window, "finding.png")

    pane = window.panes.sides["questioned"]
    x, y, width, height = pane.corrections.boxes[0]
    pane.corrections.exclude(
        ((x - 20, y), (x + width / 3, y), (x + width / 3, y + height), (x - 20, y + height))
    )
    pane.amounts.keep.setValue(80)
    window.panes.use_tool(BOXES)
    window.commands["Scans and notes"].trigger()
    theme.apply_theme("dark")
    shoot(window, "corrections.png")

    theme.apply_theme("light")
    window.panes.use_tool(PAN)
    window.state.history.setIndex(0)
    window.toggle_details(window.details.evidence)
    shoot(window, "evidence.png")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        os.environ["SAMEHAND_RECOVERY"] = folder
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        application = QApplication([])
        theme.apply_theme("light")
        window = MainWindow()
        window.showNormal()
        window.resize(*SIZE)
        settle(window)
        window.reset_layout()
        take(window)
        window.leave()
        application.quit()


if __name__ == "__main__":
    main()
