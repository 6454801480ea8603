"""From a verdict to a whole finding: its words, its reliability and the data of its plots."""

import math
from collections.abc import Iterator

import numpy as np
from msgspec.structs import asdict, replace

from samehand.arrays import Floats
from samehand.evidence import reasons, wording
from samehand.evidence.calibration import Calibration
from samehand.evidence.finding import CurvePoint, Finding, Gauge, Sample, Side, Threshold, Verdict
from samehand.evidence.limits import Limits
from samehand.evidence.reliability import between, bounds_at, errors_at, parzen_at, rates_at
from samehand.evidence.ruling import Ruling
from samehand.evidence.samples import SortedSamples
from samehand.evidence.scores import Ratio
from samehand.evidence.sides import PLAUSIBLE_KIND
from samehand.evidence.writing import Writing
from samehand.ink.description import KINDS

GAUGE_POINTS = 120


def finding_of(
    verdict: Verdict,
    ruling: Ruling,
    questioned: Writing,
    known: Writing,
    samples: SortedSamples,
    calibration: Calibration,
    limits: Limits,
    between_samples: float | None,
    rated: bool = True,
) -> Finding:
    """Unless it is `rated`, it has the gauge but none of the rates, which take most of the time."""
    ratio, copy = ruling.ratio, None
    if ruling.copy:
        page, item, own = ruling.copy
        earlier = next(n for n, each in enumerate(known.items) if each == item)
        copy = page, own + sum(len(each.measurement.pages) for each in known.items[:earlier])
    finding = Finding(
        **asdict(verdict),
        statement=wording.statement(verdict, bool(copy), bool(ruling.reasons)),
        reliability=None,
        questioned=_side(questioned, None),
        known=_side(known, samples),
        method=calibration.method,
        propositions=wording.propositions(
            verdict.kind, ratio.population.name if ratio else calibration.population
        ),
        notes=(*_notes(questioned, None, ruling), *_notes(known, samples, ruling)),
        limits=limits,
        calibration=calibration.sha256,
        script=questioned.items[0].measurement.script,
        copy=copy,
    )
    if verdict.log10_lr is None or not ratio:
        return finding
    finding = replace(finding, gauge=_gauge(ratio, verdict.threshold or ratio.distance, limits))
    if not rated:
        return finding
    tables = ratio.population.tables
    assert tables.equal_error is not None
    return replace(
        finding,
        strength=wording.strength(verdict),
        reliability=rates_at(ratio.population, ratio.amounts, ratio.samples, limits),
        equal_error=float(between(tables.equal_error, tables, *ratio.amounts)),
        thresholds=_thresholds(ratio, between_samples, limits),
        notes=(
            *finding.notes,
            *wording.what_more_would_gain(ratio, limits),
            *wording.cautions(verdict, ratio.population, calibration),
        ),
        curve=_curve(ratio, limits),
        specimens=ratio.samples if ratio.population.kind == "signature" else None,
    )


def _side(writing: Writing, sorted_: SortedSamples | None) -> Side:
    samples = tuple(
        Sample(
            page.file,
            page.page,
            page.characters,
            page.warnings,
            stray=bool(sorted_ and any(sorted_.groups) and (sorted_.groups[n] or not sorted_.majority)),
            repeat=page.repeats is not None or bool(sorted_ and n in sorted_.repeats),
            item=item.label,
            unusable=bool(sorted_ and n in sorted_.unusable),
        )
        for n, item in enumerate(writing.items)
        for page in item.measurement.pages
    )
    return Side(float(sum(each.characters.count for each in samples if each.counted)), samples, writing.name)


