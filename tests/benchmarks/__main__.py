"""Times every feature through the library, the command line and the window.

It prints the tables of docs/speed.md. It runs on Linux and macOS, and wants idle cores.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks import commands, targets
from tests.benchmarks.figures import Figure, on_cores

SIZES = "snippet", "csafe", "iam", "copiste", "squared", "A3"


def script(name, *arguments, **options):
    """Runs in a fresh process, so that its peak memory is its own."""
    return subprocess.run([sys.executable, "-m", f"{__package__}.{name}", *arguments], check=True, **options)


def figures_of(name, *arguments, **options):
    return map(
        Figure.read,
        script(name, *arguments, stdout=subprocess.PIPE, text=True, **options).stdout.splitlines(),
    )


def parts(corpus, inputs, sizes):
    """For each part, a function that gives its figures by input."""

    def scans(size):
        return sorted((inputs / size).iterdir())

    def one_core():
        on_cores(1)

    return {
        "library": lambda: (
            (size, figures_of("library", *scans(size), preexec_fn=one_core)) for size in sizes
        ),
        "commands": lambda: ((size, commands.on_a_pair(*scans(size)[:2])) for size in sizes),
        "window": lambda: ((size, figures_of("window", *scans(size)[:2])) for size in sizes),
        "batch": lambda: ((size, commands.on_a_batch(inputs / size)) for size in ("usual", "tenfold")),
        "corpus": lambda: [
            ("usual", commands.on_a_corpus(inputs / "usual/writers", inputs / "unseen/writers"))
        ],
        "case": lambda: ((f"{items} x {items} x 5", figures_of("case", str(items))) for items in (20, 200)),
        "gallery": lambda: [("csafe", figures_of("gallery", *scans("csafe")[:2]))],
        "classroom": lambda: (
            (size, figures_of("classroom", *scans(size)[:2])) for size in ("iam", "copiste")
        ),
        "forms": lambda: [("50 of iam", figures_of("like_forms", corpus / "iam", preexec_fn=one_core))],
        "methods": lambda: [("iam", figures_of("methods", corpus / "iam", preexec_fn=one_core))],
    }


def print_table(header, rows):
    for row in (header, ["---", *["--:"] * (len(header) - 1)], *rows):
        print("|", " | ".join(row), "|")
    print(flush=True)


def print_part(columns, clock):
    def cell(figure):
        seconds = getattr(figure, clock)
        return f"{seconds:.{1 + sum(seconds < limit for limit in (10, 1, 0.002))}f}" + (
            f" ({1000 * figure.stall:.0f})" if figure.stall else ""
        )

    tasks = next(iter(columns.values()))
    rows = [[task, *(cell(figures[task]) for figures in columns.values())] for task in tasks]
    peaks = (max(figure.megabytes for figure in figures.values()) for figures in columns.values())
    print_table(["Seconds", *columns], [*rows, ["Peak memory, MB", *(f"{peak:,.0f}" for peak in peaks)]])


def run(options, inputs):
    if not (inputs / "tenfold").exists():
        script("inputs", options.corpus, inputs)
    measured, results = parts(options.corpus, inputs, options.size or SIZES), {}
    clock = "processor" if options.processor else "seconds"
    for part in options.part or measured:
        print(f"## {part.title()}\n", flush=True)
        results[part] = {size: {each.task: each for each in figures} for size, figures in measured[part]()}
        print_part(results[part], clock)
    print("## Targets\n")
    rows = [(*cells, "yes" if met else "no") for *cells, met in targets.rows(results, clock)]
    print_table(["Job", "Target", "Measured", "Met"], rows)


def main():
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder with csafe, iam, copiste and peraire")
    parser.add_argument("--part", nargs="+", choices=parts(Path(), Path(), ()), help="run only these")
    parser.add_argument("--size", nargs="+", choices=SIZES, help="use only these scans")
    parser.add_argument("--inputs", type=Path, metavar="FOLDER", help="keep the scans here for the next run")
    parser.add_argument("--processor", action="store_true", help="give processor time, for a busy machine")
    options = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with TemporaryDirectory() as scratch:
        run(options, options.inputs or Path(scratch))


if __name__ == "__main__":
    main()
