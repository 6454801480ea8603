"""Splits a page's ink into lines."""

import cv2
import numpy as np

from samehand.arrays import Mask, Pixels
from samehand.ink.values import Box, Line


def find_lines(mask: Mask, grey: Pixels) -> tuple[Line, ...]:
    """The lines of `mask` from top to bottom. Each ink pixel belongs to one."""
    profile = cv2.GaussianBlur(mask.sum(axis=1).astype(np.float32)[:, None], (1, 0), 0, sigmaY=16).ravel()
    valleys = np.flatnonzero((profile[1:-1] < profile[:-2]) & (profile[1:-1] <= profile[2:])) + 1
    edges = [0, *valleys.tolist(), len(mask)]
    lines = []
    for top, bottom in zip(edges, edges[1:], strict=False):
        band = Line(Box(0, top, mask.shape[1], bottom - top), mask[top:bottom], grey[top:bottom])
        if line := band.keeping(band.mask):
            lines.append(line)
    return tuple(lines)
