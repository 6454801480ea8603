"""Separate a page's handwriting from its paper, rules, print and other marks."""

import cv2
import numpy as np

from samehand.ink.values import Page, Strokes


def find_strokes(page: Page, colour: tuple[int, int, int] | None = None) -> Strokes:
    grey = page.pixels if page.pixels.ndim == 2 else cv2.cvtColor(page.pixels, cv2.COLOR_RGB2GRAY)
    small = cv2.resize(grey, (max(1, grey.shape[1] // 8), max(1, grey.shape[0] // 8)), interpolation=cv2.INTER_AREA)
    paper = cv2.blur(cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((9, 9), np.uint8)), (5, 5))
    even = cv2.divide(grey, cv2.resize(paper, grey.shape[::-1]), scale=255).astype(np.uint8)
    level, _ = cv2.threshold(even[::2, ::2], 0, 1, cv2.THRESH_OTSU)
    _, labels, stats, _ = cv2.connectedComponentsWithStats((even <= min(level, 215)).view(np.uint8))
    keep = stats[:, cv2.CC_STAT_AREA] >= 8
    keep[0] = False
    return Strokes(keep[labels], even, np.zeros(even.shape, np.bool_))
