"""Take the guide's screenshots of the synthetic example: `python resources/make_screenshots.py`."""

import os
import tempfile
from dataclasses import replace
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QSettings, QThread
from PySide6.QtWidgets import QApplication

from samehand.cases.case import Case
from samehand.scans.values import Scan
from samehand.simulation.synthetic import synthetic_scan
from samehand_app.window.main_window import MainWindow
from samehand_app.window.pages.tools.catalogue import BOXES, PAN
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


def scan(label: str, writer: int, seed: int, characters: int) -> Scan:
    return replace(synthetic_scan(writer, seed, characters), name=f"{label}.png")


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
    window.commands["Items and notes"].trigger()
    theme.apply_theme("dark")
    shoot(window, "corrections.png")

    theme.apply_theme("light")
    window.panes.use_tool(PAN)
    window.state.history.setIndex(0)
    window.toggle_details(window.details.evidence)
    shoot(window, "evidence.png")

    case = Case(calibration=window.state.case.calibration)
    for number, writer in enumerate((3, 5, 3), 1):
        case = case.with_scan(scan(f"Q{number}", writer, 10 + number, 150), "questioned")
    for number, writer in enumerate((3, 4, 5, 6), 1):
        for sample in 1, 2:
            case = case.with_scan(
                scan(f"K{number}-{sample}", writer, sample, 300), "known", writer=f"W{number}"
            )
    window.commands["Items and notes"].trigger()
    window.state.open(case, example=True)
    shoot(window, "matrix.png")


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
