"""The window's speed and memory: `python tests/benchmarks/window.py [QUESTIONED KNOWN] [--large]`.

Without scans it uses two synthetic A4 pages in colour. Each figure comes from a fresh process that starts
the window as `samehand` does. A stall is a gap in a 2 ms timer on the window's thread; its CPU figure is the
part that this process spent computing, which other programs on the machine distort far less.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

A4, A3_AT_1200 = (2480, 3508), (14031, 19843)
EDITS = 9


def make_scan(path, seed, size=A4, dpi=300):
    from PIL import Image, ImageOps

    from samehand.studies.synthetic import synthetic_page

    writing = Image.fromarray(synthetic_page(3, seed, 600).pixels)
    writing = writing.resize((writing.width * dpi // 300, writing.height * dpi // 300))
    sheet = Image.new("L", size, writing.getpixel((0, 0)))
    sheet.paste(writing, (dpi // 2, dpi))
    (ImageOps.colorize(sheet, "#101840", "#fdfaf0") if dpi == 300 else sheet).save(
        path, dpi=(dpi, dpi), quality=90
    )
    return path


def peak_megabytes():
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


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
            gaps.append((now[0] - last[0], min(now[0] - last[0], now[1] - last[1])))
            last = now
            idle = not (self.window.worker.topics or self.window.keeping.disk.topics)
            if not reached and (until() if until else idle):
                reached.extend((now[0] - began[0], now[1] - began[1], len(gaps)))
            if reached and idle and len(gaps) > reached[2] + 3:
                loop.quit()

        timer.timeout.connect(tick)
        timer.start()
        QTimer.singleShot(0, task)
        loop.exec()
        timer.stop()
        return (*reached[:2], *map(max, zip(*gaps, strict=True)))

    def report(self, name, *tasks, until=None, target=""):
        walls, cpus, stalls, stall_cpus = zip(*(self.time(task, until) for task in tasks), strict=True)
        seconds = f"{statistics.median(walls):8.3f}{statistics.median(cpus):8.3f}"
        stall = f"{1000 * max(stalls):10.0f}{1000 * max(stall_cpus):6.0f}"
        print(f"{name:34}{seconds}{target:>8}{stall}{peak_megabytes():9.0f}", flush=True)


def measure(started, folder, questioned, known, large):
    from PySide6.QtWidgets import QApplication

    from samehand_app.window.launch import start

    application = QApplication([])
    window = start(application, [])
    window.showNormal()
    window.resize(1366, 740)
    window.grab()
    print(f"{'Task':34}{'wall s':>8}{'CPU s':>8}{'target':>8}{'stall ms':>10}{'CPU':>6}{'peak MB':>9}")
    print(f"{'Start to a usable window':34}{time.time() - started:8.3f}{time.process_time():8.3f}{1.5:8}")
    watch, pane, commands = Stopwatch(window), window.panes.sides["questioned"], window.commands

    def found():
        return window.results.current and window.results.current.finding

    def exclude(step):
        lines = pane.corrections.sheet.reading.ink.lines
        x, y, width, height = lines[step % len(lines)].box
        pane.corrections.exclude(((x, y), (x + width / 4, y), (x + width / 4, y + height), (x, y + height)))

    watch.report("Loading the model", lambda: None)
    watch.report("First scan", lambda: window.intake.add([questioned], "questioned"))
    watch.report(
        "Second scan to the finding", lambda: window.intake.add([known], "known"), until=found, target=0.5
    )
    exclusions = [lambda step=step: exclude(step) for step in range(EDITS)]
    watch.report("An exclusion to the finding", *exclusions, until=found, target=0.15)
    wipes = [lambda step=step: pane.amounts.keep.setValue(40 + 10 * step) for step in range(EDITS)]
    watch.report("A wipe to the finding", *wipes, until=found, target=0.15)
    watch.report("Undo to the finding", *[commands["Undo"].trigger] * 3, until=found, target=0.15)
    boxes = [lambda: pane.corrections.set_boxes("", pane.corrections.boxes[:-1])] * 2
    watch.report("A line box to the finding", *boxes, until=found, target=0.15)
    watch.report("Zoom", *[commands["Zoom in"].trigger] * 12, commands["Fit the pages"].trigger)
    watch.report(
        "Turn to the finding", commands["Turn right"].trigger, commands["Turn left"].trigger, until=found
    )
    for name in ("Evidence", "All methods", "Log of runs"):
        watch.report(name, commands[name].trigger)
    window.state.path = folder / "case.samehand"
    watch.report("Save", window.keeping.save)
    watch.report("Report", lambda: window.tasks.write_report(folder / "report.pdf"))
    watch.report("Open the case", lambda: window.keeping.open(window.state.path))
    for name in ("Dark", "Manual", "Search a gallery", "Classroom"):
        watch.report(name, commands[name].trigger)
    if large:
        watch.report("A3 at 1200 dpi", lambda: window.intake.add([folder / "large.jpg"], "known"))
    problem = window.refusals.text.text() or window.results.problem
    window.leave()
    sys.exit(problem or 0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scans", nargs="*", type=Path)
    parser.add_argument("--large", action="store_true", help="also open an A3 page at 1200 dpi")
    parser.add_argument("--started", type=float, help=argparse.SUPPRESS)
    parser.add_argument("--make", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.started:
        measure(options.started, *options.scans, options.large)
    elif options.make:
        for seed in (1, 2):
            make_scan(options.make / f"{seed}.jpg", seed)
        if options.large:
            make_scan(options.make / "large.jpg", 3, A3_AT_1200, 1200)
    else:
        with tempfile.TemporaryDirectory() as folder:
            # The scans are made in a process of their own, since a child inherits its parent's peak memory.
            again = [sys.executable, __file__, *["--large"] * options.large]
            subprocess.run([*again, "--make", folder], check=True)
            scans = options.scans or [Path(folder, "1.jpg"), Path(folder, "2.jpg")]
            own = {
                "QT_QPA_PLATFORM": "offscreen",
                **os.environ,
                "XDG_CONFIG_HOME": folder,
                "SAMEHAND_RECOVERY": folder,
            }
            sys.exit(
                subprocess.run([*again, folder, *scans, "--started", str(time.time())], env=own).returncode
            )


if __name__ == "__main__":
    main()
