"""One comparison, from ink to finding."""

from collections.abc import Sequence

from samehand.errors import InputError
from samehand.evidence.calibration import Calibration, shipped_calibration
from samehand.evidence.finding import Finding
from samehand.evidence.limits import Limits
from samehand.evidence.verdicts import judge
from samehand.evidence.writing import describe_known, describe_questioned, line_up
from samehand.ink.values import Ink


def compare(
    questioned: Sequence[Ink],
    known: Sequence[Ink],
    method: str = "default",
    calibration: Calibration | None = None,
    limits: Limits | None = None,
) -> Finding:
    """The finding on the pages of a questioned writing against a writer's samples, one a page."""
    if calibration and calibration.method != method:
        raise InputError(f"The calibration is for the method '{calibration.method}', not for '{method}'")
    calibration = calibration or shipped_calibration(method)
    writer = line_up([describe_known(known, calibration)])
    return judge(describe_questioned(questioned, calibration), writer, calibration, limits).finding(0)
