"""The classroom's speed: `python tests/benchmarks/classroom.py [QUESTIONED KNOWN]`.

A step lasts from moving the slider until the pages, the plots and the decision are painted. The CPU figure
is both threads' together, which other programs on the machine do not distort.
"""

import sys
import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication

from samehand_app.window.classroom.window import ClassroomWindow
from samehand_app.window.theme import apply_theme


def milliseconds(window, action, *arguments):
    start = time.perf_counter(), time.process_time()
    action(*arguments)
    while window.worker.topics:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    for _ in range(3):  # A plot's new range asks for its repaint a turn later.
        QApplication.processEvents()
    return 1000 * (time.perf_counter() - start[0]), 1000 * (time.process_time() - start[1])


def sweep(window, name):
    wall, cpu = np.transpose([milliseconds(window, window.amount.slider.setValue, at) for at in range(101)])
    print(f"{name:34}median {np.median(wall):4.0f} ms ({np.median(cpu):.0f} CPU),", end=" ")
    print(f"95% {np.percentile(wall, 95):4.0f} ms ({np.percentile(cpu, 95):.0f} CPU)")


if __name__ == "__main__":
    application = QApplication([])
    apply_theme("light")
    window = ClassroomWindow()
    window.resize(1366, 730)
    milliseconds(window, window.show)
    if sys.argv[1:]:
        milliseconds(window, window.open_scans, *map(Path, sys.argv[1:]))
    for method in "hinge", "default":
        milliseconds(window, window.method.setCurrentText, method)
        sweep(window, f"Slider step, {method}")
    milliseconds(window, window.amount.equal.click)
    sweep(window, "Slider step, both pages wiped")
    for board in window.boards[1:]:
        wall, cpu = milliseconds(window, window.tabs.setCurrentWidget, board)
        print(f"{board.title:34}{wall / 1000:.2f} s ({cpu / 1000:.2f} CPU)")
    window.close()
