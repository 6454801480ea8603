"""A scan's own pixels, for looking closely. A large page waits in a nameless temporary file."""

import math
from collections import deque
from functools import cached_property
from threading import Lock
from weakref import WeakKeyDictionary, finalize

import cv2
import numpy as np

from samehand.arrays import Floats, Pixels
from samehand.cases.items import CasePage
from samehand.ink.geometry import moved, scaling
from samehand.ink.values import Box
from samehand.scans.paging import paged, release
from samehand.scans.raster import grey_of
from samehand.scans.read import decode_native
from samehand.scans.values import Scan

IN_MEMORY = 30_000_000
"""Bytes: A4 at 300 dpi in colour."""
PAGES_KEPT = 6
_BAND = 128


class NativePixels:
    """One page. Safe to read from several threads."""

    def __init__(self, pixels: Pixels) -> None:
        self.shape = pixels.shape
        self._pixels = paged(pixels, IN_MEMORY)

    def seen_through(
        self, matrix: Floats, size: tuple[int, int], exact: bool = False, outside: int = 255
    ) -> Pixels:
        """An image of this width and height, given the homography from the scan's pixels to its own.

        With `exact`, enlarged pixels stay squares. What lies outside the scan has the grey level `outside`.
        """
        corners = moved(np.array(Box(0, 0, *size).corners), np.linalg.inv(matrix))
        box = Box.of_points(corners).padded(4).overlap(Box(0, 0, self.shape[1], self.shape[0]))
        if box is None:
            return np.full((size[1], size[0], *self.shape[2:]), outside, np.uint8)
        shrink = math.dist(corners[0], corners[2]) / max(math.hypot(size[0] - 1, size[1] - 1), 1)
        step = max(min(int(shrink + 0.5), box.width, box.height), 1)
        box = box._replace(width=box.width // step * step, height=box.height // step * step)
        tops = range(box.y, box.y + box.height, _BAND * step)
        bands = (self._rows(box, top, min(top + _BAND * step, box.y + box.height), step) for top in tops)
        placed = matrix @ np.array([[1, 0, box.x], [0, 1, box.y], [0, 0, 1]]) @ scaling(step, step)
        flags = cv2.INTER_NEAREST if exact else cv2.INTER_CUBIC
        seen = cv2.warpPerspective(
            np.concatenate(list(bands)), placed, size, flags=flags, borderValue=(outside,) * 3
        )
        return np.asarray(seen, np.uint8)

    @cached_property
    def paper(self) -> int:
        """The grey level of most of the scan."""
        step = 1 + max(self.shape) // 200
        some = self._pixels[::step, ::step].copy()
        release(self._pixels)
        return int(np.median(grey_of(some)))

    def _rows(self, box: Box, top: int, bottom: int, step: int) -> Pixels:
        part = self._pixels[top:bottom, box.x : box.x + box.width].copy()
        release(self._pixels)
        size = box.width // step, (bottom - top) // step
        return (
            part if step == 1 else np.asarray(cv2.resize(part, size, interpolation=cv2.INTER_AREA), np.uint8)
        )


_pages: WeakKeyDictionary[Scan, dict[int, NativePixels]] = WeakKeyDictionary()
_latest: deque[tuple[dict[int, NativePixels], int]] = deque()
_decoding = Lock()


def native_pixels(page: CasePage) -> NativePixels:
    """Pages are decoded one at a time, and the latest are kept for as long as their scans live."""
    if known := _pages.get(page.scan, {}).get(page.number):
        return known
    with _decoding:
        if page.scan not in _pages:
            finalize(page.scan, _pages.setdefault(page.scan, {}).clear)
        held = _pages[page.scan]
        if page.number not in held:
            held[page.number] = NativePixels(decode_native(page.scan, page.number).pixels)
            _latest.append((held, page.number))
        pixels = held[page.number]
        while len(_latest) > PAGES_KEPT:
            oldest, number = _latest.popleft()
            oldest.pop(number, None)
        return pixels