def _notes(writing: Writing, sorted_: SortedSamples | None, ruling: Ruling) -> Iterator[str]:
    """What of a side was left out, and why."""
    written = any(item.measurement.whole for item in writing.items)
    for n, item in enumerate(writing.items):
        measured = item.measurement
        for place, page in enumerate(measured.pages):
            if page.blank and written:
                yield reasons.about(item, place, reasons.BLANK)
            elif page.repeats is not None:
                yield reasons.about(item, place, reasons.repeats(reasons.page_of(item, page.repeats)))
        for place, fault in measured.faults if sorted_ and n in sorted_.unusable else ():
            yield reasons.about(item, place, f"{fault} {reasons.NOT_USED}")
        if sorted_ and n in sorted_.repeats:
            yield reasons.about(
                item, 0, reasons.repeats(reasons.page_of(writing.items[sorted_.repeats[n]], 0))
            )
        parts = () if item.kind or ruling.refusal else measured.parts or filter(None, [measured.whole])
        others = [part for part in parts if part.kinds[KINDS.index(ruling.kind)] < PLAUSIBLE_KIND]
        if others and not (ruling.kind == "signature" and not measured.parts):
            yield reasons.about(
                item,
                0,
                reasons.left_out([(KINDS[np.argmax(part.kinds)], part.characters) for part in others]),
            )
    if sorted_ and any(sorted_.groups):
        strays = [
            item
            for item, group in zip(writing.items, sorted_.groups, strict=True)
            if group or not sorted_.majority
        ]
        yield reasons.strays([reasons.page_of(item, 0) for item in strays], sorted_.majority)


def _thresholds(ratio: Ratio, between_samples: float | None, limits: Limits) -> tuple[Threshold, ...]:
    tables = ratio.population.tables
    own = (each.item() for each in errors_at(tables, ratio.amounts, np.zeros(1)))
    thresholds = [
        Threshold("own", reasons.TITLES["own"], float(ratio.slope.distance(0.0)), *own),
        Threshold("parzen", reasons.TITLES["parzen"], *parzen_at(tables, *ratio.amounts, limits.balance)),
    ]
    if between_samples is not None:
        rates: list[float | None] = [None, None]
        if tables.two_sample is not None:
            at, grid = math.log(ratio.amounts[0]), np.log(tables.questioned)
            rates = [float(np.interp(at, grid, column)) for column in tables.two_sample.T]
        thresholds.append(Threshold("two-sample", reasons.TITLES["two-sample"], between_samples, *rates))
    return tuple(thresholds)


def _quantiles(ratio: Ratio) -> Floats:
    tables = ratio.population.tables
    assert tables.quantiles is not None
    return between(tables.quantiles, tables, *ratio.amounts)


def _gauge(ratio: Ratio, threshold: float, limits: Limits) -> Gauge:
    """The population's scores at these amounts, as the distances that would give them for this pair."""
    same, different = ratio.slope.distance(_quantiles(ratio))
    lowest, highest = bounds_at(ratio.population.tables, *ratio.amounts)
    levels = math.log10(limits.for_kind(ratio.population.kind).same), math.log10(limits.different)
    same_below = float(ratio.slope.distance(levels[0])) if levels[0] <= highest else 0.0
    different_above = float(ratio.slope.distance(levels[1])) if levels[1] >= lowest else None
    marks = [each for each in (ratio.distance, threshold, same_below, different_above) if each]
    shown = np.concatenate([same, different, marks])
    margin = 0.1 * max(float(np.ptp(shown)), 1e-6)
    distances = np.linspace(max(shown.min() - margin, 0), shown.max() + margin, GAUGE_POINTS)
    densities = (tuple(_parzen(each, distances).tolist()) for each in (same, different))
    return Gauge(
        tuple(distances.tolist()), next(densities), next(densities), same_below or None, different_above
    )


def _parzen(values: Floats, at: Floats) -> Floats:
    width = max(0.4 * float(values.std()), float(at[1] - at[0]))
    density: Floats = np.exp(-0.5 * ((at[:, None] - values) / width) ** 2).mean(axis=1)
    return density / (width * math.sqrt(2 * math.pi))


def _curve(ratio: Ratio, limits: Limits) -> tuple[CurvePoint, ...]:
    """Along the questioned characters, or a signature's specimens."""
    tables, points, (first, second) = ratio.population.tables, [], ratio.amounts
    assert tables.equal_error is not None
    signed = ratio.population.kind == "signature"
    for amount in sorted(
        {*tables.known.tolist(), second} if signed else {*tables.questioned.tolist(), first}
    ):
        amounts = (first, amount) if signed else (amount, second)
        rates = rates_at(ratio.population, amounts, ratio.samples, limits)
        shares = rates.false_same.rate, rates.false_different.rate, rates.inconclusive.rate
        points.append(CurvePoint(amount, *shares, float(between(tables.equal_error, tables, *amounts))))
    return tuple(points)
