"""The commands, each from a cold start."""

from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.figures import command


def on_a_pair(questioned, known):
    with TemporaryDirectory() as scratch:
        out, pair = Path(scratch), (questioned, known)
        case, gallery = out / "a.samehand", out / "a.gallery"
        yield command("compare", "compare", *pair, repeats=3)
        yield command("compare --all-methods", "compare", *pair, "--all-methods")
        yield command("compare --report --save", "compare", *pair, "--report", out / "a.pdf", "--save", case)
        yield command("replay", "replay", case)
        yield command("inspect", "inspect", questioned)
        yield command("wipe", "wipe", questioned, "--characters", 20, "--out", out / "a.png")
        yield command("gallery enrol", "gallery", "enrol", gallery, known)
        yield command("identify", "identify", questioned, "--gallery", gallery)


def on_a_batch(batch):
    with TemporaryDirectory() as scratch:
        search = (
            "identify",
            batch / "questioned",
            "--gallery",
            batch / "gallery",
            "--csv",
            Path(scratch, "a.csv"),
        )
        yield command("identify --csv, one core", *search, cores=1)
        yield command("identify --csv, two cores", *search, cores=2)


def on_a_corpus(writers, unseen):
    with TemporaryDirectory() as scratch:
        out = Path(scratch)
        yield command("inspect", "inspect", *sorted(writers.glob("*/*")))
        yield command("gallery enrol", "gallery", "enrol", out / "a.gallery", writers)
        yield command(
            "study --method default", "study", writers, "--method", "default", "--out", out / "study"
        )
        yield command("calibrate", "calibrate", writers, "--out", out / "a.calibration")
        yield command(
            "validate", "validate", unseen, "--calibration", out / "a.calibration", "--out", out / "a.pdf"
        )
