"""A large case in the window: `python -m tests.benchmarks.case [ITEMS]`.

It has ITEMS questioned items (20 unless told) and as many writers, with 5 samples each. No corpus has that
many pages for each writer, so they are synthetic, with as much text as a page of `csafe`.
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from samehand.simulation.synthetic import synthetic_scan
from samehand_app.window.controllers.new_case import synthetic_calibration
from tests.benchmarks.window import Stopwatch

ITEMS, SAMPLES, EDITS = 20, 5, 5
CHARACTERS = 330


def lay_out(folder, items):
    """Questioned item n is by writer n."""
    for number in range(items):
        names = [f"questioned/Q{number}", *(f"known/W{number}/K{number}-{each}" for each in range(SAMPLES))]
        for seed, name in enumerate(names):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / f"{name}.png").write_bytes(synthetic_scan(number, seed, CHARACTERS).data)


def measure(folder):
    from samehand_app.window.launch import new_application, start

    application = new_application()
    window = start(application, [])
    window.showNormal()
    window.resize(1366, 740)
    watch, state, results = Stopwatch(window), window.state, window.results

    def exclude(role, step):
        corrections = window.panes.sides[role].corrections
        x, y, width, height = corrections.boxes[step % len(corrections.boxes)]
        corrections.exclude(((x, y), (x + width / 4, y), (x + width / 4, y + height), (x, y + height)))

    state.open(state.case.with_calibration(synthetic_calibration("default")))
    watch.time(lambda: None)
    watch.report(
        "The folders to the matrix", lambda: window.intake.add([folder / "questioned", folder / "known"])
    )
    for role in "questioned", "known":
        edits = [lambda role=role, step=step: exclude(role, step) for step in range(EDITS)]
        watch.report(f"An edit of a {role} item to the matrix", *edits, until=lambda: results.current_matrix)
    cells = [each for each in state.case.questions() if state.case.writer(each.against)][1::7][:EDITS]
    watch.report(
        "A cell to its finding", *(lambda q=q: state.ask(q) for q in cells), until=lambda: results.current
    )
    state.path = folder / "case.samehand"
    watch.report("Save", window.case_files.save)
    problem = window.refusals.text.text() or results.problem or results.matrix_problem
    window.leave()
    sys.exit(problem or 0)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        os.environ.update(XDG_CONFIG_HOME=scratch, SAMEHAND_RECOVERY=scratch)
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        lay_out(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else ITEMS)
        measure(Path(scratch))
