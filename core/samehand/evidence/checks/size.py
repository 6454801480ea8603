"""Whether a decision would hold if the writing were of another size.

The model knows writing of ordinary size. Two very large or very small writings look alike to it, and one
hand at two scales looks like two. A false or missing resolution causes either, so some of the text is
measured again at the sizes that it may really have. These profiles can only withhold a decision.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

import cv2
import numpy as np

from samehand.evidence.shape import HEIGHT, SHAPE
from samehand.evidence.sums import Sums
from samehand.ink.layout.resolution import is_standard_sheet
from samehand.ink.values import DPI, Characters, Ink, Line

USUAL_HEIGHT, USUAL_HEIGHTS = 65.0, (44.0, 88.0)
"""Of the tall letters, in pixels: the median page's, and the range that holds about nine pages in ten."""
GUESSED = (0.7, 1.4)
"""The factors tried on a guessed resolution. The model bears the fifth by which these may still miss."""
ENOUGH = 100
"""The characters that are measured again."""
_STEPS = 8
"""Factors are rounded to this many a doubling, so that an edit seldom changes them."""

_resized: WeakKeyDictionary[Line, dict[float, Line]] = WeakKeyDictionary()


def at_usual_size(pages: Sequence[Ink], model: Sums) -> Sums | None:
    """None if they have it already. `model` has a row for each page."""
    height = max(float(SHAPE.finish(model.pooled().shapes)[0, HEIGHT]), USUAL_HEIGHT / 3)
    if USUAL_HEIGHTS[0] <= height <= USUAL_HEIGHTS[1]:
        return None
    return _measured(pages, model, 2 ** (round(_STEPS * math.log2(USUAL_HEIGHT / height)) / _STEPS))


def at_guessed_sizes(pages: Sequence[Ink], model: Sums) -> list[Sums]:
    """Nothing if any page has a sure resolution: a stated one, or one that makes it a standard sheet."""
    if all(
        page.dpi_inferred and not is_standard_sheet(*(side / DPI for side in page.shape)) for page in pages
    ):
        return [_measured(pages, model, factor) for factor in GUESSED]
    return []


def _measured(pages: Sequence[Ink], model: Sums, factor: float) -> Sums:
    """The fullest lines of the pages, resized."""
    lines = sorted((line for page in pages for line in page.lines), key=lambda line: -line.area)
    areas = np.cumsum([line.area for line in lines])
    characters = model.characters.sum() * areas / areas[-1]
    last = min(int(np.searchsorted(characters, ENOUGH)), len(lines) - 1)
    count = float(characters[last])
    chosen = tuple(_resize(line, factor) for line in lines[: last + 1])
    return Sums.of(
        [replace(pages[0], lines=chosen, characters=Characters(count, count, count))], model.method
    )


def _resize(line: Line, factor: float) -> Line:
    kept = _resized.setdefault(line, {})
    if factor not in kept:
        width, height = (max(round(side * factor), 1) for side in (line.box.width, line.box.height))
        way = cv2.INTER_AREA if factor < 1 else cv2.INTER_LINEAR
        cover, grey = (
            np.asarray(cv2.resize(pixels, (width, height), interpolation=way), np.uint8)
            for pixels in (line.mask * np.uint8(255), line.grey)
        )
        kept[factor] = Line(line.box._replace(width=width, height=height), cover > cover.max() // 2, grey)
    return kept[factor]
