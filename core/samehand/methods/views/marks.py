"""A method's measurements as paths over one line, from the corner of its box."""

from typing import NamedTuple

import cv2
import numpy as np

from samehand.arrays import Floats, Integers, Mask
from samehand.ink.values import Line
from samehand.methods import brush, edge_hinge, hinge, hrunw, method_named, vbhcc
from samehand.methods import fraglets as fraglet_method
from samehand.methods.contours import Contours, contours_of, trace

ROW_STEP = 4
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]) / 2


class Marks(NamedTuple):
    paths: list[Floats]
    """Each k x 2, x first."""
    kinds: list[int]
    """Paths of one kind share a colour."""


def _marks(paths: list[Floats] | Floats, kinds: Integers | None = None) -> Marks:
    """Paths through the middles of these pixels."""
    return Marks([path + 0.5 for path in paths], [0] * len(paths) if kinds is None else kinds.tolist())


def places(line: Line) -> Marks:
    cuts, bottom = method_named("default").pieces(line).cuts, line.box.height - 1
    sizes = np.column_stack([np.diff(cuts) - 4, np.full(len(cuts) - 1, bottom)])
    return _marks(
        (np.column_stack([cuts[:-1] + 2, 0 * cuts[1:]]))[:, None] + sizes[:, None] * (_SQUARE + 0.5)
    )


def hinges(line: Line) -> Marks:
    contours = contours_of(line)
    origins = np.flatnonzero(contours.per_point(contours.lengths > 2 * hinge.LEG))[:: 6 * hinge.LEG]
    return _marks(
        contours.points[contours.along(np.array([-hinge.LEG, 0, hinge.LEG]), origins)] * 1.0,
        np.arange(len(origins)),
    )


def _outlines(contours: Contours, shortest: int) -> Marks:
    """Outer contours, with neighbours in different colours."""
    chains = np.split(contours.points * 1.0, contours.starts[1:])
    kept = [chains[index] for index in np.flatnonzero(contours.outer & (contours.lengths >= shortest))]
    kept.sort(key=lambda chain: chain[:, 0].mean())
    return _marks([np.vstack([chain, chain[:1]]) for chain in kept], np.arange(len(kept)))


def fraglets(line: Line) -> Marks:
    return _outlines(trace(fraglet_method.cut(line)), fraglet_method.SHORTEST)


def components(line: Line) -> Marks:
    return _outlines(contours_of(line), vbhcc.SHORTEST)


def endings(line: Line) -> Marks:
    found = np.zeros(line.mask.shape, np.uint8)
    found[brush.stroke_endings(line.mask)] = 1
    middles = np.asarray(cv2.connectedComponentsWithStats(found)[3][1:], np.float64)
    return _marks(middles[:, None] + brush.WINDOW * _SQUARE)


def _runs(mask: Mask, longest: int) -> Marks:
    """The runs of `mask` in some rows, without those that touch the box's sides."""
    rows, columns = np.nonzero(np.diff(mask[::ROW_STEP], axis=1))
    starts = mask[rows * ROW_STEP, columns + 1][:-1] & (np.diff(rows) == 0) & (np.diff(columns) <= longest)
    ends = np.stack([columns + 0.5, rows * ROW_STEP], axis=1)
    return _marks(np.stack([ends[:-1][starts], ends[1:][starts]], axis=1))


def white_runs(line: Line) -> Marks:
    return _runs(~line.mask, hrunw.LONGEST)


def black_runs(line: Line) -> Marks:
    return _runs(line.mask, line.box.width)


def chain_steps(line: Line) -> Marks:
    contours = contours_of(line)
    outer = contours.per_point(contours.outer)
    points, steps = contours.points[outer] * 1.0, contours.offsets(1)[outer]
    kinds = np.rint(np.arctan2(-steps[:, 1], steps[:, 0]) / (np.pi / 4)).astype(np.intp) % 4
    return _marks(np.stack([points, points + steps], axis=1), kinds)


def box(line: Line) -> Marks:
    return _marks([(_SQUARE + 0.5) * line.box[2:] - 0.5])


def edge_hinges(line: Line) -> Marks:
    contours = contours_of(line)
    origins = np.arange(0, len(contours.points), 8 * edge_hinge.REACH)
    reach = np.array([-edge_hinge.REACH, 0, edge_hinge.REACH])
    return _marks(contours.points[contours.along(reach, origins)] * 1.0, np.arange(len(origins)))
