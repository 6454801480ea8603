"""A profile as bars or as a picture."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from samehand.arrays import Floats, Integers
from samehand.methods import edge_hinge as edge_hinge_method
from samehand.methods import hinge as hinge_method
from samehand.methods import method_named
from samehand.methods.brush import WINDOW
from samehand.methods.fraglets import POINTS, Fraglets

POLAR_SIDE = 720
TILE = 36
"""Pixels for one shape of the codebook."""
CODEBOOK_ASPECT = 2.0
UNUSED_STRENGTH = 0.1
"""Shapes that a writing never uses are still drawn, faintly."""


@dataclass(frozen=True, eq=False)
class Bars:
    heights: Floats
    x_title: str
    y_title: str
    names: tuple[str, ...] = ()
    """Of each bar; without them the bars are numbered from 1."""


@dataclass(frozen=True, eq=False)
class Heat:
    strengths: Floats
    """An image, from 0 to 1."""
    polar: bool = False
    """Whether it is a disc, with 0° to the right and angles running anticlockwise."""


Diagram = Bars | Heat
_DIRECTIONS = tuple(f"{degrees}°" for degrees in range(0, 360, 45))


def learned(profile: Floats) -> Diagram:
    return Bars(profile, "Number", "Value")


def run_lengths(profile: Floats) -> Diagram:
    return Bars(100 * profile, "Length of the run (pixels)", "Share (%)")


def chain_code(profile: Floats) -> Diagram:
    return Bars(100 * profile, "Direction", "Share (%)", _DIRECTIONS)


def chain_code_variance(profile: Floats) -> Diagram:
    return Bars(1e4 * profile, "Direction", "Variance (%²)", _DIRECTIONS)


def entropy(profile: Floats) -> Diagram:
    return Bars(profile, "", "Bits", ("Entropy",))


def brush(profile: Floats) -> Diagram:
    return Heat(np.kron(_relative(profile).reshape(WINDOW, WINDOW), np.ones((TILE, TILE))))


def hinge(profile: Floats) -> Diagram:
    first, second = np.indices((hinge_method.DIRECTIONS,) * 2)
    return _polar(profile[hinge_method.pair_bins(first, second)])


def edge_hinge(profile: Floats) -> Diagram:
    table = np.zeros((len(edge_hinge_method.FRAGMENTS),) * 2)
    table[edge_hinge_method.PAIRS] = profile
    return _polar(table + table.T)


def _polar(table: Floats) -> Heat:
    """One leg's direction is the angle, and the opening between the legs is the radius."""
    directions = len(table)
    y, x = np.mgrid[1 : -1 : POLAR_SIDE * 1j, -1 : 1 : POLAR_SIDE * 1j]
    first = np.rint(np.arctan2(y, x) * directions / (2 * np.pi)).astype(np.intp) % directions
    opening = (np.hypot(x, y) * (directions // 2 + 1)).astype(np.intp)
    strengths = np.sqrt(_relative(table))[first, (first + opening) % directions]
    return Heat(np.where(opening <= directions // 2, strengths, 0), polar=True)


def codebook(profile: Floats) -> Diagram:
    strengths = UNUSED_STRENGTH + (1 - UNUSED_STRENGTH) * np.sqrt(_relative(profile))
    return Heat(np.append(strengths, 0)[_code_at_each_pixel()])


@cache
def _code_at_each_pixel() -> Integers:
    """The codebook's shapes on a grid, like beside like; -1 between them."""
    method = method_named("fraglets")
    assert isinstance(method, Fraglets)
    codes = method.codes
    rows = int(np.sqrt(len(codes) / CODEBOOK_ASPECT))
    columns = -(-len(codes) // rows)
    across, down = np.linalg.svd(codes - codes.mean(axis=0), full_matrices=False)[0][:, :2].T
    picture = np.full((rows * TILE, columns * TILE), -1, np.int32)
    for column in range(columns):
        members = np.argsort(across)[column * rows : (column + 1) * rows]
        for row, code in enumerate(members[np.argsort(down[members])]):
            shape = codes[code].reshape(POINTS, 2)
            shape = shape - (shape.min(axis=0) + shape.max(axis=0)) / 2
            points = (shape * 0.42 / np.abs(shape).max() + (column + 0.5, row + 0.5)) * TILE
            outline = [np.rint(points).astype(np.int32)]
            cv2.fillPoly(picture, outline, int(code))
            cv2.polylines(picture, outline, True, int(code), 2)
    return picture


def _relative(values: Floats) -> Floats:
    relative: Floats = values / (values.max() or 1)
    return relative
