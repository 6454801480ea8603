"""Take the guide's screenshots of the synthetic example: `python resources/make_screenshots.py`."""

import os
import tempfile
from dataclasses import replace
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QPointF, QSettings, QThread
from PySide6.QtWidgets import QApplication, QWidget

from samehand.cases.case import Case
from samehand.scans.values import Scan
from samehand.simulation.synthetic import synthetic_scan
from samehand_app.window.main_window import MainWindow
from samehand_app.window.pages.tools.catalogue import BOXES, PAN
from samehand_app.window.widgets import theme

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SIZE = 1366, 768
QUIET = 20
"""Rounds without work, since views wait a moment before they ask for more."""


def settle(window: MainWindow) -> None:
    QApplication.processEvents()
    quiet = 0
    while quiet < QUIET:
        QApplication.processEvents()
        QThread.msleep(10)
        quiet = 0 if window.worker.topics or window.viewer.topics else quiet + 1


def shoot(window: MainWindow, name: str, part: QWidget | None = None) -> None:
    settle(window)
    Image.fromqpixmap((part or window).grab()).convert("RGB").save(IMAGES / name, optimize=True)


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
    mark(window)


def mark(window: MainWindow) -> None:
    bench = window.results.bench
    window.toggle_details(window.details.matrix)
    window.state.name_examiner("Examiner A")
    window.state.show_beside(window.state.case.items_by(window.state.case.writers[1].id)[0].pages[0].id)
    settle(window)
    for pane in reversed(window.panes.all):
        drawn = pane.corrections.drawn
        assert drawn
        for feature, line in ("Slant", 1), ("Spacing", 0):
            box = pane.corrections.boxes[line].padded(12)._replace(width=300)
            bench.add(drawn, "arrow", [QPointF(box.x + 215, box.y + 4), QPointF(box.x + 160, box.y + 50)])
            bench.add(drawn, "clip", [QPointF(*corner) for corner in box.corners], feature)
            bench.describe(bearing="difference" if pane in window.panes.beside.values() else "similarity")
            bench.add_to_chart(feature, [window.state.case.observations[-1]])
        pane.view.place(QPointF(box.x + 220, box.y + 330), 0.5)
    shoot(window, "marks.png")
    window.show_chart()
    assert window.chart
    window.chart.resize(SIZE[0], 480)
    shoot(window, "chart.png", window.chart)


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
