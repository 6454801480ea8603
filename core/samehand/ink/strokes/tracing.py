"""Trace the ruled lines that run across an image.

Short straight runs of ridges are followed both ways, through the writing that hides them. A trace is
a rule if its ridges keep to a smooth curve more exactly than a hand can.
"""

from dataclasses import dataclass

import numpy as np

from samehand.arrays import Floats, Integers, Mask, Pixels
from samehand.ink.strokes.ridges import COLUMN, FLANK, Ridges, find_ridges, ridge_near

SEED_COLUMNS = 6
LONGEST_GAP = 30
"""Columns for which a rule may be hidden: a long word."""
GATE = 1.6
"""How far from its expected row a rule's next ridge may lie."""
EXACT = 0.6
"""A ridge within this many pixels of the smooth curve is on it."""
LONGEST_BY_HAND = 48
"""Columns (65 mm). Bars, stems and the headlines of words are shorter."""
SHORTEST_ALONE = 13
SHORTEST_AMONG_OTHERS = 10
RULED_PAPER = 4
"""With this many clear rules the paper is ruled, and less evidence will do for the others."""
MOST_SEEDS = 3000


@dataclass(frozen=True, eq=False)
class Rule:
    columns: Integers
    """The columns in which it is seen clearly, in order."""
    rows: Floats
    """Its middle in each of them."""
    strength: float
    """Its ridges' median height."""
    span: tuple[int, int] | None = None
    """Its first and last column, where the paper's other rules vouch for it."""

    @property
    def length(self) -> int:
        """In columns."""
        return int(self.columns[-1] - self.columns[0]) + 1

    def rows_at(self, x: Integers) -> Floats:
        """Its middle at these pixels, continued straight past its ends."""
        along = (self.columns + 0.5) * COLUMN
        slope = (self.rows[-1] - self.rows[0]) / (along[-1] - along[0])
        return np.asarray(np.interp(x, along, self.rows - slope * along) + slope * x)


def trace_rules(means: Pixels) -> list[Rule]:
    """`means` is from `column_means`."""
    if len(means) < SHORTEST_AMONG_OTHERS or means.shape[1] <= 2 * FLANK:
        return []
    ridges = find_ridges(means)
    seeds, slopes = _seeds(ridges)
    if not seeds.size:
        return []
    traces = _follow(ridges, seeds, slopes)
    seen = np.count_nonzero(traces >= 0, axis=1)
    taken = np.zeros(len(ridges.row), np.bool_)
    clear: list[Rule] = []
    likely: list[Rule] = []
    for number in np.argsort(-seen, kind="stable"):
        if seen[number] < SHORTEST_AMONG_OTHERS or taken[seeds[number]]:
            continue
        trace = traces[number][traces[number] >= 0]
        trace = trace[~taken[trace]]
        if len(trace) < SHORTEST_AMONG_OTHERS or not _has_long_run(ridges.column[trace]):
            continue
        fitted = _fit(means, ridges, trace)
        if fitted is None:
            continue
        rule, exact = fitted
        cover = len(rule.columns) / rule.length
        if cover >= 0.55 and exact >= 0.75 and _needs_a_ruler(rule):
            clear.append(rule)
        elif cover >= 0.25 and exact >= 0.55:
            likely.append(rule)
        else:
            continue
        taken[
            trace[(ridges.column[trace] >= rule.columns[0]) & (ridges.column[trace] <= rule.columns[-1])]
        ] = True
    if len(clear) < RULED_PAPER:
        return clear
    return _completed(clear + [rule for rule in likely if _is_like(rule, clear)], ridges)


def _needs_a_ruler(rule: Rule) -> bool:
    """Whether it is too long for a free hand, or too straight and level for its length."""
    if rule.length >= LONGEST_BY_HAND:
        return True
    slope = (rule.rows[-1] - rule.rows[0]) / (rule.length - 1)
    bow = np.ptp(rule.rows - slope * rule.columns)
    return bool(rule.length >= SHORTEST_ALONE and abs(slope) < 0.04 * COLUMN and bow < 0.035 * rule.length)


