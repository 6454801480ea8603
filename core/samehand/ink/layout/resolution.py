"""The resolution of an image that states none, or a false one.

Each candidate is charged for how unusual it is and for how unusual it would make the writing, and is credited
where it makes the image a standard sheet. Charges are in nats, and the cheapest wins.
"""

import math

from samehand.ink.layout.estimate import LayoutEstimate
from samehand.ink.values import DPI

BELIEVABLE = (99.0, 4801.0)
"""Below this lie 72 and 96, which programs write when they do not know."""
USUAL = {DPI: 0.0, 600: 4.5, 150: 4.5, 200: 5.0, 400: 5.0, 1200: 6.0, 100: 7.0, 75: 8.0}
SHEETS = {(8.27, 11.69): 7.0, (8.5, 11.0): 7.0, (8.5, 14.0): 6.0, (5.83, 8.27): 4.0, (11.69, 16.54): 4.0}
"""A4, Letter, Legal, A5 and A3 in inches, with the credit for an image of that size."""
SHEET_TOLERANCE = 0.015
WIDTH_CREDIT = 2.0
"""For a strip that is as wide as A4 or Letter."""
BAND, BAND_SPREAD = 0.082, 0.23
STROKE, STROKE_SPREAD = 0.016, 0.4
"""The usual band and stroke in inches, and the deviations of their logarithms between writers."""
FULL_LINE, FULL_LINE_CREDIT = (5.2, 8.3), 1.5
LONGEST_LINE, LONGEST_SIDE, OVERSIZE = 11.7, 17.5, 6.0
"""Inches, and the charge for passing either."""


def is_believable(dpi: float | None) -> bool:
    return dpi is not None and BELIEVABLE[0] < dpi < BELIEVABLE[1]


def infer_dpi(
    size: tuple[float, float],
    seen: LayoutEstimate | None,
    factor: float,
    photographed: bool,
    stated: float | None,
) -> float:
    """For a sheet of `size` stored pixels, of which `factor` make one of the estimate's.

    A whole sheet that was `photographed` can have any resolution. `stated` is a camera's believable figure.
    """
    charges = {float(dpi): charge for dpi, charge in USUAL.items()}
    if stated:
        charges[stated] = -0.5
    if photographed:
        for short, _ in SHEETS:
            charges.setdefault(float(round(min(size) / short)), 2.5)
        charges.setdefault(float(round(max(size) / 8.5)), 2.0)

    def charge(dpi: float) -> float:
        sheet = _sheet_charge(min(size) / dpi, max(size) / dpi)
        return charges[dpi] + sheet + (_writing_charge(seen, factor / dpi) if seen else 0.0)

    return min((dpi for dpi in charges if dpi >= min(USUAL)), key=charge)


def _sheet_charge(short: float, long: float) -> float:
    if long > LONGEST_SIDE:
        return OVERSIZE * long / LONGEST_SIDE
    return -(_sheet_credit(short, long) or WIDTH_CREDIT * any(8.0 < side < 8.55 for side in (short, long)))


def _sheet_credit(short: float, long: float) -> float:
    for (width, height), credit in SHEETS.items():
        if max(abs(short / width - 1), abs(long / height - 1)) < SHEET_TOLERANCE:
            return credit
    return 0.0


def _writing_charge(seen: LayoutEstimate, inches: float) -> float:
    """`inches` is the length of one of the estimate's pixels. A few letters say less than a page."""
    band = math.log(seen.band * inches / BAND) / BAND_SPREAD
    stroke = math.log(seen.stroke * inches / STROKE) / STROKE_SPREAD
    span = seen.span * inches
    line = OVERSIZE * (span > LONGEST_LINE) - FULL_LINE_CREDIT * (FULL_LINE[0] < span < FULL_LINE[1])
    return (band**2 + stroke**2) / 2 * seen.amount / (seen.amount + 60) + line
