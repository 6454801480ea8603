"""Lines and inks made of shapes whose answers are known."""

import cv2
import numpy as np

from samehand.ink.values import Box, Characters, Ink, Line


def line_of(mask, grey=None):
    mask = np.asarray(mask, bool)
    grey = np.where(mask, 0, 255) if grey is None else grey
    return Line(Box(20, 20, mask.shape[1], mask.shape[0]), mask, grey.astype(np.uint8))


def ink_of(*lines, bitonal=False):
    shape = max(line.box.height for line in lines) + 40, max(line.box.width for line in lines) + 40
    return Ink("shapes.png", 1, shape, lines, Characters(10, 10, 10), 300, False, bitonal)


def boxes(*rectangles, shape=(120, 400)):
    mask = np.zeros(shape, bool)
    for rectangle in rectangles:
        mask[Box(*rectangle).slices] = True
    return mask


def stroke(points, width=5, shape=(120, 400)):
    return cv2.polylines(np.zeros(shape, np.uint8), [np.int32(points)], False, 1, width) > 0


def ring(centre=(60, 60), radius=40, width=5, shape=(120, 400)):
    return cv2.circle(np.zeros(shape, np.uint8), centre, radius, 1, width) > 0
