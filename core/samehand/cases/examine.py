"""From a case to its finding: the one path that the window, `compare` and `replay` share."""

from collections.abc import Mapping
from dataclasses import dataclass

from samehand.cases.calibrations import SHIPPED, calibration_of
from samehand.cases.case import CalibrationFile, Case, CasePage
from samehand.cases.reader import Reader
from samehand.cases.records import ROLES, Role
from samehand.evidence.compare import compare
from samehand.evidence.finding import Finding
from samehand.ink.values import Ink
from samehand.methods import method_named
from samehand.progress import Progress, silent


@dataclass(frozen=True, eq=False)
class Examination:
    """What a case's pages gave. Inks are those of the pages in use, by page id."""

    case: Case
    whole: Mapping[int, Ink]
    """After the edits, before the wipe."""
    kept: Mapping[int, Ink]
    """After the wipe: the ink that was compared."""
    finding: Finding | None
    """None while a side has no page in use."""
    calibration: CalibrationFile | None
    """The one behind the finding."""

    def inks(self, role: Role) -> list[Ink]:
        return [self.kept[page.id] for page in self.case.used(role)]


def examine(case: Case, reader: Reader | None = None, progress: Progress = silent) -> Examination:
    """Read, wipe and compare. With the reader of an earlier call, only what changed is done again."""
    reader = reader or Reader(readings=0)
    pages = [page for role in ROLES for page in case.used(role)]
    model = method_named("default")  # Whatever the method, the checks measure every line with this one.

    def measure(page: CasePage, ink: Ink) -> None:
        if case.comparable and ink.lines and case.settings.wipe(page.role).characters is None:
            model.total([ink])

    whole = {page.id: ink for page, ink in zip(pages, reader.inks(pages, progress, measure), strict=True)}
    sides = [
        reader.wiped([whole[page.id] for page in case.used(role)], case.settings.wipe(role)) for role in ROLES
    ]
    kept = dict(zip(whole, sides[0] + sides[1], strict=True))
    if not case.comparable:
        return Examination(case, whole, kept, None, None)
    progress("Comparing", len(pages), len(pages) + 1)
    calibration = calibration_of(case)
    finding = compare(sides[0], sides[1], case.settings.method, calibration, case.settings.limits)
    return Examination(
        case, whole, kept, finding, case.calibration or CalibrationFile(SHIPPED, calibration.data)
    )
