"""Laying out a synthetic writer's words, and drawing them with a pen."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

import cv2
import numpy as np

from samehand.arrays import Pixels
from samehand.errors import InputError
from samehand.ink.values import DPI, Box, Characters, Ink, Line
from samehand.scans.read import scan_from_bytes
from samehand.scans.values import Scan
from samehand.scans.write import png_bytes
from samehand.simulation.synthetic.curves import Curves, points_on
from samehand.simulation.synthetic.hand import Hand, hand_of, write_word
from samehand.simulation.synthetic.text import count_characters, first_characters, numbers, prose

Style = Literal["mixed", "capitals", "digits"]

PEN_WIDTH = 4.5
"""In pixels: a ballpoint's line of 0.4 mm."""
PAGE_WIDTH = 2200
MARGIN = 130
FINE = 2
"""Strokes are drawn this many times too large and then reduced, which shades their edges."""
SUBPIXEL_BITS = 4
HALF_COVERED = 149
"""The grey of a pixel at a stroke's edge."""


@dataclass(frozen=True, eq=False)
class SyntheticPage:
    """Grey writing on white paper at 300 dpi, as tall as its text needs, with the truth about it."""

    pixels: Pixels = field(repr=False)
    characters: int
    line_boxes: tuple[Box, ...]
    line_texts: tuple[str, ...]

    def ink(self, name: str) -> Ink:
        """The lines as they were drawn. Clean paper needs no network to tell it from the ink."""
        lines = tuple(
            Line(box, self.pixels[box.slices] < HALF_COVERED, self.pixels[box.slices].copy())
            for box in self.line_boxes
        )
        height, width = self.pixels.shape
        return Ink(name, 1, (height, width), lines, Characters.true(self.characters), DPI, False, False)


def synthetic_page(
    writer: int,
    seed: int,
    characters: int = 300,
    pen_width: float = PEN_WIDTH,
    *,
    text: str | None = None,
    style: Style = "mixed",
) -> SyntheticPage:
    """A page in the hand of `writer`; `seed` picks the words and how each comes out this time.

    A given `text` is written whole, whatever `characters` says. The pen changes nothing but the line's width.
    """
    hand, random = hand_of(writer), np.random.default_rng([writer, seed, 1])
    if text is None:
        source = numbers if style == "digits" else prose
        text = " ".join(first_characters(source(random), characters))
    if style == "capitals":
        text = text.upper()
    return written_page(hand, text, random, pen_width)


def written_page(
    hand: Hand, text: str, random: np.random.Generator, pen_width: float = PEN_WIDTH
) -> SyntheticPage:
    if unknown := set("".join(text.split())) - hand.glyphs.keys():
        raise InputError(f"Synthetic writers cannot write {' '.join(sorted(unknown))}")

    lines = list(_wrapped(hand, text.split(), random))
    pitch = hand.line_pitch * hand.size
    pixels = np.full((round(2 * MARGIN + pitch * max(len(lines), 1)), PAGE_WIDTH), 255, np.uint8)
    boxes = []
    for row, (_, curves) in enumerate(lines):
        origin = complex(MARGIN + random.normal(0, 8), MARGIN + pitch * (row + 0.6))
        points = origin + _on_paper(hand, curves, random)
        boxes.append(draw_line(pixels, points, pen_width, random.spawn(1)[0]))
    return SyntheticPage(pixels, count_characters(text), tuple(boxes), tuple(words for words, _ in lines))


def synthetic_scan(
    writer: int,
    seed: int,
    characters: int = 300,
    pen_width: float = PEN_WIDTH,
    *,
    text: str | None = None,
    style: Style = "mixed",
) -> Scan:
    """`synthetic_page` as a PNG file, whose name says that it is synthetic."""
    page = synthetic_page(writer, seed, characters, pen_width, text=text, style=style)
    return scan_from_bytes(f"synthetic-writer-{writer}-page-{seed}.png", png_bytes(page.pixels, DPI))


def _wrapped(hand: Hand, words: Iterable[str], random: np.random.Generator) -> Iterator[tuple[str, Curves]]:
    """Each line's text and path."""
    room = (PAGE_WIDTH - 2 * MARGIN) / hand.size
    texts: list[str] = []
    paths: list[Curves] = []
    x = 0.0
    for word in words:
        curves = write_word(hand, word, random)
        width = curves.real.max()
        if width > room:
            raise InputError(f"The word {word} is too long for a line of a synthetic page")
        if x + width > room:
            yield " ".join(texts), np.concatenate(paths)
            texts, paths, x = [], [], 0.0
        texts.append(word)
        paths.append(curves + complex(x, random.normal(0, 0.6 * hand.variation)))
        x += width + hand.word_gap * random.uniform(0.8, 1.2)
    if texts:
        yield " ".join(texts), np.concatenate(paths)


def _on_paper(hand: Hand, curves: Curves, random: np.random.Generator) -> Curves:
    """A line's points in pixels, with the writer's slant and tremor and a wandering baseline."""
    points = points_on(curves)
    x, y = points.real, points.imag
    phases = random.uniform(0, 2 * np.pi, 4)
    slant = hand.slant + 0.05 * hand.variation * np.sin(x / 23 + phases[0])
    drift = 1.2 * np.sin(x / 70 + phases[1]) + x * random.normal(0, 0.002)
    shake = np.sin(1.3 * y + 0.4 * x + phases[2]) + 1j * np.sin(1.3 * x + 0.4 * y + phases[3])
    return np.asarray((x + slant * y - 1j * (y + drift) + hand.tremor * shake) * hand.size)


def draw_line(pixels: Pixels, points: Curves, pen_width: float, random: np.random.Generator) -> Box:
    """Draws one line onto `pixels`, and gives the box around it."""
    xy = np.stack([points.real, points.imag], axis=-1)
    left, top = np.maximum(xy.min(axis=(0, 1)) - pen_width - 2, 0).astype(int)
    right, bottom = (xy.max(axis=(0, 1)) + pen_width + 3).astype(int)
    paper = pixels[top:bottom, left:right]
    height, width = paper.shape
    fine = np.zeros((height * FINE, width * FINE), np.uint8)
    paths = np.rint((xy - (left, top)) * (FINE << SUBPIXEL_BITS)).astype(np.int32)
    thickness = max(1, round(pen_width * FINE) - 1)
    cv2.polylines(fine, list(paths), False, 255, thickness, cv2.LINE_8, SUBPIXEL_BITS)
    cover = cv2.GaussianBlur(cv2.resize(fine, (width, height), interpolation=cv2.INTER_AREA), (3, 3), 0.6)
    pressure = random.integers(185, 240, (height // 16 + 2, width // 16 + 2), np.uint8)
    darkness = cv2.multiply(cover, cv2.resize(pressure, (width, height)), scale=1 / 255)
    np.minimum(paper, 255 - darkness, out=paper)
    x, y, box_width, box_height = cv2.boundingRect(cv2.compare(cover, np.array(127.0), cv2.CMP_GT))
    return Box(int(left + x), int(top + y), box_width, box_height)
