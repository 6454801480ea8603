"""Checking an installation: shipped synthetic scans must give the values that they gave at release."""

from math import isclose
from pathlib import Path
from typing import NamedTuple

import msgspec

from samehand.batch import in_parallel
from samehand.errors import InputError, or_raise
from samehand.evidence.compare import compare
from samehand.files import cause
from samehand.ink.reading import read_page
from samehand.ink.values import Ink
from samehand.methods import NAMES
from samehand.progress import Progress, silent
from samehand.scans.read import read_scan
from samehand_resources import FOLDER

SAMPLES = FOLDER / "self_test"
KNOWN_VALUES = SAMPLES / "values.json"
SCANS = tuple(f"synthetic.{suffix}" for suffix in ("png", "jpg", "tif", "webp", "heic", "pdf", "jp2", "avif"))
"""The first is compared with the second, which another synthetic writer wrote."""
TOLERANCE = 0.02
"""Processors and builds of a library round differently, which moves a few pixels of ink."""
SCORE_TOLERANCE = 0.05
"""A score may lie near 0, where a share of it says nothing."""


class Check(NamedTuple):
    name: str
    expected: float
    found: float | None

    @property
    def passed(self) -> bool:
        margin = SCORE_TOLERANCE if self.name.endswith("score") else 0
        return self.found is not None and isclose(
            self.found, self.expected, rel_tol=TOLERANCE, abs_tol=margin
        )


def self_test(progress: Progress = silent) -> list[Check]:
    try:
        expected = msgspec.json.decode(KNOWN_VALUES.read_bytes(), type=dict[str, float])
    except OSError as error:
        raise InputError(f"{KNOWN_VALUES}: {cause(error)}") from error
    except msgspec.DecodeError as error:
        raise InputError(f"{KNOWN_VALUES}: the file is damaged") from error
    found = measure_values(progress)
    return [Check(name, value, found.get(name)) for name, value in expected.items()]


def measure_values(progress: Progress = silent) -> dict[str, float | None]:
    """Runs each decoder, the worker processes, and each method with its calibration."""
    values: dict[str, float | None] = {}
    inks = list(
        or_raise(in_parallel(_ink, [SAMPLES / name for name in SCANS], "Reading", progress, workers=2))
    )
    for ink in inks:
        values[f"{ink.file}: ink pixels"] = ink.area
        values[f"{ink.file}: characters"] = ink.characters.count
    for done, method in enumerate(NAMES):
        progress("Comparing", done, len(NAMES))
        finding = compare(inks[:1], inks[1:2], method)
        values[f"{method}: distance"], values[f"{method}: score"] = finding.distance, finding.score
    return values


def _ink(path: Path) -> Ink:
    return read_page(read_scan(path)).ink