def _seeds(ridges: Ridges) -> tuple[Integers, Floats]:
    """The first ridge and the slope of each straight run. A run may skip every other column, as dashes do."""
    count = len(ridges.index)
    found, slopes = [], []
    for step in (1, 2):
        first = np.flatnonzero(ridges.column < count - step * SEED_COLUMNS)
        if step == 2:
            first = first[ridges.column[first] % 2 == 0]
        slope = np.zeros(len(first))
        for done in range(SEED_COLUMNS):
            ahead = step * (done + 1)
            expected = ridges.row[first] + slope * ahead
            following = ridge_near(ridges, ridges.column[first] + ahead, expected)
            if step == 2:
                between = ridge_near(ridges, ridges.column[first] + ahead - 1, expected - slope)
                following = np.where(following < 0, between, following)
            straight = (following >= 0) & (np.abs(ridges.row[following] - expected) < (0.8 if done else 2.5))
            first, following = first[straight], following[straight]
            slope = (ridges.row[following] - ridges.row[first]) / (
                ridges.column[following] - ridges.column[first]
            )
        found.append(first)
        slopes.append(slope)
    first, slope = np.concatenate(found), np.concatenate(slopes)
    # A clean rule is one long run, of which a few seeds will do.
    places = ridges.column[first] // (4 * SEED_COLUMNS) * ridges.index.shape[1] + ridges.row[first] // 4
    chosen = np.unique(places, return_index=True)[1]
    chosen = chosen[:: len(chosen) // MOST_SEEDS + 1]
    return first[chosen], slope[chosen]


def _follow(ridges: Ridges, seeds: Integers, slopes: Floats) -> Integers:
    """Follow all seeds at once. Returns each one's ridge in each column, or -1."""
    count = len(ridges.index)
    traces = np.full((len(seeds), count), -1, np.int32)
    number = np.tile(np.arange(len(seeds)), 2)
    way = np.repeat([1, -1], len(seeds))
    column, row, slope = ridges.column[seeds][number], ridges.row[seeds][number], slopes[number] * way
    traces[number, column] = seeds[number]
    hidden = np.zeros(len(number))
    for step in range(count):
        column, row = column + way, row + slope
        alive = (column >= 0) & (column < count) & (hidden < LONGEST_GAP)
        if not alive.all():
            number, way, column, row, slope, hidden = (
                values[alive] for values in (number, way, column, row, slope, hidden)
            )
            if not number.size:
                break
        ridge = ridge_near(ridges, column, row)
        error = ridges.row[ridge] - row
        seen = (ridge >= 0) & (np.abs(error) < GATE + 0.04 * hidden)
        error *= seen
        row += 0.35 * error
        slope += max(0.03, 0.5 / (step + SEED_COLUMNS)) * error
        hidden = np.where(seen, hidden * 0.6, hidden + 1)
        traces[number, column] = np.where(seen, ridge, -1)
    return traces


def _has_long_run(columns: Integers) -> bool:
    """Whether most columns of some stretch are seen: a cheap test that nearly all handwriting fails."""
    span = SHORTEST_AMONG_OTHERS - 1
    return bool((columns[span:] - columns[:-span]).min() <= 2 * span)


def _fit(means: Pixels, ridges: Ridges, trace: Integers) -> tuple[Rule, float] | None:
    """The rule along a trace, and the share of the trace's ridges that lie exactly on it."""
    columns, rows, heights = ridges.column[trace], ridges.row[trace], ridges.height[trace]
    dense = _own_span(means, Rule(columns, rows, float(np.median(heights))))
    columns, rows, heights = columns[dense], rows[dense], heights[dense]
    if len(columns) < SHORTEST_AMONG_OTHERS:
        return None
    length = columns[-1] - columns[0]
    powers = np.vander((columns - columns[0]) * 2 / length - 1, 3 + min(length // 30, len(columns) // 12, 5))
    weights = np.ones(len(rows))
    for _ in range(3):
        weighted = powers.T * weights
        curve = powers @ np.linalg.solve(weighted @ powers, weighted @ rows)
        weights = 1 / (1 + ((rows - curve) / EXACT) ** 4)
    exact = weights > 0.5
    if np.count_nonzero(exact) < SHORTEST_AMONG_OTHERS:
        return None
    return Rule(columns[exact], curve[exact], float(np.median(heights[exact]))), float(exact.mean())


def _own_span(means: Pixels, trace: Rule) -> Mask:
    """Which ridges are the rule's own: a trace also picks up strays from writing beyond the rule's ends."""
    columns = trace.columns
    dense = np.flatnonzero(columns[3:] - columns[:-3] <= 6)
    if not dense.size:
        return np.zeros(len(columns), np.bool_)
    first, last = unbroken_span(means, trace, int(columns[dense[0]]), int(columns[dense[-1] + 3]))
    return (columns >= first) & (columns <= last)


def unbroken_span(means: Pixels, rule: Rule, first: int, last: int) -> tuple[int, int]:
    """Widen a span of columns for as long as the rule, or writing that may hide it, goes on."""
    columns = np.arange(len(means))
    rows = np.rint(rule.rows_at(columns * COLUMN + COLUMN // 2)).astype(np.intp) + np.arange(-1, 2)[:, None]
    blank = means[columns, rows.clip(0, means.shape[1] - 1)].max(axis=0) < 0.35 * rule.strength
    breaks = np.flatnonzero(blank[:-1] & blank[1:])
    return int(breaks[breaks < first].max(initial=-2)) + 2, int(
        breaks[breaks > last].min(initial=len(means))
    ) - 1


def _completed(rules: list[Rule], ridges: Ridges) -> list[Rule]:
    """Add the rules, and the ends of rules, that writing hides, where the paper's spacing says they are."""
    longest = np.quantile([rule.length for rule in rules], 0.8)
    middle = np.array([int(np.median([rule.columns[0] + rule.columns[-1] for rule in rules])) * COLUMN // 2])
    whole = sorted(
        (rule for rule in rules if rule.length > 0.93 * longest), key=lambda rule: rule.rows_at(middle)[0]
    )
    if len(whole) < RULED_PAPER:
        return rules
    x = np.arange(len(ridges.index)) * COLUMN + COLUMN // 2
    curves = np.array([rule.rows_at(x) for rule in whole])
    gaps = np.diff(curves[:, middle[0] // COLUMN])
    step = np.quantile(gaps, 0.3)
    if step < 2 * FLANK or np.mean(np.abs(gaps / step - np.rint(gaps / step)) < 0.15) < 0.6:
        return rules
    expected = [(whole[0], curves[0] - step), (whole[-1], curves[-1] + step)]
    for number, gap in enumerate(gaps):
        shares = np.linspace(0, 1, round(gap / step) + 1)[1:-1, None]
        expected += [
            (whole[number], curve)
            for curve in curves[number] + shares * (curves[number + 1] - curves[number])
        ]
    for model, curve in expected:
        if found := _along(ridges, curve, model):
            rules = [rule for rule in rules if abs(np.mean(rule.rows - curve[rule.columns])) > 2 * FLANK] + [
                found
            ]
    return rules


def _along(ridges: Ridges, curve: Floats, model: Rule) -> Rule | None:
    """The rule that runs within a few pixels of a curve, if enough of it shows."""
    columns = np.arange(model.columns[0], model.columns[-1] + 1)
    if curve[columns].min() < 0 or curve[columns].max() >= ridges.index.shape[1]:
        return None
    near = np.unique(ridge_near(ridges, columns, curve[columns] + np.array([[-3], [0], [3]])))
    near = near[(near >= 0) & (ridges.height[near] < 1.7 * model.strength)]
    along, off = ridges.column[near], ridges.row[near] - curve[ridges.column[near]]
    tilts = np.linspace(-2, 2, 9)[:, None, None] * (np.arange(len(curve)) - columns.mean()) / len(columns)
    shifts = (tilts + np.arange(-4, 4.1, 0.5)[:, None]).reshape(-1, len(curve))
    exact = np.abs(off - shifts[:, along]) < EXACT
    best = int(exact.sum(axis=1).argmax())
    seen = np.unique(along[exact[best]])
    if len(seen) < max(0.15 * len(columns), 0.35 * len(near), SEED_COLUMNS):
        return None
    return Rule(seen, (curve + shifts[best])[seen], model.strength, (int(columns[0]), int(columns[-1])))


def _is_like(rule: Rule, clear: list[Rule]) -> bool:
    """Whether a partly hidden rule is as dark as the clear ones near it, and runs their way."""
    ends = (rule.columns[[0, -1]] + 0.5) * COLUMN
    nearest = sorted(clear, key=lambda other: abs(other.rows[0] - rule.rows[0]))[:4]
    for other in nearest:
        apart = other.rows_at(ends.astype(np.intp)) - rule.rows[[0, -1]]
        parallel = abs(apart[1] - apart[0]) <= 1.5 + 0.012 * (ends[1] - ends[0])
        if parallel and 0.4 < rule.strength / other.strength < 1.7:
            return True
    return False
