"""The window's speed and memory: `python -m tests.benchmarks.window QUESTIONED KNOWN`.

The figures come from a fresh process that starts the window as `samehand` does. A stall is a gap in a 2 ms
timer on the window's thread.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.figures import Figure, peak_megabytes

EDITS = 9
STARTED = "--started"


class Stopwatch:
    """Times a task until the window is at rest, and the longest stall on the way."""

    def __init__(self, window):
        self.window = window

    def time(self, task, until=None):
        from PySide6.QtCore import QEventLoop, Qt, QTimer

        loop, timer, gaps = QEventLoop(), QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer), []
        last = began = time.perf_counter(), time.process_time()
        reached = []

        def tick():
            nonlocal last
            now = time.perf_counter(), time.process_time()
            gaps.append(now[0] - last[0])
            last = now
            idle = not (
                self.window.worker.topics or self.window.viewer.topics or self.window.case_files.disk.topics
            )
            if not reached and (until() if until else idle):
                reached.extend((now[0] - began[0], now[1] - began[1], len(gaps)))
            if reached and idle and len(gaps) > reached[2] + 3:
                loop.quit()

        timer.timeout.connect(tick)
        timer.start()
        QTimer.singleShot(0, task)
        loop.exec()
        timer.stop()
        return (*reached[:2], max(gaps))

    def report(self, name, *tasks, until=None):
        walls, cpus, stalls = zip(*(self.time(task, until) for task in tasks), strict=True)
        Figure(name, statistics.median(walls), statistics.median(cpus), peak_megabytes(), max(stalls)).show()


def measure(started, folder, questioned, known):
    from PySide6.QtCore import QPointF
    from PySide6.QtWidgets import QMainWindow

    from samehand_app.window.launch import new_application, start

    application = new_application()
    window = start(application, [])
    window.showNormal()
    window.resize(1366, 740)
    window.grab()
    Figure("Start to a usable window", time.time() - started, time.process_time(), peak_megabytes()).show()
    watch, pane, commands = Stopwatch(window), window.panes.sides["questioned"], window.commands

    def found():
        return window.results.current and window.results.current.finding

    def classroom_ready():
        return any(
            each.isVisible() and each.stage and not each.worker.topics
            for each in window.findChildren(QMainWindow)
            if hasattr(each, "stage")
        )

    def exclude(step):
        lines = pane.corrections.drawn.reading.ink.lines
        x, y, width, height = lines[step % len(lines)].box
        pane.corrections.exclude(((x, y), (x + width / 4, y), (x + width / 4, y + height), (x, y + height)))

    def clip(step):
        drawn, bench = pane.corrections.drawn, window.results.bench
        box = drawn.reading.ink.lines[0].box._replace(width=200).moved(40 * step, 0)
        bench.add(drawn, "clip", [QPointF(*corner) for corner in box.corners])
        bench.add_to_chart(f"Feature {step % 3}", [bench.chosen])

    watch.report("Loading the model", lambda: None)
    watch.report("First scan", lambda: window.intake.add([questioned], "questioned"))
    watch.report("Second scan to the finding", lambda: window.intake.add([known], "known"), until=found)
    exclusions = [lambda step=step: exclude(step) for step in range(EDITS)]
    watch.report("An exclusion to the finding", *exclusions, until=found)
    wipes = [lambda step=step: pane.amounts.keep.setValue(10 + 2 * step) for step in range(EDITS)]
    watch.report("A wipe to the finding", *wipes, until=found)
    watch.report("Undo to the finding", *[commands["Undo"].trigger] * 3, until=found)
    boxes = [lambda: pane.corrections.set_boxes("", pane.corrections.boxes[:-1])] * 2
    watch.report("A line box to the finding", *boxes, until=found)
    watch.report("Zoom", *[commands["Zoom in"].trigger] * 12, commands["Fit the pages"].trigger)
    for side in window.panes.sides.values():
        close_up, view = side.view.close_up, side.view
        watch.report(
            f"The {side.role} scan's own pixels",
            lambda view=view: view.place(view.centre, 4),
            until=lambda close_up=close_up: close_up.is_shown,
        )
    watch.report(
        "Levels", *[lambda step=step: window.adjustments.black.setValue(9 * step) for step in (1, 2, 3, 0)]
    )
    window.state.name_examiner("Examiner A")
    watch.report("A clip into the chart", *[lambda step=step: clip(step) for step in range(EDITS)])
    watch.report("The court chart", window.show_chart, until=lambda: window.chart and window.chart.sheets)
    window.chart.close()
    commands["Fit the pages"].trigger()
    watch.report(
        "Turn to the finding", commands["Turn right"].trigger, commands["Turn left"].trigger, until=found
    )
    for name in ("Evidence", "All methods", "Log of runs"):
        watch.report(name, commands[name].trigger)
    window.state.path = folder / "case.samehand"
    watch.report("Report", lambda: window.reports.write(folder / "report.pdf"))
    watch.report("Save", window.case_files.save)
    watch.report("Open the case", lambda: window.case_files.open(window.state.path))
    for name in ("Dark", "Manual", "Search a gallery"):
        watch.report(name, commands[name].trigger)
    watch.report("Classroom", commands["Classroom"].trigger, until=classroom_ready)
    problem = window.refusals.text.text() or window.results.problem
    window.leave()
    sys.exit(problem or 0)


def main(scans):
    with tempfile.TemporaryDirectory() as folder:
        own = {
            **os.environ,
            "XDG_CONFIG_HOME": folder,
            "SAMEHAND_RECOVERY": folder,
        }
        again = [sys.executable, "-m", __spec__.name, STARTED, str(time.time()), folder, *scans]
        return subprocess.run(again, env=own).returncode


if __name__ == "__main__":
    if sys.argv[1] == STARTED:
        measure(float(sys.argv[2]), *map(Path, sys.argv[3:]))
    else:
        sys.exit(main(sys.argv[1:]))
