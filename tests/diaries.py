"""Pages with another writer's lines or words put in, and the truth about them."""

import numpy as np

from samehand.ink.values import Box
from samehand.simulation.synthetic import synthetic_page

OWNER, STRANGER = 0, 1
GAP = 30


def stacked(*entries):
    """Synthetic entries, each a writer, a seed and characters, on one page. Also each line's writer."""
    pages = [synthetic_page(*entry) for entry in entries]
    rows = [Box.around(page.line_boxes).padded(GAP).slices[0] for page in pages]
    pixels = np.vstack([page.pixels[own] for page, own in zip(pages, rows, strict=True)])
    writers = [entry[0] for entry, page in zip(entries, pages, strict=True) for _ in page.line_boxes]
    return np.pad(pixels, ((100, 100), (0, 0)), constant_values=255), writers


def diary():
    """Two pages by the owner. The second has an entry by a stranger in its middle."""
    return stacked((OWNER, 1, 200)), stacked((OWNER, 2, 130), (STRANGER, 3, 75), (OWNER, 4, 130))


def with_words_inside_a_line():
    """A page by the owner, whose third line ends in a stranger's words. Also the box of those."""
    page = synthetic_page(OWNER, 5, 330)
    words = synthetic_page(STRANGER, 6, text="and all my savings too")
    line, added, pixels = page.line_boxes[2], words.line_boxes[0], page.pixels.copy()
    blank = np.flatnonzero((pixels[line.slices] == 255).all(axis=0)) + line.x
    start = blank[blank < line.x + line.width - added.width - GAP][-1]
    pixels[line.slices[0], start:] = 255
    box = added._replace(x=int(start) + GAP, y=line.y + (line.height - added.height) // 2)
    np.minimum(pixels[box.slices], words.pixels[added.slices], out=pixels[box.slices])
    return pixels, box
