"""The classroom's speed: `python -m tests.benchmarks.classroom QUESTIONED KNOWN`.

A step lasts from moving the slider until the pages, the plots and the decision are painted.
"""

import sys
from pathlib import Path

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication

from samehand_app.window.classroom.window import ClassroomWindow
from samehand_app.window.widgets.theme import apply_theme
from tests.benchmarks.figures import Figure, clocked, peak_megabytes, show

STEPS = 101


def settle(window, action, *arguments):
    action(*arguments)
    while window.worker.topics:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    for _ in range(3):  # A plot's new range asks for its repaint a turn later.
        QApplication.processEvents()


def sweep(window, name):
    times = sorted(clocked(settle, window, window.boards[0].slider.setValue, at)[1] for at in range(STEPS))
    for rank, share in ("median", 0.5), ("95th percentile", 0.95):
        Figure(f"{name}, {rank}", *times[int(share * STEPS)], peak_megabytes()).show()


if __name__ == "__main__":
    application = QApplication([])
    apply_theme("light")
    window = ClassroomWindow()
    window.resize(1366, 730)
    settle(window, window.show)
    settle(window, window.choices.open_scans, *map(Path, sys.argv[1:]))
    sweep(window, "Slider step")
    settle(window, window.boards[0].equal.click)
    sweep(window, "With both pages wiped")
    for number, board in enumerate(window.boards[1:-2], 1):
        show(board.title, lambda number=number: settle(window, window.go_to, number), 1)
    window.close()
