"""What a poor scan or a photocopier does to a line.

Each kind has two forms, so that what is calibrated with one can be judged with the other. All take the
arguments of `nibs.stamped`: `machine` is alike for every line of a page, and `random` is the line's own.
"""

import cv2
import numpy as np

from samehand.arrays import Floats, Mask, Pixels
from samehand.ink.values import DPI
from samehand.simulation.pens.nibs import texture


def _through_jpeg(grey: Pixels, dpi: float, quality: int, paper: float, enlarging: int) -> Pixels:
    """Compressed on paper that is not quite white, so that the ringing shows on both sides of an edge."""
    height, width = grey.shape
    size = max(1, round(width * dpi / DPI)), max(1, round(height * dpi / DPI))
    small = cv2.convertScaleAbs(cv2.resize(grey, size, interpolation=cv2.INTER_AREA), alpha=paper)
    _, data = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, quality])
    decoded = np.asarray(cv2.imdecode(data, cv2.IMREAD_GRAYSCALE), np.uint8)
    large = cv2.resize(decoded, (width, height), interpolation=enlarging)
    return np.asarray(cv2.convertScaleAbs(large, alpha=1 / paper), np.uint8)


def jpeg_150(mask: Mask, grey: Pixels, machine: np.random.Generator, random: np.random.Generator) -> Pixels:
    """An office scanner's 150 dpi JPEG."""
    return _through_jpeg(grey, 150, int(machine.integers(50, 76)), 0.94, cv2.INTER_CUBIC)


def soft_jpeg(mask: Mask, grey: Pixels, machine: np.random.Generator, random: np.random.Generator) -> Pixels:
    """A JPEG of 130 to 200 dpi through a soft lens."""
    soft = np.asarray(cv2.GaussianBlur(grey, (0, 0), machine.uniform(0.5, 1.1)), np.uint8)
    return _through_jpeg(
        soft, machine.uniform(130, 200), int(machine.integers(35, 90)), 0.88, cv2.INTER_LINEAR
    )


def _relative_darkness(mask: Mask, grey: Pixels) -> Floats:
    """0 on paper and 1 on a typical stroke, as after a copier's automatic exposure."""
    darkness = 255 - grey.astype(np.float32)
    return darkness / max(1.0, float(np.median(darkness[mask])))


def _in_toner(black: Mask) -> Pixels:
    return np.where(black, np.uint8(0), np.uint8(255))


def photocopy(mask: Mask, grey: Pixels, machine: np.random.Generator, random: np.random.Generator) -> Pixels:
    """Black or white, with ragged edges, and faint strokes lost where the drum is short of toner."""
    blur, level = machine.uniform(0.9, 1.3), machine.uniform(0.32, 0.55)
    charge = np.asarray(cv2.GaussianBlur(_relative_darkness(mask, grey), (0, 0), blur), np.float32)
    toner = 1 + 0.18 * texture(grey.shape, 1.5, random) + 0.1 * texture(grey.shape, 40, random)
    return _in_toner(charge * toner > level)


def copy_of_copy(
    mask: Mask, grey: Pixels, machine: np.random.Generator, random: np.random.Generator
) -> Pixels:
    """Twice through a digital copier of 200 to 260 dpi, whose grid and noise shape the edges."""
    height, width = grey.shape
    scale = machine.uniform(200, 260) / DPI
    size = max(1, round(width * scale)), max(1, round(height * scale))
    darkness = _relative_darkness(mask, grey)
    for level in machine.uniform(0.38, 0.58, 2):
        seen = np.asarray(cv2.resize(darkness, size, interpolation=cv2.INTER_LINEAR), np.float32)
        dots = seen + random.uniform(-0.15, 0.15, seen.shape) > level
        printed = cv2.resize(dots.astype(np.float32), (width, height), interpolation=cv2.INTER_LINEAR)
        darkness = np.asarray(cv2.blur(printed, (3, 3)), np.float32)
    return _in_toner(darkness > 0.5)


def fax(mask: Mask, grey: Pixels, machine: np.random.Generator, random: np.random.Generator) -> Pixels:
    """Standard mode: 204 by 98 black or white dots to the inch."""
    height, width = grey.shape
    size = max(1, round(width * 204 / DPI)), max(1, round(height * 98 / DPI))
    dots = cv2.resize(_relative_darkness(mask, grey), size, interpolation=cv2.INTER_AREA) > machine.uniform(
        0.3, 0.45
    )
    return np.asarray(cv2.resize(_in_toner(dots), (width, height), interpolation=cv2.INTER_NEAREST), np.uint8)


def coarse_rows(
    mask: Mask, grey: Pixels, machine: np.random.Generator, random: np.random.Generator
) -> Pixels:
    """A row is black wherever enough of the two or three rows that it stands for are."""
    rows = int(machine.integers(2, 4))
    seen = cv2.blur(_relative_darkness(mask, grey), (2, rows))[::rows] > machine.uniform(0.25, 0.5)
    return _in_toner(seen.repeat(rows, axis=0)[: len(grey)])
