"""Lift ruled lines off the page, and keep the strokes that cross them whole."""

from dataclasses import dataclass

import cv2
import numpy as np

from samehand.arrays import Integers, Mask, Pixels
from samehand.ink.strokes.ridges import COLUMN, column_means
from samehand.ink.strokes.threshold import FAINTEST
from samehand.ink.strokes.tracing import Rule, trace_rules, unbroken_span

WIDEST = 9
"""Pixels from a rule's middle to its edge, blur included."""
BESIDE = 4
"""Rows on each side of a rule that show whether a stroke meets it."""
OVERRUN = 2
"""Columns that a rule may go on past the last one that it fills."""
UNBROKEN = 0.96
"""The share of a solid rule's length that is dark."""
ALONE = 0.3
"""The share of a broken rule's length that has bare paper on both sides."""
PERIODIC = 0.5
"""The correlation of a dotted or dashed rule with itself, one dot further on."""
SLANTS = (0.0, -0.4, 0.4, -0.8, 0.8, -1.3, 1.3)
"""Pixels along a rule for each pixel across it, of the strokes that are joined up."""
OPAQUE = 215
"""Through a rule this dark, ink cannot be seen."""


@dataclass(frozen=True, eq=False)
class Ruling:
    across: int
    down: int
    covered: Integers
    """The positions, in the flattened page, over which rules run."""
    before: Pixels
    """Their darkness before the rules were lifted."""


def lift_rules(darkness: Pixels) -> Ruling:
    """Changes `darkness` in place."""
    counts = [0, 0]
    places: list[Integers] = [np.empty(0, np.intp)]
    values: list[Pixels] = [np.empty(0, np.uint8)]
    for way, view in enumerate((darkness, darkness.T) if min(darkness.shape) >= COLUMN else ()):
        means = column_means(view)
        for rule in trace_rules(means):
            if lifted := _lift(darkness.ravel(), view, means, rule):
                places.append(lifted[0])
                values.append(lifted[1])
                counts[way] += bool(np.mean(lifted[1] > 2 * FAINTEST) > 0.02)
    # Backwards, so that where rules cross, the first value is the last to be written back.
    return Ruling(counts[0], counts[1], np.concatenate(places[::-1]), np.concatenate(values[::-1]))


