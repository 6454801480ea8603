"""The kinds of file that the commands and the window write, and what each is known by."""

import re
import zipfile
from collections.abc import Sequence
from pathlib import Path

from samehand import __version__
from samehand.outputs import Kind, has_fields, maker_of, start_of

REPORT_MAKER = f"SameHand {__version__}"
VALIDATION_MAKER = "SameHand validate"
STUDY_MAKER = "SameHand study"
WIPE_MAKER = "SameHand wipe"
CHART_MAKER = "SameHand chart"
CLASSROOM_MAKER = "SameHand classroom"
"""What a PDF names as its `Creator`, and a PNG as its `Software`."""


def _zip_comment(path: Path) -> str:
    """A DOCX that was edited since has none."""
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.comment.decode("latin-1")
    except zipfile.BadZipFile:
        return ""


def _is_report(path: Path) -> bool:
    return bool(re.match(r"SameHand \d", maker_of(path) or _zip_comment(path))) or has_fields(
        path, "finding", "log_sha256"
    )


def _is_validation(path: Path) -> bool:
    return maker_of(path) == VALIDATION_MAKER or has_fields(path, "samehand", "calibration", "rows")


REPORT = Kind("a report as SameHand wrote it", _is_report)
VALIDATION = Kind("a validation as SameHand wrote it", _is_validation)
STUDY = Kind("an earlier study's result", lambda path: has_fields(path, "corpus", "plan", "versions"))
STUDY_PLOT = Kind("an earlier study's plot", lambda path: maker_of(path) == STUDY_MAKER)
WIPED_PAGE = Kind("an earlier wiped page", lambda path: maker_of(path) == WIPE_MAKER)
CHART = Kind("an earlier chart", lambda path: maker_of(path) == CHART_MAKER)
CLASSROOM_PLOT = Kind(
    "an earlier plot or paper of the classroom", lambda path: maker_of(path) == CLASSROOM_MAKER
)
CALIBRATION = Kind("a calibration", lambda path: start_of(path).startswith(b"SameHand calibration "))


def table_with(header: Sequence[str]) -> Kind:
    """A CSV file with just these columns. One to which somebody has added a column is theirs."""

    def recognises(path: Path) -> bool:
        return start_of(path).decode("utf-8-sig", "replace").splitlines()[:1] == [",".join(header)]

    return Kind("an earlier table with the same columns", recognises)
