"""The log of runs: only ever added to, and chained by hashes so that a changed or missing entry shows."""

import hashlib
import platform
from collections.abc import Sequence
from dataclasses import replace

import cv2
import msgspec
import numpy as np

import samehand
from samehand import ink
from samehand.cases.case import Case
from samehand.cases.examine import Examination
from samehand.cases.records import Run, now
from samehand.methods import method_named


def versions(method: str) -> dict[str, str]:
    """The versions of all that a finding by this method depends on."""
    return {
        "samehand": samehand.__version__,
        "ink": str(ink.VERSION),
        "method": method_named(method).version,
        "python": platform.python_version(),
        "numpy": np.__version__,
        "opencv": cv2.__version__,
        "system": f"{platform.system()} {platform.machine()}",
    }


def logged(case: Case, examination: Examination) -> Case:
    """The case with the examination's run added, unless that only repeats the last run."""
    if examination.finding is None or examination.calibration is None:
        return case
    pages = [page for page in examination.case.pages if page.used]
    run = Run(
        time=now(),
        pages=tuple(page.record() for page in pages),
        settings=examination.case.settings,
        calibration=examination.calibration.record(),
        versions=versions(examination.case.settings.method),
        finding=examination.finding,
        hidden=case.hidden,
        previous=head(case.log),
    )
    if case.log:
        last = msgspec.json.decode(case.log[-1], type=Run)
        if msgspec.structs.replace(run, time=last.time, previous=last.previous) == last:
            return case
    used = {page.scan.sha256: page.scan.data for page in pages}
    used[examination.calibration.sha256] = examination.calibration.data
    return replace(case, log=(*case.log, msgspec.json.encode(run)), evidence={**case.evidence, **used})


def head(log: Sequence[bytes]) -> str:
    """The hash of a log's last line, which stands for all its lines."""
    return hashlib.sha256(log[-1]).hexdigest() if log else ""