def _lift(flat: Pixels, view: Pixels, means: Pixels, rule: Rule) -> tuple[Integers, Pixels] | None:
    above, below = _extent(means, rule)
    first, last = rule.span or unbroken_span(means, rule, int(rule.columns[0]), int(rule.columns[-1]))
    x = np.arange(max(first - OVERRUN, 0) * COLUMN, min((last + 1 + OVERRUN) * COLUMN, view.shape[1]))
    rows = np.rint(rule.rows_at(x)).astype(np.intp) + np.arange(-above - BESIDE, below + BESIDE + 1)[:, None]
    at = np.clip(rows, 0, len(view) - 1) * view.strides[0] + x * view.strides[1]
    strip = flat[at]
    band, at = strip[BESIDE:-BESIDE], at[BESIDE:-BESIDE]
    sides = np.rint(rule.rows).astype(np.intp) + np.r_[-above - 5, -above - 2, below + 2, below + 5][:, None]
    around = means[rule.columns, sides.clip(0, means.shape[1] - 1)].max(axis=0)
    columns = np.zeros((2, len(means) + 1), np.bool_)
    columns[0, rule.columns] = True
    columns[1, rule.columns[around <= max(FAINTEST / 4, np.sort(around)[max(len(around) // 4, 3)])]] = True
    clear, bare = columns[:, x // COLUMN]
    beside = np.maximum(strip[BESIDE - 2], strip[-BESIDE + 1])
    bare &= beside <= max(FAINTEST, np.sort(beside[clear])[np.count_nonzero(clear) // 4])
    if np.count_nonzero(bare) < COLUMN or not (
        rule.span or _is_ruled(means, rule, band.max(axis=0), clear, bare)
    ):
        return None
    own = _own_darkness(band, bare)
    through = cv2.divide(cv2.subtract(band, own), ~own, scale=255) * (own < OPAQUE)
    flat[at] = np.minimum(band, np.maximum(through, _hidden_strokes(strip, own)))
    return at.ravel(), band.ravel()


def _is_ruled(means: Pixels, rule: Rule, core: Pixels, clear: Mask, bare: Mask) -> bool:
    """The feet of type and the headlines of words line up too, but are not unbroken, alone or periodic."""
    seen = np.flatnonzero(clear)
    smooth = cv2.dilate(core[None, seen[0] : seen[-1]], np.ones((1, 3)))
    if np.mean(smooth > 0.3 * np.quantile(core[bare], 0.75)) > UNBROKEN:
        return True
    rows = np.rint(rule.rows).astype(np.intp) + np.array([[-12], [-9], [-6], [6], [9], [12]])
    around = means[rule.columns, rows.clip(0, means.shape[1] - 1)].max(axis=0)
    if np.mean(around < max(0.15 * rule.strength, 3)) > ALONE:
        return True
    wave = np.where(clear, core - core[clear].mean(), 0)
    echo = np.fft.irfft(np.abs(np.fft.rfft(wave, 2 * len(wave))) ** 2)[: 4 * COLUMN]
    return bool(echo[np.argmax(echo < 0) :].max() > PERIODIC * echo[0] and echo.min() < 0)


def _extent(means: Pixels, rule: Rule) -> tuple[int, int]:
    """How many rows the rule darkens above and below its middle."""
    rows = np.rint(rule.rows).astype(np.intp)[:, None] + np.arange(-WIDEST, WIDEST + 1)
    section = np.sort(means[rule.columns[:, None], np.clip(rows, 0, means.shape[1] - 1)], axis=0)[
        len(rows) // 3
    ]
    paper = section <= section.min() + max(2, 0.1 * np.ptp(section))
    paper[[0, -1]] = True
    return int(paper[WIDEST - 1 :: -1].argmax()) + 1, int(paper[WIDEST + 1 :].argmax()) + 1


def _own_darkness(band: Pixels, bare: Mask) -> Pixels:
    """The most that the rule alone darkens each pixel: its cross-section, scaled where it fades."""
    where = np.flatnonzero(bare)
    sample = band[:, where]
    stretch = min(5 * COLUMN, len(where))
    count = len(where) // stretch
    core = np.sort(sample.max(axis=0)[: count * stretch].reshape(count, stretch), axis=1, kind="stable")
    level = core[:, int(0.85 * stretch)].astype(np.float32) + 1
    gain = np.interp(np.arange(len(bare)), where[stretch // 2 :: stretch][:count], level / np.median(level))
    section = np.sort(sample, axis=1, kind="stable")[:, int(0.93 * len(where))].astype(np.float32)
    own = np.outer(section * 1.1, np.clip(gain, 0.6, 2).astype(np.float32)) + 6
    return np.asarray(np.minimum(own, 254), np.uint8)


def _hidden_strokes(strip: Pixels, own: Pixels) -> Pixels:
    """The darkness of strokes under the rule, judged from the rows on either side of it."""
    section = own[:, own.shape[1] // 2]
    covered = np.flatnonzero(section >= min(max(0.3 * section.max(), 30), section.max()))
    first, last = BESIDE + int(covered[0]), BESIDE + int(covered[-1])
    depth = last - first + 2
    seen = strip.copy()
    seen[BESIDE:-BESIDE] = cv2.subtract(strip[BESIDE:-BESIDE], own)
    reach = 2 * depth
    upper, lower = np.pad(seen[[first - 1, last + 1]], ((0, 0), (reach, reach)))
    hidden = np.zeros_like(strip)
    rows = np.arange(1, depth)[:, None]
    touched = np.flatnonzero(
        cv2.dilate(np.maximum(upper, lower)[None], np.ones((1, depth)))[0, reach:-reach] > FAINTEST
    )
    joined = np.zeros((depth - 1, len(touched)), np.uint8)
    for slant in SLANTS:
        start = touched + (reach - np.rint(slant * rows).astype(np.intp))
        both = np.minimum(upper, np.roll(lower, -round(slant * depth)))
        np.maximum(joined, both[start], out=joined)
    hidden[first : last + 1, touched] = joined
    # A stroke that dips into the rule is thinner than usual beside it; the rest of it lies underneath.
    for edge, way in ((first - 1, 1), (last + 1, -1)):
        for step in range(1, min(depth, BESIDE)):
            dipped = cv2.subtract(seen[edge], seen[edge - way * (BESIDE - step)]).ravel()
            np.maximum(hidden[edge + way * step], dipped, out=hidden[edge + way * step])
        np.maximum(hidden[edge + way], seen[edge], out=hidden[edge + way])
    return hidden[BESIDE:-BESIDE]
