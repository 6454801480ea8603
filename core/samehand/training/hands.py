"""Fitting what tells two hands apart within one item, on pages with another writer's lines put in."""

from collections.abc import Mapping, Sequence

import numpy as np

from samehand.arrays import Floats
from samehand.calibration.logistic import fit_plain
from samehand.errors import InputError
from samehand.ink.values import Ink
from samehand.measurement.hands import FEWEST_CHARACTERS, HandModel, contrasts, table_of, weakest_division
from samehand.simulation.pens import PENS, with_pen

DRAWS = 60
"""Of parts from each page."""
OTHER_PEN = 0.08
"""The share of a writer's own parts that are in another pen, as a later addition may be."""
PAGE_CHARACTERS = 350
PARTED = 0.03
"""The share of one-hand pages of that length that are parted all the same."""


def fit_hands(writers: Mapping[str, Sequence[Ink]], seed: int) -> HandModel:
    """`writers` must be strangers to the network. They are named `<corpus>/<writer>`."""
    random = np.random.default_rng(seed)
    inks = [(name, ink) for name, own in writers.items() for ink in own[:3] if ink.characters.count > 100]
    tables = [table_of(ink.lines) for _, ink in inks]
    pens = [
        table_of(with_pen(ink, PENS[n % 4], n, "calibrating").lines)[0] for n, (_, ink) in enumerate(inks)
    ]
    parts, rests, same = [], [], []
    for number, (name, _) in enumerate(inks):
        others = [
            n
            for n, (other, _) in enumerate(inks)
            if other != name and other.split("/")[0] == name.split("/")[0]
        ]
        for draw in range(DRAWS if others else 0):
            rows, own = tables[number][0], draw % 2 == 0
            length = min(int(np.exp(random.uniform(np.log(2), np.log(16)))), len(rows) // 3)
            source = (
                tables[random.choice(others)][0]
                if not own
                else pens[number]
                if random.random() < OTHER_PEN
                else rows
            )
            start = int(random.integers(max(min(len(source), len(rows)) - length, 1)))
            rest = np.delete(rows, np.s_[start : start + length], axis=0)
            parts.append(source[start : start + length].sum(axis=0))
            rests.append(rest[: random.integers(length, len(rest) + 1)].sum(axis=0))
            same.append(own)
    if len(same) < 4 * DRAWS:
        raise InputError(
            "Telling hands apart needs four writers of one corpus in fold 0, with 100 characters each"
        )
    enough = np.minimum(np.array(parts)[:, 0], np.array(rests)[:, 0]) >= FEWEST_CHARACTERS
    weights: Floats = fit_plain(
        contrasts(np.array(parts)[enough], np.array(rests)[enough]), np.array(same)[enough]
    ) / np.log(10)
    pages = [
        (rows[own], lines[own])
        for rows, lines in tables
        for part in np.unique(_pages(rows))
        for own in [_pages(rows) == part]
    ]
    ratios = [weakest_division(*page, weights.tolist())[0] for page in pages]
    return HandModel(
        weights.round(4).tolist(), round(min(float(np.quantile(np.minimum(ratios, 9), PARTED)), -1.0), 3)
    )


def _pages(rows: Floats) -> Floats:
    """A long page is cut into several of the usual length."""
    counts = np.cumsum(rows[:, 0])
    return np.asarray(np.floor(counts / counts[-1] * max(round(counts[-1] / PAGE_CHARACTERS), 1) - 1e-9))
