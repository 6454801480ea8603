"""One comparison, from ink to finding."""

import math
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from samehand.arrays import Floats
from samehand.errors import InputError
from samehand.evidence import reasons, wording
from samehand.evidence.calibration import Calibration, shipped_calibration
from samehand.evidence.described import Writing, describe_known, describe_questioned, line_up, unpacked
from samehand.evidence.finding import CurvePoint, Finding, Gauge, Threshold
from samehand.evidence.fitted import Tables
from samehand.evidence.limits import Limits
from samehand.evidence.ratio import Slope, slope
from samehand.evidence.reliability import between, bounds_at, parzen_at, reliability_at, share_above
from samehand.evidence.ruling import judge
from samehand.ink.values import Ink

GAUGE_POINTS = 120


def compare(
    questioned: Sequence[Ink],
    known: Sequence[Ink],
    method: str = "default",
    calibration: Calibration | None = None,
    limits: Limits | None = None,
) -> Finding:
    """The finding on the pages of a questioned writing against a writer's samples, one a page."""
    calibration = _calibration_for(method, calibration)
    sides = describe_questioned(questioned, calibration), describe_known(known, calibration)
    return finding_of(*sides, calibration, limits)


def preview(
    questioned: Sequence[Ink],
    known: Sequence[Ink],
    method: str = "default",
    calibration: Calibration | None = None,
    limits: Limits | None = None,
) -> Finding:
    """`compare` without the slower checks, on copies and two hands. For teaching, never for a case."""
    calibration = _calibration_for(method, calibration)
    sides = describe_questioned(questioned, calibration, False), describe_known(known, calibration, False)
    return finding_of(*sides, calibration, limits)


def _calibration_for(method: str, calibration: Calibration | None) -> Calibration:
    if calibration and calibration.method != method:
        raise InputError(f"The calibration is for the method '{calibration.method}', not for '{method}'")
    return calibration or shipped_calibration(method)


def finding_of(
    questioned: Writing, known: Writing, calibration: Calibration, limits: Limits | None = None
) -> Finding:
    """The whole finding on two described sides."""
    limits = limits or Limits()
    verdict = judge(questioned, line_up([known]), calibration, limits).row(0)
    finding = Finding(
        decision=verdict.decision,
        statement=wording.statement(verdict),
        reasons=verdict.reasons,
        distance=verdict.distance,
        threshold=verdict.threshold,
        score=verdict.score,
        log10_lr=verdict.log10_lr,
        bounded=verdict.bounded,
        reliability=None,
        questioned=questioned.side,
        known=known.side,
        method=calibration.method,
        propositions=wording.propositions(calibration),
        notes=questioned.notes + known.notes,
        limits=limits,
        calibration=calibration.sha256,
    )
    if verdict.log10_lr is None or verdict.distance is None or not (questioned.profile and known.profile):
        return finding
    tables = calibration.fitted.tables
    amounts = questioned.side.characters, known.side.characters
    facts = unpacked([questioned.profile]).facts, unpacked([known.profile]).facts
    line = slope(calibration.fitted.scale, *facts)
    advice = wording.more_text(calibration, *amounts, limits) + wording.cautions(verdict, calibration)
    return replace(
        finding,
        strength=wording.strength(verdict.log10_lr),
        reliability=reliability_at(calibration, *amounts, limits),
        equal_error=float(between(tables.equal_error, tables, *amounts)),
        thresholds=_thresholds(line, known, tables, amounts, limits),
        notes=(*finding.notes, *advice),
        gauge=_gauge(
            line, [verdict.distance, verdict.threshold or verdict.distance], tables, amounts, limits
        ),
        curve=_curve(calibration, amounts, limits),
    )


def _thresholds(
    line: Slope, known: Writing, tables: Tables, amounts: tuple[float, float], limits: Limits
) -> tuple[Threshold, ...]:
    false_same, found = (share_above(tail, tables, *amounts, 0.0) for tail in (tables.different, tables.same))
    thresholds = [
        Threshold("own", reasons.TITLES["own"], line.distance(0.0).item(), false_same, 1 - found),
        Threshold("parzen", reasons.TITLES["parzen"], *parzen_at(tables, *amounts, limits.balance)),
    ]
    if known.between_samples is not None:
        rates: list[float | None] = [None, None]
        if tables.two_sample is not None:
            at, grid = math.log(amounts[0]), np.log(tables.amounts)
            rates = [float(np.interp(at, grid, column)) for column in tables.two_sample.T]
        thresholds.append(
            Threshold("two-sample", reasons.TITLES["two-sample"], known.between_samples, *rates)
        )
    return tuple(thresholds)


def _gauge(
    line: Slope, marks: list[float], tables: Tables, amounts: tuple[float, float], limits: Limits
) -> Gauge:
    """The population's scores at these amounts, as the distances that would give them for this pair."""
    same, different = (
        line.distance(between(tail.quantiles, tables, *amounts)) for tail in (tables.same, tables.different)
    )
    lowest, highest = bounds_at(tables, *amounts)
    levels = math.log10(limits.same), math.log10(limits.different)
    same_below = line.distance(levels[0]).item() if levels[0] <= highest else 0.0
    different_above = line.distance(levels[1]).item() if levels[1] >= lowest else None
    shown = np.concatenate([same, different, marks, [each for each in (same_below, different_above) if each]])
    margin = 0.1 * max(float(np.ptp(shown)), 1e-6)
    distances = np.linspace(max(shown.min() - margin, 0), shown.max() + margin, GAUGE_POINTS)
    return Gauge(
        tuple(distances.tolist()),
        tuple(_parzen(same, distances).tolist()),
        tuple(_parzen(different, distances).tolist()),
        same_below or None,
        different_above,
    )


def _parzen(values: Floats, at: Floats) -> Floats:
    width = max(0.4 * float(values.std()), float(at[1] - at[0]))
    density: Floats = np.exp(-0.5 * ((at[:, None] - values) / width) ** 2).mean(axis=1)
    return density / (width * math.sqrt(2 * math.pi))


def _curve(calibration: Calibration, amounts: tuple[float, float], limits: Limits) -> tuple[CurvePoint, ...]:
    tables, points = calibration.fitted.tables, []
    for characters in sorted({*tables.amounts.tolist(), amounts[0]}):
        rates = reliability_at(calibration, characters, amounts[1], limits)
        equal_error = float(between(tables.equal_error, tables, characters, amounts[1]))
        shares = rates.false_same.rate, rates.false_different.rate, rates.inconclusive.rate
        points.append(CurvePoint(characters, *shares, equal_error))
    return tuple(points)
