"""Fits the estimator of characters on labelled lines and pages, redrawn with other pens and sizes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from samehand.arrays import Floats, Mask
from samehand.ink.characters import Estimator, split_terms
from samehand.ink.characters.regression import Regression
from samehand.ink.characters.terms import line_terms
from samehand.ink.lines import halved
from samehand.training.reading.descent import fit_regression

UNITS = 10
DECAY = 1e-4
OUTLIER = 0.1
"""The error in the count's logarithm beyond which the loss grows only linearly: labels have slips too."""
REDRAWINGS = 3
COVERAGE = 0.9
STRANGERS = 1.2
"""Widens the hand's part of the interval: other languages and scanners add an error that folds hide."""
LONG_TEXT = 150
"""Characters from which the error is taken to be the hand's rather than the letters'."""


@dataclass(frozen=True)
class Counted:
    """The terms of some ink, a row for each line or piece of one, and its true characters."""

    terms: Floats
    characters: int
    fold: int


def counted_variants(
    masks: Sequence[Mask], characters: int, fold: int, random: np.random.Generator
) -> list[Counted]:
    """Some lines as they are, then with other pens and sizes. The last variant is also cut into snippets."""
    variants = [list(masks)]
    for _ in range(REDRAWINGS):
        size, stretch, weight = (
            np.exp(random.uniform(-0.35, 0.4)),
            np.exp(random.uniform(-0.12, 0.18)),
            random.uniform(-1.2, 3),
        )
        variants.append([_redrawn(mask, size * stretch, size, weight) for mask in masks])
    variants[-1] = [piece for mask in variants[-1] for piece in _snippets(mask, random)]
    terms = ([line_terms(halved(mask)) for mask in variant if mask.any()] for variant in variants)
    return [Counted(np.array(rows), characters, fold) for rows in terms if rows]


def fit_estimator(samples: Sequence[Counted], seed: int = 0) -> Estimator:
    """The interval comes from the errors on each fold of a regression fitted on the others."""
    errors, counts = [], []
    for fold in sorted({sample.fold for sample in samples}):
        regression = _fit([sample for sample in samples if sample.fold != fold], seed)
        held = [sample for sample in samples if sample.fold == fold]
        estimates = np.array([_estimate(regression, sample) for sample in held])
        errors.append(np.abs(np.log(estimates / [sample.characters for sample in held])))
        counts.append(estimates)
    error, count = np.concatenate(errors), np.concatenate(counts)
    long = count >= min(LONG_TEXT, count.max())
    hand = float(np.quantile(error[long], COVERAGE))
    excess = np.maximum(error**2 - hand**2, 0) * count
    letter = float(np.sqrt(np.quantile(excess[count <= max(LONG_TEXT, count.min())], COVERAGE)))
    return Estimator(_fit(samples, seed), round(STRANGERS * hand, 3), round(letter, 3))


def _estimate(regression: Regression, sample: Counted) -> float:
    base, ratios = split_terms(sample.terms)
    return float(base @ np.exp(regression(ratios)))


def _fit(samples: Sequence[Counted], seed: int) -> Regression:
    base, ratios = split_terms(np.vstack([sample.terms for sample in samples]))
    group = np.repeat(np.arange(len(samples)), [len(sample.terms) for sample in samples])
    true = np.array([sample.characters for sample in samples])
    weight = true / true.sum()

    def loss(answers: Floats) -> tuple[float, Floats]:
        counts = base * np.exp(answers)
        totals = np.bincount(group, counts)
        error = np.log(totals / true)
        soft = np.hypot(error, OUTLIER)
        return float(weight @ soft), (weight * error / soft / totals)[group] * counts

    return fit_regression(ratios, loss, UNITS, DECAY, seed)


def _redrawn(mask: Mask, along: float, across: float, weight: float) -> Mask:
    """`mask` rescaled, with about `weight` pixels added to each side of its strokes."""
    padded = np.pad(mask, 6).view(np.uint8) * np.uint8(255)
    scaled = cv2.resize(padded, None, fx=along, fy=across, interpolation=cv2.INTER_LINEAR)
    if weight < 0:
        soft = cv2.GaussianBlur(scaled, (0, 0), 1.2)
        crest = cv2.dilate(soft, np.ones((5, 5), np.uint8))
        return np.asarray((soft > crest * (0.55 - 0.2 * weight)) & (scaled > 127))
    tip = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (1 + round(2 * weight),) * 2)
    return np.asarray(cv2.dilate(scaled, tip) > 127)


def _snippets(mask: Mask, random: np.random.Generator) -> Iterable[Mask]:
    """The line cut at some of its blank columns."""
    inked = np.asarray(mask.any(axis=0))
    gaps = np.flatnonzero(inked[:-1] & ~inked[1:]) + 1
    cuts = np.sort(random.permutation(gaps)[: random.integers(1, 6)])
    return np.split(mask, cuts, axis=1)
