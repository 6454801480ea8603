"""Made-up signatures, and what a pen, a scanner, a tracer and a sheet do to a signature."""

import cv2
import numpy as np
from scipy.interpolate import CubicSpline

from samehand.ink.centre_line import centre_line
from samehand.ink.geometry import turning
from samehand.ink.values import MM_PER_PIXEL, Box, Line

GENUINE, IMITATED = 4.0, 10.0


def drawn(name, take=0, unsteadiness=GENUINE, words=2):
    """One signing of the design `name`, in which each knot is off by about `unsteadiness` pixels."""
    design, hand = np.random.default_rng(name), np.random.default_rng([name, take, 1])
    sheet, left = np.zeros((300, 200 + 380 * words), np.uint8), 80
    for _ in range(words):
        knots = np.column_stack(
            [left + np.arange(18) * 15 + design.normal(0, 18, 18), design.uniform(90, 210, 18)]
        )
        knots += hand.normal(0, unsteadiness, knots.shape)
        points = CubicSpline(np.arange(18), knots)(np.linspace(0, 17, 400))
        cv2.polylines(sheet, [np.rint(points).astype(np.int32)], False, 1, 3)
        left += 360
    return sheet > 0


def cropped(mask):
    return mask[Box(*cv2.boundingRect(mask.astype(np.uint8))).slices].copy()


def rescanned(mask, degrees=0.0, scale=1.0):
    matrix, size = turning(*mask.shape[::-1], degrees, scale)
    grey = cv2.GaussianBlur(mask * np.uint8(255), (0, 0), max(0.35 / scale, 0.5))
    return cv2.warpAffine(grey, matrix[:2], size) > 100


def with_pen(mask, width):
    """Redrawn along its centre line."""
    nib = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (width, width))
    return cv2.dilate(centre_line(np.pad(mask, width)).astype(np.uint8), nib) > 0


def traced(mask, wobble, random):
    """By another pen, whose root mean square distance from the model is about `wobble` millimetres."""
    ink = with_pen(np.pad(mask, 16), 5).astype(np.uint8)
    knots = random.normal(
        0, wobble / MM_PER_PIXEL / 2**0.5, (ink.shape[0] // 45 + 2, ink.shape[1] // 45 + 2, 2)
    )
    off = cv2.resize(knots, ink.shape[::-1], interpolation=cv2.INTER_CUBIC)
    source = np.dstack(np.indices(ink.shape)[::-1]) + off
    return cv2.remap(ink, source.astype(np.float32), None, cv2.INTER_NEAREST) > 0


def sheet_of(masks, columns, across, down):
    """Signatures in a grid, with these gaps in their usual heights. Signature n has the value n + 1."""
    masks = [cropped(mask) for mask in masks]
    usual = np.median([mask.shape[0] for mask in masks])
    tall, wide = np.max([mask.shape for mask in masks], axis=0)
    pitch_x, pitch_y = int(wide + across * usual), int(tall + down * usual)
    sheet = np.zeros((pitch_y * -(-len(masks) // columns), pitch_x * columns), np.uint8)
    for number, mask in enumerate(masks):
        row, column = divmod(number, columns)
        box = Box(column * pitch_x, row * pitch_y + (tall - mask.shape[0]) // 2, *mask.shape[::-1])
        sheet[box.slices][mask] = number + 1
    return sheet


def line_of(mask):
    box = Box(*cv2.boundingRect(mask.astype(np.uint8)))
    return Line(box, mask[box.slices].copy(), np.where(mask[box.slices], 0, 255).astype(np.uint8))


def owners(found, sheet):
    """For each signature found, which of the sheet's it is; None unless 97% of the ink of each is shared."""
    totals, result = np.bincount(sheet.ravel()), []
    for lines in found:
        counts = np.bincount(np.concatenate([sheet[line.box.slices][line.mask] for line in lines]))
        most = int(counts.argmax())
        result.append(most - 1 if counts[most] >= 0.97 * max(counts.sum(), totals[most]) else None)
    return result
