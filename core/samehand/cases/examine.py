"""From one question of a case to its finding: the path that the window, the commands and `replay` share."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from msgspec import structs

from samehand.cases.calibrations import CalibrationFile, calibration_file_of, calibration_of
from samehand.cases.case import Case
from samehand.cases.entries import SampleResult
from samehand.cases.items import Comparison
from samehand.cases.reader import MeasuredSide, Reader, SideInks
from samehand.cases.records import ROLES, Question, Role
from samehand.evidence.calibration import Calibration
from samehand.evidence.explain.explanation import explain
from samehand.evidence.explain.values import Explanation
from samehand.evidence.finding import Finding
from samehand.evidence.limits import Limits
from samehand.evidence.verdicts import judge
from samehand.ink.values import Ink
from samehand.progress import Progress, silent


@dataclass(frozen=True, eq=False)
class Examination:
    """What one comparison gave."""

    comparison: Comparison
    measured: Mapping[Role, MeasuredSide] = field(repr=False)
    finding: Finding | None
    """None while a side has no item in use."""
    samples: tuple[SampleResult, ...]
    """Each of the writer's items by itself, where there are several."""
    calibration: CalibrationFile
    reader: Reader = field(repr=False)

    def side_inks(self, role: Role, progress: Progress = silent) -> SideInks:
        """The pages are read again unless their ink is still in memory."""
        return self.reader.inks(self.comparison.side(role), progress)

    def inks(self, role: Role, progress: Progress = silent) -> list[Ink]:
        """The ink that was compared, page by page."""
        return self.side_inks(role, progress).kept

    def explanation(self, progress: Progress = silent) -> Explanation:
        """What lies behind the finding, from the same measurements."""
        calibration = calibration_of(self.comparison)
        questioned, known = (self.inks(role, progress) for role in ROLES)
        turned_away = not self.finding or self.finding.log10_lr is None
        writings = self.measured["questioned"].writing, self.measured["known"].writing
        return explain(questioned, known, calibration.method, calibration, progress, turned_away, writings)


def examine(
    case: Case, reader: Reader | None = None, progress: Progress = silent, question: Question | None = None
) -> Examination:
    """Read, wipe and compare the sides of a question, by default the case's first.

    With the reader of an earlier call, only what changed is done again.
    """
    return examine_comparison(case.comparison(question), reader or Reader(readings=0), progress)


def examine_comparison(comparison: Comparison, reader: Reader, progress: Progress = silent) -> Examination:
    calibration, limits = calibration_of(comparison), comparison.settings.limits
    questioned, known = reader.sides(list(map(comparison.side, ROLES)), calibration.measured_by, progress)
    finding, samples = None, tuple[SampleResult, ...]()
    if comparison.complete:
        progress("Comparing", 0, 1)
        finding = judge(questioned.writing, known.together, calibration, limits).finding(0)
        if not known.side.is_writer:
            finding = structs.replace(finding, propositions=_of_two_items(comparison, calibration, finding))
        if len(known.side.items) > 1:
            samples = _samples(questioned, known, calibration, limits)
    measured: dict[Role, MeasuredSide] = {"questioned": questioned, "known": known}
    return Examination(comparison, measured, finding, samples, calibration_file_of(comparison), reader)


def _of_two_items(comparison: Comparison, calibration: Calibration, finding: Finding) -> tuple[str, str]:
    population = finding.reliability.population if finding.reliability else calibration.population
    both = f"both “{comparison.questioned.name}” and “{comparison.known.name}”"
    if finding.kind == "signature":
        return (
            f"One person signed {both} in their usual way.",
            f"One is not that person's usual signature: someone imitated it, as in this population: "
            f"{population}.",
        )
    return (
        f"One person wrote {both}.",
        f"Two people wrote them, from a population like this one: {population}.",
    )


def _samples(
    questioned: MeasuredSide, known: MeasuredSide, calibration: Calibration, limits: Limits
) -> tuple[SampleResult, ...]:
    verdicts, agreement = (
        judge(questioned.writing, known.apart, calibration, limits),
        known.agreement(calibration),
    )
    results = []
    for index, (item_id, item) in enumerate(known.items.items()):
        verdict = verdicts.row(index)
        results.append(
            SampleResult(
                item=item_id,
                label=item.label,
                characters=item.measurement.characters,
                decision=verdict.decision,
                log10_lr=verdict.log10_lr,
                bounded=verdict.bounded,
                reasons=verdict.reasons,
                hand=agreement.groups[index],
                with_others=agreement.scores[index],
            )
        )
    return tuple(results)
